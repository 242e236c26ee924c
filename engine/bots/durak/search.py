"""Looking ahead. Both searches are bounded by the plays that they try, so a seed repeats."""

from math import exp
from random import Random

from engine.bots.durak.habits import candidates, habit
from engine.bots.durak.memory import Guesser
from engine.bots.durak.position import RANK, TRUMPS, Cards, Play, Position, each
from models.player import Seat

ROUNDS = 3
MOST_GUESSES = 60
"""In one round."""
SETUP = 4
"""What it costs to begin and judge a roll-out, counted in plays."""
EDGE = 0.03
"""How much better than the habit a play must look. A smaller lead is mostly luck."""

LONG_STOCK, SHORT_SIGHT, LONG_SIGHT = 8, 2, 30
"""Above this stock the draws drown all else, so a roll-out stops after a few bouts, not many."""

# A hand's strength is counted in ranks: every plain card is a burden, a good trump an asset.
PAR, TRUMP_BONUS = 15, 8
SCALE = 15
"""A hand that is this much weaker is e times as likely to be the fool's."""

SOLVER_PLAYS, SOLVER_DEPTH = 3_000, 80


def best_on_average(plays: list[Play], guesser: Guesser, rng: Random, effort: int) -> Play:
    """Try every play on the same guesses. After each round the worse half is dropped.

    The first of `plays` is the usual one.
    """
    if len(plays) == 1:
        return plays[0]
    totals = dict.fromkeys(plays, 0.0)
    usual = plays[0]
    for _ in range(ROUNDS):
        work = 0
        for _ in range(MOST_GUESSES):
            guess = guesser.guess(rng)
            for play in plays:
                result, length = _roll_out(guess, play)
                totals[play] += result + EDGE * (play == usual)
                work += length + SETUP
            if work > effort // ROUNDS:
                break
        plays = sorted(plays, key=lambda play: -totals[play])[: max(2, (len(plays) + 1) // 2)]
    return plays[0]


def _roll_out(start: Position, play: Play) -> tuple[float, int]:
    """How the mover fares if all go on by habit, and how many plays it took to see."""
    seat, position = start.mover, start.copy()
    horizon = SHORT_SIGHT if len(start.stock) > LONG_STOCK else LONG_SIGHT
    position.play(*play)
    length = 1
    while len(position.ring) > 1 and position.at_risk(seat) and position.bouts < horizon:
        position.play(*habit(position))
        length += 1
    return _prospects(position, seat), length


def _prospects(position: Position, seat: Seat) -> float:
    """From 0 for the fool to 1 for a player who is safe."""
    if len(position.ring) < 2 or not position.at_risk(seat):
        return _result(position, seat)
    hands, ring = position.hands, position.ring
    if position.options.teams:
        sides, ours = [hands[0] | hands[2], hands[1] | hands[3]], position.options.side(seat)
    else:
        sides, ours = [hands[other] for other in ring], ring.index(seat)
    risks = [exp(-_strength(cards) / SCALE) for cards in sides]
    return 1 - risks[ours] / sum(risks)


def _strength(hand: Cards) -> float:
    return sum(RANK[card] - PAR for card in each(hand)) + TRUMP_BONUS * (hand & TRUMPS).bit_count()


def _result(position: Position, seat: Seat) -> float:
    return float(not position.at_risk(seat)) if position.ring else 0.5


class TooDeep(Exception):
    """The solver has used up its plays."""


class Solver:
    """Perfect play for the last two players, once neither hand is a secret."""

    def __init__(self) -> None:
        self._results: dict[object, float] = {}
        self._plays_left = SOLVER_PLAYS

    def best(self, position: Position, plays: list[Play]) -> list[Play]:
        """The plays with the best result or, if that is out of reach, all not known to lose."""
        results = {}
        try:
            for play in plays:
                results[play] = self._after(position, play, SOLVER_DEPTH)
                if results[play] == 1:
                    return [play]
        except TooDeep:
            return [play for play in plays if results.get(play) != 0]
        return [play for play in plays if results[play] == max(results.values())]

    def _after(self, before: Position, play: Play, depth: int) -> float:
        """The result for whoever makes this play."""
        self._plays_left -= 1
        if self._plays_left < 0 or not depth:
            raise TooDeep
        position = before.copy()
        position.play(*play)
        if len(position.ring) < 2:
            return _result(position, before.mover)
        result = self._solve(position, depth - 1)
        return result if position.mover == before.mover else 1 - result

    def _solve(self, position: Position, depth: int) -> float:
        bout = position.table, position.uncovered, position.taking
        key = (*position.hands, position.ring, position.mover, bout)
        if key not in self._results:
            # Transfers can lead back here, and going round for ever is a draw.
            self._results[key] = 0.5
            best = 0.0
            for play in candidates(position):
                if (best := max(best, self._after(position, play, depth))) == 1:
                    break
            self._results[key] = best
        return self._results[key]
