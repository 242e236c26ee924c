"""How lively Cheat's bots are, and how well `hard` stands up to scripts."""

from collections import Counter
from random import Random
from statistics import median
from time import process_time

from engine.bots import arena_of
from engine.bots.bot import Turn
from engine.dealing.open import OpenDealer
from engine.engine import Engine
from engine.games.cheat import GAME, CheatOptions, Passed, Play, Revealed, is_lie
from engine.simulation import Tally, audience
from models.player import Player
from tests.bench.bots import SEED
from tests.bench.sparring import SCRIPTS, Script

HEATS = {4: 14, 10: 5, 30: 1}
"""For each heat: how many more games each script plays, and how many scripts go through."""


class Match:
    """Games between levels and scripts, with seats rotating. The tally is the first player's."""

    def __init__(self, players, options=None, seed=SEED):
        self.players, self.options, self.seed = players, CheatOptions.read(options or {}), seed
        self.tally, self.stopped, self.slowest = Tally(), 0, 0
        self._turns, self._longest_runs, self._plays = [], [], Counter()
        self._deeds = Counter()
        """What each of the `players` did, by their place among them."""

    @property
    def wins(self):
        return self.tally.wins / self.tally.games

    @property
    def turns(self):
        return median(self._turns)

    @property
    def turns_interval(self):
        """The 95% interval of the median, from the order of the games' lengths."""
        turns = sorted(self._turns)
        outside = max(0, int(len(turns) / 2 - 0.98 * len(turns) ** 0.5) - 1)
        return turns[outside], turns[-1 - outside]

    @property
    def longest_run(self):
        """The most plays in a row that nobody called, in the median game."""
        return median(self._longest_runs)

    @property
    def called(self):
        return self._plays[Revealed] / self._plays.total()

    def manner(self, player=0):
        """The share of a player's plays that were lies, and of the others' that they called."""
        lie, truth, call, let_go = (
            self._deeds[player, d] for d in ("lie", "truth", "call", "pass")
        )
        return lie / (lie + truth), call / (call + let_go)

    def play(self, games):
        for _ in range(games):
            self._play_one()
        return self

    def seat_bot(self, player, seat, engine, rng):
        kind = self.players[player]
        if isinstance(kind, tuple):
            return Script(seat, self.options, rng, *kind)
        return arena_of("cheat")[kind](seat, self.options, rng, False)

    def _play_one(self):
        count, number = len(self.players), self.tally.games
        rng, runs = Random(f"{self.seed}/{number}"), [0]
        people = [Player(f"player {seat}") for seat in range(count)]
        engine = Engine(GAME, self.options, people, OpenDealer(rng))
        bots = {s: self.seat_bot((s - number) % count, s, engine, rng) for s in range(count)}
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
            deed = ("lie" if was_lie(engine) else "truth") if isinstance(move, Play) else move.verb
            self._deeds[(seat - number) % count, deed] += 1
        self.tally.games += 1
        self.tally.wins += number % count in engine.outcome.winners
        self.stopped += engine.outcome.reason == "limit"
        self._turns.append(engine.state.turns)
        self._longest_runs.append(max(runs))


def was_lie(engine):
    """Whether the play that may be called is one."""
    played, slots = engine.state.plays[-1]
    return is_lie([slot.known_face for slot in slots], played.claim)


def best_script(options):
    """The heats have deals of their own, so that the winner can be measured on fresh ones."""
    matches = [Match([script, "hard"], options, seed="heats") for script in SCRIPTS]
    for games, through in HEATS.items():
        matches.sort(key=lambda match: match.play(games).wins, reverse=True)
        del matches[through:]
    return matches[0].players[0]


def wins_by_force(hand, leads):
    """Whether `counter` wins a deal for two with `cards=4`, however its rival plays.

    `hand` is its count of each rank, in the order of their first claims. With no gap it never has
    to lie, and it never calls wrongly. Its rival cannot claim more of a rank than they hold. So
    they go out no sooner than their last rank falls due, and a lap later if they have a gap.
    """
    first = 0 if leads else 1
    own = [hand[turn % 13] for turn in range(first, 26, 2)]
    rivals = [4 - hand[turn % 13] for turn in range(1 - first, 26, 2)]
    own_end, rival_end = (
        max(at for at, count in enumerate(each) if count) for each in (own, rivals)
    )
    sooner = own_end < rival_end + leads
    # A lie that is caught on an empty pile costs nothing.
    return all(own[leads:own_end]) and (sooner or not all(rivals[1:rival_end]))


def forced_wins(deals):
    rng, tally = Random(SEED), Tally(deals)
    for number in range(deals):
        ranks = rng.sample([*range(13)] * 4, 26)
        tally.wins += wins_by_force([*map(ranks.count, range(13))], leads=number % 2)
    return tally
