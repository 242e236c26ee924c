"""How well the bots play, and how long they take over a move."""

from time import process_time
from typing import NamedTuple
from unittest.mock import patch

from engine.bots import find_bot
from engine.games import find_game
from engine.simulation import Simulation, Tally

SEED = 1225


class Series(NamedTuple):
    first: Tally
    """The results of the first player named, in the games that were not drawn."""
    slowest: float
    """CPU seconds for the slowest move of the first player's level."""


class Stopwatch:
    """Times the moves of one kind of bot, in CPU seconds."""

    def __init__(self, kind):
        self.slowest = 0

        def timed(bot, turn, choose=kind.choose):
            began = process_time()
            move = choose(bot, turn)
            self.slowest = max(self.slowest, process_time() - began)
            return move

        self._patch = patch.object(kind, "choose", timed)

    def __enter__(self):
        self._patch.start()
        return self

    def __exit__(self, *_error):
        self._patch.stop()


def series(name, levels, games, options=None):
    """The same games as `cheat.py sim NAME --players LEVELS --games GAMES --seed SEED`."""
    game, levels = find_game(name), levels.split(",")
    simulation = Simulation(game, game.options.read(options or {}), levels, SEED)
    with Stopwatch(find_bot(name, levels[0])) as stopwatch:
        for _ in range(games):
            simulation.play_one()
    first = simulation.tallies[0]
    first.games -= simulation.draws * (name == "durak")
    return Series(first, stopwatch.slowest)
