"""A lesson: the record of a short game, with a sentence for each move that the learner makes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.dealing.open import Layout
from engine.record import Record
from models.player import Seat

LEARNER = 0


class Step(NamedTuple):
    seat: Seat
    move: str
    note: str = ""
    """Marked with `N_`. `{names[1]}` is the player in seat 1. With none, the move makes itself."""


@dataclass(frozen=True)
class Lesson:
    deals: Sequence[Layout]
    steps: Sequence[Step]
    closing: str
    """What a real game adds. Marked with `N_`."""
    options: Mapping[str, str] = field(default_factory=dict)

    @property
    def seats(self) -> int:
        return len(self.deals[0].hands)

    def record(self, game: str, names: Sequence[str]) -> Record:
        return Record(
            format=1,
            game=game,
            options={**self.options},
            players=[*names],
            deal=self.deals[0],
            redeals=[*self.deals[1:]],
            moves=[(step.seat, step.move) for step in self.steps],
        )


def deal(*hands: str, stock: str = "") -> Layout:
    """From texts such as `S2 H9`, top cards first."""
    return Layout([hand.split() for hand in hands], stock.split())


def each(move: str, *seats: Seat) -> list[Step]:
    return [Step(seat, move) for seat in seats]
