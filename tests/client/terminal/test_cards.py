"""Cards as pictures, and within sentences."""

import pytest
from rich.console import Console

from client.present.look import Look
from client.terminal import cards
from client.terminal.text import BLUE, RED, styled
from models.card import JOKER, read_card
from models.decks import FRENCH, SPANISH

TEN = read_card("D10")
every_look = pytest.mark.parametrize("look", [Look(), Look(ascii=True)], ids=["unicode", "ascii"])


def plain(picture):
    return [line.plain for line in picture]


def test_a_card_looks_like_a_card():
    assert plain(cards.draw(TEN, Look(), cards.SMALL)) == ["▗▄▄▄▖", "▐10 ▌", "▐♦  ▌", "▝▀▀▀▘"]


@every_look
def test_the_edge_of_a_card_lets_the_felt_show_so_that_a_fan_is_no_slab(look):
    for line in cards.draw(TEN, look, cards.SMALL):
        assert line.get_style_at_offset(Console(), 0).bgcolor is None


@pytest.mark.parametrize("size", [cards.CHIP, cards.MINI])
def test_a_card_with_no_bottom_edge_is_ruled_off_from_the_row_below(size):
    assert cards.draw(TEN, Look(), size)[-1].get_style_at_offset(Console(), 1).underline


@every_look
@pytest.mark.parametrize("size", cards.SIZES)
@pytest.mark.parametrize("deck", [(*FRENCH, JOKER), SPANISH[:-1]], ids=["french", "spanish"])
def test_every_card_has_one_size_and_a_corner_of_its_own(look, size, deck):
    pictures = [cards.draw(face, look, size) for face in (*deck, None)]
    for picture in (*pictures, cards.outline(look, size)):
        assert [line.cell_len for line in picture] == [size.width] * size.height
        assert "".join(plain(picture)).isascii() == look.ascii
    corners = {tuple(line[: size.edge] for line in plain(picture)) for picture in pictures}
    assert len(corners) == len(pictures)


@every_look
@pytest.mark.parametrize("size", cards.SIZES)
def test_colour_is_never_the_only_sign(look, size):
    finishes = ("plain", "dim", "marked", "lit")
    edges = {
        tuple(line[0] for line in plain(cards.draw(TEN, look, size, each))) for each in finishes
    }
    assert len(edges) == len(finishes)


def test_the_four_colour_deck_has_four_colours():
    for four_colour, count in ((False, 2), (True, 4)):
        assert len(set(map(Look(four_colour=four_colour).ink, "SHDC"))) == count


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
