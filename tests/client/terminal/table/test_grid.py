"""Pictures laid over one another."""

from rich.console import Console
from rich.text import Text

from client.terminal.table.grid import Grid


def pasted(*parts):
    grid = Grid(6, 1)
    for x, words in parts:
        grid.paste(x, 0, [Text(words)])
    return grid.picture()[0].plain


def test_what_sticks_out_is_cut():
    assert pasted((-2, "abcd"), (4, "wxyz"), (9, "no"), (-9, "no")) == "cd  wx"


def test_half_of_a_wide_character_becomes_a_space():
    assert pasted((0, "小明小"), (1, "ab")) == " ab 小"
    assert pasted((-1, "小明小明")) == " 明小 "


def test_an_accent_takes_no_cell():
    assert pasted((0, "Zoe\u0308y"), (4, "!")) == "Zoe\u0308y! "


def test_the_cloth_shows_under_a_picture_that_has_no_background():
    grid = Grid(2, 1)
    grid.paste(0, 0, [Text.assemble(("a", "red"), ("b", "on white"))], "on green")
    styles = (grid.picture()[0].get_style_at_offset(Console(), at) for at in (0, 1))
    assert [style.bgcolor.name for style in styles] == ["green", "white"]
