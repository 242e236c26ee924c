"""The chance of being the next one out, going by a hand and by the sizes of the others."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.bots.cheat.plans import PLANS, turns_for
from engine.bots.cheat.simple import true_cards
from engine.games.cheat import CheatOptions, CheatView
from models.card import Card
from models.player import Seat


class Course(NamedTuple):
    """What each thing adds to the way that a player has left to go, in turns."""

    planned: float
    """Each turn of our plan."""
    card: float
    """Each of our cards."""
    start: float
    """What we need in any case."""
    rival_start: float
    ready: float
    """Holding a true card for the round that is under way."""


TURNS = Course(planned=0.6, card=0.1, start=2, rival_start=3, ready=0)
ROUNDS = Course(planned=0.6, card=0.2, start=2, rival_start=3, ready=-0.5)
STEEPNESS = 4
"""The odds of winning fall as this power of the way that is left."""
PRICE = 1.2
"""What it costs, in turns, to hold a card that can only go as a lie."""


class Race:
    """The table once the player whose turn it is has made a claim."""

    def __init__(self, me: Seat, options: CheatOptions, view: CheatView, claim: str) -> None:
        self._me, self._view, self._claim = me, view, claim
        self._rounds = options.ranks == "same"
        self._course = ROUNDS if self._rounds else TURNS
        self._seats = seats = [seat for seat in range(len(view.counts)) if seat not in view.out]
        self._next = seats[(seats.index(view.player) + 1) % len(seats)]
        wait = self._wait(me, self._next) + 1
        self.plan = PLANS[options.ranks](view.most, view.ranks, len(seats), claim, wait, PRICE)

    def chance(
        self,
        hand: Sequence[Card],
        right: Seat | None = None,
        taker: Seat | None = None,
        taken: int = 0,
    ) -> float:
        """With this hand. After a call somebody was `right`, and a rival may be the `taker`."""
        course, view = self._course, self._view
        first = right if self._rounds and right is not None else self._next
        counts = {s: view.counts[s] + (taken if s == taker else 0) for s in self._seats}
        del counts[self._me]
        if not hand or not all(counts.values()):
            return float(not hand)

        def odds(seat: Seat, way: float) -> float:
            way += self._wait(seat, first) / len(self._seats)
            return max(way, 1) ** -STEEPNESS

        way = course.planned * self.plan.distance(hand) + course.card * len(hand) + course.start
        if self._rounds and right is None and true_cards(hand, self._claim):
            way += course.ready
        ours = odds(self._me, way)
        theirs = (
            odds(seat, turns_for(view, count) + course.rival_start)
            for seat, count in counts.items()
        )
        return ours / (ours + sum(theirs))

    def _wait(self, seat: Seat, first: Seat) -> int:
        return (self._seats.index(seat) - self._seats.index(first)) % len(self._seats)
