"""A game is a sequence of steps. Each names the seats that it waits for."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from engine.moves import Move
from models.player import Seat

T = TypeVar("T")


@dataclass(slots=True)
class Question:
    """A step that players answer with moves."""

    seats: tuple[Seat, ...]
    kinds: tuple[type[Move], ...]
    manner: Literal["turn", "together", "race"] = "turn"


@dataclass(slots=True)
class Chore:
    """A step that machines answer by themselves, with keys, shuffles or shares.

    Both functions take a seat and the context that binds a proof to this place in the log.
    """

    seats: tuple[Seat, ...]
    make: Callable[[Seat, bytes], bytes]
    take: Callable[[Seat, bytes, bytes, bool], object]
    """Reads what `make` wrote, and verifies it unless the last argument says that it was."""


Step = Question | Chore
Script = Generator[Step, dict[Seat, Any], T]
"""Rules in progress: they yield each step, and are sent its answers once all are in."""

HALT = Question((), ())
"""Waits for nobody, for ever: a record ends before the shuffle that the rules ask for."""
