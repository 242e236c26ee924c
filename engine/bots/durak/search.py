"""Trying plays on guessed deals. Work bounds the search, not the clock, so a seed repeats."""

from collections.abc import Callable
from math import exp
from random import Random
from typing import NamedTuple

from engine.bots.bot import Thinking
from engine.bots.durak.habits import habit
from engine.bots.durak.memory import Guesser
from engine.bots.durak.position import RANK, TRUMPS, Cards, Play, Position, each
from models.player import Seat

ROUNDS = 3
SLICE = 15_000
"""The work between two pauses."""
SETUP = 4
"""What it costs to begin and judge a roll-out, counted in plays."""

LONG_STOCK, SHORT_SIGHT, LONG_SIGHT = 8, 2, 30
"""Above this stock the draws drown all else, so a roll-out stops after a few bouts, not many."""

# A hand's strength is counted in ranks: every plain card is a burden, a good trump an asset.
PAR, TRUMP_BONUS = 15, 8
SCALE = 15
"""A hand that is this much weaker is e times as likely to be the fool's."""


class Method(NamedTuple):
    """A way to try plays, and how far to trust it."""

    try_play: Callable[[Position, Play], tuple[float, int]]
    """The mover's chances after a play on one guess, and the work that it took to see."""
    effort: int
    """About how much work to do for one move."""
    edge: float = 0.03
    """How much better than the habit a play must look. A smaller lead is mostly luck."""


def best_on_average(
    plays: list[Play], guesser: Guesser, rng: Random, method: Method
) -> Thinking[Play]:
    """Try every play on the same guesses. After each round the worse half is dropped.

    The first of `plays` is the usual one.
    """
    if len(plays) == 1:
        return plays[0]
    totals = dict.fromkeys(plays, 0.0)
    usual = plays[0]
    for _round in range(ROUNDS):
        work = paused_at = 0
        while work <= method.effort // ROUNDS:
            guess = guesser.guess(rng)
            for play in plays:
                chance, cost = method.try_play(guess, play)
                totals[play] += chance + method.edge * (play == usual)
                work += cost
            if work > paused_at + SLICE:
                paused_at = work
                yield
        plays = sorted(plays, key=lambda play: -totals[play])[: max(2, (len(plays) + 1) // 2)]
    return plays[0]


def roll_out(start: Position, play: Play) -> tuple[float, int]:
    """How the mover fares if all go on by habit, and how many plays it took to see."""
    seat, position = start.mover, start.copy()
    horizon = SHORT_SIGHT if len(start.stock) > LONG_STOCK else LONG_SIGHT
    position.play(*play)
    length = 1
    while len(position.ring) > 1 and position.at_risk(seat) and position.bouts < horizon:
        position.play(*habit(position))
        length += 1
    return _prospects(position, seat), length + SETUP


def _prospects(position: Position, seat: Seat) -> float:
    """From 0 for the fool to 1 for a player who is safe."""
    if len(position.ring) < 2 or not position.at_risk(seat):
        return position.result(seat)
    hands, ring = position.hands, position.ring
    if position.options.teams:
        sides, ours = [hands[0] | hands[2], hands[1] | hands[3]], position.options.side(seat)
    else:
        sides, ours = [hands[other] for other in ring], ring.index(seat)
    risks = [exp(-_strength(cards) / SCALE) for cards in sides]
    return 1 - risks[ours] / sum(risks)


def _strength(hand: Cards) -> float:
    return sum(RANK[card] - PAR for card in each(hand)) + TRUMP_BONUS * (hand & TRUMPS).bit_count()
