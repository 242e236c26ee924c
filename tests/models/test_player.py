"""Players' names."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.player import name_key, tidy


@pytest.mark.parametrize("name", ["J.R.", "小明", "[bold]x", "Ann♥️", "Mary Jo", "👩\u200d🚀"])
def test_a_good_name_is_left_alone(name):
    assert tidy(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Mary \t Jo\r\n", "Mary Jo"),
        ("\ufeffAnn", "Ann"),
        ("\x1b[31mAnn\x07", "[31mAnn"),
        ("\u202eAnn", "Ann"),
        ("Jose\u0301", "José"),
        ("A \x00 B", "A B"),
    ],
)
def test_a_name_becomes_one_printable_line(typed, name):
    assert tidy(typed) == name


@given(st.text())
def test_any_text_is_tidied_once_and_for_all(text):
    name = tidy(text)
    assert tidy(name) == name == name.strip()
    assert name.replace("\u200c", "").replace("\u200d", "").isprintable()
    assert name_key(name) == name_key(text)


@pytest.mark.parametrize(
    "names",
    [
        ["Ann", " ANN ", "Ａｎｎ", "A\u200dnn", "Ann\u3164"],
        ["Straße", "STRASSE"],
        ["José", "JOSE\u0301"],
        ["Ann♥️", "ann♥"],
        ["Юля", "ЮЛЯ"],
    ],
)
def test_names_that_look_alike_have_one_key(names):
    assert len(set(map(name_key, names))) == 1


def test_names_that_differ_have_different_keys():
    names = ["Ann", "Anna", "An n", "Jose", "José", "小明", "小朋"]
    assert len(set(map(name_key, names))) == len(names)
