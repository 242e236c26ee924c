"""How lively Cheat's bots are, and how well `hard` stands up to scripts."""

from collections import Counter
from random import Random
from statistics import median
from time import process_time

from engine.bots.bot import Turn
from engine.bots.cheat import BOTS
from engine.dealing.open import OpenDealer
from engine.engine import Engine
from engine.games.cheat import GAME, CheatOptions, Passed, Revealed
from engine.simulation import Tally, audience
from models.player import Player
from tests.bench.bots import SEED
from tests.bench.sparring import SCRIPTS, Script

HEAT = 12
"""How many more games each script plays in each heat."""


class Match:
    """Games between levels and scripts, with seats rotating. The tally is the first player's."""

    def __init__(self, players, options=None, seed=SEED):
        self.players, self.options, self.seed = players, CheatOptions.read(options or {}), seed
        self.tally, self.stopped, self.slowest = Tally(), 0, 0
        self._turns, self._longest_runs, self._plays = [], [], Counter()

    @property
    def wins(self):
        return self.tally.wins / self.tally.games

    @property
    def turns(self):
        return median(self._turns)

    @property
    def longest_run(self):
        """The most plays in a row that nobody called, in the median game."""
        return median(self._longest_runs)

    @property
    def called(self):
        return self._plays[Revealed] / self._plays.total()

    def play(self, games):
        for _ in range(games):
            self._play_one()
        return self

    def _play_one(self):
        count, number = len(self.players), self.tally.games
        rng, runs = Random(f"{self.seed}/{number}"), [0]
        people = [Player(f"player {seat}") for seat in range(count)]
        engine = Engine(GAME, self.options, people, OpenDealer(rng))
        bots = {seat: self._bot((seat - number) % count, seat, rng) for seat in range(count)}
        tell_bots = audience(bots)

        def hear(event, to):
            tell_bots(event, to)
            if isinstance(event, Passed | Revealed):
                self._plays[type(event)] += 1
                runs.append(runs[-1] + 1 if isinstance(event, Passed) else 0)

        engine.start(hear)
        while not engine.outcome:
            seat, began = engine.awaited[0], process_time()
            move = bots[seat].choose(Turn(engine, seat))
            self.slowest = max(self.slowest, process_time() - began)
            engine.play(seat, move)
        self.tally.games += 1
        self.tally.wins += number % count in engine.outcome.winners
        self.stopped += engine.outcome.reason == "limit"
        self._turns.append(engine.state.turns)
        self._longest_runs.append(max(runs))

    def _bot(self, player, seat, rng):
        if (kind := self.players[player]) in BOTS:
            return BOTS[kind](seat, self.options, rng, False)
        return Script(seat, self.options, rng, *kind)


def best_script(options, games):
    """The weaker half drop out after each heat. The last is measured on fresh deals."""
    matches = [Match([script, "hard"], options, seed="heats") for script in SCRIPTS]
    while len(matches) > 1:
        matches.sort(key=lambda match: match.play(HEAT).wins, reverse=True)
        del matches[(len(matches) + 1) // 2 :]
    return Match(matches[0].players, options).play(games)
