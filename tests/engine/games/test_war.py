"""The rules of War."""

import pytest

from engine.games.war import Out, Tied, Won
from engine.refusal import Refusal
from engine.steps import Chore
from models.card import card
from tests.support.games import Puzzle, slots_in, turns
from tests.support.sealed import SealedRoom


def battle(*hands, **options):
    """The game after its first battle."""
    game = Puzzle("war", hands, **options)
    return game.play(*(f"{seat} flip" for seat in game.engine.awaited))


def test_everyone_with_cards_flips_once_in_any_order():
    game = Puzzle("war", ["S2 S3", "", "D4 D5"]).play("2 flip")
    assert game.refusal("2 flip") == "answered"
    assert game.refusal("1 flip") == "out_of_turn"
    assert game.engine.view(2).laid == ((), (), ())
    assert game.play("0 flip").hand(2) == ["D5", "D4", "S2"]


def test_the_winner_picks_up_their_own_cards_first_then_in_playing_order():
    assert battle("SK S2", "HA H2", "D3 D2").hand(1) == ["H2", "HA", "D3", "SK"]


def test_everyone_goes_to_war_and_the_untied_can_win_it():
    game = battle("S9 S2 S3 S4", "H9 HA H5 H6", "D2 D3 DK D4")
    assert Tied((0, 1), "9", 1) in game.events
    assert " ".join(game.hand(2)) == "D4 D2 D3 DK S9 S2 S3 H9 HA H5"


def test_with_war_tied_the_others_only_lose_their_card():
    game = battle("S9 S2 S3 S4", "H9 HA H5 H6", "D2 D3 DK D4", war="tied")
    assert " ".join(game.hand(1)) == "H6 H9 HA H5 D2 S9 S2 S3"
    assert game.hand(2) == ["D3", "DK", "D4"]


def test_with_war_tied_each_war_has_only_those_still_tied():
    game = battle("S9 S8 S2", "H9 H8 H3", "D9 D7 DA", war="tied", down=0)
    assert Won(1, 8, 2, False) in game.events
    assert game.hand(2) == ["DA"]


def test_a_tie_below_the_highest_is_no_war():
    assert Won(2, 3, 0, False) in battle("S9 S2", "H9 H2", "DK D2").events


@pytest.mark.parametrize(("down", "winner"), [(0, 0), (1, 1), (2, 0), (3, 1)])
def test_down_sets_the_cards_laid_face_down(down, winner):
    game = battle("S9 SA S2 SK S3 S4", "H9 H2 HA H3 HK H4", down=down)
    assert Won(winner, 4 + 2 * down, 1, False) in game.events


def test_a_player_who_runs_short_turns_up_their_last_card():
    game = battle("S9 S2 SA", "H9 H2 H3 H4 HK H5", down=3)
    assert Won(0, 8, 1, False) in game.events


@pytest.mark.parametrize(("answer", "winner"), [("H8", 0), ("H10", 1)])
def test_a_player_with_none_to_lay_keeps_the_card_last_shown(answer, winner):
    assert Won(winner, 4, 1, False) in battle("S9", f"H9 HA {answer} H2").events


def test_an_untied_player_with_none_to_lay_can_still_win():
    assert Won(2, 7, 1, False) in battle("S9 SA S2", "H9 HA H3", "D8").events


def test_seat_order_decides_when_none_of_the_tied_has_a_card():
    game = battle("S2 SA", "H9", "D9")
    assert game.events[-2:] == [Won(1, 3, 0, True), Out(2)]
    assert game.engine.awaited == (0, 1)


def test_the_last_player_left_wins_even_on_the_limit():
    outcome = battle("S2", "H9", limit=1).engine.outcome
    assert (outcome.winners, outcome.reason) == ((1,), "all_cards")


@pytest.mark.parametrize(("first", "winners"), [("S2 S3", (1,)), ("S2 S3 S4 S5", (0, 1))])
def test_at_the_limit_the_largest_stacks_win(first, winners):
    outcome = battle(first, "H9 H2", limit=1).engine.outcome
    assert (outcome.winners, outcome.reason) == (winners, "limit")


def test_shuffled_spoils_go_under_the_stack():
    game = battle("S9 S2", "H3 H4", pickup="shuffled", shuffles=["H3 S9"])
    assert game.hand(0) == ["S2", "H3", "S9"]


def test_a_record_that_lists_no_shuffle_still_gives_the_winner_their_cards():
    game = battle("S9 S2", "H3 H4", pickup="shuffled")
    assert sorted(game.hand(0)) == ["H3", "S2", "S9"]
    assert game.refusal("0 flip") == "no_more_cards"
    assert battle("S9 S2", "H3", pickup="shuffled").engine.outcome.winners == (0,)


def test_odd_deals():
    assert Puzzle("war", ["", "S2"]).engine.outcome.winners == (1,)
    with pytest.raises(Refusal, match="deal_empty"):
        Puzzle("war", ["", ""])


def test_a_face_down_card_is_in_no_view_even_if_it_was_seen_before():
    known = []

    def hear(engine, event, to):
        if isinstance(event, Won) and event.wars == 1:
            for row, shown in zip(engine.state.laid, engine.view(0).laid, strict=True):
                if len(row) == 3:
                    assert shown[1] is None
                    known.append(list(row)[1].public)

    for engine, _seat in turns("war", 2, {"limit": 200}, 1, hear=hear):
        assert engine.view(0).laid == ((), ())
    assert any(known)


def test_cards_laid_face_down_are_never_shown():
    game = battle("S9 S2 SA S4", "H9 H2 H3 H4")
    shown = {slot.card for slot in slots_in(game.state) if slot.seen_by}
    assert shown == {card("S9"), card("SA"), card("H9"), card("H3")}


@pytest.mark.parametrize("down", [0, 1])
def test_a_sealed_round_is_opened_in_one_step_and_seen_cards_in_none(down):
    room = SealedRoom("war", 2, {"down": down, "limit": 50})
    ledger = room.ledgers[0]
    state, seals = ledger.engine.state, ledger.dealer.seals
    turned, openings = set(), 0
    for step in room.steps():
        assert {slot for slot, seal in seals.items() if seal.shares} == turned
        if isinstance(step, Chore) and state.battle:
            tops = {hand.top for hand in state.hands if hand}
            assert tops - turned
            turned |= tops
            openings += 1
    # With none face down, every card has been seen after 26 rounds, whatever the deal.
    assert openings if down else openings == 26
