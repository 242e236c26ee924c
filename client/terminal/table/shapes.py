"""Each kind of zone as a block, for a given size of card and so many columns of room.

A block that cannot keep within its room comes out wider, and the layout then tries smaller cards.
"""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from client.present.look import Look
from client.present.sentences import caption
from client.present.zones import Banner, Meter, Pairs, Piece, Row, Scale, Stack, Tone, Zone, pieces
from client.terminal.cards import CHIP, MEDIUM, MINI, SMALL, Size
from client.terminal.table.blocks import Block, Sprite, above, beside, lines, sprites
from client.terminal.text import BAD, BLUE, GOOD, MUTED, URGENT, box, fit, steady, styled, wrap

TONES: dict[Tone, str] = {
    "plain": "",
    "muted": "dim",
    "strong": "bold",
    "good": GOOD,
    "bad": BAD,
    "urgent": URGENT,
}
_LOUD: dict[Tone, str] = {
    "good": f"reverse {GOOD} on #ffffff",
    "bad": f"reverse {BAD} on #ffffff",
    "urgent": f"reverse {URGENT} on #101010",
}
_BACK = Piece("")
_THICKER_AT = (1, 6, 18)
"""A stack shows one more edge for each of these counts that it exceeds."""


def side_by_side(zones: Sequence[Zone], size: Size, room: int, look: Look) -> Block:
    """Zones with their captions. Some take the room that they need, and the rest share theirs."""
    block = Block()
    for gap, caption_room in ((size.width // 2 + 1, room), (2, room), (1, room), (1, room // 6)):
        fixed = {
            zone: _captioned(zone, shape(zone, size, room, look), caption_room, look)
            for zone in zones
            if _is_rigid(zone)
        }
        spare = room - sum(block.width for block in fixed.values()) - gap * (len(zones) - 1)
        share = spare // max(1, len(zones) - len(fixed))
        block = beside(
            (
                fixed.get(zone) or _captioned(zone, shape(zone, size, share, look), share, look)
                for zone in zones
            ),
            gap,
        )
        if block.width <= room and share >= _wanted(zones, size):
            break
    return block


def shape(zone: Zone, size: Size, room: int, look: Look) -> Block:
    match zone:
        case Stack():
            return _stack(zone, size)
        case Row():
            return _row(zone, size, room).anchored(zone.id)
        case Pairs():
            return _pairs(zone, size, room).anchored(zone.id)
    return _token(zone, size, look)


def held_cards(count: int, size: Size, room: int) -> Block:
    """The backs of a player's cards, in a fan as wide as their hand is large."""
    edges = min(count, room - size.width + 1)
    fan = [(x, 0, Sprite(_BACK, size)) for x in range(edges)]
    return sprites(fan) if fan else Block(0, size.height)


def banner(zone: Banner, room: int, look: Look) -> Block:
    """Loud news is a band of colour."""
    if zone.tone not in _LOUD:
        return lines(wrap(words(zone, look), room))
    parts = wrap(Text(steady(zone.label)), room - 2)
    width = min(room, max(room // 2, *(part.cell_len + 4 for part in parts)))
    return lines(fit(Text(part.plain, _LOUD[zone.tone]), width) for part in parts)


def flowed(zones: Sequence[Zone], room: int, look: Look) -> Block:
    """Notes, meters and scales, as many to a line as fit. Even empty ones keep a line."""
    dot = Text(look.glyph(" · ", " - "), MUTED)
    found: list[Text] = []
    for text in filter(None, (words(zone, look, room) for zone in zones)):
        if found and found[-1].cell_len + dot.cell_len + text.cell_len <= room:
            found[-1] = Text.assemble(found[-1], dot, text)
        else:
            found += wrap(text, room)
    return lines(found or [Text()]) if zones else Block()


def words(zone: Zone, look: Look, room: int = 0) -> Text:
    """A zone's caption and, if there is room for it, its meter or its scale."""
    label = styled(caption(zone), look, TONES[zone.tone])
    if isinstance(zone, Meter) and room > zone.total:
        return Text.assemble(label, " ", _bar(zone, look))
    if not isinstance(zone, Scale):
        return label
    lit = f"reverse {URGENT}"
    steps = (
        Text(f"[{step}]", lit) if step in zone.lit else Text(step, "dim") for step in zone.steps
    )
    scale = Text.assemble(label, ": ", Text(" ").join(steps))
    return (
        scale if scale.cell_len <= room else Text.assemble(label, ": ", ("/".join(zone.lit), lit))
    )


def _bar(meter: Meter, look: Look) -> Text:
    """One side fills it from the left, the other from the right, and a line marks the goal."""
    cells = [(look.glyph("●", "#"), URGENT)] * meter.value
    cells += [(look.glyph("·", "."), MUTED)] * (meter.total - meter.value - meter.against)
    cells += [(look.glyph("○", "o"), BLUE)] * meter.against
    cells.insert(meter.goal, (look.glyph("┃", "|"), "bold"))
    return Text.assemble(*cells)


def _captioned(zone: Zone, block: Block, room: int, look: Look) -> Block:
    if isinstance(zone, Banner) or not zone.label:
        return block
    longest = max(cell_len(word) for word in caption(zone).split())
    return above([block, lines(wrap(words(zone, look), max(room, block.width, longest)))])


def _is_rigid(zone: Zone) -> bool:
    """A stack or a lone card cannot be squeezed, and has no use for more room."""
    lone = isinstance(zone, Row) and max(zone.places, len(zone.cards)) == 1
    return lone or isinstance(zone, Stack)


def _wanted(zones: Sequence[Zone], size: Size) -> int:
    """Pairs are worth crowding their neighbours for, since they are what is being played."""
    return max(
        (len(zone.pairs) * size.width for zone in zones if isinstance(zone, Pairs)), default=0
    )


def _token(zone: Zone, size: Size, look: Look) -> Block:
    """A player's word, in a frame where a card of theirs would lie."""
    text = words(zone, look)
    if size.height < SMALL.height:
        return lines([text])
    if not text:
        return Block(SMALL.width + 2, 3)
    rim = TONES[zone.tone]
    return lines(box([text], max(8, text.cell_len + 4), look, rim=rim, heavy=zone.tone == "urgent"))


def _stack(zone: Stack, size: Size) -> Block:
    if zone.places > 1:
        # The top card always lies in the same spot, so that the eye need not move.
        last = zone.places - 1
        fan: list[Piece | None] = [*zone.showing] or [None]
        start = last + 1 - len(fan)
        placed = [(at * size.edge, 0, Sprite(each, size)) for at, each in enumerate(fan, start)]
        return sprites(placed).anchored(zone.id)
    if zone.across:
        return _crosswise(zone.across, size, zone.count > 1).anchored(zone.id)
    layers = _THICKER_AT[: 1 if size.width <= SMALL.width else None]
    cards: list[Piece | None] = [_BACK] * sum(zone.count > count for count in layers)
    cards += [zone.showing[-1] if zone.showing else _BACK if zone.count else None]
    placed = [(x, 0, Sprite(each, size)) for x, each in enumerate(cards)]
    return sprites(placed).widened(size.width + len(layers)).anchored(zone.id)


def _crosswise(piece: Piece, size: Size, under_others: bool) -> Block:
    """The card sticks out on both sides, and further on the left, where its rank is."""
    height = 1 if size.height <= MINI.height else 3 if size.height <= MEDIUM.height else 5
    end = 1 if size <= SMALL else 2
    showing = size.edge + end
    lying = Size(showing + size.width + end, height, showing)
    under = (0, (size.height - height) // 2, Sprite(piece, lying, covered=True))
    block = sprites([under, (showing, 0, Sprite(_BACK, size))] if under_others else [under])
    return Block(block.width, size.height, block.items)


def _row(zone: Row, size: Size, room: int) -> Block:
    cards = list(zone.cards) or [None]
    # The back of a card needs no suit, so it can do with less room than a chip.
    edge = size.edge if any(piece.face for piece in pieces(zone)) else min(size.edge, MINI.edge)
    fitting = max(1, (room - size.width) // edge + 1)
    if zone.spread == "heaped":
        cards = cards[-fitting:]
    across = ceil(len(cards) / ceil(len(cards) / fitting))
    loosest = size.width if zone.spread == "apart" else size.edge + (size == MEDIUM)
    step = max(edge, min(loosest, (room - size.width) // max(1, across - 1)))
    # A second line of cards covers the foot of the first.
    drop = size.height if size in (CHIP, MINI) else size.height // 2 + 1
    placed = [
        (at % across * step, at // across * drop, Sprite(piece, size))
        for at, piece in enumerate(cards)
    ]
    # An empty place goes underneath, so that it does not cut into its neighbour.
    placed.sort(key=lambda each: each[2].piece is not None)
    return sprites(placed).widened(min(room, size.width + (zone.places - 1) * loosest))


def _pairs(zone: Pairs, size: Size, room: int) -> Block:
    """Each defence lies below its attack and, if there is room, a little to the right."""
    drop = min(size.height, size.height // 2 + (size.height > SMALL.height)) or 1
    count = max(1, len(zone.pairs))
    width = min(room, zone.places * (size.width + 3) - 1)
    fitting = min((width + 1) // count, (width - size.width) // max(1, count - 1))
    step = max(size.edge + 1, min(size.width + 3, fitting))
    shift = 2 if step >= size.width + 3 else 0
    placed = [] if zone.pairs else [(0, 0, Sprite(None, size))]
    for at, (attack, defence) in enumerate(zone.pairs):
        placed.append((at * step, 0, Sprite(attack, size, covered=bool(defence))))
        if defence:
            placed.append((at * step + shift, drop, Sprite(defence, size)))
    cards = sprites(placed)
    # The width for a full bout is claimed from the start, so that the cards keep their size.
    least = (zone.places - 1) * (size.edge + 1) + size.width
    padded = Block(max(cards.width, count * step - 1), size.height + drop, cards.items)
    return padded.widened(max(width, least))
