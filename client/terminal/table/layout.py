"""Where everything goes.

The viewer sits at the bottom, and the others follow clockwise in playing order: along the top of a
small table, and down the sides of a large one too. The seats depend only on the size of the table,
so they never move. The zones are then tried with ever smaller cards, until nothing overlaps.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby, product
from typing import NamedTuple

from client.present.journeys import seat_id
from client.present.look import Look
from client.present.sentences import sentences
from client.present.zones import Banner, CardZone, Meter, Note, Row, Stack, Zone
from client.terminal.cards import GIANT, MEDIUM, MINI, SIZES, SMALL, Size
from client.terminal.table import shapes
from client.terminal.table.blocks import Block, above, lines
from client.terminal.table.seats import Nameplate
from client.terminal.text import styled, wrap
from models.player import Seat

ROUND_FROM = (62, 17)
"""The least width and height at which players also sit at the sides."""
TALL_FROM = 24
"""The least height at which the near seat has a whole nameplate."""
TALLEST_CARD = 0.48
"""As a share of the table's height."""
WIDEST_NAMEPLATE = 24
WIDEST_NOTES = 64
MOST_NOTES_IN_THE_MIDDLE = 4


class Spot(NamedTuple):
    x: int
    y: int
    block: Block

    @property
    def right(self) -> int:
        return self.x + self.block.width

    @property
    def bottom(self) -> int:
        return self.y + self.block.height

    def overlaps(self, other: "Spot") -> bool:
        across = max(self.x, other.x) < min(self.right, other.right)
        return across and max(self.y, other.y) < min(self.bottom, other.bottom)

    def surrounds(self, other: "Spot") -> bool:
        across = self.x < other.x and other.right < self.right
        return across and self.y < other.y and other.bottom < self.bottom


class CardSizes(NamedTuple):
    middle: Size
    """In the middle, and before the viewer."""
    others: Size
    """Before the other seats."""


@dataclass(frozen=True)
class Layout:
    rim: Spot
    """The felt, with its border."""
    nameplates: list[Spot]
    zones: list[Spot]
    size: Size
    """Of the cards in the middle."""
    bubbles: list[Spot]


class SeatingPlan:
    """A table of one size, with its seats taken."""

    def __init__(self, plates: Sequence[Nameplate], width: int, height: int, look: Look) -> None:
        self._plates, self._width, self._height, self._look = plates, width, height, look
        self._near = look.seat or 0
        others = [(self._near + turn) % len(plates) for turn in range(1, len(plates))]
        self._roomy = width >= ROUND_FROM[0] and height >= ROUND_FROM[1]
        self._sides = [others[0], others[-1]] if self._roomy and len(others) >= 3 else []
        self._far = [seat for seat in others if seat not in self._sides]
        margin = width // 7 if self._sides and len(self._far) == 2 else 0
        self._column = (width - 2 * margin) // max(1, len(self._far))
        self._seats = dict(self._sit())
        left, top, tall = 3 if self._sides else 0, bool(self._far), height >= TALL_FROM
        self._rim = Spot(left, top, Block(width - 2 * left, height - top - tall))

    def _sit(self) -> Iterator[tuple[Seat, Spot]]:
        width, height, look, plates = self._width, self._height, self._look, self._plates
        start = (width - self._column * len(self._far)) // 2
        across = min(WIDEST_NAMEPLATE, self._column - 2 if self._column >= 18 else self._column)
        for at, seat in enumerate(self._far):
            x = start + at * self._column + (self._column - across) // 2
            yield seat, Spot(x, 0, plates[seat].boxed(across, look))
        across = min(WIDEST_NAMEPLATE, max(13, width // 5))
        for x, seat in zip((0, width - across), self._sides, strict=False):
            yield seat, Spot(x, (height - 2) // 2, plates[seat].boxed(across, look))
        if height >= TALL_FROM:
            near = plates[self._near].boxed(WIDEST_NAMEPLATE + 4, look)
        else:
            near = plates[self._near].one_line(width - 4, look)
        yield self._near, Spot((width - near.width) // 2, height - near.height, near)

    def lay_out(self, zones: Sequence[Zone], held: Sequence[Seat]) -> Layout:
        """`held` are the seats whose cards are not otherwise to be seen."""
        plates = [
            Spot(spot.x, spot.y, spot.block.anchored(seat_id(seat)))
            for seat, spot in self._seats.items()
        ]
        # The backs of a hand are only drawn where there is room, and nothing else lies.
        held = held if self._roomy and all(zone.owner is None for zone in zones) else ()
        # A fan has more room below a side seat than between it and the middle.
        sideways = (False, True) if _fans(zones) else (True, False)
        for sizes, kept in product(self._sizes(zones), _ever_fewer(zones)):
            # The backs give way before the cards in play become small.
            for backs in (held, ()) if held and sizes.middle <= MEDIUM else (held,):
                for inwards in sideways if self._sides else (True,):
                    spots = self._try(kept, backs, sizes, inwards=inwards)
                    if spots is not None and self._fits(spots):
                        return Layout(self._rim, plates, spots, sizes.middle, self._bubbles(backs))
        return Layout(self._rim, plates, [self._in_sentences(zones)], SMALL, self._bubbles(()))

    def _bubbles(self, backs: Sequence[Seat]) -> list[Spot]:
        """A bubble covers the backs of a hand, or else an edge of the nameplate, but no face."""
        spots = []
        for seat, plate in self._seats.items():
            if not self._plates[seat].remark:
                continue
            block = self._plates[seat].bubble(self._look, tall=bool(backs))
            x, y = plate.x + (plate.block.width - block.width) // 2, plate.bottom - (not backs)
            if seat == self._near:
                x, y = plate.right + 1, plate.bottom - block.height
            elif seat in self._sides and backs:
                y = plate.y - block.height
            spots.append(Spot(max(0, min(x, self._width - block.width)), y, block))
        return spots

    def _sizes(self, zones: Sequence[Zone]) -> list[CardSizes]:
        """The best first."""
        tallest = max(MEDIUM.height, self._height * TALLEST_CARD)
        sizes = [size for size in reversed(SIZES) if size.height <= tallest]
        if all(zone.owner is None for zone in zones):
            return [CardSizes(size, size) for size in sizes]
        # The largest cards would have to shrink as soon as a fan grew.
        sizes = [size for size in sizes if size != GIANT or not _fans(zones)]
        # Many small cards before the others need not shrink the viewer's, or the few in the middle.
        return [
            CardSizes(middle, others)
            for others, middle in product(sizes, repeat=2)
            if middle == others or others < middle <= MEDIUM
        ]

    def _try(
        self, zones: Sequence[Zone], held: Sequence[Seat], sizes: CardSizes, *, inwards: bool
    ) -> list[Spot] | None:
        """A side seat's cards lie `inwards` of its nameplate, or else below it."""
        width = self._width

        def before(seat: Seat, room: int) -> Block:
            if seat in held:
                backs = MINI if self._height < TALL_FROM else SMALL
                room = min(room, self._seats[seat].block.width - 5)
                return shapes.held_cards(self._plates[seat].badge.cards, backs, room)
            size = sizes.middle if seat == self._near else sizes.others
            return _owned([zone for zone in zones if zone.owner == seat], size, room, self._look)

        far, column = [], min(self._column, self._rim.block.width // max(1, len(self._far)))
        for seat in self._far:
            plate, block = self._seats[seat], before(seat, column - 1 - (len(self._far) < 4))
            x = plate.x + (plate.block.width - block.width) // 2
            far.append(Spot(self._within(x, block), plate.bottom, block))
        top, sides = max((spot.bottom for spot in far), default=1), []
        for seat in self._sides:
            plate = self._seats[seat]
            if inwards and seat not in held:
                block = before(seat, max(sizes.others.width, width // 3 - plate.block.width))
                x = plate.x - block.width - 1 if plate.x else plate.right + 1
                sides.append(Spot(x, max(top, plate.y + (3 - block.height) // 2), block))
            else:
                block = before(seat, width * 2 // 9)
                x = plate.x + (plate.block.width - block.width) // 2
                y = plate.y - block.height if seat in held else plate.bottom
                sides.append(Spot(self._within(x, block), y, block))
        taken = [*sides, *(self._seats[seat] for seat in self._sides)]
        margin = max((min(spot.right, width - spot.x) + 1 for spot in taken), default=1)
        block = before(self._near, width - 2 * (margin if not inwards else self._rim.x + 2))
        near = Spot((width - block.width) // 2, self._seats[self._near].y - block.height, block)
        shared = [zone for zone in zones if zone.owner is None]
        centre = self._shared(shared, sizes.middle, width - 2 * margin, top, near)
        return None if centre is None else [*far, *sides, near, *centre]

    def _shared(
        self, zones: Sequence[Zone], size: Size, room: int, top: int, near: Spot
    ) -> list[Spot] | None:
        """The banner, the cards in the middle and the notes, between `top` and the near seat."""
        row = [zone for zone in zones if isinstance(zone, CardZone)]
        notes = [zone for zone in zones if not isinstance(zone, Banner | CardZone)]
        corners = []
        if self._sides and len(row) > 2 and all(isinstance(row[at], Stack) for at in (0, -1)):
            # Stacks at both ends of the row would crowd it, between the seats at the sides.
            first, *row, last = row
            corners = self._corners([[first], [last]], size, near)
            room = min(room, self._width - 2 * max(corners[0].right, self._width - corners[1].x))
        elif len(notes) > MOST_NOTES_IN_THE_MIDDLE and near.block.height and not row:
            half = (len(notes) + 1) // 2
            notes, corners = [], self._corners([notes[:half], notes[half:]], size, near)
        look, text_room = self._look, min(room - 2, WIDEST_NOTES)
        news = above(shapes.banner(z, text_room, look) for z in zones if isinstance(z, Banner))
        cards = shapes.side_by_side(row, size, room, look)
        foot = above(shapes.flowed(line, text_room, look) for line in _lines_of(notes))
        blocks = [block for block in (news, cards, foot) if block.height]
        spare = near.y - top - sum(block.height for block in blocks)
        if spare < 0:
            return None
        gap = 2 if spare >= 10 else 1 if spare >= len(blocks) + 1 else 0
        y, column = top + (spare - gap * (len(blocks) - 1)) // 2, []
        for block in blocks:
            column.append(Spot((self._width - block.width) // 2, y, block))
            y += block.height + gap
        return column + corners

    def _corners(self, halves: Sequence[Sequence[Zone]], size: Size, near: Spot) -> list[Spot]:
        """Zones in the two corners on either side of the near seat."""
        margin = self._rim.x + 2
        room = near.x - margin - 1
        left, right = (
            above(_owned([zone], size, room, self._look) for zone in half) for half in halves
        )
        return [
            Spot(margin, near.bottom - left.height, left),
            Spot(self._width - margin - right.width, near.bottom - right.height, right),
        ]

    def _within(self, x: int, block: Block) -> int:
        return max(self._rim.x + 1, min(x, self._rim.right - 1 - block.width))

    def _fits(self, spots: Sequence[Spot]) -> bool:
        inside = all(self._rim.surrounds(spot) for spot in spots if spot.block.items)
        pairs = combinations([*spots, *self._seats.values()], 2)
        return inside and not any(one.overlaps(other) for one, other in pairs)

    def _in_sentences(self, zones: Sequence[Zone]) -> Spot:
        """There are too many cards to draw at all."""
        margin = self._seats[self._sides[0]].right + 1 if self._sides else 2
        top = max((self._seats[seat].bottom for seat in self._far), default=1)
        room, height = self._width - 2 * margin, max(0, self._seats[self._near].y - top)
        told = (styled(line, self._look) for line in sentences(zones, self._look))
        block = lines([part for line in told for part in wrap(line, room)][:height])
        return Spot(margin, top + (height - block.height) // 2, block.widened(room))


def _owned(zones: Sequence[Zone], size: Size, room: int, look: Look) -> Block:
    """What lies before one seat. A lone caption shares its line with the notes."""
    notes: list[Zone] = [zone for zone in zones if isinstance(zone, Note | Meter)]
    cards = [zone for zone in zones if zone not in notes]
    if room < 3 * size.width:
        cards = [zone for zone in cards if not zone.optional]
    if len(cards) == 1 and isinstance(cards[0], CardZone):
        block = shapes.shape(cards[0], size, room, look)
        notes = [zone for zone in cards if zone.label] + notes
    else:
        block = shapes.side_by_side(cards, size, room, look)
        if block.width > room:
            block = above(_owned([zone], size, room, look) for zone in cards)
    return above([block, shapes.flowed(notes, room, look)])


def _fans(zones: Sequence[Zone]) -> bool:
    """Whether any seat has, or is going to have, several cards that must all be seen."""
    rows = (zone for zone in zones if isinstance(zone, Row) and zone.owner is not None)
    return any(row.spread != "heaped" and max(row.places, len(row.cards)) > 1 for row in rows)


def _lines_of(notes: Sequence[Zone]) -> Iterator[list[Zone]]:
    """Notes share a line only with those of their own tone."""
    for _tone, alike in groupby(notes, lambda note: note.tone):
        yield list(alike)


def _ever_fewer(zones: Sequence[Zone]) -> Iterator[list[Zone]]:
    """All of the zones, then without the optional cards, then without optional notes too."""
    yield list(zones)
    for kinds in ((CardZone,), (Zone,)):
        spared = [z for z in zones if z.optional and z.owner is None and isinstance(z, kinds)]
        if spared:
            yield [zone for zone in zones if zone not in spared]
