"""Which cards went where between two scenes, so that a front end can show them travel.

A card that is on the table in both scenes is followed by its id. Most cards, though, come out of a
hand or a stack, where they cannot be told apart. So whatever one place has lost is paired with
whatever another has gained.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from client.present.zones import Badge, CardZone, Piece, Stack, Tableau, pieces
from models.card import Card
from models.player import Seat


class Journey(Struct, frozen=True):
    """Each end is the id of a card, of a zone or of a seat."""

    source: str
    target: str
    face: Card | None = None


class Place(NamedTuple):
    """A zone or a hand."""

    owner: Seat | None
    known: Sequence[Piece]
    unknown: int


class _Change(NamedTuple):
    """One card that a place has gained or lost."""

    place: str
    owner: Seat | None
    piece: Piece | None

    @property
    def id(self) -> str:
        return self.piece.id if self.piece else self.place


def seat_id(seat: Seat) -> str:
    return f"seat {seat}"


def places(tableau: Tableau, badges: Sequence[Badge]) -> dict[str, Place]:
    held = () if tableau.hands_laid_out else badges
    found = {seat_id(seat): Place(seat, (), badge.cards) for seat, badge in enumerate(held)}
    for zone in tableau.zones:
        if isinstance(zone, CardZone):
            known = pieces(zone)
            unknown = zone.count - len(known) if isinstance(zone, Stack) else 0
            found[zone.id] = Place(zone.owner, known, unknown)
    return found


def journeys(before: dict[str, Place], after: dict[str, Place]) -> list[Journey]:
    lost, gained = list(_surplus(before, after)), list(_surplus(after, before))
    found = []
    for fits in (_same_card, _covered_or_uncovered, _by_its_owner, _one_unknown, _elsewhere):
        for gain in list(gained):
            if loss := next((loss for loss in lost if fits(loss, gain)), None):
                lost.remove(loss)
                gained.remove(gain)
                if loss.place != gain.place:
                    piece = gain.piece or loss.piece
                    found.append(Journey(loss.id, gain.id, piece.face if piece else None))
    return list(dict.fromkeys(found))


def _surplus(these: dict[str, Place], those: dict[str, Place]) -> Iterator[_Change]:
    for id, place in these.items():
        other = those.get(id, Place(None, (), 0))
        shared = {piece.id for piece in other.known}
        yield from (_Change(id, place.owner, each) for each in place.known if each.id not in shared)
        yield from [_Change(id, place.owner, None)] * (place.unknown - other.unknown)


def _same_card(loss: _Change, gain: _Change) -> bool:
    return loss.id == gain.id


def _covered_or_uncovered(loss: _Change, gain: _Change) -> bool:
    return loss.place == gain.place and _one_unknown(loss, gain)


def _by_its_owner(loss: _Change, gain: _Change) -> bool:
    return gain.owner is not None and loss.owner == gain.owner and _one_unknown(loss, gain)


def _one_unknown(loss: _Change, gain: _Change) -> bool:
    return (loss.piece is None) != (gain.piece is None)


def _elsewhere(loss: _Change, gain: _Change) -> bool:
    return loss.place != gain.place
