"""What a bot is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from itertools import islice
from random import Random
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from engine.engine import Engine
from engine.game import AnyOptions, Event, View
from engine.moves import CardMove, Move, Reaction
from models.card import by_rank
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


class Advice(Struct, frozen=True):
    """What a bot makes of a move that somebody else chose."""

    move: Move
    """That very move, unless the bot prefers another."""
    cost: float | None = None
    """How much of the chance of winning was lost, from 0 to 1, in a game that can tell."""
    lie_chance: float | None = None
    """For a choice between calling a play and passing."""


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

    def advise(self, turn: Turn[AnyView], played: Move) -> Thinking[Advice]:
        """Judge the move that was made for this seat, for a review."""
        if len(turn.moves) == 1:
            return Advice(played)
        move = yield from self.think(turn)
        return Advice(played if _gist(move) == _gist(played) else move)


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


def _gist(move: Move) -> Move:
    """A move without what is no part of the choice: its time, and the order of its cards."""
    if isinstance(move, CardMove):
        return replace(move, cards=tuple(sorted(move.cards, key=by_rank)), slots=())
    return replace(move, ms=0) if isinstance(move, Reaction) else move
