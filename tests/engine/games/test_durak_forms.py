"""Durak's short first bout, its 24-card deck and its teams. Hearts are trump in the puzzles."""

from random import Random

import pytest

from engine.dealing.open import OpenDealer
from engine.games.durak import GAME, events
from engine.record import record_of
from engine.refusal import Refusal
from tests.support.games import Puzzle, finished, new_engine, replayed, slots_in


def durak(*hands, stock="", **options):
    return Puzzle("durak", hands, stock, None if stock else "H", **options)


def teams(*hands, **options):
    return durak(*hands, teams="on", **options)


def roles(game):
    view = game.engine.view(None)
    return view.lead, view.defender, view.attackers


def result(game):
    return game.engine.outcome.winners, game.engine.outcome.reason


def test_only_the_first_bout_is_cut_to_five_cards():
    game = durak("H6 S6 D6 C6 S7 D7 SA", "H7 C7 S8 D8 C8 S9 D9", first_bout=5)
    game.play(
        "0 attack H6 S6 D6 C6", "1 beat H6 H7", "1 beat C6 C7", "1 beat S6 S8", "1 beat D6 D8"
    )
    assert game.refusal("0 throw S7 D7") == "past_the_cap"
    game.play("0 throw S7", "1 take")
    assert (game.state.bout, game.state.cap) == (2, 6)


def test_a_transfer_does_not_lift_the_cap_of_the_first_bout():
    game = durak("H6 S6 S7 S8 S9 S10 SJ", "D6 D7 D8 D9 D10 DJ", first_bout=5, transfer="on")
    assert game.play("0 attack S6", "1 transfer D6").state.cap == 5


@pytest.mark.parametrize(
    ("options", "seats"), [({}, [2, 3, 4, 5]), ({"deck": 24}, [2, 3, 4]), ({"teams": True}, [4])]
)
def test_how_many_can_play(options, seats):
    assert [*GAME.seats(GAME.options(**options))] == seats


def test_the_short_deck_runs_from_the_nines():
    engine = new_engine("durak", 2, {"deck": 24}, OpenDealer(Random(0)))
    engine.start()
    ranks = sorted(slot.known_face.rank for slot in slots_in(engine.state))
    assert (ranks, engine.view(0).stock) == (sorted([*range(9, 15)] * 4), 12)


@pytest.mark.parametrize(("last", "lead"), [("HA", 0), ("D9", 3)])
def test_with_no_stock_the_last_card_dealt_names_the_trump(last, lead):
    game = Puzzle("durak", ["H9 D10", "S9", "C9", f"SA {last}"], deck=24)
    showed, dealt, chosen = game.events
    assert (showed.seat, str(showed.card), dealt) == (3, last, events.Dealt(last[0], None))
    assert (chosen.seat, last in game.hand(3)) == (lead, True)


def test_a_game_with_no_stock_replays():
    engine = finished("durak", 4, {"deck": 24}, 0, "easy")
    assert replayed(record_of(engine)).digest() == engine.digest()


def test_nobody_throws_in_against_a_partner():
    game = teams("H6 S6", "S7 CA", "D8", "D7").play("0 attack S6", "1 beat S7", "0 pass")
    assert roles(game) == (0, 1, (0, 2))
    assert roles(game.play("2 pass")) == (1, 2, (1, 3))


def test_a_partner_takes_the_turns_of_a_player_who_is_out():
    game = teams("H6 S6 C6", "S7", "D9 D6", "D7 D8 C7 CA").play("0 attack S6", "1 beat S7")
    assert roles(game) == (3, 2, (3,))
    game.play("3 attack D7", "2 beat D9", "3 pass")
    assert roles(game) == (2, 3, (2, 0))
    game.play("2 attack D6", "3 beat D8", "0 pass")
    assert roles(game) == (3, 0, (3,))


def test_a_team_that_makes_the_defender_take_keeps_the_lead():
    game = teams("H6 S6", "D6", "", "D7").play("0 attack S6", "1 take")
    assert roles(game) == (0, 3, (0,))


def test_a_transfer_goes_to_the_other_team():
    game = teams("H6 S6 CA", "D6 DA", "", "D7", transfer="on")
    assert roles(game.play("0 attack S6", "1 transfer D6")) == (1, 0, (1, 3))


def test_both_partners_are_fools_though_one_is_out():
    game = teams("H6", "D6 D7", "", "").play("0 attack H6", "1 take")
    assert result(game) == ((0, 2), "fool")
    assert game.events[-2:] == [events.Fooled(1), events.Fooled(3)]


@pytest.mark.parametrize(
    ("draws", "outcome"), [("on", ((0, 1, 2, 3), "draw")), ("off", ((0, 2), "fool"))]
)
def test_teams_that_go_out_together(draws, outcome):
    assert (
        result(teams("H6", "H7", "", "", draws=draws).play("0 attack H6", "1 beat H7")) == outcome
    )


def test_at_the_limit_partners_count_their_cards_together():
    game = teams("H6 S6 S7 S8", "D6 D7 D8", "C6 C7 C8", "D9", limit=1)
    assert result(game.play("0 attack S6", "1 take")) == ((1, 3), "limit")


def test_a_puzzle_needs_cards_in_both_teams():
    with pytest.raises(Refusal, match="deal_empty_hand"):
        teams("H6", "", "H7", "")
