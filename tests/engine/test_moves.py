"""Moves as people type them."""

from collections import Counter
from random import Random

import pytest

from engine.moves import LONGEST_MOVE
from engine.refusal import Refusal
from engine.words import Speaker, Words
from models.card import card, read_card
from models.decks import FRENCH, SPANISH
from models.player import name_key, tidy
from tests.support.games import Puzzle


def leading(**options):
    return Puzzle("cheat", ["SJ H10 DQ CQ S2", "D3"], **options)


def words(text, **speaker):
    return Words(text.split(), Speaker(**speaker))


def refusal(read, *arguments):
    with pytest.raises(Refusal) as refused:
        read(*arguments)
    return refused.value.code, refused.value.fields


@pytest.mark.parametrize(
    "text",
    [
        *("play H10", "PLAY h10", "pl 10h", "p Th", "h10", "ht", "10", "t", "♥10", "10♡"),
        *("♥\ufe0f10", "\ufeffplay H10\r\n", " play\tH10 ", "play\u00a0H10", "play H10,"),
        *("ｐｌａｙ\u3000Ｈ１０", "play \u200bH10"),
    ],
)
def test_every_spelling_is_the_same_move(text):
    assert str(leading().engine.read(0, text)) == "play H10"


def test_every_card_reads_back_from_either_order():
    for face in (*FRENCH, *SPANISH):
        assert read_card(str(face)) is read_card((face.index + face.suit).lower()) is face


@pytest.mark.parametrize(("text", "meant"), [("c", "call"), ("P", "pass"), ("Cal", "call")])
def test_a_verb_may_be_shortened(text, meant):
    assert str(leading().play("0 s2").engine.read(1, text)) == meant


@pytest.mark.parametrize("text", ["", "  ", "yes", "calls", "??", "\x1b[A"])
def test_an_unreadable_answer_is_never_a_pass(text):
    engine = leading().play("0 s2").engine
    assert refusal(engine.read, 1, text) == ("unreadable", {"verbs": ("call", "pass")})


@pytest.mark.parametrize(
    ("text", "code", "fields"),
    [
        ("play H99", "not_a_card", {"word": "h99"}),
        ("play ??", "not_a_card", {"word": "??"}),
        ("sj x", "not_a_card", {"word": "x"}),
        ("k", "rank_not_held", {"rank": "K"}),
        ("q q q", "rank_not_held", {"rank": "Q"}),
        ("play", "incomplete", {}),
        ("q " * LONGEST_MOVE, "too_long", {"most": LONGEST_MOVE}),
    ],
)
def test_a_refusal_names_the_cause(text, code, fields):
    assert refusal(leading(cards=4).engine.read, 0, text) == (code, fields)


def test_a_word_too_many_is_refused():
    engine = leading().play("0 s2").engine
    assert refusal(engine.read, 1, "call him") == ("extra_word", {"word": "him"})


@pytest.mark.parametrize("text", ["q q", "q,q", "q dq", "cq q"])
def test_a_rank_means_a_card_that_is_not_otherwise_named(text):
    assert set(leading(cards=2).engine.read(0, text).cards) == {card("DQ"), card("CQ")}


def test_a_rank_picks_its_card_at_random():
    hand, rng = [card("DQ"), card("CQ")], Random(0)
    picked = Counter(words("q", hand=hand, rng=rng).held_card(any_suit=True) for _ in range(200))
    assert min(picked[face] for face in hand) > 70


def test_where_the_suit_matters_a_rank_must_leave_no_doubt():
    hand = (card("DQ"), card("CQ"), card("S7"))
    assert words("7", hand=hand).held_card() is card("S7")
    assert refusal(words("q", hand=hand).held_card) == ("which_suit", {"cards": hand[:2]})


def test_a_seat_goes_by_its_number_or_the_start_of_its_name():
    names = ["Ann", "Anna", "J. R.", "小明"]
    seats = words("ann anna j.r 小 1 an", names=names)
    assert [seats.seat() for _ in range(5)] == [0, 1, 2, 3, 1]
    assert refusal(seats.seat) == ("not_a_seat", {"word": "an"})


@pytest.mark.parametrize("text", ["-1", "1.5", "²", "9" * 5000])
def test_a_number_is_whole_and_short(text):
    assert refusal(words(text).number)[0] == "not_a_number"


@pytest.mark.parametrize("text", ["PLAY ??", "??", "play  ??", "play S2", "play 2"])
def test_another_machine_must_send_the_exact_public_form(text):
    engine = leading().engine
    assert str(engine.read_public(0, "play ??")) == "play ??"
    assert refusal(engine.read_public, 0, text)[0] in ("entry_malformed", "rank_not_held")


def test_names_that_look_alike_are_one_name():
    assert {name_key(name) for name in ("Ann", " ANN\n", "Ａｎｎ", "A\u200dnn", "\ufeffann")} == {
        "ann"
    }
    assert tidy("\x1b[31m[bold]x\u202e \r\n y") == "[31m[bold]x y"
