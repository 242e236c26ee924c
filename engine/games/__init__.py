"""The rules, one module for each game. Each module ends by defining `GAME`."""

from importlib import import_module

from engine.game import Game
from engine.refusal import Refusal

NAMES = ("cheat", "durak", "pedrosky", "mighty", "ers", "war", "blackjack")
"""The registry. Rules, bots and views are found by these names, and loaded when first needed."""


def find_game(name: str) -> Game:
    key = name.strip().lower()
    if key not in NAMES:
        raise Refusal("game_unknown", name=name, names=NAMES)
    game: Game = import_module(f"{__name__}.{key}").GAME
    return game
