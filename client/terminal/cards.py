"""A card drawn as a card, in each of a few sizes.

Its edge is made of half blocks, with the felt showing through the other half. That dark line is
what keeps overlapping cards apart.
"""

from typing import Literal, NamedTuple

from rich.text import Text

from client.present.look import Look
from client.present.zones import Emphasis
from client.terminal.text import BLUE, INKS, MUTED, Picture
from models.card import HIDDEN, JOKER, Card

Finish = Emphasis | Literal["lit"]
"""A card is lit while the cursor is on it."""


class Size(NamedTuple):
    width: int
    height: int
    edge: int
    """How many columns must show from under the next card, for this one to be read."""


CHIP, MINI, SMALL, MEDIUM = Size(4, 1, 4), Size(4, 2, 3), Size(5, 4, 3), Size(7, 5, 3)
LARGE, HUGE, GIANT = Size(9, 7, 4), Size(13, 9, 7), Size(19, 13, 9)
SIZES = (CHIP, MINI, SMALL, MEDIUM, LARGE, HUGE, GIANT)

_PAPERS = {"plain": "#fffcf2", "dim": "#9a9d98", "marked": "#ffe08a", "lit": "#cfe6ff"}
_BACKS = {"plain": "#2f56a0", "dim": "#3d4a63", "marked": "#8a6a14", "lit": "#3f78d8"}
_INK, _DIM_INK, _WEAVE = "#1c1c1c", "#4a4a4a", "#b5caf0"

# Each finish has a frame of its own, so that none depends on colour: the top, sides and bottom.
_FRAMES = {
    "plain": ("▗▄▖▐▌▝▀▘", "+-+||+-+"),
    "dim": ("╭┄╮┆┆╰┄╯", ". .::' '"),
    "marked": ("┏━┓┃┃┗━┛", "########"),
    "lit": ("╔═╗║║╚═╝", "+=+!!+=+"),
}
_OUTLINE = ("╭ ╮  ╰ ╯", ". .  ' '")
_LETTERS = "0123456789JQKA"
_TALL_LETTERS = (
    "█▀█|█|▀▀█|▀▀█|█ █|█▀▀|█▀▀|▀▀█|█▀█|█▀█|  █|▄▀▀▄|█ █|▄▀▄",
    "█ █|█|█▀▀| ▀█|▀▀█|▀▀█|█▀█|  █|█▀█|▀▀█|▄ █|█ ▄█|█▀▄|█▀█",
    "▀▀▀|▀|▀▀▀|▀▀▀|  ▀|▀▀▀|▀▀▀|  ▀|▀▀▀|▀▀▀|▀▀▀| ▀▀▄|▀ ▀|▀ ▀",
)


def draw(
    face: Card | None,
    look: Look,
    size: Size,
    finish: Finish = "plain",
    *,
    label: str = "",
    covered: bool = False,
) -> Picture:
    """A card, or its back with `label` on it if `face` is None.

    A card that is `covered` from below has its suit beside its rank, where it can still be seen.
    """
    width, height = size.width - 2, _inner_height(size)
    if face is None or face is HIDDEN:
        paper, weave = _BACKS[finish], look.glyph("░", "/")
        lines = [label.ljust(width, " " if size.width <= SMALL.width else weave)] if label else []
        lines += [weave * width] * (height - len(lines))
        ink, rim = f"bold {_WEAVE}", _WEAVE
    else:
        paper, lines = _PAPERS[finish], _face(face, look, width, height, covered)
        ink = _DIM_INK if finish == "dim" else f"bold {INKS[look.ink(face.suit)] or _INK}"
        rim = BLUE if finish == "lit" else _INK
    edge = f"{rim} on {paper}" if finish in ("marked", "lit") else paper
    inside = [Text(line, f"{ink} on {paper}") for line in lines]
    if size.height <= MINI.height and (face or label):
        # It has no bottom edge, so a line has to part it from the card below.
        inside[-1].stylize("underline")
    return _framed(inside, look.glyph(*_FRAMES[finish]), edge, size)


def outline(look: Look, size: Size) -> Picture:
    """The place where a card could lie."""
    line = " " * (size.width - 2) if size.height > 2 else look.glyph("·", ".").ljust(size.width - 2)
    return _framed([Text(line, MUTED)] * _inner_height(size), look.glyph(*_OUTLINE), MUTED, size)


def _inner_height(size: Size) -> int:
    """The two smallest sizes have no top or bottom edge."""
    return size.height - 2 if size.height > 2 else size.height


def _face(face: Card, look: Look, width: int, height: int, covered: bool) -> list[str]:
    pip = look.glyph("★", "*") if face is JOKER else look.suit(face.suit)
    if height == 1 or (covered and height == 2):
        corner = [face.index + pip if face.suit else face.index]
    elif height >= _inner_height(HUGE) and not look.ascii:
        letters = [_LETTERS.index(letter) for letter in face.index]
        rows = (row.split("|") for row in _TALL_LETTERS)
        corner = [*("".join(f" {row[at]}" for at in letters) for row in rows), f"  {pip} "]
    else:
        corner = [face.index, pip]
    lines = [line.ljust(width) for line in (corner + [""] * height)[:height]]

    def on_the_right(line: str) -> str:
        return line.rjust(width - (len(corner) > 2)).ljust(width)

    # The opposite corner repeats the first, as far as there is room for it.
    if height > 2 * len(corner):
        lines[height // 2] = pip.center(width)
        lines[-len(corner) :] = map(on_the_right, (corner[-1], *corner[:-1]))
    elif height > 2:
        lines[-1] = on_the_right(pip)
    return lines


def _framed(lines: Picture, frame: str, style: str, size: Size) -> Picture:
    left, right, span = frame[3], frame[4], size.width - 2
    # A chip is too narrow for `10♥` and both of its sides.
    sides = [Text.assemble((left, style), line, (right, style))[: size.width] for line in lines]
    if size.height <= 2:
        return sides
    top, bottom = (Text(ends[0] + ends[1] * span + ends[2], style) for ends in (frame, frame[5:]))
    return [top, *sides, bottom]
