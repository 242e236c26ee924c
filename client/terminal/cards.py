"""Cards drawn as cards. A picture is a list of lines, all of one width."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from client.present.look import Look
from client.terminal.text import BLUE, INKS, Picture
from models.card import HIDDEN, JOKER, Card

WIDTH, HEIGHT = 5, 4
LARGE_WIDTH, LARGE_HEIGHT = 7, 5
EDGE = 3
"""How much of a card shows from under the next one: just its corner index."""

_PAPER, _DULL_PAPER, _MARKED_PAPER, _LIT_PAPER = "#fbfaf5", "#a8a8a8", "#ffe9a0", "#d9ecff"
_INK, _RIM, _DULL_INK = "#1c1c1c", "#8a8a8a", "#585858"
_WEAVE, _BACK = "#9db8e8", "#27457e"


def is_roomy(look: Look) -> bool:
    """Whether the middle of the table has space for large cards."""
    return look.height >= 14 and look.width >= 70


def size(*, large: bool) -> tuple[int, int]:
    return (LARGE_WIDTH, LARGE_HEIGHT) if large else (WIDTH, HEIGHT)


def draw(
    face: Card | None,
    look: Look,
    *,
    dim: bool = False,
    marked: bool = False,
    large: bool = False,
    lit: bool = False,
) -> Picture:
    """A card, or its back if `face` is None. The border shows `dim`, `marked` and `lit` as well."""
    inner, rows = (LARGE_WIDTH - 2, LARGE_HEIGHT - 2) if large else (WIDTH - 2, HEIGHT - 2)
    if marked:
        frame = look.glyph("┏┓┗┛━┃", "######")
    elif lit:
        frame = look.glyph("╔╗╚╝═║", "++++=!")
    else:
        frame = look.glyph("╭╮╰╯┄┆", "..'' :") if dim else look.glyph("╭╮╰╯─│", "++++-|")
    if face is None or face is HIDDEN:
        weave = look.glyph("░", "/") * inner
        return _framed([Text(weave)] * rows, frame, _back(dim, marked, lit))
    pip = look.glyph("★", "*") if face is JOKER else look.suit(face.suit)
    lines = [face.index.ljust(inner), pip.ljust(inner)]
    if large:
        lines.append(pip.rjust(inner))
    ink, rim = _ink(face, look, dim), BLUE if lit else _INK if marked else _RIM
    paper = _paper(dim, marked, lit)
    return _framed([Text(line, ink) for line in lines], frame, f"{rim} on {paper}")


def chip(face: Card | None, look: Look, *, dim: bool, marked: bool, lit: bool) -> Text:
    """A card in three cells, for a hand that is too large to draw."""
    if face is None or face is HIDDEN:
        return Text(look.glyph("░", "/") * 3, _back(dim, marked, lit))
    name = face.index + (look.suit(face.suit) if face.suit else "")
    sign = "underline " if marked else "strike " if dim else ""
    return Text(name.rjust(3), f"{sign}{_ink(face, look, dim)} on {_paper(dim, marked, lit)}")


def gap(look: Look, *, large: bool = False) -> Picture:
    """The place where a card could lie."""
    inner, rows = (LARGE_WIDTH - 2, LARGE_HEIGHT - 2) if large else (WIDTH - 2, HEIGHT - 2)
    return _framed([Text(" " * inner)] * rows, look.glyph("╭╮╰╯  ", "..''  "), _RIM)


def stack(count: int, look: Look, top: Card | None = None, *, large: bool = False) -> Picture:
    """A pile, thicker the more it holds. `top` lies face up on it."""
    if not count:
        return gap(look, large=large)
    under = [draw(None, look, large=large)] * sum(count > size for size in (1, 6, 18))
    return fan([*under, draw(top, look, large=large)], 1)


def fan(pictures: Sequence[Picture], edge: int = EDGE) -> Picture:
    """Cards overlapping from left to right, with `edge` columns of each one showing."""
    covered = [[line[:edge] for line in picture] for picture in pictures[:-1]]
    return beside([*covered, *pictures[-1:]], 0)


def beside(pictures: Iterable[Picture], space: int = 1) -> Picture:
    """Pictures in a row, level at the top."""
    row = [picture for picture in pictures if picture]
    height = max(map(len, row), default=0)
    columns = [centred(picture + [Text()] * (height - len(picture))) for picture in row]
    return [Text(" " * space).join(line) for line in zip(*columns, strict=True)]


def centred(lines: Sequence[Text], width: int | None = None) -> Picture:
    """Lines made one width: `width`, or that of the widest. Captions go with cards this way."""
    width = max((line.cell_len for line in lines), default=0) if width is None else width
    picture = [line.copy() for line in lines]
    for line in picture:
        line.truncate(width, overflow="crop")
    return [_padded(line, width) for line in picture]


def _ink(face: Card, look: Look, dim: bool) -> str:
    return _DULL_INK if dim else f"bold {INKS[look.ink(face.suit)] or _INK}"


def _paper(dim: bool, marked: bool, lit: bool) -> str:
    return _MARKED_PAPER if marked else _DULL_PAPER if dim else _LIT_PAPER if lit else _PAPER


def _back(dim: bool, marked: bool, lit: bool) -> str:
    weave = _MARKED_PAPER if marked else _PAPER if lit else _RIM if dim else _WEAVE
    return f"{weave} on {_BACK}"


def _padded(line: Text, width: int) -> Text:
    spare = width - line.cell_len
    return Text.assemble(" " * (spare // 2), line, " " * (spare - spare // 2))


def _framed(lines: Sequence[Text], frame: str, style: str) -> Picture:
    top_left, top_right, bottom_left, bottom_right, across, down = tuple(frame)
    rule = across * lines[0].cell_len
    return [
        Text(top_left + rule + top_right, style),
        *(Text.assemble(down, line, down, style=style) for line in lines),
        Text(bottom_left + rule + bottom_right, style),
    ]
