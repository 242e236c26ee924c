"""Bots, one module for each game. Each module ends by defining `BOTS`, a class for each level.

It may also define `SCRIPTS`: simple players, by name, that only the arena seats.
"""

from importlib import import_module
from typing import Any

from engine.bots.bot import Bot
from engine.refusal import Refusal

LEVELS = ("random", "easy", "normal", "hard")


def find_bot(game: str, level: str) -> type[Bot[Any, Any]]:
    if level not in LEVELS:
        raise Refusal("level_unknown", name=level, names=LEVELS)
    return arena_of(game)[level]


def arena_of(game: str) -> dict[str, type[Bot[Any, Any]]]:
    """A game's levels, and then its scripts."""
    module = import_module(f"{__name__}.{game}")
    return {level: module.BOTS[level] for level in LEVELS} | getattr(module, "SCRIPTS", {})
