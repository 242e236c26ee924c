"""Card counting: many guesses at where every card lies, each played on as the game goes."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from engine.bots.cheat.simple import of_rank
from models.card import Card
from models.player import Seat

GUESSES = 24


class Guess:
    """One way that the cards could lie. What is seen later mends it, by as few swaps as can be."""

    def __init__(self, deck: Sequence[Card], counts: Sequence[int], pile: int, rng: Random) -> None:
        cards = iter(rng.sample(deck, len(deck)))
        self.hands = [list(islice(cards, count)) for count in counts]
        self.pile = list(islice(cards, pile))
        """The top card is the last."""
        self._undealt = list(cards)
        self._rng = rng

    def play(self, seat: Seat, claim: str, count: int) -> bool:
        """Lay true cards if there are enough, and any others if not. Says whether there were."""
        hand = self.hands[seat]
        true = of_rank(hand, claim)
        enough = len(true) >= count
        self._lay(seat, true[:count] if enough else self._rng.sample(hand, count))
        return enough

    def turn_up(self, seat: Seat, cards: Sequence[Card], me: Seat, seen: set[Card]) -> None:
        """The play on top of the pile was really these cards."""
        self.hands[seat] += [self.pile.pop() for _ in cards]
        self.hold(seat, cards, me, seen)
        self._lay(seat, cards)

    def hold(self, seat: Seat, cards: Sequence[Card], me: Seat, seen: set[Card]) -> None:
        """Bring these cards into a hand, in exchange for the ones that we are least sure of."""
        others, missing = self.hands[seat].copy(), []
        for card in cards:
            if card in others:
                others.remove(card)
            else:
                missing.append(card)
        others.sort(key=seen.__contains__)
        # With two decks a card has a twin. The one to move is not in our own hand, if it can be.
        places = [hand for at, hand in enumerate(self.hands) if at not in (seat, me)]
        places += [self._undealt, self.pile] + [self.hands[me]] * (seat != me)
        for card in missing:
            place = next(place for place in places if card in place)
            place[place.index(card)] = others.pop(0)
        self.hands[seat] = [*others, *cards]

    def pick_up(self, takers: Sequence[Seat]) -> None:
        for card, taker in zip(reversed(self.pile), cycle(takers)):
            self.hands[taker].append(card)
        self.pile = []

    def _lay(self, seat: Seat, cards: Sequence[Card]) -> None:
        for card in cards:
            self.hands[seat].remove(card)
        self.pile += cards


class Count:
    """What one seat believes about the cards that it cannot see."""

    def __init__(
        self, me: Seat, deck: Sequence[Card], counts: Sequence[int], pile: int, rng: Random
    ) -> None:
        self.guesses = [Guess(deck, counts, pile, rng) for _ in range(GUESSES)]
        self.short = 0.5
        """The share of guesses in which the latest play could not have been true."""
        self._me = me
        self._seen: set[Card] = set()
        self._hand_known = False

    def look(self, hand: Sequence[Card]) -> None:
        """This is our own hand."""
        if not self._hand_known:
            self._seen.update(hand)
            for guess in self.guesses:
                guess.hold(self._me, hand, self._me, self._seen)
        self._hand_known = True

    def play(self, seat: Seat, claim: str, count: int) -> None:
        enough = sum(guess.play(seat, claim, count) for guess in self.guesses)
        self.short = 1 - enough / GUESSES

    def turn_up(self, seat: Seat, cards: Sequence[Card]) -> None:
        for guess in self.guesses:
            guess.turn_up(seat, cards, self._me, self._seen)
        self._seen.update(cards)

    def pick_up(self, takers: Sequence[Seat]) -> None:
        for guess in self.guesses:
            guess.pick_up(takers)
        self._hand_known &= self._me not in takers

    def most_held(self, claim: str) -> list[int]:
        """In each guess, the most cards of this rank in any one hand but ours."""
        return [
            max(len(of_rank(hand, claim)) for at, hand in enumerate(guess.hands) if at != self._me)
            for guess in self.guesses
        ]
