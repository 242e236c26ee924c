"""Cards as pictures, and within sentences."""

import pytest

from client.present.look import Look
from client.terminal import cards
from client.terminal.text import BLUE, RED, styled
from models.card import JOKER, read_card
from models.decks import FRENCH

TEN = read_card("D10")
every_look = pytest.mark.parametrize("look", [Look(), Look(ascii=True)], ids=["unicode", "ascii"])


def plain(picture):
    return [line.plain for line in picture]


def test_a_card_looks_like_a_card():
    assert plain(cards.draw(TEN, Look())) == ["╭───╮", "│10 │", "│♦  │", "╰───╯"]


@every_look
@pytest.mark.parametrize("large", [False, True])
def test_every_card_has_one_size_and_a_corner_of_its_own(look, large):
    width, height = cards.size(large=large)
    pictures = [cards.draw(face, look, large=large) for face in (*FRENCH, JOKER, None)]
    for picture in (*pictures, cards.gap(look, large=large)):
        assert [line.cell_len for line in picture] == [width] * height
        assert "".join(plain(picture)).isascii() == look.ascii
    corners = {tuple(line[: cards.EDGE] for line in plain(picture)[:3]) for picture in pictures}
    assert len(corners) == len(pictures)


@every_look
def test_colour_is_never_the_only_sign(look):
    states = ({}, {"dim": True}, {"marked": True}, {"lit": True})
    tops = {plain(cards.draw(TEN, look, **state))[0][: cards.EDGE] for state in states}
    assert len(tops) == len(states)


def test_the_four_colour_deck_has_four_colours():
    for four_colour, count in ((False, 2), (True, 4)):
        assert len(set(map(Look(four_colour=four_colour).ink, "SHDC"))) == count


def test_a_pile_grows_thicker():
    widths = [cards.stack(count, Look())[0].cell_len for count in (1, 2, 10, 50)]
    assert widths == sorted(set(widths))


def test_pictures_beside_each_other_stay_square_with_wide_names():
    named = cards.centred([*cards.draw(TEN, Look()), styled("小明小明", Look())])
    assert {line.cell_len for line in cards.beside([named, cards.gap(Look())])} == {14}


@every_look
def test_a_card_in_a_sentence_can_be_typed_back(look):
    assert [read_card(look.card(face)) for face in FRENCH] == list(FRENCH)


@pytest.mark.parametrize(("four_colour", "colour"), [(False, RED), (True, BLUE)])
def test_a_sentence_colours_its_cards_and_is_never_markup(four_colour, colour):
    text = styled("[bold]x has 10♦", Look(four_colour=four_colour))
    assert text.plain == "[bold]x has 10♦"
    assert [(text.plain[start:end], style) for start, end, style in text.spans] == [
        ("10♦", f"bold {colour}")
    ]
