"""Rule options, as flags and records give them."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta

from engine.games import find_game
from engine.options import Options
from engine.refusal import Refusal
from tests.support.games import every_game, every_variant


class House(Options, frozen=True):
    hand_size: Annotated[int, Meta(ge=1, le=9)] = 4
    jokers: bool = False
    aces: bool | None = None
    mode: Literal["slow", "quick"] = "slow"
    deck: Literal[36, 52] = 52


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ({}, House()),
        ({" Hand-Size ": " 07\r\n"}, House(hand_size=7)),
        ({"\ufeffhand_size": "７"}, House(hand_size=7)),
        ({"hand_size": 9, "deck": 36}, House(hand_size=9, deck=36)),
        ({"deck": "36", "MODE": "Quick"}, House(deck=36, mode="quick")),
        ({"jokers": "ON", "aces": "no"}, House(jokers=True, aces=False)),
        ({"jokers": True, "aces": "auto"}, House(jokers=True)),
    ],
)
def test_options_are_read_as_people_write_them(given, meant):
    assert House.read(given) == meant


@pytest.mark.parametrize(
    ("given", "code", "fields"),
    [
        ({"mode": "fast"}, "option_choice", {"key": "mode", "choices": ("slow", "quick")}),
        ({"jokers": "auto"}, "option_choice", {"key": "jokers", "choices": ("on", "off")}),
        ({"Wild": 1}, "option_unknown", {"key": "Wild", "keys": tuple(House.listed())}),
        *(
            ({"hand_size": bad}, "option_number", {"key": "hand_size", "least": 1, "most": 9})
            for bad in (0, 10, -1, "", "2.0", "½", True, None, "9" * 5000)
        ),
    ],
)
def test_a_bad_option_is_refused_with_what_would_do(given, code, fields):
    with pytest.raises(Refusal) as refused:
        House.read(given)
    assert (refused.value.code, refused.value.fields) == (code, fields)


def test_only_what_differs_from_the_default_is_written():
    assert House(jokers=True, aces=False, deck=52).changed() == {"jokers": "on", "aces": "off"}


@every_variant
def test_written_options_read_back(name, count, options):
    read = find_game(name).options.read
    assert read(read(options).changed()) == read(options)


@every_game
def test_each_listed_default_is_the_default(name):
    kind = find_game(name).options
    assert kind.read({key: option.default for key, option in kind.listed().items()}) == kind()
