"""Choosing a play in an ending, with no more than a set amount of the solver's work."""

from engine.bots.bot import Thinking
from engine.bots.durak.position import Play, Position
from engine.bots.durak.solver import DRAW, WIN, OutOfWork, Solver

SLICE = 10_000
"""The solver's work between two pauses."""
FIRST_LOOK, RANKING, LONG_LOOK = 2, 3, 6
"""How many slices each stage may take."""
SIGHTS = range(1, 6)
LONGEST_ODDS, PRECISION = 10.0, 0.7
"""The ranking finds the best play's log odds by halving the range that they lie in."""


def best_ending(position: Position, solver: Solver) -> Thinking[Play]:
    """A perfect play if one is in reach, and else the most promising that is not known to fail.

    The same `solver` should serve for the whole ending, so that a win once found is never lost.
    """
    plays = solver.plays(position)
    if len(plays) == 1:
        return plays[0]
    hopes = [(play, bar) for bar in (WIN, DRAW) for play in plays]
    if (yield from _prove(position, hopes, solver, FIRST_LOOK)):
        return hopes[0][0]
    plays = yield from _ranked(position, [play for play, bar in hopes if bar == DRAW] or plays)
    hopes.sort(key=lambda hope: (-hope[1], plays.index(hope[0])))
    yield from _prove(position, hopes, solver, LONG_LOOK)
    return hopes[0][0] if hopes else plays[0]


def _prove(
    position: Position, hopes: list[tuple[Play, float]], solver: Solver, slices: int
) -> Thinking[bool]:
    """Strike false hopes off the front of the list. True if the first one left is certain."""
    for _slice in range(slices):
        solver.work = SLICE
        try:
            while hopes and not solver.clears(position, *hopes[0]):
                del hopes[0]
        except OutOfWork:
            yield
        else:
            return bool(hopes)
    return False


def _ranked(position: Position, plays: list[Play]) -> Thinking[list[Play]]:
    """Look ever more bouts ahead, and each time bring the play with the best odds to the front."""
    work, pauses = SLICE, 0
    for sight in SIGHTS:
        solver, low, high = Solver(position.options, sight), -LONGEST_ODDS, LONGEST_ODDS
        solver.work, best = work, plays[0]
        while high - low > PRECISION:
            bar = (low + high) / 2 or 0.01  # A draw must be above the bar or below it.
            try:
                found = next((play for play in plays if solver.clears(position, play, bar)), None)
            except OutOfWork:
                if (pauses := pauses + 1) == RANKING:
                    return plays
                yield
                solver.work = SLICE
                continue
            low, high, best = (bar, high, found) if found else (low, bar, best)
        plays, work = [best, *(play for play in plays if play != best)], solver.work
    return plays
