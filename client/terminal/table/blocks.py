"""Things of a known size, to be set beside and above one another before anything is drawn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.text import Text

from client.present.zones import Piece
from client.terminal.cards import Size


class Sprite(NamedTuple):
    """A card that is yet to be drawn. With no piece, it is an empty place."""

    piece: Piece | None
    size: Size
    covered: bool = False


class Anchor(NamedTuple):
    """The point that cards fly to and from, for a zone or a seat."""

    id: str


Item = Text | Sprite | Anchor


@dataclass(frozen=True)
class Block:
    width: int = 0
    height: int = 0
    items: tuple[tuple[int, int, Item], ...] = ()
    """Each with its column and its line. Later ones cover earlier ones."""

    def at(self, x: int, y: int) -> list[tuple[int, int, Item]]:
        return [(x + left, y + top, item) for left, top, item in self.items]

    def anchored(self, id: str) -> "Block":
        anchor = (self.width // 2, self.height // 2, Anchor(id))
        return Block(self.width, self.height, (*self.items, anchor))

    def widened(self, width: int) -> "Block":
        width = max(width, self.width)
        return Block(width, self.height, tuple(self.at((width - self.width) // 2, 0)))


def sprites(placed: Sequence[tuple[int, int, Sprite]]) -> Block:
    width = max(x + sprite.size.width for x, _y, sprite in placed)
    height = max(y + sprite.size.height for _x, y, sprite in placed)
    return Block(width, height, tuple(placed))


def lines(texts: Iterable[Text]) -> Block:
    """Each is centred."""
    return above(Block(text.cell_len, 1, ((0, 0, text),)) for text in texts)


def above(blocks: Iterable[Block]) -> Block:
    """A column, centred."""
    column = [block for block in blocks if block.height]
    width, y, items = max((block.width for block in column), default=0), 0, []
    for block in column:
        items += block.at((width - block.width) // 2, y)
        y += block.height
    return Block(width, y, tuple(items))


def beside(blocks: Iterable[Block], gap: int) -> Block:
    """A row, level at the top."""
    row = [block for block in blocks if block.height]
    x, items = 0, []
    for block in row:
        items += block.at(x, 0)
        x += block.width + gap
    return Block(max(0, x - gap), max((block.height for block in row), default=0), tuple(items))
