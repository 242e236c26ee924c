"""The rules of the pot game. A hand lists its face-up card first, and then its hole card."""

import pytest

from engine.bots.bot import Turn
from engine.game import Outcome
from engine.games.blackjack import events
from engine.refusal import Foul, Refusal
from engine.steps import Question
from models.card import card
from tests.support.games import Puzzle, turns
from tests.support.sealed import SealedRoom

HANDS = ("S10 H10", "S9 H9", "S8 H8")
CALLS = ("0 call", "1 call", "2 call")
STANDS = ("0 stand", "1 stand", "2 stand")


def pot(*hands, stock="DK CK DQ", **options):
    return Puzzle("blackjack", hands or HANDS, stock, **{"rounds": 1} | options)


def moves(game, seat):
    return [str(move) for move in Turn(game.engine, seat).moves]


def test_all_ante_and_see_their_own_hole_card_alone():
    view = pot(ante=2).engine.view(1)
    assert (view.dealer, view.turn, view.pot) == (2, 0, 6)
    assert [place.hands[0].cards for place in view.places] == [
        (card("S10"), None),
        (card("S9"), card("H9")),
        (card("S8"), None),
    ]


def test_the_deal_moves_on_and_each_round_has_a_fresh_deck():
    firsts = {}
    for engine, seat in turns("blackjack", 3, {"rounds": 4}, 0, "easy"):
        view = engine.view(None)
        firsts.setdefault(view.round, (view.dealer, seat, view.stock))
    assert list(firsts.values()) == [(2, 0, 46), (0, 1, 46), (1, 2, 46), (2, 0, 46)]


def test_calling_is_free_and_folding_impossible_until_someone_bets():
    game = pot(max_bet=2)
    assert moves(game, 0) == ["call", "bet 1", "bet 2"]
    assert game.refusal("0 fold") == "nothing_to_fold_to"
    assert game.play(*CALLS).state.pot == 3


def test_a_raise_goes_round_until_all_have_matched_it():
    game = pot().play("0 call", "1 bet 4", "2 bet 10", "0 call")
    assert game.refusal("1 bet 10") == game.refusal("1 bet 21") == "stake_range"
    game.play("1 call")
    assert (game.state.standing(), moves(game, 0)) == ((89, 89, 89), ["hit", "stand"])


def test_a_round_has_at_most_three_bets():
    game = pot().play("0 bet 1", "1 bet 2", "2 bet 3")
    assert (game.refusal("0 bet 4"), moves(game, 0)) == ("bets_used_up", ["call", "fold"])


def test_the_stake_is_capped_by_the_poorest_player_still_in():
    game = pot(chips=10, rounds=2, redeals=[(HANDS,)])
    game.play("0 bet 4", "1 call", "2 fold", "0 stand", "1 stand")
    assert game.state.standing() == (15, 4, 8)
    assert game.play("1 call", "2 bet 4").refusal("0 bet 5") == "stake_at_most"


def test_the_cap_rises_when_the_poorest_player_folds():
    game = pot(chips=10, rounds=2, redeals=[(HANDS,)])
    game.play("0 bet 4", "1 call", "2 fold", "0 stand", "1 stand")
    game.play("1 call", "2 bet 1", "0 bet 2", "1 fold")
    assert moves(game, 2)[-2:] == ["bet 8", "fold"]


def test_the_last_player_in_takes_the_pot_unseen():
    game = pot().play("0 bet 3", "1 call", "2 bet 9", "0 fold", "1 fold")
    assert game.engine.outcome == Outcome((2,), "rounds", (96, 96, 108))
    assert all(place.hands[0].cards[1] is None for place in game.engine.view(None).places)


def test_a_folded_hand_is_skipped_and_never_shown():
    game = pot().play("0 bet 2", "1 fold", "2 call", "0 stand", "2 stand")
    assert [event.seat for event in game.events if isinstance(event, events.Showed)] == [0, 2]
    assert game.engine.view(0).places[1].hands[0].cards == (card("S9"), None)


def test_a_bust_is_not_announced_and_the_player_still_has_to_stand():
    game = pot(stock="D5 D2").play(*CALLS, "0 hit")
    assert (moves(game, 0), game.refusal("0 hit")) == (["stand"], "must_stand")
    assert game.events[-1] == events.Drew(0, card("D5"), None)
    assert [game.engine.view(seat).places[0].hands[0].status for seat in (0, 1)] == ["bust", ""]


def test_a_soft_21_must_stand_but_an_ace_and_a_ten_on_show_prove_nothing():
    game = pot("SA HK", "HA S5", "S8 H8", stock="D10 D2").play(*CALLS)
    assert game.refusal("0 hit") == "must_stand"
    assert moves(game.play("0 stand", "1 hit"), 1) == ["hit", "stand"]


def test_21_on_two_cards_only_ties_with_21_on_three():
    game = pot("SA HK", "S9 H9", "S8 H8", stock="D3").play(*CALLS, "0 stand", "1 hit", *STANDS[1:])
    assert game.events[-1] == events.TookPot(2, 3, "tie")


@pytest.mark.parametrize(
    ("ties", "second", "hitters", "chips"),
    [
        ("dealer", "S9 H9", (), (104, 97, 99)),
        ("dealer", "S9 H9", (0,), (97, 104, 99)),
        ("dealer", "SJ HJ", (), (97, 97, 106)),
        ("dealer", "S9 H9", (0, 1), (97, 97, 106)),
        ("split", "SJ HJ", (), (101, 100, 99)),
        ("split", "S9 H9", (0, 1), (101, 100, 99)),
    ],
)
def test_who_takes_a_pot_of_seven_once_the_dealer_has_folded(ties, second, hitters, chips):
    game = pot("S10 H10", second, "S8 H8", ties=ties).play("0 bet 2", "1 call", "2 fold")
    for seat in (0, 1):
        game.play(*[f"{seat} hit"] * (seat in hitters), f"{seat} stand")
    assert game.engine.outcome.scores == chips


def test_a_player_who_cannot_ante_is_out_and_the_deal_skips_them():
    second = (["", "S9 H9", "S10 H10"],)
    game = pot("S2 H2", "S9 H9", "S8 H8", chips=5, rounds=3, redeals=[second])
    game.play("0 bet 4", "1 call", "2 fold", "0 stand", "1 stand")
    assert events.WentOut(0) in game.events
    assert (game.engine.view(0).dealer, game.engine.awaited) == (1, (2,))


def test_the_game_stops_when_one_player_is_left():
    game = pot(chips=5, rounds=9).play("0 bet 4", *CALLS[1:], *STANDS)
    assert game.engine.outcome == Outcome((0,), "broke", (15, 0, 0))


def test_equal_chips_share_the_win():
    game = pot("S9 H9", "D9 C9", ties="split").play(*CALLS[:2], *STANDS[:2])
    assert game.engine.outcome == Outcome((0, 1), "rounds", (100, 100))


def test_a_record_must_deal_two_cards_each():
    with pytest.raises(Refusal, match="deal_not_two"):
        pot("S2", "S3 S4")


def test_another_machine_refuses_a_hit_only_when_the_cards_on_show_forbid_it():
    game = pot("S10 H10", "S9 H9", stock="D5 D6").play(*CALLS[:2], "0 hit")
    game.state.held(0)[1].learn(None)
    assert game.play("0 hit").refusal("0 hit") == "must_stand"


def test_a_hit_past_21_is_caught_at_the_showdown():
    """As another machine meets it: the hole card is unknown until it is turned up."""
    game = pot("S10 H10", "S9 H9", stock="D5 D2").play(*CALLS[:2], "0 hit")
    hole = game.state.held(0)[1]
    hole.learn(None)
    game.play("0 hit", "0 stand")
    hole.learn(card("H10"))
    with pytest.raises(Foul) as foul:
        game.play("1 stand")
    assert (foul.value.code, foul.value.seat) == ("overdrew", 0)


def test_in_a_room_a_hole_card_is_known_to_its_machine_alone_until_the_showdown():
    def knowers(seat):
        holes = [ledger.engine.state.held(seat)[1] for ledger in room.ledgers]
        return {machine for machine, hole in enumerate(holes) if hole.known_face}

    room = SealedRoom("blackjack", 3, {"rounds": 1})
    script = iter(["bet 2", "fold", "call", "stand", "stand"])
    for seat, bot in room.bots.items():
        bot.choose = lambda turn, seat=seat: room.ledgers[seat].engine.read(seat, next(script))
    for step in room.steps():
        if isinstance(step, Question):
            assert [knowers(seat) for seat in range(3)] == [{0}, {1}, {2}]
    assert [knowers(seat) for seat in range(3)] == [{0, 1, 2}, {1}, {0, 1, 2}]
