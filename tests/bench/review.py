"""How true the review's odds are, what its advice is worth, and how long it takes."""

from itertools import count
from random import Random
from time import process_time

from engine.bots.cheat import Hard, Normal
from engine.bots.cheat.simple import SHOUT_MS
from engine.games.cheat import GAME, CheatOptions, Shout
from engine.record import record_of
from engine.review import judge
from engine.simulation import Simulation, Tally
from tests.bench.bots import SEED
from tests.bench.cheat import Match, was_lie

TURNS = 100


class Advised(Normal):
    """Shows each move that it has in mind to the review's bot, and takes the advice."""

    def __init__(self, seat, engine, rng, forecasts):
        super().__init__(seat, engine.options, rng, False)
        self._adviser = Hard(seat, engine.options, Random(0), True)
        self._engine, self._forecasts = engine, forecasts

    def observe(self, event):
        super().observe(event)
        self._adviser.observe(event)

    def choose(self, turn):
        try:
            next(self._adviser.advise(turn, super().choose(turn)))
        except StopIteration as done:
            advice = done.value
        if advice.lie_chance is not None:
            self._forecasts.append((advice.lie_chance, was_lie(self._engine)))
        # An advised call is no quicker than the bot's own.
        return Shout(self.rng.randint(*SHOUT_MS)) if advice.move == Shout() else advice.move


class AdvisedMatch(Match):
    """Its first player is `Advised`. Each `lie_chance` goes into `forecasts`, with the truth."""

    def __init__(self, rivals, options):
        super().__init__(["advised", *rivals], options)
        self.forecasts = []

    def seat_bot(self, player, seat, engine, rng):
        if player:
            return super().seat_bot(player, seat, engine, rng)
        return Advised(seat, engine, rng, self.forecasts)


def tenths(forecasts):
    """For each tenth that has any: its number, its mean chance, and its lies as a Tally's wins."""
    for tenth in range(10):
        if inside := [each for each in forecasts if min(9, int(10 * each[0])) == tenth]:
            chances, lies = zip(*inside, strict=True)
            yield tenth, sum(chances) / len(inside), Tally(len(inside), sum(lies))


def seconds_to_review(seats, options):
    """In CPU time, for the first game between `normal` bots that lasts so many turns."""
    rules = CheatOptions.read(options | {"limit": TURNS})
    games = map(Simulation(GAME, rules, ["normal"] * seats, SEED).play, count())
    record = record_of(next(each for each in games if each.outcome.reason == "limit"))
    began = process_time()
    list(judge(record, 0))
    return process_time() - began
