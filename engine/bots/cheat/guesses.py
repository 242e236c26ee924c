"""Card counting: many guesses at where every card lies, each played on as the game goes."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from itertools import cycle, islice
from random import Random

from engine.bots.cheat.plans import Plan
from engine.bots.cheat.simple import true_cards
from engine.games.cheat import Laid, Played
from models.card import Card
from models.player import Seat

GUESSES = 16
PLANNED = 0.6
"""How often a liar is taken to lay the cards that we would, rather than any."""


class Need(IntEnum):
    """What reason a player has to lie."""

    NONE = 0
    COVER = 1
    """They have one true card, and its rank will fall to them again."""
    SHORT = 2
    """They have too few true cards."""


class Exposure(IntEnum):
    """What would show a rival that a play is a lie."""

    NONE = 0
    CLOSE = 1
    """Nothing, but it is true only if we had every such card that they cannot account for."""
    PILE = 2
    """Their own hand, if they have also followed the pile."""
    HAND = 3


class Guess:
    """One way that the cards could lie. What is seen later mends it, by as few swaps as can be."""

    def __init__(self, deck: Sequence[Card], counts: Sequence[int], pile: int, rng: Random) -> None:
        cards = iter(rng.sample(deck, len(deck)))
        self.hands = [list(islice(cards, count)) for count in counts]
        self.pile = list(islice(cards, pile))
        """The top card is the last."""
        self.aside = list(cards)

    def lay(self, seat: Seat, cards: Sequence[Card]) -> None:
        for card in cards:
            self.hands[seat].remove(card)
        self.pile += cards

    def mend(
        self, seat: Seat, places: Sequence[int], cards: Sequence[Card], me: Seat, seen: set[Card]
    ) -> None:
        """What a seat laid at these places in the pile, from the bottom up, was really these."""
        self.hands[seat] += [self.pile.pop(place) for place in reversed(places)]
        self.hold(seat, cards, me, seen)
        for place, card in zip(places, cards, strict=True):
            self.hands[seat].remove(card)
            self.pile.insert(place, card)

    def hold(self, seat: Seat, cards: Sequence[Card], me: Seat, seen: set[Card]) -> None:
        """Bring these cards into a hand, in exchange for the ones that we are least sure of."""
        others, missing = self.hands[seat].copy(), []
        for card in cards:
            if card in others:
                others.remove(card)
            else:
                missing.append(card)
        if not missing:
            return
        others.sort(key=seen.__contains__)
        # With two decks a card has a twin. The one to move is not in our own hand, if it can be.
        places = [hand for at, hand in enumerate(self.hands) if at not in (seat, me)]
        places += [self.aside, self.pile] + [self.hands[me]] * (seat != me)
        for card in missing:
            place = next(place for place in places if card in place)
            place[place.index(card)] = others.pop(0)
        self.hands[seat] = [*others, *cards]


class Count:
    """What one seat believes about the cards that it cannot see."""

    def __init__(
        self, me: Seat, deck: Sequence[Card], counts: Sequence[int], pile: int, rng: Random
    ) -> None:
        self.guesses = [Guess(deck, counts, pile, rng) for _ in range(GUESSES)]
        self._me, self._rng = me, rng
        self._seen: set[Card] = set()
        self._hand_known = False

    @property
    def pile(self) -> int:
        return len(self.guesses[0].pile)

    def look(self, hand: Sequence[Card]) -> None:
        """This is our own hand."""
        if not self._hand_known:
            self._seen.update(hand)
            for guess in self.guesses:
                guess.hold(self._me, hand, self._me, self._seen)
        self._hand_known = True

    def play(self, played: Played, lies: Mapping[Need, float], plan: Plan) -> dict[Need, float]:
        """Returns the share of guesses in which the player had each `Need` to lie.

        They do lie as often as `lies` says for that need, and mostly by their `plan`.
        """
        shares, rng, count = dict.fromkeys(Need, 0.0), self._rng, played.count
        for guess in self.guesses:
            hand = guess.hands[played.seat]
            cards = true_cards(hand, played.claim)
            need = Need.NONE if len(cards) >= count else Need.SHORT
            if len(cards) == 1 == plan.most and len(hand) > len(plan.ranks):
                need = Need.COVER
            shares[need] += 1 / GUESSES
            if rng.random() < lies[need]:
                rng.shuffle(hand)
                cards = plan.lie(hand, count) if rng.random() < PLANNED else hand
            guess.lay(played.seat, cards[:count])
        return shares

    def turn_up(self, seat: Seat, cards: Sequence[Card]) -> None:
        """The play on top of the pile was really these cards."""
        self._mend(seat, range(self.pile - len(cards), self.pile), cards)

    def find(self, plays: Sequence[Laid], takers: Sequence[Seat]) -> None:
        """These are the cards that we get when the pile is dealt round the takers."""
        ours = reversed(range(self.pile - 1 - takers.index(self._me), -1, -len(takers)))
        for play in plays:
            self._mend(play.seat, [*islice(ours, len(play.cards))], play.cards)

    def pick_up(self, takers: Sequence[Seat]) -> None:
        for guess in self.guesses:
            for card, taker in zip(reversed(guess.pile), cycle(takers)):
                guess.hands[taker].append(card)
            guess.pile = []
        self._hand_known &= self._me not in takers

    def clear(self) -> None:
        """The pile has left the game."""
        for guess in self.guesses:
            guess.aside += guess.pile
            guess.pile = []

    def discard(self, seat: Seat, cards: Sequence[Card]) -> None:
        for guess in self.guesses:
            guess.hold(seat, cards, self._me, self._seen)
            guess.hands[seat] = [card for card in guess.hands[seat] if card not in cards]

    def exposure(self, claim: str, count: int, copies: int) -> list[Exposure]:
        """For such a play of ours, in each guess."""
        levels = []
        for guess in self.guesses:
            rivals = (hand for seat, hand in enumerate(guess.hands) if seat != self._me)
            over = count + max(len(true_cards(hand, claim)) for hand in rivals) - copies
            with_pile = over + len(true_cards(guess.pile, claim))
            levels.append(Exposure((with_pile >= 0) + (with_pile > 0) + (over > 0)))
        return levels

    def _mend(self, seat: Seat, places: Sequence[int], cards: Sequence[Card]) -> None:
        for guess in self.guesses:
            guess.mend(seat, places, cards, self._me, self._seen)
        self._seen.update(cards)
