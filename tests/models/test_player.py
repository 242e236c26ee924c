"""Players' names."""

import unicodedata
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.player import name_key, tidy


@pytest.mark.parametrize("name", ["J.R.", "小明", "[bold]x", "Ann♥️", "Mary Jo", "👩\u200d🚀"])
def test_a_good_name_is_left_alone(name):
    assert tidy(name) == name


@pytest.mark.parametrize(
    "text",
    [
        "Ann \U0001fa77",
        "\U0001faff",
        "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "\u0645\u06cc\u200c\u0631\u0648\u0645",
        "\u05d0\u05d1!\u200f",
        "\u0e44\u0e1b\u200b\u0e21\u0e32",
        "\u845b\U000e0100",
        "\uf8ff",
    ],
    ids=["heart", "unassigned", "flag", "Persian", "Hebrew", "Thai", "variant", "private"],
)
def test_what_harms_nothing_is_kept(text):
    assert tidy(text) == text


def test_every_python_treats_every_character_alike():
    """If a new Python fails this, add its new characters to the ranges in models/player.py."""
    text = " ".join(f"{chr(code)}\u0301\u0323" for code in range(0x20000))
    assert sha256((tidy(text) + name_key(text)).encode()).hexdigest()[:16] == "04cab31d981b2d7a"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Mary \t Jo\r\n", "Mary Jo"),
        ("\ufeffAnn", "Ann"),
        ("\x1b[31mAnn\x07", "[31mAnn"),
        ("\u202eAnn", "Ann"),
        ("Jose\u0301", "José"),
        ("A \x00 B", "A B"),
        ("\x9b2J\u2067Ann\ud83d", "2JAnn"),
    ],
)
def test_a_name_becomes_one_printable_line(typed, name):
    assert tidy(typed) == name


@given(st.text())
def test_any_text_is_tidied_once_and_for_all(text):
    name = tidy(text)
    assert tidy(name) == name == name.strip()
    assert not {*map(unicodedata.category, name)} & {"Cc", "Cs", "Zl", "Zp"}
    assert name_key(name) == name_key(text)


@pytest.mark.parametrize(
    "names",
    [
        ["Ann", " ANN ", "Ａｎｎ", "A\u200dnn", "Ann\u3164", "\u200eA\xadn\u200bn\U000e0067"],
        ["Straße", "STRASSE"],
        ["José", "JOSE\u0301"],
        ["Ann♥️", "ann♥"],
        ["Юля", "ЮЛЯ"],
    ],
)
def test_names_that_look_alike_have_one_key(names):
    assert len(set(map(name_key, names))) == 1


def test_no_format_code_makes_a_name_another():
    codes = [char for char in map(chr, range(0xF0000)) if unicodedata.category(char) == "Cf"]
    assert name_key("".join(["A", *codes, "nn"])) == "ann"


def test_names_that_differ_have_different_keys():
    names = ["Ann", "Anna", "An n", "Jose", "José", "小明", "小朋"]
    assert len(set(map(name_key, names))) == len(names)
