"""Durak's `hard` against a plain search, at two players and by the default rules."""

from collections import Counter
from random import Random
from typing import NamedTuple

from engine.bots.durak import Hard, Thinker
from engine.bots.durak.position import BEATERS, SAME_RANK, TRUMPS
from engine.bots.durak.solver import DRAW, WIN, OutOfWork, Solver
from engine.games import find_game
from engine.games.durak.state import FULL_HAND, LONGEST_ATTACK, DurakOptions
from engine.simulation import Simulation
from tests.bench.bots import SEED, Stopwatch

DEALS = 500
SOLVER_WORK = 300_000
"""For one move of the plain search: about three times what `hard` has."""
REFEREE_WORK = 1_000_000
PLAIN = ~TRUMPS


class PlainSearch(Thinker):
    """Tries every legal play on sampled deals, with greedy play-outs, and solves the ending."""

    lowest_noted = 2

    def __init__(self, seat, rng):
        super().__init__(seat, DurakOptions(), rng, False)
        self.solver = Solver(self.options)

    def best_play(self, position, guesser):
        yield from ()
        plays = self.solver.plays(position)
        if len(plays) == 1:
            return plays[0]
        if not position.stock:
            self.solver.work = SOLVER_WORK
            try:
                for bar in (WIN, DRAW):
                    for play in plays[:]:
                        if self.solver.clears(position, play, bar):
                            return play
                        if bar == DRAW and len(plays) > 1:
                            plays.remove(play)
            except OutOfWork:
                pass
        totals = Counter()
        for _deal in range(1 if guesser.certain else DEALS):
            guess = guesser.guess(self.rng)
            for play in plays:
                totals[play] += greedy_result(guess, play)
        return max(plays, key=totals.__getitem__)


def greedy_result(start, play):
    """1, a half or 0 for the mover, if both go on with their cheapest card to the very end.

    Trumps are thrown in only once the stock is gone.
    """
    position = start.copy()
    position.play(*play)
    if len(position.ring) < 2:
        return position.result(start.mover)
    attacker, defender = position.hands[position.ring[0]], position.hands[position.ring[1]]
    attacking, stock = position.ring[0] == start.mover, position.stock
    table, waiting = position.table, position.uncovered
    throwable, room = position.throwable, position.room
    while table or (attacker and defender):
        if not table:
            table = waiting = attacker & -attacker
            attacker ^= table
            throwable, room = SAME_RANK[table], min(LONGEST_ATTACK, defender.bit_count()) - 1
        while waiting and (able := defender & BEATERS[attack := waiting & -waiting]):
            card = able & -able
            defender ^= card
            table |= card
            throwable |= SAME_RANK[card]
            waiting ^= attack
        if waiting:
            defender |= table
        elif room and (matching := attacker & throwable & (PLAIN if stock else -1)):
            waiting = matching & -matching
            attacker ^= waiting
            table |= waiting
            room -= 1
            continue
        while stock and attacker.bit_count() < FULL_HAND:
            attacker |= stock.pop()
        while stock and defender.bit_count() < FULL_HAND:
            defender |= stock.pop()
        if not waiting:
            attacker, defender, attacking = defender, attacker, not attacking
        table = 0
    return float((not attacker) == attacking) if attacker or defender else 0.5


class Watched(Hard):
    """Keeps each position that it had to play from once the stock was empty."""

    def __init__(self, seat, rng):
        super().__init__(seat, DurakOptions(), rng, False)
        self.endings = []

    def best_play(self, position, guesser):
        if not position.stock:
            self.endings.append(position)
        return super().best_play(position, guesser)


def could_do_better(endings, result):
    """Whether perfect play from any of these would have. None if that is out of reach."""
    solver, bar = Solver(DurakOptions()), WIN if result else DRAW
    solver.work = REFEREE_WORK
    try:
        # The later positions are the quicker to solve, and help with the earlier ones.
        return any(
            solver.clears(position, play, bar)
            for position in reversed(endings)
            for play in solver.plays(position)
        )
    except OutOfWork:
        return None


class Game(NamedTuple):
    result: float
    """For `hard`: 1, a half or 0."""
    played_ending: bool
    thrown_away: bool | None
    slowest: float


def play_game(number):
    players = {}

    def seater(kind):
        def sit(_engine, seat):
            players[kind] = kind(seat, Random(f"{SEED}/{number}/{seat}"))
            return players[kind]

        return sit

    seaters = [seater(Watched), seater(PlainSearch)]
    with Stopwatch(Watched) as stopwatch:
        engine = Simulation(find_game("durak"), DurakOptions(), seaters, SEED).play(number)
    hard, winners = players[Watched], engine.outcome.winners
    result = (hard.seat in winners) / len(winners)
    thrown_away = result < 1 and could_do_better(hard.endings, result)
    return Game(result, bool(hard.endings), thrown_away, stopwatch.slowest)
