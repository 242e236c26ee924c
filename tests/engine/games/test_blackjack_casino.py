"""The rules of the casino game."""

from itertools import pairwise

import pytest

from engine.bots.bot import Turn
from engine.game import Outcome
from engine.games.blackjack import events
from engine.steps import Question
from models.card import card
from tests.support.games import Puzzle, turns
from tests.support.sealed import SealedRoom


def spades(ranks):
    return " ".join(f"S{rank}" for rank in ranks.split())


def casino(hand, shoe, bet=10, **options):
    """One player, who has bet. The shoe's first card is the house's. Both are given as ranks."""
    options = {"mode": "casino", "rounds": 1} | options
    return Puzzle("blackjack", [spades(hand)], spades(shoe), **options).play(f"0 bet {bet}")


def gain(game, moves=""):
    game.play(*(f"0 {move}" for move in moves.split()))
    return game.engine.outcome.scores[0] - game.state.options.chips


def verbs(game):
    return {move.verb for move in Turn(game.engine, 0).moves}


@pytest.mark.parametrize(
    ("hand", "shoe", "moves", "won"),
    [
        pytest.param("K 9", "K 8", "stand", 10, id="higher"),
        pytest.param("K 8", "K 8", "stand", 0, id="equal"),
        pytest.param("K 7", "K 8", "stand", -10, id="lower"),
        pytest.param("K 2", "K 6 6", "stand", 10, id="house busts"),
        pytest.param("K 6", "K 6 6 6", "hit", -10, id="both bust"),
        pytest.param("K 6", "K 5 K", "hit", 10, id="21 stands by itself"),
        pytest.param("5 A", "K A 5 8 9", "hit hit hit stand", 10, id="5 A A 5 may hit"),
        pytest.param("A K", "K 5 6", "", 15, id="blackjack beats 21"),
        pytest.param("A K", "K A", "", 0, id="blackjacks tie"),
        pytest.param("K 6", "K 5 A", "hit", -10, id="21 loses to blackjack"),
        pytest.param("K 8", "6 A 4", "stand", 10, id="house stands on soft 17"),
        pytest.param("5 6", "K 9 7", "double", 20, id="double wins"),
        pytest.param("5 6", "K 2 7", "double", -20, id="double takes one card"),
        pytest.param("8 8", "K K 9 7", "split stand stand", 10, id="split"),
        pytest.param("K Q", "K 9 9 7", "split stand stand", 20, id="split by value"),
        pytest.param("8 8", "K 3 K 2 K 7", "split double double", 40, id="double after split"),
        pytest.param("A A", "K K A 7", "split", 0, id="split aces get one card each"),
        pytest.param("K K", "K A A 5 6", "split", 0, id="split 21 is no blackjack"),
        pytest.param("5 6", "K 9 A", "double", -10, id="blackjack spares a double"),
        pytest.param("8 8", "K K K 3 K A", "split hit double", -10, id="and a bust split"),
        pytest.param("K 9", "A K", "insure stand", 0, id="insurance pays"),
        pytest.param("K 9", "A 7", "insure stand", 5, id="insurance lost"),
        pytest.param("K 9", "A K", "pass stand", -10, id="uninsured"),
        pytest.param("A K", "A K", "insure", 10, id="insured blackjack"),
    ],
)
def test_what_a_bet_of_ten_comes_to(hand, shoe, moves, won):
    assert gain(casino(hand, shoe), moves) == won


@pytest.mark.parametrize(
    ("options", "hand", "shoe", "moves", "won"),
    [
        ({"soft17": "hit"}, "K 8", "6 A 4", "stand", -10),
        ({"soft17": "hit"}, "K 8", "K 7 4", "stand", 10),
        ({"payout": "6:5"}, "A K", "K 7", "", 12),
        ({"payout": "6:5", "bet": 8}, "A K", "K 7", "", 9),
        ({"surrender": "on"}, "K 6", "K 7", "surrender", -5),
        ({"surrender": "on"}, "K 6", "K A", "surrender", -10),
    ],
)
def test_what_the_options_change(options, hand, shoe, moves, won):
    assert gain(casino(hand, shoe, **options), moves) == won


@pytest.mark.parametrize(("chips", "bet"), [(100, 0), (100, 5), (100, 22), (7, 8)])
def test_a_bet_is_even_and_within_the_limit_and_the_chips(chips, bet):
    game = Puzzle("blackjack", ["S2 S3"], "S4", mode="casino", chips=chips)
    assert game.refusal(f"0 bet {bet}") == "bet_range"


def test_all_bet_at_once_get_two_cards_in_turn_and_the_house_gets_one():
    game = Puzzle("blackjack", ["", ""], "S2 S3 S4 S5 S6 S7", mode="casino")
    assert (game.engine.awaited, game.engine.view(0).hand) == ((0, 1), ())
    game.play("1 bet 2", "0 bet 4")
    assert (game.hand(0), game.hand(1)) == (["S2", "S4"], ["S3", "S5"])
    assert game.play("0 stand").engine.view(None).house.cards == (card("S6"),)


def test_doubling_splitting_and_surrender_have_their_moments():
    assert casino("8 8", "K 2").refusal("0 surrender") == "surrender_off"
    game = casino("8 8", "K 2 2 2", surrender="on")
    assert verbs(game) == {"hit", "stand", "double", "split", "surrender"}
    assert verbs(game.play("0 split")) == {"hit", "stand", "double"}
    assert verbs(game.play("0 hit")) == {"hit", "stand"}


def test_a_second_bet_and_insurance_need_the_chips():
    game = casino("8 8", "A 2", chips=14)
    assert game.refusal("0 double") == game.refusal("0 split") == "cannot_afford"
    assert verbs(casino("8 8", "A 2", chips=15)) == {"insure", "pass"}


def test_a_player_splits_into_at_most_four_hands_which_are_dealt_to_in_turn():
    game = casino("8 8", "K 8 8 8 2 3 4 7").play(*["0 split"] * 3)
    assert game.refusal("0 split") == "too_many_hands"
    assert [len(hand.cards) for hand in game.engine.view(0).places[0].hands] == [2, 1, 1, 1]
    assert gain(game, "stand stand stand stand") == -40


def test_the_game_stops_when_nobody_can_bet():
    game = casino("K 7", "K 8", chips=11, rounds=5).play("0 stand")
    assert game.engine.outcome == Outcome((), "broke", (1,))


def test_the_shoe_is_shuffled_once_under_a_quarter_is_left():
    def hear(engine, event, to):
        if isinstance(event, events.Settled | events.RoundBegan):
            left.append(len(engine.state.stock))

    left = []
    list(turns("blackjack", 1, {"mode": "casino", "decks": 1, "rounds": 60}, 1, "hard", hear))
    assert left.count(52) > 3
    for after, before in list(pairwise(left))[1::2]:
        assert before == (52 if after < 13 else after)


def test_a_shoe_that_runs_out_within_a_round_takes_the_discards_in():
    first, low = "SK HK DK CK", "S2 H2 D2 C2 S3 H3 D3 C3 SA HA DA CA S4"
    shuffles = ["CK DK HK SK"]
    game = Puzzle("blackjack", [""], f"{first} {low}", mode="casino", decks=1, shuffles=shuffles)
    game.play("0 bet 2", "0 stand", "0 bet 2", "0 split", *["0 hit"] * 3, "0 stand")
    game.play(*["0 hit"] * 4, "0 stand")
    assert events.Shuffled(discards=True) in game.events
    assert game.events.count(events.HouseDrew(card("CK"), 16, False)) == 1


def test_in_a_room_no_machine_knows_or_shares_a_card_still_in_the_shoe():
    room = SealedRoom("blackjack", 2, {"mode": "casino", "decks": 1, "rounds": 3}, level="hard")
    for step in room.steps():
        for ledger in room.ledgers if isinstance(step, Question) else ():
            shoe = ledger.engine.state.stock
            assert not any(slot.known_face or ledger.dealer.seals[slot].shares for slot in shoe)
    assert room.ledgers[0].engine.outcome
