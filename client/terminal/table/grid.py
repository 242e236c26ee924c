"""A rectangle of terminal cells, in which later pictures cover earlier ones."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.cells import cell_len
from rich.style import StyleType
from rich.text import Text

from client.terminal.text import Picture

Cell = tuple[str, tuple[StyleType, ...]]
"""A character and its styles. The second half of a wide character is empty."""


class Grid:
    def __init__(self, width: int, height: int) -> None:
        self._width = width
        self._rows: list[list[Cell]] = [[(" ", ())] * width for _line in range(height)]

    def copy(self) -> "Grid":
        copy = Grid(self._width, 0)
        copy._rows = [list(row) for row in self._rows]
        return copy

    def paste(self, x: int, y: int, picture: Iterable[Text], under: StyleType = "") -> None:
        """`under` is the style that shows wherever the picture has none. What sticks out is cut."""
        for top, line in enumerate(picture, y):
            if 0 <= top < len(self._rows):
                cells = list(_cells(line, under))[max(0, -x) : max(0, self._width - x)]
                self._rows[top][max(0, x) : max(0, x) + len(cells)] = cells

    def picture(self) -> Picture:
        return [_line(row) for row in self._rows]


def _cells(line: Text, under: StyleType) -> Iterator[Cell]:
    styles = [tuple(filter(None, (under, line.style)))] * len(line)
    for start, end, style in line.spans:
        styles[start:end] = [(*each, style) for each in styles[start:end]]
    cells: list[Cell] = []
    for char, style_list in zip(line.plain, styles, strict=True):
        if width := cell_len(char):
            cells += [(char, style_list), ("", style_list)][:width]
        elif cells:  # An accent belongs to the letter before it.
            at = -1 if cells[-1][0] else -2
            cells[at] = (cells[at][0] + char, cells[at][1])
    yield from cells


def _line(row: list[Cell]) -> Text:
    line = Text()
    for styles, run in groupby(_mended(row), lambda cell: cell[1]):
        start = len(line)
        line.append("".join(char for char, _styles in run))
        for style in styles:
            line.stylize(style, start)
    return line


def _mended(row: list[Cell]) -> Iterator[Cell]:
    """A wide character that has lost one half to a later picture becomes a space."""
    owed = False
    for (char, styles), (after, _styles) in zip(row, [*row[1:], (" ", ())], strict=True):
        wide = not char.isascii() and cell_len(char) > 1
        broken = (wide and after) or not (char or owed)
        owed = wide and not after
        yield " " if broken else char, styles
