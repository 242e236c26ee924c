"""Mighty in words and pictures."""

import re
from dataclasses import replace

import pytest

from client.core.updates import Scene
from client.present.games.mighty import PRESENTER
from client.present.look import Look
from client.present.refusals import explain
from client.present.sentences import legend
from engine.bots.bot import Turn
from engine.games.mighty.events import Scored
from engine.refusal import Foul
from models.card import card
from tests.support.games import PEOPLE
from tests.support.mighty import PLAIN, dealt, declared, in_turn, second_trick, won_by_first
from tests.support.tables import (
    LARGE,
    ROUND,
    SMALL,
    both_sizes,
    drawn_table,
    new_board,
    spoken,
    text_of,
    where,
)

NAMES = PEOPLE[:5]
LOOK = Look(NAMES, 0)


def drawn(game, size=SMALL, seat=0):
    return drawn_table("mighty", game.engine.view(seat), replace(LOOK, seat=seat), size)


def all_shown(game, size, seat):
    """Everything that one seat is told or shown of the table."""
    view, look = game.engine.view(seat), replace(LOOK, seat=seat)
    notes = [PRESENTER.badge(view, other, look).note for other in range(5)]
    log = [PRESENTER.tell(event, look) for event in game.events]
    return [drawn(game, size, seat), *spoken(PRESENTER, view, look), *notes, *log]


def asked(game):
    seat = game.engine.awaited[0]
    return game.engine.view(seat), Turn(game.engine, seat).moves, replace(LOOK, seat=seat)


def question(game):
    view, moves, look = asked(game)
    return PRESENTER.question(view, [move.verb for move in moves], look)


def menu(game, picked=""):
    view, moves, look = asked(game)
    held = [each for each in PRESENTER.hand(view, look) if each.word in picked.split()]
    return {choice.move: choice.label for choice in PRESENTER.choices(view, held, moves, look)}


def dimmed(game):
    view, moves, look = asked(game)
    lit = {word for move in moves for word in PRESENTER.words(move)}
    return {held.word for held in PRESENTER.hand(view, look)} - lit


@both_sizes
@pytest.mark.parametrize("seat", [0, 1, 4, None])
def test_nothing_shown_to_the_others_depends_on_who_the_friend_is(size, seat):
    swapped = "H2 H3 | H4 H5 | H6 H9 | H8 H7 | D2 D3"
    games = [in_turn(declared(hands, friend="H7"), "H2, H4, H6, H8") for hands in (PLAIN, swapped)]
    assert all_shown(games[0], size, seat) == all_shown(games[1], size, seat)


@both_sizes
def test_the_friend_knows_first_and_then_everyone(size):
    game = in_turn(declared(PLAIN, friend="H7"), "H2, H4")
    assert "You are the secret friend: 7♥." in " ".join(all_shown(game, size, 2))
    assert "secret" in drawn(game, size, 2)
    assert "Friend: 7♥." in drawn(game, size, 1)
    shown = all_shown(in_turn(game, "H7"), size, 1)
    assert {"friend", "Cy is the friend!"} <= set(shown)
    assert "Friend: Cy." in shown[0]


def test_a_declarer_who_calls_a_card_of_their_own_is_alone_in_secret():
    game = declared(PLAIN, friend="H3")
    assert "You are secretly alone." in drawn(game, LARGE)
    assert "alone" not in " ".join(all_shown(game, SMALL, 1))


def test_cards_that_cannot_be_played_are_dimmed_and_the_question_says_why():
    game = declared(PLAIN.replace("H3", "S3"))
    assert (dimmed(game), question(game)) == ({"S3"}, "Your lead. The first cannot be a trump.")
    hands = "H2 C3 C4 | H3 JK C5 | S2 S3 S4 | H4 H5 H6 | H7 H8 H9"
    game = in_turn(second_trick(hands), "H2")
    assert (dimmed(game), question(game)) == ({"C5", "D3"}, "Your turn: follow ♥.")
    in_turn(game, "H3")
    assert (dimmed(game), question(game)) == (set(), "Your turn: play any card.")
    game = in_turn(second_trick(hands), "C3 call")
    assert (dimmed(game), question(game)) == ({"H3", "C5", "D3"}, "Your turn: the joker is called.")


def test_the_joker_and_its_caller_offer_each_way_to_lead_them():
    game = second_trick("JK C3 | H2 H3 | H4 H5 | H6 H7 | H8 H9")
    assert list(menu(game, "C3")) == ["play C3", "play C3 call"]
    assert list(menu(game, "JK")) == [f"play JK {suit}" for suit in "SHDCN"]
    assert menu(game, "JK")["play JK H"] == "Joker, asking for hearts"


def test_the_bids_offered_start_with_the_longest_suit_and_a_picked_card_shows_all_of_its_own():
    assert list(menu(dealt()))[:3] == ["pass", "bid H 13", "bid H 14"]
    assert list(menu(dealt(), "H2"))[1:] == [f"bid H {points}" for points in range(13, 21)]
    assert question(in_turn(dealt(), "bid S 20")) == "Bid 20 at no trump, or pass."


def test_each_trump_is_offered_with_its_price():
    assert menu(won_by_first(dealt(), "S 19")) == {
        "trump S": "Keep 19 in spades",
        "trump N": "Change to 20 at no trump",
    }


def test_the_friends_offered_start_with_the_best_card_missing():
    game = won_by_first(dealt(PLAIN.replace("H2", "DA"), misdeal="off")).play("0 trump S")
    calls = menu(game)
    assert list(calls)[:2] == ["friend JK", "friend SA"]
    assert list(calls)[-3:] == ["friend first", "friend none", "friend DA"]
    assert calls["friend DA"] == "A♦ (secretly alone)"


@both_sizes
def test_only_the_declarer_is_shown_the_kitty(size):
    game = won_by_first(dealt(kitty="CK DA C2"))
    labels = {held.word: held.label for held in PRESENTER.hand(game.engine.view(0), LOOK)}
    assert labels == {"H2": "", "H3": "", "C2": "+", "CK": "+", "DA": "M"}
    marks = legend(PRESENTER.hand(game.engine.view(0), LOOK))
    assert sorted(marks) == ["+ = from the kitty", "M = the mighty"]
    assert "▐K" in drawn(game, size, 0)
    assert "▐K" not in drawn(game, size, 1)


@both_sizes
def test_the_result_shows_who_pays_what(size):
    game = in_turn(declared("HA | H2 | H3 | H4 | H5", friend="H2"), "HA, H2, H3, H4, H5")
    picture = drawn(game, size)
    assert "DEFEATED" in picture
    assert "Points 1/13" in picture
    assert sorted(re.findall(r"[+-]\d+", picture)) == ["+24", "+24", "+24", "-24", "-48"]
    assert "Ann: -48." in spoken(PRESENTER, game.engine.view(0), LOOK)
    verdict = PRESENTER.verdict(game.engine.outcome, game.engine.view(0), LOOK)
    assert verdict == "Cy, Di and Ed defeat the contract!"
    assert isinstance(result := game.events[-1], Scored)
    assert [list(PRESENTER.tally(result, seat)) for seat in range(3)] == [
        ["declared"],
        ["friend"],
        [],
    ]


@pytest.mark.parametrize("size", [SMALL, ROUND, LARGE])
def test_a_card_lies_nearest_to_its_player_whoever_leads(size):
    game = in_turn(declared("H2 C5 | H3 C6 | HK C7 | H4 C8 | H5 C9"), "H2, H3, HK, H4, H5")
    picture = drawn(in_turn(game, "C7, C8, C9, C5"), size)
    seats = {name: where(picture, f"─ {name} ") for name in NAMES[1:]}
    seats["Ann"] = (size[0] // 2, size[1])
    for name, rank in (("Cy", "7"), ("Di", "8"), ("Ed", "9"), ("Ann", "5")):
        x, y = where(picture.replace("┃", "▐"), f"▐{rank} ")
        nearest = min(seats, key=lambda each: abs(seats[each][0] - x) + 2 * abs(seats[each][1] - y))
        assert nearest == name


def test_the_last_trick_can_be_seen_again_until_the_next_is_won():
    game = in_turn(declared("H2 C5 | H3 C6 | HK C7 | H4 C8 | H5 C9"), "H2, H3, HK, H4, H5, C7")
    board = new_board("mighty", NAMES)
    board.tell(Scene(game.engine.view(0)))
    assert "K" not in text_of(board.draw_table(*SMALL))
    board.press("look back")
    picture = text_of(board.draw_table(*SMALL))
    assert all(part in picture for part in ("┃K", "led by Ann, won by Cy"))
    board.tell(Scene(in_turn(game, "C8").engine.view(0)))
    assert board.model.top.looking_back
    board.tell(Scene(in_turn(game, "C9, C5, C6").engine.view(0)))
    assert not board.model.top.looking_back


def test_a_revoke_names_the_player_and_the_card():
    words = explain(Foul("revoke", 1, card=card("H9")), PRESENTER, NAMES)
    assert words == "Bo revoked: they held H9 back when the rules required it."


def test_a_misdeal_before_the_bidding_is_asked_about_as_one():
    view = dealt(misdeal_at="deal").engine.view(0)
    assert "claim a misdeal?" in PRESENTER.question(view, ["keep", "misdeal"], LOOK)
    assert "so keep it" in PRESENTER.question(view, ["keep"], LOOK)


@pytest.mark.parametrize(("bid", "unpaid"), [("N 12", False), ("S 13", True)])
def test_a_deal_that_scores_nothing_says_why(bid, unpaid):
    tricks = ["DA DK DQ DJ D10", "HA HK HQ HJ H10", "CA CK CQ C2 C4"]
    hands = "|".join(map(" ".join, zip(*map(str.split, tricks), strict=True)))
    game = declared(hands, bid)
    in_turn(game, ",".join(" ".join(tricks).split()))
    view = game.engine.view(0)
    assert (view.result.points, not any(view.scores)) == (13, unpaid)
    told = PRESENTER.tell(view.result, LOOK), PRESENTER.verdict(game.engine.outcome, view, LOOK)
    for text in (*told, drawn(game, LARGE)):
        assert ("Nobody pays" in text) == unpaid
