"""The middle of a Pedrosky table: the others' slots, the stock, the pile and a drawn card."""

from collections.abc import Sequence

from rich.text import Text

from client.i18n import N_, _
from client.present.games.pedrosky import speech
from client.present.look import Look
from client.terminal import cards
from client.terminal.text import GOLD, GREEN, INKS, RED, Picture
from engine.games.pedrosky.events import Saw
from engine.games.pedrosky.judge import total
from engine.games.pedrosky.state import PedroskyView
from models.card import JOKER, Card
from models.player import Seat

POWER_HELP = {
    "look": N_("Power: look at a card of yours"),
    "spy": N_("Power: spy on another's card"),
    "trade": N_("Power: trade a card with another"),
    "match": N_("Power: match any one card of yours"),
}
CHIP, BARE_CHIP = 5, 3
"""The width of a slot that is drawn on one line, with its brackets and without."""

_BACK, _TOUCHED = "#d5e2f7 on #27457e", "bold #1c1c1c on #ffe9a0"
_PAPER, _INK = "#fbfaf5", "#1c1c1c"


def faces(view: PedroskyView, seat: Seat, look: Look) -> dict[int, Card | None]:
    """The slots that hold a card, each with its face if that may be drawn just now."""
    if view.shown:
        return dict(zip(view.slots[seat], view.shown[seat], strict=True))
    row: dict[int, Card | None] = dict.fromkeys(view.slots[seat])
    if isinstance(look.glimpse, Saw) and look.glimpse.owner == seat:
        row.update(zip(look.glimpse.slots, look.glimpse.cards, strict=True))
    return row


def table(view: PedroskyView, look: Look) -> Picture:
    """Hands are drawn as cards if they fit, and else as a line or a few each."""
    large = cards.is_roomy(look)
    seats = _seats(view, look)
    below = [] if view.shown else _piles(view, look, large)
    room = look.height - len(below)
    hands = _hands_as_cards(view, seats, look, room - 1)
    if seats and not hands:
        hands = _hands_as_lines(view, seats, look, max(len(seats), room - 2 - large))
    headline = [_headline(view, look)]
    # As space runs out, the gaps go first, then the headline, then the piles' captions.
    spare = room - len(hands) - 1
    lines = [*headline * (spare >= 0), *[Text()] * (spare >= 2), *hands]
    lines += [Text(), *below] if below and spare >= 1 else below
    return cards.centred(lines[: look.height], min(look.width, max(e.cell_len for e in lines)))


def _seats(view: PedroskyView, look: Look) -> list[Seat]:
    """In playing order after the viewer, who is included at the showdown and after a trade."""
    count = len(view.slots)
    first = 0 if look.seat is None else look.seat + 1
    seats = [seat % count for seat in range(first, first + count) if view.slots[seat % count]]
    owners = {owner for owner, _slot in view.touched}
    if view.shown or (view.turn and len(owners) > 1 and look.seat in owners):
        return seats
    return [seat for seat in seats if seat != look.seat]


def _headline(view: PedroskyView, look: Look) -> Text:
    if view.result:
        scored = view.result
        colour = GREEN if scored.lowest == (scored.caller,) else RED
        words = speech.result(scored, look)
        return _banner(words, GOLD if scored.caller is None else colour, look)
    if view.call:
        return _banner(speech.tell(view.call, look) or "", GOLD, look)
    if verb := speech.power(view):
        return Text(_(POWER_HELP[verb]), f"bold {GOLD}")
    return Text(speech.progress(view))


def _banner(words: str, colour: str, look: Look) -> Text:
    return Text.assemble("  ", _cut(words, look.width - 4), "  ", style=f"bold reverse {colour}")


def _piles(view: PedroskyView, look: Look, large: bool) -> Picture:
    place = cards.gap(look, large=large)
    drawn = cards.draw(view.drawn, look, marked=True, large=large) if view.drawing else place
    columns = (
        (cards.stack(view.stock, look, large=large), _("Stock: {count}").format(count=view.stock)),
        (cards.draw(view.table, look, large=large) if view.table else place, _("Table card")),
        (drawn, _("Drawn card")),
    )
    width = 16 if large else 14
    return cards.beside(cards.centred([*card, Text(caption)], width) for card, caption in columns)


def _hands_as_cards(view: PedroskyView, seats: Sequence[Seat], look: Look, height: int) -> Picture:
    """Empty if they do not fit, side by side or in two rows, even overlapping."""
    if not seats or max(view.widths) * cards.EDGE > look.width:
        return []
    for abreast in (len(seats), (len(seats) + 1) // 2):
        width = (look.width + 2) // abreast - 2
        hands = [_hand_as_cards(view, seat, look, width) for seat in seats]
        if not all(hands):
            continue
        rows = [cards.beside(hands[at : at + abreast], 2) for at in range(0, len(hands), abreast)]
        lines = [line for row in rows for line in (Text(), *row)][1:]
        if len(lines) <= height:
            return lines
    return []


def _hand_as_cards(view: PedroskyView, seat: Seat, look: Look, width: int) -> Picture:
    row, count = faces(view, seat, look), view.widths[seat]
    edge = cards.WIDTH if count * cards.WIDTH <= width else cards.EDGE
    if (count - 1) * edge + cards.WIDTH > width:
        return []
    slots = []
    for slot in range(1, count + 1):
        touched = (seat, slot) in view.touched
        card = cards.draw(row[slot], look, marked=touched) if slot in row else cards.gap(look)
        label = Text(str(slot).center(edge).ljust(cards.WIDTH), "bold" if touched else "")
        slots.append(card if view.shown else [*card, label])
    shared = min(width, max(23, max(view.widths) * edge + 2))
    lines = [_name(view, seat, look, width), *cards.fan(slots, edge)]
    return cards.centred([*lines, _sum(view, seat, look)] if view.shown else lines, shared)


def _hands_as_lines(view: PedroskyView, seats: Sequence[Seat], look: Look, height: int) -> Picture:
    names = [_name(view, seat, look, look.width // 4) for seat in seats]
    sums = [_sum(view, seat, look) if view.shown else Text() for seat in seats]
    left, right = (max((text.cell_len for text in each), default=0) for each in (names, sums))
    room, each = look.width - left - right - bool(right), height // len(seats)
    chip = CHIP if room // (CHIP + 1) * each >= max(view.widths) else BARE_CHIP
    abreast = room // (chip + 1)
    lines = []
    for seat, name, summed in zip(seats, names, sums, strict=True):
        chips = _chips(view, seat, look, abreast * each, chip)
        for at in range(0, len(chips), abreast):
            line = Text() if at else name.copy()
            line.align("right", left)
            line = Text(" ").join([line, *chips[at : at + abreast]])
            line.align("left", left + min(abreast, max(view.widths)) * (chip + 1) + bool(right))
            line += Text() if at else summed
            lines.append(line)
    width = max((line.cell_len for line in lines), default=0)
    return [line + " " * (width - line.cell_len) for line in lines]


def _chips(view: PedroskyView, seat: Seat, look: Look, most: int, width: int) -> list[Text]:
    """A hand too long for its space shows the slots last touched, and counts the rest."""
    row = faces(view, seat, look)
    touched = {slot for owner, slot in view.touched if owner == seat}
    slots = list(range(1, view.widths[seat] + 1)) if view.widths[seat] <= most else list(row)
    more = []
    if len(slots) > most:
        # Beside a sum, a count would read as one more card to add.
        rest = look.glyph("…", "...") if view.shown else f"+{len(slots) - most + 1}"
        more = [Text(rest.center(width))]
        slots = sorted(sorted(slots, key=lambda slot: slot not in touched)[: most - 1])
    gap = Text(look.glyph("·", ".").center(width))
    chips = [_chip(s, row[s], s in touched, look, width) if s in row else gap for s in slots]
    return chips + more


def _chip(slot: int, face: Card | None, touched: bool, look: Look, width: int) -> Text:
    bare = width == BARE_CHIP
    if face:
        name = face.index if face is JOKER else look.card(face)
        style = f"bold {INKS[look.ink(face.suit)] or _INK} on {_PAPER}"
        return Text(f"{name:>3}" if bare else f"({name:>3})", style)
    if touched:
        return Text(f">{slot:<2}" if bare else f">{slot:^3}<", _TOUCHED)
    return Text(f"{slot:^3}" if bare else f"[{slot:^3}]", _BACK)


def _name(view: PedroskyView, seat: Seat, look: Look, width: int) -> Text:
    acting = seat == view.call.seat if view.call else seat == view.player and view.turn > 0
    name = _cut(look.names[seat], width)
    name.stylize("bold underline" if acting else "")
    return name


def _sum(view: PedroskyView, seat: Seat, look: Look) -> Text:
    line = f"= {total(view.shown[seat])}"
    if view.result and (change := view.result.changes[seat]):
        line += f" ({change:+})"
    if view.result and seat in view.result.lowest:
        return Text(line + look.glyph("★", "*"), f"bold {GREEN}")
    return Text(line, "bold")


def _cut(words: str, width: int) -> Text:
    text = Text(words)
    text.truncate(width, overflow="crop")
    return text
