"""What a bot is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from itertools import islice
from random import Random
from typing import Any, Generic, TypeVar, cast

from engine.engine import Engine
from engine.game import AnyOptions, Event, View
from engine.moves import Move
from models.player import Seat

AnyView = TypeVar("AnyView", bound=View)
T = TypeVar("T")

Thinking = Generator[None, None, T]
"""A long thought. It pauses every so often, so that its thread can see to other things."""

SAMPLE = 300
"""The most moves of one kind that are listed."""


class Turn(Generic[AnyView]):
    """A question as one seat sees it. Each part is worked out only when it is read."""

    __slots__ = ("_engine", "_seat", "kinds")

    def __init__(self, engine: Engine, seat: Seat) -> None:
        self._engine = engine
        self._seat = seat
        self.kinds = engine.question(seat).kinds

    @property
    def view(self) -> AnyView:
        return cast(AnyView, self._engine.view(self._seat))

    @property
    def moves(self) -> list[Move]:
        """The legal moves, or a sample where there are hundreds."""
        moves: list[Move] = []
        for kind in self.kinds:
            moves += islice(kind.legal(self._engine.state, self._seat), SAMPLE)
        return moves

    def allows(self, move: Move) -> bool:
        return self._engine.allows(self._seat, move)


class Bot(ABC, Generic[AnyOptions, AnyView]):
    """Plays one seat for one game. It may be asked for a move that is then not made."""

    def __init__(self, seat: Seat, options: AnyOptions, rng: Random, attended: bool) -> None:
        self.seat = seat
        self.options = options
        self.rng = rng
        self.attended = attended
        """Whether a person plays at this table, and so can end an open-ended match."""

    def observe(self, event: Event) -> None:
        """Hears every public event, and those for this seat."""

    @abstractmethod
    def choose(self, turn: Turn[AnyView]) -> Move: ...

    def think(self, turn: Turn[AnyView]) -> Thinking[Move]:
        """`choose`, with pauses if it is slow. The thought may be dropped at any of them."""
        yield from ()
        return self.choose(turn)


class SlowBot(Bot[AnyOptions, AnyView]):
    """One that defines `think`, because a move can take it long enough to be noticed."""

    @abstractmethod
    def think(self, turn: Turn[AnyView]) -> Thinking[Move]: ...

    def choose(self, turn: Turn[AnyView]) -> Move:
        thinking = self.think(turn)
        try:
            while True:
                next(thinking)
        except StopIteration as done:
            return cast(Move, done.value)


class RandomBot(Bot[Any, Any]):
    def choose(self, turn: Turn[Any]) -> Move:
        return self.rng.choice(turn.moves)
