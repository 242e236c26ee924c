"""One guess at where the cards lie. Suits never matter, so a card is only its rank."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from math import comb
from random import Random

from models.card import JOKER, Card
from models.player import Seat

BLANK = ""
"""A card that the guess leaves open. It may be any of those that are not placed."""
WILD = JOKER.index

Holding = tuple[float, ...]
"""The chance that a hand has no true card, one, two, and so on."""


@dataclass(slots=True)
class Guess:
    """What is learnt later mends it, by as few swaps as can be."""

    me: Seat
    rng: Random
    hands: list[list[str]]
    pile: list[str]
    """The top card is the last."""
    aside: list[str]
    unplaced: list[str]
    """There is one of these for each blank."""
    lacks: dict[Seat, tuple[str, ...]] = field(default_factory=dict)
    """The ranks that none of a hand's blanks has."""
    seen: frozenset[int] = frozenset()
    """The places in the pile whose cards we know."""

    def copy(self) -> "Guess":
        return replace(
            self,
            hands=[hand.copy() for hand in self.hands],
            pile=self.pile.copy(),
            aside=self.aside.copy(),
            unplaced=self.unplaced.copy(),
            lacks=self.lacks.copy(),
        )

    def holding(self, seat: Seat, claim: str, keenness: float = 1) -> Holding:
        """A blank is `keenness` times as likely to be true as if it had been drawn at random."""
        hand, unplaced, lacks = self.hands[seat], self.unplaced, self.lacks.get(seat, ())
        placed, blanks = count_true(hand, claim), hand.count(BLANK)
        if not blanks or claim in lacks or not (true := count_true(unplaced, claim)):
            return _drawn(placed, 0, 0, 0)
        # A blank is likelier to be true for each rank that it lacks, and each hand that lacks this.
        faces = len(unplaced) - sum(map(unplaced.count, lacks))
        places = len(unplaced)
        for other, lacked in self.lacks.items():
            if claim in lacked:
                places -= self.hands[other].count(BLANK)
        among = round(faces * places / len(unplaced) / keenness)
        return _drawn(placed, true, blanks, max(among, true, blanks))

    def settle(self, seat: Seat, claim: str, true: int) -> None:
        """This hand has so many true cards, or as near to that as can be arranged."""
        hand = self.hands[seat]
        while count_true(hand, claim) < true and self._bring(seat, claim):
            pass
        while count_true(hand, claim) > true and self._send_away(seat, claim):
            pass
        if claim not in (lacks := self.lacks.get(seat, ())):
            self.lacks[seat] = (*lacks, claim)

    def hold(self, seat: Seat, ranks: Sequence[str]) -> None:
        """This hand has these cards. They become its last."""
        others, missing = self.hands[seat].copy(), []
        for rank in ranks:
            if rank in others:
                others.remove(rank)
            else:
                missing.append(rank)
        for rank in missing:
            given = others.pop(others.index(BLANK) if BLANK in others else 0)
            if not self._exchange(seat, rank, given) and not given:
                self.unplaced.pop()  # Only a forged record shows more of a rank than there is.
        self.hands[seat] = [*others, *ranks]

    def lay(self, seat: Seat, ranks: Sequence[str]) -> None:
        for rank in ranks:
            self.hands[seat].remove(rank)
        self.pile += ranks

    def show(self, seat: Seat, places: Sequence[int], ranks: list[str]) -> None:
        """What a seat laid at these places in the pile was really these cards."""
        self.seen = self.seen.union(places)
        if (laid := [self.pile[at] for at in places]) != ranks:
            self.hands[seat] += laid
            self.hold(seat, ranks)
            del self.hands[seat][-len(ranks) :]
            for at, rank in zip(places, ranks, strict=True):
                self.pile[at] = rank

    def fill_in(self) -> None:
        """If every blank is in one hand, there is nothing left to guess about them."""
        for hand in self.hands:
            if hand.count(BLANK) == len(self.unplaced):
                hand[:], self.unplaced = [*filter(None, hand), *self.unplaced], []

    def filled(self, ranks: Sequence[str]) -> list[str]:
        """Some of its cards, with a rank drawn for each blank."""
        drawn = iter(self.rng.sample(self.unplaced, ranks.count(BLANK)))
        return [rank or next(drawn) for rank in ranks]

    def _bring(self, seat: Seat, claim: str) -> bool:
        hand = self.hands[seat]
        if BLANK in hand:
            at = hand.index(BLANK)
        else:
            at = self.rng.choice([at for at, rank in enumerate(hand) if rank not in (claim, WILD)])
        for rank in sorted((claim, WILD), key=lambda rank: rank not in self.unplaced):
            if self._exchange(seat, rank, hand[at]):
                hand[at] = rank
                return True
        return False

    def _send_away(self, seat: Seat, claim: str) -> bool:
        hand = self.hands[seat]
        places = [(cards, at) for cards, at in self._unseen(seat) if cards[at] not in (claim, WILD)]
        if not places:
            return False
        (cards, at), own = self.rng.choice(places), hand.index(claim if claim in hand else WILD)
        cards[at], hand[own] = hand[own], cards[at]
        return True

    def _exchange(self, seat: Seat, rank: str, given: str) -> bool:
        """Put `given` wherever a card of this rank may be, outside the seat's hand."""
        if rank in self.unplaced:
            self.unplaced.remove(rank)
            self.unplaced += [given] if given else []
            return True
        # A play that was only taken on trust is the likeliest thing to have been wrong about.
        for cards, at in self._unseen(seat):
            if cards[at] == rank:
                cards[at] = given
                return True
        return False

    def _unseen(self, seat: Seat) -> list[tuple[list[str], int]]:
        """The places outside a seat's hand that we cannot see, from the top of the pile on."""
        places = [(self.pile, at) for at in reversed(range(len(self.pile))) if at not in self.seen]
        hands = [hand for at, hand in enumerate(self.hands) if at not in (seat, self.me)]
        self.rng.shuffle(hands)
        return places + [(cards, at) for cards in (self.aside, *hands) for at in range(len(cards))]


def ranks_of(cards: Sequence[Card]) -> list[str]:
    return [card.index for card in cards]


def count_true(ranks: Sequence[str], claim: str) -> int:
    return ranks.count(claim) + ranks.count(WILD)


@cache
def _drawn(placed: int, true: int, blanks: int, among: int) -> Holding:
    ways = (comb(true, n) * comb(among - true, blanks - n) for n in range(min(true, blanks) + 1))
    return (0.0,) * placed + tuple(each / comb(among, blanks) for each in ways)
