"""The rules of Mighty."""

from itertools import product
from random import Random

import pytest

from engine.dealing.open import OpenDealer
from engine.games.mighty import events, laws
from engine.games.mighty.laws import DECK, TRUMPS, Contract, Trick
from engine.refusal import Refusal
from models.card import card
from tests.support.games import new_engine, turns
from tests.support.mighty import (
    KEEP,
    PLAIN,
    dealt,
    declared,
    in_turn,
    legal,
    second_trick,
    won_by_first,
)

ALL_PASS = "pass," * 5


def cards(text):
    return tuple(map(card, text.split()))


def told(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


def test_five_get_ten_cards_each_and_three_are_left():
    engine = new_engine("mighty", 5, {}, OpenDealer(Random(0)))
    engine.start()
    view = engine.view(0)
    assert (view.counts, view.kitty, len(view.hand), engine.awaited) == ((10,) * 5, 3, 10, (0,))
    for count in (4, 6):
        with pytest.raises(Refusal):
            new_engine("mighty", count, {}, OpenDealer(Random(0)))


def test_a_puzzle_must_give_everyone_a_card():
    with pytest.raises(Refusal, match="deal_empty_hand"):
        dealt("H2 | H3 | | H4 | H5")


@pytest.mark.parametrize(
    ("before", "refused", "code", "allowed"),
    [
        ("", "H 12", "bid_too_low", "H 13"),
        ("", "N 11", "bid_too_low", "N 12"),
        ("", "H 21", "bid_too_high", "H 20"),
        ("", "X 13", "not_a_trump", "13 nt"),
        ("bid C 14", "S 14", "bid_too_low", "C 15"),
        ("bid C 14", "N 13", "bid_too_low", "N 14"),
        ("bid N 12", "N 12", "bid_too_low", "S 13"),
        ("bid N 14", "S 14", "bid_too_low", "N 15"),
        ("bid S 20", "H 20", "bid_no_trump_only", "N 20"),
        (ALL_PASS, "H 11", "bid_too_low", "H 12"),
        (ALL_PASS, "N 10", "bid_too_low", "N 11"),
    ],
)
def test_what_may_be_bid(before, refused, code, allowed):
    game = in_turn(dealt(), before)
    (seat,) = game.engine.awaited
    assert game.refusal(f"{seat} bid {refused}") == code
    assert game.play(f"{seat} bid {allowed}").events[-1].seat == seat


def test_the_minimum_is_an_option():
    game = dealt(minimum=15)
    assert game.refusal("0 bid S 14") == "bid_too_low"
    assert "bid S 14" in legal(in_turn(game, ALL_PASS))


def test_bidding_goes_round_and_skips_those_who_passed():
    game = dealt().play("0 pass", "1 bid H 13", "2 pass", "3 bid C 14", "4 pass")
    assert game.refusal("0 bid S 15") == "out_of_turn"
    game.play("1 bid H 15", "3 pass")
    assert game.events[-1] == events.Declared(1, Contract("H", 15))


def test_the_last_to_speak_wins_with_one_bid():
    game = in_turn(dealt(), "pass, pass, pass, pass, bid D 13")
    assert game.events[-1] == events.Declared(4, Contract("D", 13))


def test_twenty_at_no_trump_ends_the_bidding_at_once():
    assert in_turn(dealt(), "bid S 20, bid N 20").engine.view(0).declarer == 1


def test_when_all_pass_twice_the_deal_starts_afresh():
    game = in_turn(dealt(redeals=1), ALL_PASS)
    assert (game.events[-1], game.engine.awaited) == (events.Lowered(12), (0,))
    view = in_turn(game, ALL_PASS).engine.view(0)
    assert game.events[-2:] == [events.PassedOut(), events.Dealt(1, 1)]
    assert (view.minimum, view.passed, view.scores) == (13, (), (0,) * 5)


def test_too_many_redeals_end_with_no_score_and_no_winner():
    outcome = in_turn(dealt(redeals=1, limit=2), ALL_PASS * 4).engine.outcome
    assert (outcome.reason, outcome.winners, outcome.scores) == ("limit", (), (0,) * 5)
    assert not in_turn(dealt(redeals=25, limit=0), ALL_PASS * 50).engine.outcome


def test_the_declarer_alone_sees_the_kitty_and_puts_any_three_away():
    game = won_by_first(dealt(kitty="SA CK C2"))
    assert game.engine.view(0).picked_up == cards("SA C2 CK")
    assert game.refusal("0 discard SA CK") == "discard_count"
    assert game.refusal("0 discard SA CK CK") == "named_twice"
    assert game.refusal("0 discard SA CK H4") == "not_held"
    game.play("0 discard H2 CK C2")
    assert game.engine.view(0).hand == cards("SA H3")
    put_away = [game.engine.view(seat).put_away for seat in (0, 1, None)]
    assert put_away == [cards("H2 C2 CK"), (), ()]


@pytest.mark.parametrize(
    ("bid", "trump", "points"),
    [("H 14", "H", 14), ("H 14", "N", 15), ("H 14", "S", 16), ("N 18", "C", 20), ("S 19", "N", 20)],
)
def test_a_change_of_trump_raises_the_bid(bid, trump, points):
    game = won_by_first(dealt(), bid).play(f"0 trump {trump}")
    assert game.engine.view(1).contract == Contract(trump, points)


def test_a_change_of_trump_cannot_pass_twenty():
    game = won_by_first(dealt(), "S 19")
    assert legal(game) == {"trump S", "trump N"}
    assert game.refusal("0 trump H") == "trump_too_dear"


@pytest.mark.parametrize(
    ("trump", "weak"), [("H", [True, False, False, True]), ("S", [False, True, False, True])]
)
def test_a_misdeal_takes_one_point_card_at_most_besides_the_mighty(trump, weak):
    game = won_by_first(dealt("SA HK | DA CK | H10 HJ | JK HQ | D2 D3"), "H 13")
    game.play(f"0 trump {trump}")
    assert game.engine.awaited == (0, 1, 2, 3, 4)
    assert ["misdeal" in legal(game, seat) for seat in range(4)] == weak
    assert game.refusal("2 misdeal") == "misdeal_too_strong"


def test_a_misdeal_is_shown_and_dealt_again_at_the_full_minimum():
    game = won_by_first(in_turn(dealt(redeals=1), ALL_PASS), "S 12")
    in_turn(game, "trump S, keep, keep, misdeal, keep, keep")
    assert game.events[-2:] == [events.Misdealt(2, cards("H6 H7")), events.Dealt(1, 1)]
    assert (game.engine.view(0).minimum, game.engine.awaited) == (13, (0,))


def test_cards_put_away_do_not_count_against_a_misdeal():
    game = won_by_first(dealt(kitty="CA CK CQ")).play("0 discard CA CK CQ", "0 trump S")
    assert legal(game, 0) == {"keep", "misdeal"}


def test_an_early_misdeal_is_claimed_before_any_bid():
    game = dealt("SA HK | DA CK | H10 HJ | JK HQ | D2 D3", redeals=1, misdeal_at="deal")
    assert ["misdeal" in legal(game, seat) for seat in range(5)] == [True, False, False, True, True]
    assert game.refusal("0 bid S 13") == "unreadable"
    in_turn(game, "keep, keep, keep, keep, misdeal")
    assert game.events[-2:] == [events.Misdealt(4, cards("D2 D3")), events.Dealt(1, 1)]


def test_hands_that_were_kept_before_the_bidding_are_not_asked_about_again():
    game = dealt(misdeal_at="deal").play(*KEEP)
    assert game.engine.view(0).phase == "bidding"
    assert won_by_first(game).play("0 trump S").engine.view(0).phase == "friend"
    assert dealt(misdeal_at="deal", misdeal="off").engine.view(0).phase == "bidding"


@pytest.mark.parametrize("text", ["NF", " nf", "friend Nf"])
def test_nf_calls_no_friend(text):
    game = won_by_first(dealt(misdeal="off")).play("0 trump S", f"0 {text}")
    assert game.events[-1] == events.FriendCalled(0, "none")


@pytest.mark.parametrize(
    ("hand", "bid", "text", "meant"),
    [
        ("C3 S3", "H 13", "JC", "play C3 call"),
        ("C3 S3", "C 13", "play jc", "play S3 call"),
        ("C3 CJ", "H 13", "JC", "play CJ"),
        ("C3 CJ", "H 13", "C3 JC", "play C3 call"),
        ("C3 S3", "H 13", "CJ", "play CJ"),
    ],
)
def test_jc_calls_the_joker_unless_it_could_be_the_jack_of_clubs(hand, bid, text, meant):
    game = second_trick(f"{hand} | H2 H3 | H4 H5 | H6 H7 | H8 H9", bid)
    assert str(game.engine.read(0, text)) == meant


def test_misdeals_can_be_switched_off():
    game = won_by_first(dealt(misdeal="off")).play("0 trump S")
    assert len(legal(game)) == len(DECK) + 2
    assert game.refusal("0 friend S1") == "not_a_card"


def test_the_friend_is_secret_until_the_card_is_played():
    game = declared(PLAIN, friend="H7")

    def friends():
        return [game.engine.view(seat).friend for seat in (0, 1, 2, 3, 4, None)]

    in_turn(game, "H2, H4, H6, H8, D2, H9, D3, H3")
    assert friends() == [None, None, 2, None, None, None]
    assert not told(game, events.FriendFound)
    in_turn(game, "H5, H7")
    assert friends() == [2] * 6
    assert told(game, events.FriendFound) == [events.FriendFound(2, alone=False)]


@pytest.mark.parametrize(
    ("call", "lead", "friend", "scores"),
    [
        ("H5", "H2", 1, (-40, -20, 20, 20, 20)),
        ("first", "H2", 3, (-40, 20, 20, -20, 20)),
        ("first", "H10", 0, (-72, 18, 18, 18, 18)),
        ("H10", "H2", 0, (-72, 18, 18, 18, 18)),
        ("CK", "H2", 0, (-72, 18, 18, 18, 18)),
        ("none", "H2", 0, (-144, 36, 36, 36, 36)),
    ],
)
def test_each_call_of_a_friend(call, lead, friend, scores):
    """Three points are put away and a fourth is won. Only `none` doubles for being alone."""
    game = won_by_first(dealt(PLAIN.replace("H3", "H10"), "CA CK CQ"), "S 14" if friend else "S 13")
    game.play("0 discard CA CK CQ", "0 trump S", *KEEP, f"0 friend {call}", f"0 play {lead}")
    while not game.engine.outcome:
        in_turn(game, min(legal(game)))
    (result,) = told(game, events.Scored)
    assert (result.friend, result.points, result.put_away) == (friend, 4, cards("CQ CK CA"))
    assert game.engine.outcome.scores == scores
    assert game.engine.outcome.winners == tuple(s for s in range(1, 5) if s != friend)


def test_a_declarer_who_calls_a_card_put_away_is_alone_in_secret():
    game = won_by_first(dealt(kitty="CA CK CQ"))
    game.play("0 discard CA CK CQ", "0 trump S", *KEEP, "0 friend CA")
    assert [game.engine.view(seat).friend for seat in (0, 1)] == [0, None]


def test_the_first_lead_is_a_trump_only_from_a_hand_of_trumps():
    others = PLAIN.removeprefix("H2 H3")
    game = declared("S2 H2" + others)
    assert (legal(game), game.refusal("0 play S2")) == ({"H2"}, "trump_lead")
    assert legal(declared("S2 S3" + others)) == {"S2", "S3"}
    assert legal(declared("S2 JK" + others)) == {f"JK {suit}" for suit in TRUMPS}
    assert "JK N" in legal(declared("S2 JK" + others, "N 13"))
    assert "S2" in legal(second_trick("S2 | H2 | H3 | H4 | H5"))


def test_suit_is_followed_but_the_mighty_and_the_joker_may_always_be_played():
    game = in_turn(second_trick("H2 S2 S3 | H3 DA JK | C2 S4 C4 | H4 H5 H6 | H7 H8 H9"), "H2")
    assert legal(game) == {"H3", "DA", "JK"}
    assert game.refusal("1 play D3") == "follow_suit"
    assert game.refusal("1 play JK S") == "only_led_joker"
    assert game.refusal("1 play H3 DA") == "extra_word"
    assert legal(in_turn(game, "JK")) == {"C2", "S4", "C4", "D2"}


def test_the_mighty_must_follow_its_own_suit():
    game = in_turn(second_trick("S2 H2 | SA JK | H3 H4 | H5 H6 | H7 H8", "C 13"), "S2")
    assert legal(game) == {"SA", "JK"}


@pytest.mark.parametrize(("suit", "follows"), [("H", {"H3"}), ("N", {"H3", "D3"})])
def test_a_led_joker_names_the_suit_to_follow(suit, follows):
    game = second_trick("JK | H3 | H4 | H5 | H6")
    assert game.refusal("0 play JK") == "joker_needs_suit"
    assert legal(in_turn(game, f"JK {suit}")) == follows


@pytest.mark.parametrize(("bid", "caller", "other"), [("H 13", "C3", "S3"), ("C 13", "S3", "C3")])
def test_a_call_draws_out_the_joker_or_the_mighty(bid, caller, other):
    game = second_trick("C3 S3 H2 | JK SA C2 | C4 S4 H4 | H5 H6 H7 | H8 H9 H10", bid)
    assert game.refusal(f"0 play {other} call") == "no_joker_call"
    assert legal(in_turn(game, f"{caller} call")) == {"JK", "SA"}
    assert game.refusal("1 play C2") == "joker_called"
    assert legal(in_turn(game, "JK")) == {caller[0] + "4"}


def test_the_joker_is_not_called_in_the_first_trick_or_by_a_card_that_follows():
    assert declared(PLAIN.replace("H2", "C3")).refusal("0 play C3 call") == "no_joker_call"
    game = in_turn(second_trick("C2 | C3 | H4 | H5 | H6"), "C2")
    assert game.refusal("1 play C3 call") == "no_joker_call"


@pytest.mark.parametrize(
    ("plays", "last", "winner"),
    [
        ("H5, HA, CA, H10, HK", False, 1),
        ("H5, HA, S2, S3, HK", False, 3),
        ("H5, SA, JK, S3, HK", False, 2),
        ("H5, SA, JK, DA, HK", False, 3),
        ("JK H, HA, SA, H2, HK", False, 0),
        ("H5, S2, JK, H2, HK", True, 1),
        ("C3, JK, C4, H2, HK", False, 1),
        ("C3 call, JK, C4, H2, HK", False, 2),
        ("JK C, HA, C2, C4, HK", True, 3),
    ],
)
def test_who_takes_a_trick_when_spades_are_trump(plays, last, winner):
    hands = "|".join(play.split()[0] for play in plays.split(","))
    game = in_turn(second_trick(hands, last=last), plays)
    assert told(game, events.Won)[-1].seat == winner


@pytest.mark.parametrize(
    ("plays", "winner"),
    [
        ("JK N, CA, DA, H2, S2", 4),
        ("JK N, CA, DA, H2, H3", 4),
        ("JK S, CA, D2, CK, C2", 2),
        ("JK H, C2, CA, CK, C4", 2),
    ],
)
def test_a_powerless_joker_that_nobody_follows_loses_to_the_highest_suit(plays, winner):
    hands = "|".join(f"{play.split()[0]} C{5 + n}" for n, play in enumerate(plays.split(",")))
    game = in_turn(declared(hands, "N 13"), plays)
    assert game.events[-1].seat == winner
    assert game.engine.awaited == (winner,)


def test_a_play_is_forbidden_exactly_when_the_hand_has_a_card_that_it_denies():
    """The player's own machine goes by the one, and the other machines by the other."""
    rng = Random(0)
    for trump, number, led, called, _ in product(
        TRUMPS, (1, 2), (None, *TRUMPS), (0, 1), range(20)
    ):
        lead, *hand = rng.sample(DECK, rng.randint(2, 9))
        trick = Trick(trump, number, False, 0)
        trick = trick.led(lead, led, called) if led else trick
        innocent = [face for face in hand if laws.denied_by(face, trick).isdisjoint(hand)]
        assert laws.playable(hand, trick) == innocent != []


@pytest.mark.parametrize(
    ("trump", "bid", "points", "minimum", "no_friend", "unit"),
    [
        ("S", 13, 13, 13, False, 0),
        ("S", 15, 16, 13, False, 5),
        ("S", 13, 13, 12, False, 2),
        ("N", 12, 13, 13, False, 2),
        ("S", 13, 20, 13, False, 14),
        ("N", 20, 20, 13, True, 112),
        ("S", 15, 10, 13, False, -5),
        ("S", 15, 9, 13, False, -12),
        ("N", 20, 0, 13, True, -laws.MOST_GAIN // 4),
    ],
)
def test_the_unit(trump, bid, points, minimum, no_friend, unit):
    assert laws.unit(Contract(trump, bid), points, minimum, no_friend) == unit


def test_a_contract_made_exactly_wins_though_nobody_pays():
    game = declared("HA CA SA | HK CK SK | HQ CQ SQ | HJ CJ SJ | H10 C2 S2", "D 13", "S2")
    in_turn(game, "HA, HK, HQ, HJ, H10, CA, CK, CQ, CJ, C2, SA, SK, SQ, SJ, S2")
    outcome = game.engine.outcome
    assert (outcome.reason, outcome.winners, outcome.scores) == ("made", (0, 4), (0,) * 5)


ONE_TRICK = "H2 | H3 | H4 | H5 | H6"
LOST_BY_THE_OPENER = "bid S 13" + ", pass" * 4 + ", trump S, friend none"


def match(**options):
    return dealt(ONE_TRICK, redeals=9, misdeal="off", **options)


def lose_a_deal(game):
    in_turn(game, LOST_BY_THE_OPENER)
    for _card in range(5):
        in_turn(game, min(legal(game)))
    return game


def test_the_first_bidder_moves_on_after_a_scored_deal_and_the_highest_total_wins():
    game = lose_a_deal(match(deals=3, limit=1))
    assert game.engine.awaited == (1,)
    assert in_turn(game, ALL_PASS * 2).engine.awaited == (1,)
    outcome = lose_a_deal(game).engine.outcome
    assert (outcome.reason, outcome.winners) == ("highest_total", (2, 3, 4))
    assert outcome.scores == (-156, -156, 104, 104, 104)


def test_a_match_whose_last_deal_is_thrown_in_goes_by_the_others():
    outcome = in_turn(lose_a_deal(match(deals=2, limit=1)), ALL_PASS * 2).engine.outcome
    assert (outcome.reason, outcome.winners) == ("limit", (1, 2, 3, 4))


def resumed(progress):
    engine = new_engine("mighty", 5, {"deals": 3}, OpenDealer(Random(0)))
    engine.resume(progress)
    engine.start()
    return engine


def test_a_match_outlasts_a_void_deal():
    game = lose_a_deal(match(deals=3))
    before = game.state.progress()
    assert in_turn(game, LOST_BY_THE_OPENER + ", H3").state.progress() == before
    engine = resumed(before)
    view = engine.view(0)
    assert (view.deal, view.scores, engine.awaited) == (2, (-208, 52, 52, 52, 52), (1,))


def test_every_position_of_a_match_can_be_taken_up():
    positions = {
        engine.state.progress() for engine, seat in turns("mighty", 5, {"deals": 3}, 1) if seat
    }
    assert len(positions) == 3
    assert {resumed(progress).state.progress() for progress in positions} == positions


@pytest.mark.parametrize(
    "progress",
    [
        (2,),
        (2, 1, 0, 0, 0, 0, 0, 0),
        (0, 0, 0, 0, 0, 0, 0),
        (4, 1, 0, 0, 0, 0, 0),
        (2, 2, 0, 0, 0, 0, 0),
        (2, -1, 0, 0, 0, 0, 0),
        (2, 1, 1, 0, 0, 0, 0),
        (2, 0, 4, -1, -1, -1, -1),
        (2, 1, 10**30, -(10**30), 0, 0, 0),
    ],
)
def test_progress_that_cannot_be_is_refused(progress):
    with pytest.raises(Refusal, match="entry_malformed"):
        resumed(progress)
