"""The bots of Egyptian Rat Slap."""

from itertools import pairwise
from random import Random
from statistics import mean, pstdev

import pytest

from engine.bots import LEVELS
from engine.bots.bot import Turn
from engine.bots.ers import BOTS, QUICKEST, SLOWEST, within_reach
from engine.games.ers import GAME, ErsOptions, Slap
from engine.moves import Pass
from engine.simulation import Simulation
from tests.support.games import Puzzle, finished, turns

TRIALS = 400


def dealt_and_flipped(hands, seats, **options):
    """A game in which the last of these flips may still be slapped."""
    game = Puzzle("ers", hands, **options)
    for seat in seats:
        for other in game.engine.awaited if Slap in game.engine.step.kinds else ():
            game.engine.play(other, Pass())
        game.play(f"{seat} flip")
    return game


def slap_times(level, game, seat=0):
    bot = BOTS[level](seat, game.engine.options, Random(0), False)
    for event in game.events:
        bot.observe(event)
    moves = [bot.choose(Turn(game.engine, seat)) for _ in range(TRIALS)]
    return [move.ms for move in moves if isinstance(move, Slap)]


def test_better_levels_are_quicker_and_all_are_human():
    game = dealt_and_flipped(["S7 S2", "H7 H2"], [0, 1])
    times = [slap_times(level, game) for level in LEVELS]
    assert all(min(each) >= QUICKEST and max(each) <= SLOWEST for each in times)
    assert all(pstdev(each) > 50 and len(each) < TRIALS for each in times)
    assert all(mean(slow) > mean(quick) + 50 for slow, quick in pairwise(times[1:]))


@pytest.mark.parametrize("level", LEVELS[1:])
def test_a_harder_pattern_takes_longer_and_is_missed_more(level):
    double = slap_times(level, dealt_and_flipped(["S7 S2", "H7 H2"], [0, 1]))
    tens = slap_times(level, dealt_and_flipped(["S7 S2", "H3 H2"], [0, 1]))
    assert mean(tens) > mean(double)
    assert len(tens) < len(double)


@pytest.mark.parametrize("level", LEVELS[1:])
def test_a_pile_that_looks_like_a_pattern_draws_more_mistakes(level):
    close = slap_times(level, dealt_and_flipped(["S7 S2", "H8 H2"], [0, 1]))
    far = slap_times(level, dealt_and_flipped(["S7 S2", "H2 H3"], [0, 1]))
    assert len(far) < len(close) < TRIALS / 5


def test_hard_knows_exactly_the_cards_that_have_been_seen():
    bot = BOTS["hard"](0, ErsOptions(), Random(0), False)
    known = 0
    for engine, _seat in turns(
        "ers", 3, {"burn": 2, "limit": 200}, 1, hear=lambda _, event, to: bot.observe(event)
    ):
        stacks = [[slot.face_for(None) for slot in hand] for hand in engine.state.hands]
        assert [list(stack) for stack in bot.stacks] == stacks
        known += any(map(any, stacks))
    assert known


def test_hard_is_quicker_on_a_card_that_it_saw_go_under():
    # Seat 0 wins S2 H7 SJ H5, and flips that seven onto another.
    seen = dealt_and_flipped(["S2 SJ", "H7 H5 D7 H9"], [0, 1, 0, 1, 0, 1, 0])
    unseen = dealt_and_flipped(["S7 S2", "H7 H2"], [0, 1])
    assert mean(slap_times("hard", seen)) < mean(slap_times("hard", unseen)) - 40


def test_hard_burns_a_card_to_reach_a_face_card_that_it_knows_of():
    # Seat 0 wins S2 H4 SJ H5, flips the 2, and is challenged with the 4 on top of its jack.
    game = dealt_and_flipped(["S2 SJ", "H4 H5 HJ H9"], [0, 1, 0, 1, 0, 1])
    assert len(slap_times("hard", game)) > 0.95 * TRIALS
    assert len(slap_times("normal", game)) < 0.05 * TRIALS


@pytest.mark.parametrize(
    ("depth", "tries", "burn", "expected"),
    [(1, 1, 1, True), (2, 1, 1, False), (3, 2, 1, True), (1, 1, 2, False), (2, 2, 0, False)],
)
def test_how_deep_burning_reaches(depth, tries, burn, expected):
    assert within_reach(depth, tries, burn) == expected


@pytest.mark.parametrize("levels", list(pairwise(LEVELS)))
def test_each_level_beats_the_one_below(levels):
    series = Simulation(GAME, ErsOptions(), levels, 1)
    for _ in range(10):
        series.play_one()
    assert series.tallies[1].wins >= 8


@pytest.mark.parametrize("count", [2, 6])
def test_random_bots_finish_before_the_limit(count):
    assert finished("ers", count, {}, 1).outcome.reason == "all_cards"
