"""The casino's house edge, and its speed beside rlcard's."""

from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time

from engine.bots.blackjack.casino import FLAT_BET
from engine.games.blackjack import GAME
from engine.simulation import Z95, play_out

CHIPS = 10**9
LONGEST_GAME = 1000
"""An Engine keeps its game's record, so many short games keep the memory flat."""
FEWEST_GAMES = 50
LAPS = 10


def casino_gain(level, rounds, rng):
    """The chips that one bot wins in a game of this many rounds."""
    options = GAME.options(mode="casino", chips=CHIPS, rounds=rounds)
    return play_out(GAME, options, [level], rng).outcome.scores[0] - CHIPS


def edge(rounds=2_000_000, seed=1):
    """What `hard` loses a round, and half the width of its 95% interval, in opening bets.

    Rounds from one shoe are not independent, so the interval comes from whole games, which are.
    """
    each = max(1, min(LONGEST_GAME, rounds // FEWEST_GAMES))
    rng = Random(seed)
    losses = [-casino_gain("hard", each, rng) / (each * FLAT_BET) for _ in range(rounds // each)]
    return fmean(losses), Z95 * stdev(losses) / sqrt(len(losses))


def speed():
    """Random one-player rounds a second of CPU time: ours, and rlcard's.

    Each has its own defaults, which for rlcard are one deck and only hit or stand. They take
    turns, so that a change in the machine's load falls on both.
    """
    import rlcard
    from rlcard.agents import RandomAgent

    env = rlcard.make("blackjack", config={"seed": 0})
    env.set_agents([RandomAgent(num_actions=env.num_actions)])
    rng = Random(0)
    ours = theirs = 0
    for _lap in range(LAPS):
        began = process_time()
        casino_gain("random", LONGEST_GAME, rng)
        between = process_time()
        for _round in range(LONGEST_GAME):
            env.run(is_training=True)  # Its quicker way: the agent reports no probabilities.
        ours += between - began
        theirs += process_time() - between
    return LAPS * LONGEST_GAME / ours, LAPS * LONGEST_GAME / theirs
