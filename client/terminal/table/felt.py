"""Painting a layout, and the cards that fly across it."""

from collections.abc import Collection, Iterator, Sequence

from rich.text import Text

from client.present.journeys import Journey
from client.present.look import Look
from client.terminal import cards
from client.terminal.table.blocks import Anchor, Item, Sprite
from client.terminal.table.grid import Grid
from client.terminal.table.layout import Layout, Spot
from client.terminal.text import GREEN, Picture, box
from models.card import Card

DARK_CLOTH, LIGHT_CLOTH = "#e4e4e0 on #12291e", "#22252a on #b0d6b5"
"""Each brings its own ink, so it reads whatever the terminal's colours are."""

Point = tuple[int, int]


class Felt:
    """One scene at one size."""

    def __init__(self, layout: Layout, width: int, height: int, cloth: str, look: Look) -> None:
        self._layout, self._size, self._cloth, self._look = layout, (width, height), cloth, look
        self._grids: dict[frozenset[str], Grid] = {}
        self.points: dict[str, Point] = {}
        """The centre of each seat, zone and card, by id."""
        self._sizes: dict[str, cards.Size] = {}
        self._faces: dict[str, Card | None] = {}
        for x, y, item in _items([*layout.nameplates, *layout.zones]):
            if isinstance(item, Anchor):
                self.points[item.id] = x, y
            elif isinstance(item, Sprite) and item.piece:
                self.points[item.piece.id] = x + item.size.width // 2, y + item.size.height // 2
                self._sizes[item.piece.id], self._faces[item.piece.id] = item.size, item.piece.face

    def still(self) -> Picture:
        return self._without(()).picture()

    def in_flight(
        self, journeys: Sequence[Journey], before: "Felt", progress: float, *, early: bool
    ) -> Picture:
        """The cards, `progress` of the way from where they lay `before`.

        An `early` card is in its place from the start, and its back flies in underneath.
        """
        flying = [
            (journey, start, end)
            for journey in journeys
            if (start := before.points.get(journey.source) or self.points.get(journey.source))
            and (end := self.points.get(journey.target))
        ]
        targets = {journey.target for journey, _start, _end in flying}
        grid = self._without(targets).copy()
        eased = 1 - (1 - progress) ** 2
        for journey, start, end in flying:
            size = self._sizes.get(journey.target) or min(self._layout.size, cards.MEDIUM)
            x, y = (round(a + (b - a) * eased) for a, b in zip(start, end, strict=True))
            # A face that is already in sight at either end must not be seen twice.
            arrived = early and journey.target in self._sizes
            left = self._faces.get(journey.source)
            stays = left == journey.face and journey.source not in targets
            card = cards.draw(None if arrived or stays else journey.face, self._look, size)
            grid.paste(x - size.width // 2, y - size.height // 2, card, self._cloth)
        for x, y, item in _items(self._layout.zones) if early else ():
            if isinstance(item, Sprite) and item.piece and item.piece.id in targets:
                grid.paste(x, y, self._card(item), self._cloth)
        return grid.picture()

    def _without(self, ids: Collection[str]) -> Grid:
        """The table with some cards yet to arrive. Every frame of a flight starts from it."""
        if (key := frozenset(ids)) not in self._grids:
            self._grids[key] = self._paint(key)
        return self._grids[key]

    def _paint(self, absent: Collection[str]) -> Grid:
        grid, rim = Grid(*self._size), self._layout.rim
        inside = [Text(" " * (rim.block.width - 2), self._cloth)] * (rim.block.height - 2)
        grid.paste(rim.x, rim.y, box(inside, rim.block.width, self._look, rim=GREEN))
        seats = [*self._layout.nameplates, *self._layout.bubbles]
        for spots, under in ((self._layout.zones, self._cloth), (seats, "")):
            for x, y, item in _items(spots):
                if isinstance(item, Text):
                    grid.paste(x, y, [item], under)
                elif isinstance(item, Sprite) and not (item.piece and item.piece.id in absent):
                    grid.paste(x, y, self._card(item), under)
        return grid

    def _card(self, sprite: Sprite) -> Picture:
        piece, size, covered = sprite
        if not piece:
            return cards.outline(self._look, size)
        return cards.draw(
            piece.face, self._look, size, piece.emphasis, label=piece.label, covered=covered
        )


def _items(spots: Sequence[Spot]) -> Iterator[tuple[int, int, Item]]:
    for spot in spots:
        yield from spot.block.at(spot.x, spot.y)
