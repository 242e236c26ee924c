"""Bots, one module for each game. Each module ends by defining `BOTS`, a class for each level."""

from importlib import import_module
from typing import Any

from engine.bots.bot import Bot
from engine.refusal import Refusal

LEVELS = ("random", "easy", "normal", "hard")


def find_bot(game: str, level: str) -> type[Bot[Any, Any]]:
    if level not in LEVELS:
        raise Refusal("level_unknown", name=level, names=LEVELS)
    bots: dict[str, type[Bot[Any, Any]]] = import_module(f"{__name__}.{game}").BOTS
    return bots[level]
