"""A match of Pedrosky: the scoring modes, the ways that it ends, and taking it up again."""

from random import Random

import pytest

from engine.dealing.open import OpenDealer
from engine.game import Outcome
from engine.games.pedrosky import GAME, events
from engine.refusal import Refusal
from tests.support.games import Puzzle, new_engine, turns

STOCK = "H12 D11 H11 S11"
WON, TIED, BEATEN = "S2 H5 D9", "S5 H5 D9", "S9 H5 D5"
"""Three hands of one card, for a call by the first."""


def match(*rounds, **options):
    """Each round is a card for each seat, or a dash for a player who has left."""
    first, *later = ([hand.strip("-") for hand in each.split()] for each in rounds)
    redeals = [(hands, STOCK) for hands in later]
    return Puzzle("pedrosky", first, STOCK, redeals=redeals, peek=0, **options)


def resumed(progress, **options):
    engine = new_engine("pedrosky", 3, {"peek": 0} | options, OpenDealer(Random(0)))
    engine.resume(progress)
    engine.start()
    return engine


@pytest.mark.parametrize(
    ("options", "hands", "scores"),
    [
        ({}, WON, (-2, 5, 9)),
        ({}, TIED, (15, 5, 9)),
        ({}, BEATEN, (19, 5, 5)),
        ({}, "S12 JK D1", (0, 20, 1)),
        ({"penalty": 3}, TIED, (8, 5, 9)),
        ({"mode": "league"}, WON, (3, 0, 0)),
        ({"mode": "league"}, TIED, (1, 1, 0)),
        ({"mode": "league"}, BEATEN, (0, 1, 1)),
        ({"mode": "league"}, "S9 H5 D6", (0, 3, 0)),
        ({"mode": "wins"}, WON, (1, 0, 0)),
        ({"mode": "wins"}, TIED, (1, 1, 0)),
    ],
)
def test_what_a_call_scores(options, hands, scores):
    assert match(hands, **options).play("0 call").state.standing() == scores


@pytest.mark.parametrize(("hands", "winners"), [(WON, (0,)), (TIED, (0, 1)), (BEATEN, (1, 2))])
def test_practice_is_one_round_without_scores(hands, winners):
    engine = match(hands, mode="practice").play("0 call").engine
    assert engine.outcome == Outcome(winners, "called", None)
    assert [str(face) for (face,) in engine.view(None).shown] == hands.split()


def test_the_next_player_still_in_starts_and_the_last_one_left_wins():
    game = match("S1 JK D2", "S1 - D2", "S1 - JK", target=20).play("0 call")
    assert events.Left(1, 20) in game.events
    game.play("2 swap 1", "0 call", "0 call")
    assert game.engine.outcome == Outcome((0,), "last_left", (-3, 20, 34))


def test_a_player_who_has_left_is_dealt_nothing():
    with pytest.raises(Refusal, match="hand_unwanted"):
        match("S1 JK D2", WON, target=20).play("0 call")


def test_if_the_last_players_leave_together_the_lowest_of_them_wins():
    game = match("S1 S10 D2", "JK - JK", target=10).play("0 call", "2 call")
    assert game.engine.outcome == Outcome((0,), "all_out", (19, 10, 32))


def test_a_league_lasts_its_rounds_and_the_highest_total_wins():
    game = match(WON, BEATEN, mode="league", rounds=2).play("0 call", "1 call")
    assert game.engine.outcome == Outcome((0,), "rounds", (3, 1, 1))


def test_one_stop_ends_an_open_match():
    game = match(WON, "S9 H5 D6", mode="wins").play("0 call", "0 again", "1 again", "2 again")
    game.play("1 call", "2 stop", "0 again", "1 again")
    assert game.engine.outcome == Outcome((0, 1), "stopped", (1, 1, 0))


def test_at_the_limit_a_round_has_no_caller_and_a_match_stops():
    game = match(WON, WON, limit=2).play("0 draw", "0 drop", "1 draw", "1 drop")
    assert game.state.standing() == (2, 5, 9)
    assert game.play("1 call").engine.outcome == Outcome((0,), "limit", (4, 20, 18))


def test_at_the_limit_the_lowest_sum_wins_a_practice_round():
    game = match(BEATEN, mode="practice", limit=1).play("0 draw", "0 drop")
    assert game.engine.outcome == Outcome((1, 2), "limit", None)


def test_no_limit_lets_a_round_go_on():
    engine = resumed((), limit=0)
    for turn in range(250):
        engine.play(turn % 3, engine.read(turn % 3, "swap 1"))
    assert (engine.view(0).round, engine.view(0).turn) == (1, 251)


def test_only_a_room_limits_the_decks_to_sixteen():
    assert GAME.options.read({"decks": 17}).decks == 17
    with pytest.raises(Refusal, match="decks_in_room"):
        GAME.options.read({"decks": 17}, sealed=True)


@pytest.mark.parametrize(("hand", "most"), [(4, 4), (12, 4), (13, 3), (24, 2)])
def test_large_hands_seat_fewer_players(hand, most):
    assert GAME.seats(GAME.options(hand=hand)) == range(2, most + 1)


def test_a_void_deal_is_dealt_again_with_its_number_its_starter_and_the_scores():
    game = match("S1 JK D2", "S1 - D2", target=20).play("0 call", "2 draw", "2 drop")
    view = resumed(game.state.progress(), target=20).view(0)
    assert (view.round, view.player, view.scores, view.playing) == (2, 2, (-1, 20, 2), (0, 2))
    assert view.slots[1] == ()


@pytest.mark.parametrize("mode", ["points", "wins"])
def test_a_round_that_was_scored_counts_though_the_next_was_never_dealt(mode):
    game = match(WON, mode=mode).play("0 call")
    view = resumed(game.state.progress(), mode=mode).view(0)
    assert (view.round, view.player, view.scores) == (2, 1, game.state.standing())


@pytest.mark.parametrize("options", [{}, {"mode": "league"}, {"mode": "practice"}])
def test_a_match_can_be_taken_up_from_any_moment(options):
    moments = {e.state.progress() for e, _ in turns("pedrosky", 3, options, 1) if not e.outcome}
    assert {resumed(each, **options).state.progress() for each in moments} == moments


@pytest.mark.parametrize(
    ("progress", "options"),
    [
        ((1,), {}),
        ((1, 0, 5, 5), {}),
        ((1, 0, 5, 5, 5, 5), {}),
        ((-1, 0, 0, 0, 0), {}),
        ((1, 3, 5, 5, 5), {}),
        ((1, -1, 5, 5, 5), {}),
        ((0, 0, 0, 5, 0), {}),
        ((1, 0, -(10**30), 5, 5), {}),
        ((5, 0, 100, 100, 5), {}),
        ((200, 0, 5, 5, 5), {}),
        ((10**30, 0, 5, 5, 5), {"limit": 0}),
        ((3, 0, 3, 3, 3), {"mode": "league", "rounds": 3}),
        ((1, 0, 4, 0, 0), {"mode": "league"}),
        ((1, 0, -1, 0, 0), {"mode": "wins"}),
        ((0, 0, 0, 0, 0), {"mode": "practice"}),
    ],
)
def test_progress_that_cannot_be_is_refused(progress, options):
    with pytest.raises(Refusal, match="entry_malformed"):
        resumed(progress, **options)
