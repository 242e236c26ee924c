"""Cards, their notation, and the decks."""

import copy
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.card import (
    ACE,
    HIDDEN,
    JOKER,
    RANKS,
    by_rank,
    by_suit,
    card,
    rank_name,
    read_card,
    read_rank,
    read_suit,
)
from models.decks import FRENCH, FRENCH_36, SPANISH

ALL = (*FRENCH, *SPANISH)


def test_a_card_is_written_suit_first_and_reads_back_as_itself():
    assert [str(face) for face in (card("SJ"), card("H10"), JOKER)] == ["SJ", "H10", "JK"]
    assert (card("DA").suit, card("DA").rank, card("DA").index) == ("D", ACE, "A")
    assert all(card(str(face)) is read_card(str(face)) is face for face in ALL)


@pytest.mark.parametrize(
    ("meant", "typed"),
    [
        ("SJ", ["js", "Sj", "♠J", "j♤", "♠\ufe0fJ", "  sj\r\n"]),
        ("H10", ["10h", "Th", "ht", "10♥\ufe0e", "♡10"]),
        ("SA", ["as", "sa"]),
        ("D1", ["1d", "♦1"]),
        ("C12", ["12c", "♣12"]),
        ("JK", ["jk", "Joker"]),
    ],
)
def test_a_card_is_read_as_people_type_it(meant, typed):
    assert {read_card(text) for text in typed} == {card(meant)}


@pytest.mark.parametrize("text", ["", "S", "10", "S0", "S13", "X5", "SS", "S 2", "S02", "??"])
def test_what_is_no_card_is_not_read_as_one(text):
    assert read_card(text) is None


@given(st.text(max_size=4) | st.text("SHDCsjqka0123t♠ ", max_size=4))
def test_any_text_is_a_card_of_some_deck_or_nothing(text):
    assert read_card(text) in (*ALL, None)


def test_ranks_and_suits_are_read_alone():
    assert [read_rank(rank_name(rank).lower()) for rank in RANKS] == list(RANKS)
    assert [read_rank(text) for text in ("t", "1", "11", "")] == [10, None, None, None]
    assert [read_suit(text) for text in (" h", "♣\ufe0f", "N", "SH")] == ["H", "C", None, None]


def test_a_spanish_twelve_is_not_a_queen():
    assert card("S12").rank == card("SQ").rank
    assert card("S12") != card("SQ")


@pytest.mark.parametrize("face", [card("H10"), JOKER, HIDDEN])
def test_a_copy_is_the_same_card(face):
    assert copy.deepcopy(face) is pickle.loads(pickle.dumps(face)) is face


def test_hands_sort_by_rank_or_by_suits_of_alternating_colours():
    hand = [card(text) for text in ("DA", "C2", "H10", "S10", "S9")]
    assert str(sorted(hand, key=by_rank)) == "[C2, S9, H10, S10, DA]"
    assert str(sorted([JOKER, *hand], key=by_suit)) == "[S9, S10, H10, C2, DA, JK]"


def test_the_decks():
    assert len(set(FRENCH)) == len(FRENCH) == 52
    assert (len(set(FRENCH_36)), min(face.rank for face in FRENCH_36)) == (36, 6)
    assert Counter(face.rank for face in SPANISH) == dict.fromkeys(range(1, 13), 4) | {0: 2}
