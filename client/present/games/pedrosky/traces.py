"""What each player's latest turn did to the slots. It stays in sight until their next turn."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.game import Event
from engine.games.pedrosky import events
from engine.games.pedrosky.state import Place
from models.card import Card
from models.player import Seat


class Trace(NamedTuple):
    by: Seat
    face: Card | None = None
    """The card, if a wrong burn turned it up for all to see."""
    traded: bool = False


def traces(recent: Iterable[Event]) -> dict[Place, Trace]:
    found: dict[Place, Trace] = {}
    player = None
    for event in recent:
        if isinstance(event, events.Dealt | events.Called):
            found, player = {}, None
        elif (seat := getattr(event, "seat", player)) != player:
            found = {place: trace for place, trace in found.items() if trace.by != seat}
            player = seat
        found |= _left_by(event, found)
    return found


def _left_by(event: Event, before: dict[Place, Trace]) -> dict[Place, Trace]:
    match event:
        case events.Missed(seat, slots, cards):
            return {(seat, n): Trace(seat, card) for n, card in zip(slots, cards, strict=True)}
        case events.Traded(seat, _power, slot, other, other_slot):
            return dict.fromkeys([(seat, slot), (other, other_slot)], Trace(seat, traded=True))
        case events.Swapped(seat, slot) | events.Penalised(seat, slot):
            return {(seat, slot): Trace(seat)}
        case events.Burned(seat, slots):
            return {(seat, slot): Trace(seat) for slot in slots}
        case events.Looked(seat, _power, owner, slot) if (owner, slot) not in before:
            return {(owner, slot): Trace(seat)}
    return {}
