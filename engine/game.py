"""What a game is made of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from engine.options import Options
from engine.steps import Script
from models.card import Card
from models.card_group import CardGroup, Slot
from models.player import Seat

if TYPE_CHECKING:
    from engine.table import Table

MOST_SEATS = 6

AnyOptions = TypeVar("AnyOptions", bound=Options)


class Event(Struct, frozen=True):
    """Something that happened, as plain data: seats, numbers and Cards, never slots."""


class View(Struct, frozen=True):
    """All that one seat may see now, as plain data that shares nothing with the state."""


class Outcome(Struct, frozen=True):
    winners: tuple[Seat, ...]
    reason: str
    """A code. `limit` and `draw` mean the same in every game."""
    scores: tuple[int, ...] | None = None
    places: tuple[int, ...] | None = None
    """Each seat's place, from 1, in a game that ranks its players. Those who tie share one."""

    def is_draw(self, seats: int) -> bool:
        """Where every seat is among the `winners`, nobody has beaten anybody."""
        return self.reason == "draw" or len(self.winners) == seats > 1

    def credited(self, seats: int) -> tuple[Seat, ...]:
        """Those who can count this game as a win."""
        return () if self.is_draw(seats) else self.winners


@dataclass
class State(Generic[AnyOptions]):
    """All that a view or a check needs. Each card lies in one CardGroup reachable from here."""

    options: AnyOptions
    hands: list[CardGroup]
    stock: CardGroup = field(default_factory=CardGroup)

    def held(self, seat: Seat) -> list[Slot]:
        """A hand in the order that a record lists it."""
        return list(self.hands[seat])

    def remembered(self, seat: Seat) -> dict[int, Card]:
        """By their places, the seat's own cards that it has seen and that its view now hides."""
        return {}

    def nicknames(self, seat: Seat) -> dict[str, Card]:
        """Words in lower case that name a card for this seat now, in moves that ask for one."""
        return {}

    def standing(self) -> tuple[int, ...] | None:
        """The scores so far, in a game that keeps any."""
        return None

    def progress(self) -> tuple[int, ...]:
        """In a match of several deals, all that must outlast the present one if it is void."""
        return ()

    def resume(self, progress: tuple[int, ...]) -> None:
        """Before the script starts, take up a match from its `progress`, or raise a Refusal."""


def always(options: Options) -> bool:
    return True


@dataclass(frozen=True)
class Game:
    name: str
    options: type[Options]
    seats: Callable[[Any], range]
    """How many can play, given the options."""
    usual_seats: int
    state: Callable[[Any, list[CardGroup]], State[Any]]
    script: Callable[["Table", Any], Script[Outcome]]
    view: Callable[[Any, Seat | None], View]
    """The view of a seat, or of an onlooker."""
    repairable: Callable[[Any], bool] = lambda options: False
    """Whether a deal stays fair when the cards that only a lost machine knew are dealt anew."""
