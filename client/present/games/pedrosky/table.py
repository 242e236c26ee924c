"""A Pedrosky table: the others' slots, the stock, the pile and a drawn card."""

from client.i18n import N_, _, ngettext
from client.present.games.pedrosky import words
from client.present.games.pedrosky.traces import traces
from client.present.journeys import Journey, seat_id
from client.present.look import Look
from client.present.zones import Badge, Banner, Held, Note, Piece, Row, Stack, Tableau, Tone, Zone
from engine.game import Event
from engine.games.pedrosky.events import Saw, Swapped, Traded
from engine.games.pedrosky.judge import total
from engine.games.pedrosky.state import PedroskyView
from models.player import Seat

POWER_HELP = {
    "look": N_("Power: look at a card of yours"),
    "spy": N_("Power: spy on another's card"),
    "trade": N_("Power: trade a card with another"),
    "match": N_("Power: match any one card of yours"),
}


def table(view: PedroskyView, look: Look) -> Tableau:
    zones: list[Zone] = [_news(view, look)]
    # Until the showdown the viewer's slots are their hand, and not on the table as well.
    seats = [seat for seat, slots in enumerate(view.slots) if slots]
    zones += [_slots(view, seat, look) for seat in seats if view.shown or seat != look.seat]
    if not view.shown:
        top = Piece(f"pile {view.pile}", view.table) if view.table else None
        drawn = Piece("drawn card", view.drawn, "marked") if view.drawing else None
        zones += [
            Stack(id="stock", label=_("Stock"), count=view.stock),
            Row(id="pile", label=_("Table card"), cards=(top,)),
            Row(id="drawn", label=_("Drawn card"), cards=(drawn,)),
            *(Note(label=look.suit_name(suit), tone="muted") for suit in look.suits),
        ]
    return Tableau(tuple(zones), hands_laid_out=True)


def badge(view: PedroskyView, seat: Seat, look: Look) -> Badge:
    points = ""
    if view.scores is not None:
        score = view.scores[seat]
        points = ngettext("{count} pt", "{count} pts", abs(score)).format(count=score)
    return Badge(len(view.slots[seat]), score=points, out=seat not in view.playing)


def hand(view: PedroskyView, look: Look) -> list[Held]:
    if look.seat is None or view.shown:
        return []
    cards = _cards(view, look.seat, look)

    def held(slot: int) -> Held:
        if card := cards.get(slot):
            return Held(card.face, str(slot), card.label, marked=card.emphasis == "marked")
        return Held(None, "", str(slot))

    return [held(slot) for slot in range(1, view.widths[look.seat] + 1)]


def exchanges(event: Event, look: Look) -> list[Journey]:
    def place(seat: Seat, slot: int) -> str:
        return seat_id(seat) if seat == look.seat else _slot_id(seat, slot)

    match event:
        case Swapped(seat, slot, laid, taken):
            kept = Journey("pile" if taken else "drawn", place(seat, slot), taken)
            return [kept, Journey(place(seat, slot), "pile", laid)]
        case Traded(seat, _power, slot, other, other_slot):
            ends = place(seat, slot), place(other, other_slot)
            return [Journey(*ends), Journey(*ends[::-1])]
    return []


def _news(view: PedroskyView, look: Look) -> Banner:
    if scored := view.result:
        tone: Tone = "good" if scored.lowest == (scored.caller,) else "bad"
        tone = "urgent" if scored.caller is None else tone
        return Banner(label=words.result(scored, look), tone=tone)
    if view.call:
        return Banner(label=words.tell(view.call, look) or "", tone="urgent")
    if verb := words.power(view):
        return Banner(label=_(POWER_HELP[verb]), tone="urgent")
    return Banner(label=words.progress(view))


def _slots(view: PedroskyView, seat: Seat, look: Look) -> Row:
    """A seat's cards. At the showdown the empty slots close up, and the sum is given."""
    cards = _cards(view, seat, look)
    if not view.shown:
        places = tuple(map(cards.get, range(1, view.widths[seat] + 1)))
        return Row(id=f"slots {seat}", cards=places, owner=seat, spread="apart")
    label = _("sum {sum}").format(sum=total(view.shown[seat]))
    if view.result and (change := view.result.changes[seat]):
        label += f" ({change:+})"
    tone: Tone = "good" if view.result and seat in view.result.lowest else "strong"
    return Row(id=f"slots {seat}", cards=tuple(cards.values()), owner=seat, label=label, tone=tone)


def _cards(view: PedroskyView, seat: Seat, look: Look) -> dict[int, Piece]:
    """The slots that hold a card, each with its face if that may be drawn just now."""
    left = {slot: trace for (owner, slot), trace in traces(look.recent).items() if owner == seat}
    faces = {slot: trace.face for slot, trace in left.items()}
    if view.shown:
        faces.update(zip(view.slots[seat], view.shown[seat], strict=True))
    if isinstance(look.glimpse, Saw) and look.glimpse.owner == seat:
        faces.update(zip(look.glimpse.slots, look.glimpse.cards, strict=True))

    def piece(slot: int) -> Piece:
        marked = slot in left or (seat, slot) in view.touched
        sign = look.glyph("⇄", "~") if slot in left and left[slot].traded else ""
        id, label = _slot_id(seat, slot), f"{slot}{sign}"
        return Piece(id, faces.get(slot), "marked" if marked else "plain", label)

    return {slot: piece(slot) for slot in view.slots[seat]}


def _slot_id(seat: Seat, slot: int) -> str:
    return f"slot {seat}.{slot}"
