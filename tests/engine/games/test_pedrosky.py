"""The rules of a Pedrosky turn."""

import pytest

from engine.bots.bot import Turn
from engine.games.pedrosky import events
from engine.games.pedrosky.judge import total
from engine.games.pedrosky.moves import Burn, Peek
from engine.refusal import Refusal
from models.card import card
from models.decks import SPANISH
from tests.support.games import Puzzle, finished, turns

ANN, BO = "S1 H5 D5 C10", "S2 H3 D4 C6"
FILLER = "D11 H11 S11"


def pedrosky(*hands, table="H12", stock=FILLER, **options):
    """A round past its peeks. The table card is turned up from the top of the stock."""
    return Puzzle("pedrosky", hands or (ANN, BO), f"{table} {stock}", **{"peek": 0} | options)


def slots(game, seat=0):
    return dict(zip(game.state.rows[seat], game.hand(seat), strict=True))


def pile(game):
    return " ".join(map(str, game.state.pile.cards()))


def verbs(game, seat=0):
    return {move.verb for move in Turn(game.engine, seat).moves}


def heard(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


def test_the_deck_has_fifty_cards_and_two_odd_values():
    assert len(SPANISH) == 50
    assert [total([card(text)]) for text in ("D1", "C11", "H12", "S12", "JK")] == [1, 11, 12, 0, 20]


@pytest.mark.parametrize(("decks", "held", "seen"), [(1, 4, 2), (3, 12, 6)])
def test_hands_and_peeks_grow_with_the_decks(decks, held, seen):
    engine, _seat = next(turns("pedrosky", 3, {"decks": decks}, 0))
    view = engine.view(0)
    assert view.slots == (tuple(range(1, held + 1)),) * 3
    assert (view.peeks, view.pile, view.stock) == (seen, 1, 50 * decks - 3 * held - 1)


def test_all_peek_at_once_and_then_the_first_seat_starts():
    game = pedrosky(peek=2)
    assert game.engine.awaited == (0, 1)
    assert game.refusal("0 peek 1") == game.refusal("0 peek 1 2 3") == "peek_count"
    assert game.refusal("0 peek 1 1") == "slot_twice"
    assert game.refusal("0 peek 1 5") == "slot_empty"
    game.play("1 peek 3-4", "0 peek 4 1")
    assert heard(game, events.Saw) == [
        events.Saw(0, (4, 1), (card("C10"), card("S1"))),
        events.Saw(1, (3, 4), (card("D4"), card("C6"))),
    ]
    assert game.engine.awaited == (0,)


def test_nobody_peeks_at_more_than_they_hold():
    game = pedrosky("S1", BO, peek=2).play("0 peek 1", "1 peek 1 2")
    assert game.engine.view(0).turn == 1


def test_a_card_once_seen_is_never_in_a_view_again():
    game = pedrosky(peek=2, stock=f"S7 D8 C2 {FILLER}").play("0 peek 1 2", "1 peek 1 2")
    game.play("0 draw", "0 look 3", "1 draw", "1 spy 0 4", "0 draw", "0 swap 1", "1 burn 1 2")
    for seat in (0, 1, None):
        view = game.engine.view(seat)
        assert (any(view.hand), view.drawn, view.shown) == (False, None, ())


def test_only_the_one_who_looks_is_told():
    def hear(engine, event, to):
        if isinstance(event, events.Saw | events.Drawn):
            owner = event.owner if engine.state.turn == 0 else engine.state.player
            told.append(to == owner)

    told = []
    list(turns("pedrosky", 3, {"limit": 30, "target": 30}, 1, "normal", hear))
    assert len(told) > 10
    assert all(told)


def test_a_swap_exchanges_a_slot_with_the_table_card():
    game = pedrosky(table="D2").play("0 swap 4")
    assert (game.hand(0), pile(game)) == (["S1", "H5", "D5", "D2"], "C10")
    assert game.refusal("0 draw") == "out_of_turn"


def test_burned_cards_go_down_in_the_order_named_and_their_slots_stay_empty():
    game = pedrosky().play("0 burn 3 2")
    assert (slots(game), pile(game)) == ({1: "S1", 4: "C10"}, "H5 D5 H12")
    assert game.play("1 swap 1").refusal("0 swap 2") == "slot_empty"


@pytest.mark.parametrize(
    ("hand", "table", "move", "right"),
    [
        ("S5 H5 D5 C1", "H12", "burn 1 2 3", True),
        ("S5 H5 D6 C1", "H12", "burn 1 2 3", False),
        ("S12 H12 C1", "D3", "burn 1 2", True),
        ("S5 C1", "H5", "burn 1", False),
        ("JK C1", "H5", "burn 1", True),
        ("JK JK C1", "H5", "burn 1 2", True),
        ("JK S5 C1", "H12", "burn 1 2", False),
        ("S5 C1", "H5", "match 1", True),
        ("S5 D5 C1", "H5", "match 1 2", True),
        ("S5 D5 C1", "H6", "match 1 2", False),
        ("S12 C1", "H12", "match 1", True),
        ("JK C1", "H5", "match 1", False),
        ("S5 C1", "JK", "match 1", False),
        ("JK C1", "JK", "match 1", True),
    ],
)
def test_what_burns_and_what_matches(hand, table, move, right):
    game = pedrosky(hand, "S2", table=table).play(f"0 {move}")
    assert (bool(heard(game, events.Burned)), bool(heard(game, events.Missed))) == (
        right,
        not right,
    )


def test_a_wrong_burn_is_shown_and_costs_the_table_card_in_a_new_slot():
    game = pedrosky().play("0 burn 2 3", "1 draw", "1 drop", "0 burn 1 4")
    assert heard(game, events.Missed) == [events.Missed(0, (1, 4), (card("S1"), card("C10")))]
    assert slots(game) == {1: "S1", 4: "C10", 5: "D11"}
    assert game.engine.awaited == (1,)


def test_a_wrong_match_takes_the_table_card_before_the_drawn_one_is_dropped():
    game = pedrosky().play("0 draw", "0 match 1")
    assert (slots(game)[5], pile(game)) == ("H12", "D11")


def test_only_the_player_sees_a_drawn_card_and_must_deal_with_it():
    game = pedrosky().play("0 draw")
    assert [game.engine.view(seat).drawn for seat in (0, 1, None)] == [card("D11"), None, None]
    assert verbs(game) == {"drop", "swap", "match"}


@pytest.mark.parametrize(
    ("move", "hand", "laid"),
    [
        ("drop", ANN, "C5 H12"),
        ("swap 4", "S1 H5 D5 C5", "C10 H12"),
        ("match 3", "S1 H5 C10", "D5 C5 H12"),
        ("match 2 3", "S1 C10", "D5 H5 C5 H12"),
    ],
)
def test_where_a_drawn_card_goes(move, hand, laid):
    game = pedrosky(stock=f"C5 {FILLER}").play("0 draw", f"0 {move}")
    assert (game.hand(0), pile(game)) == (hand.split(), laid)


@pytest.mark.parametrize(
    ("drawn", "move", "owner", "face"), [("S7", "look 4", 0, "C10"), ("S8", "spy bo 4", 1, "C6")]
)
def test_a_seven_looks_and_an_eight_spies(drawn, move, owner, face):
    game = pedrosky(stock=f"{drawn} {FILLER}").play("0 draw", f"0 {move}")
    assert game.events[-2:] == [
        events.Looked(0, card(drawn), owner, 4),
        events.Saw(owner, (4,), (card(face),)),
    ]
    assert (pile(game), game.engine.view(None).touched) == (f"{drawn} H12", ((owner, 4),))


def test_a_nine_trades_two_cards_unseen():
    game = pedrosky(stock=f"S9 {FILLER}").play("0 draw", "0 trade 4 1 1")
    assert (slots(game, 0)[4], slots(game, 1)[1]) == ("S2", "C10")
    assert not any(slot.seen_by for hand in game.state.hands for slot in hand)
    assert game.engine.view(None).touched == ((0, 4), (1, 1))


def test_a_drawn_joker_burns_any_one_card_but_not_two():
    game = pedrosky(stock=f"JK JK {FILLER}").play("0 draw", "0 match 4", "1 draw", "1 match 1 2")
    assert (len(game.hand(0)), len(game.hand(1))) == (3, 5)


def test_a_power_needs_its_own_number_and_another_players_card():
    game = pedrosky(stock=f"S8 {FILLER}").play("0 draw")
    assert game.refusal("0 look 1") == game.refusal("0 trade 1 1 1") == "power_missing"
    assert game.refusal("0 spy 0 1") == game.refusal("0 spy 2 1") == "not_a_rival"
    assert game.refusal("0 spy 1 5") == "slot_empty"


def test_a_seven_on_the_table_or_in_a_hand_is_an_ordinary_number():
    game = pedrosky("S7 S1", BO, table="H7")
    assert game.refusal("0 look 2") == "unreadable"
    assert game.play("0 match 1").hand(0) == ["S1"]


def test_with_powers_off_even_a_joker_has_none():
    game = pedrosky(stock=f"S7 JK {FILLER}", powers="off").play("0 draw")
    assert game.refusal("0 look 1") == "powers_off"
    assert len(game.play("0 drop", "1 draw", "1 match 1").hand(1)) == 5


def test_the_last_card_cannot_be_burned_or_matched():
    game = pedrosky("JK", BO, table="JK")
    assert game.refusal("0 burn 1") == game.refusal("0 match 1") == "last_card"
    assert verbs(game) == {"draw", "swap", "call"}
    assert game.play("0 draw").refusal("0 match 1") == "last_card"


@pytest.mark.parametrize(
    ("moves", "laid"), [(["0 burn 3 2"], "H5 D5"), (["0 draw", "0 match 3 2"], "H5 D5 C5")]
)
def test_a_whole_hand_is_replaced_by_the_old_table_card_in_the_lowest_slot(moves, laid):
    game = pedrosky("S1 H5 D5", BO, table="D1", stock=f"C2 C5 {FILLER}")
    game.play("0 match 1", "1 draw", "1 drop", *moves)
    assert (slots(game), pile(game)) == ({2: "C2"}, f"{laid} S1 D1")


def test_play_goes_on_with_no_table_card():
    game = pedrosky(ANN, "S3 H3").play("0 burn 1 2")
    assert game.engine.view(1).table is None
    assert game.refusal("1 swap 1") == game.refusal("1 match 1") == "no_table_card"
    assert game.refusal("1 burn 1 2") == "whole_hand"
    game.play("1 burn 1")
    assert game.events[-1] == events.Penalised(1, 3, None)
    assert slots(game, 1)[3] == "D11"
    assert not game.state.rows[1][3].seen_by


def test_with_no_pile_and_no_stock_there_is_no_penalty_and_no_draw():
    game = pedrosky(stock="").play("0 burn 1 2", "1 burn 1 2")
    assert (len(game.hand(0)), len(game.hand(1))) == (5, 4)
    assert game.refusal("0 draw") == "no_stock"


def test_the_whole_pile_becomes_the_stock_when_a_turn_ends_without_one():
    game = pedrosky(stock="D11", shuffles=["H12 D11"]).play("0 draw", "0 drop")
    assert game.events[-1] == events.Restocked(card("H12"))
    assert (pile(game), game.play("1 draw").engine.view(1).drawn) == ("H12", card("D11"))


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("burn", "incomplete"),
        ("burn 0", "slot_empty"),
        ("burn x", "not_a_number"),
        ("burn 1-2-3", "not_a_number"),
        ("burn 3-1", "not_a_run"),
        ("burn 1-999999999", "not_a_run"),
        ("swap 1 2", "extra_word"),
        ("1", "ambiguous"),
    ],
)
def test_unclear_moves_are_refused(move, code):
    assert pedrosky().refusal(f"0 {move}") == code


def test_a_long_peek_is_written_in_runs_so_that_it_reads_back():
    engine = finished("pedrosky", 2, {"decks": 100, "mode": "practice", "limit": 1}, 0, "easy")
    assert engine.moves[0] == (0, Peek(tuple(range(1, 201))))
    assert str(engine.moves[0][1]) == "peek 1-200"


def test_a_move_too_long_to_read_back_is_refused():
    engine, _seat = next(turns("pedrosky", 2, {"decks": 100, "peek": 0}, 0))
    with pytest.raises(Refusal, match="too_long"):
        engine.play(0, Burn(tuple(range(1, 400, 2))))
