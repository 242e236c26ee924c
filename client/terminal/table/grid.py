"""A rectangle of terminal cells, in which later pictures cover earlier ones."""

from collections.abc import Iterable

from rich.text import Text
from textual.strip import Strip

from client.terminal.text import CONSOLE, Picture


class Grid:
    def __init__(self, width: int, height: int, style: str = "") -> None:
        self._width, self._rows = width, [strip_of(Text(" " * width, style))] * height

    def copy(self) -> "Grid":
        copy = Grid(self._width, 0)
        copy._rows = [*self._rows]
        return copy

    def paste(self, x: int, y: int, picture: Iterable[Text], under: str = "") -> None:
        """`under` is the style that shows wherever the picture has none. What sticks out is cut."""
        for top, line in enumerate(picture, y):
            if 0 <= top < len(self._rows):
                row, over = self._rows[top], strip_of(Text.assemble(line, style=under))
                parts = row.crop(0, x), over.crop(-x, self._width - x), row.crop(x + line.cell_len)
                self._rows[top] = Strip.join(parts)

    def picture(self) -> Picture:
        rows = (((each.text, each.style or "") for each in row) for row in self._rows)
        return [Text.assemble(*row) for row in rows]


def strip_of(line: Text) -> Strip:
    """Rich renders a text's own style only once it is a part of another."""
    return Strip(Text.assemble(line).render(CONSOLE))
