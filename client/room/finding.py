"""From what a player typed to the databases where that room might be."""

import time
from collections.abc import Iterator

from client.core.address import Address, parse_address
from client.errors import Failure
from client.files import settings
from client.files.seats import FRESH, SeatFolder
from client.i18n import _
from client.lan import discovery
from client.lan.discovery import Nearby
from client.room.invite import Invite, read_invite

LAN_SECONDS = 3.0


def named_database(url: str, api_key: str = "") -> Address:
    """The address after `--database`. The project that is set up brings its key."""
    project = settings.load().firebase
    if project and parse_address(url, project.api_key) == project:
        return project
    return parse_address(url, api_key)


def places(
    invite: Invite, database: str | None, seats: list[SeatFolder]
) -> Iterator[Address | SeatFolder]:
    """Where to look, the likeliest first. A seat stands for a database that it served."""
    address = invite.address
    if database:
        address = named_database(database, address.api_key if address else "")
    if address:
        yield from (seat for seat in seats if seat.saved.serves and _is_at(seat, address))
        yield address
    else:
        yield from _nearby(invite, 0)
        yield from (_place(seat) for seat in seats if seat.age < FRESH)
        if project := settings.load().firebase:
            yield project
        yield from _nearby(invite, LAN_SECONDS)
        yield from (_place(seat) for seat in seats if seat.age >= FRESH)


def _is_at(seat: SeatFolder, address: Address) -> bool:
    return address in (seat.saved.address, read_invite(seat.saved.invite).address)


def _place(seat: SeatFolder) -> Address | SeatFolder:
    return seat if seat.saved.serves else seat.saved.address


def not_found(invite: Invite, searched_lan: bool) -> Failure:
    if searched_lan:
        message = _("No room called {room} was found nearby. Use the host's invite instead.")
    else:
        message = _("There is no room called {room} there. It may be closed, or private.")
    return Failure(message.format(room=invite.room))


def invite_to(room: Nearby) -> str:
    return str(Invite(room.name, address=Address(room.url)))


def rooms_nearby(seconds: float) -> list[tuple[str, str]]:
    """A label and an invite for each room that is heard of within `seconds`."""
    heard: list[list[Nearby]] = [[]]
    browser = discovery.Browser(heard.append)
    time.sleep(seconds)
    browser.close()
    return [(f"{room.name} ({room.game}, {room.host})", invite_to(room)) for room in heard[-1]]


def _nearby(invite: Invite, seconds: float) -> Iterator[Address]:
    rooms = discovery.find(invite.door, seconds)
    if len(rooms) > 1:
        message = _("Several rooms are called {room}. Use one of these invites: {invites}")
        raise Failure(message.format(room=invite.room, invites=" ".join(map(invite_to, rooms))))
    yield from (parse_address(room.url) for room in rooms)
