"""Creating a room."""

from contextlib import suppress
from dataclasses import replace
from secrets import token_hex

from client.core.address import Address
from client.core.plans import Hosting
from client.core.session import bot_name
from client.core.tree import TIMESTAMP
from client.errors import Denied, Failure, Forgotten
from client.files import seats, settings
from client.files.seats import FRESH, Saved, SeatFolder
from client.i18n import _
from client.lan.interfaces import lan_address, url_of
from client.present.refusals import explained
from client.room import joining, protocol, sweeping
from client.room.finding import named_database
from client.room.invite import DEFAULT_PORT, SECRET_BYTES, Invite, room_name
from client.room.protocol import CHAIRS, Opening
from client.room.visit import Visit, insist
from engine.engine import require_seats
from models.player import name_key


def host(plan: Hosting) -> Visit:
    game, options = plan.setup.rules(sealed=True)
    with explained():
        require_seats(game, options, max(1 + plan.bots, plan.start_at or game.seats(options)[0]))
    invite = Invite(room_name(plan.room), token_hex(SECRET_BYTES) if plan.private else "")
    address = _database(plan)
    earlier = [
        seat
        for seat in seats.saved_at(invite.door)
        if seat.saved.hosted
        and (seat.saved.address == address if address else seat.saved.serves)
        and not seat.in_use()
    ]
    if earlier and _was_interrupted(earlier[0], plan):
        with suppress(joining.NoRoom):
            visit = joining.resume(invite, earlier[0])
            visit.notices.append(_("This room was interrupted, so you are back in it."))
            return visit

    # A door on a shared database is replaced only by the user who made it.
    identity = earlier[0].saved.identity if earlier and address else None
    id, seed, nowhere = "r" + token_hex(16), token_hex(32), Address("")
    saved = Saved(1, invite.room, plan.name, "", id, nowhere, seed, identity, game.name)
    with Visit(invite).begun() as visit:
        visit.done_with_seat = True
        visit.take(SeatFolder.create(invite.door, saved))
        _create(visit, plan, address)
        visit.done_with_seat = False
    return visit


def door(visit: Visit) -> dict[str, object]:
    return {"room": visit.room, "host": visit.uid, "protocol": protocol.PROTOCOL, "at": TIMESTAMP}


def _database(plan: Hosting) -> Address | None:
    """None for the embedded one."""
    if plan.database:
        return named_database(plan.database)
    return None if plan.lan else settings.load().firebase


def _was_interrupted(seat: SeatFolder, plan: Hosting) -> bool:
    """After a crash, people run the same command again, and their guests are still waiting."""
    saved = seat.saved
    same = name_key(saved.name) == name_key(plan.name) and saved.hosted == plan.setup.game
    return same and bool(saved.invite) and not saved.left and seat.age < FRESH


def _create(visit: Visit, plan: Hosting, shared: Address | None) -> None:
    assert visit.seat
    own, public = (shared, shared) if shared else _serve(visit, plan)
    visit.invite = replace(visit.invite, address=public)
    try:
        visit.connect(own)
    except Forgotten:
        visit.seat.update(identity=None)
        visit.connect(own)
    if visit.server:
        visit.seat.update(serves=(visit.server.bind, visit.server.port))
    sitters = {CHAIRS[0]: visit.sitter(plan.name)}
    for chair in CHAIRS[1 : 1 + plan.bots]:
        sitters[chair] = visit.sitter(bot_name(who.name for who in sitters.values()), plan.level)
    start_at = plan.start_at and max(plan.start_at, len(sitters))
    opening = Opening(str(visit.invite), plan.name if visit.server else "", start_at)
    lobby = protocol.lobby(sitters[CHAIRS[0]].uid, opening, plan.setup, sitters, None)
    changes = protocol.under(protocol.game_path(visit.room, visit.game), lobby) | {
        f"doors/{visit.invite.door}": door(visit),
        f"rooms/{visit.room}/meta": {"host": visit.uid, "created": TIMESTAMP},
    }
    try:
        insist(lambda: visit.database.patch((), changes))
    except Denied:
        _require_own_door(visit)
    visit.seat.update(invite=str(visit.invite), address=own)
    if visit.server:
        visit.announce(plan.setup.game)
    elif own.api_key:
        sweeping.note_and_sweep(visit.database, visit.room)


def _require_own_door(visit: Visit) -> None:
    """A write whose reply was lost is denied when it is repeated."""
    room = insist(lambda: visit.database.get(("doors", visit.invite.door, "room")))
    if room is None:
        raise Failure(_("The database would not create the room. Run: cheat.py firebase check"))
    if room != visit.room:
        message = _("The room name {room} is in use. Choose another, or join it.")
        raise Failure(message.format(room=visit.invite.room))


def _serve(visit: Visit, plan: Hosting) -> tuple[Address, Address]:
    """Start the embedded database. Its address for this machine, and for the others."""
    from client.lan.database import PortBusy

    try:
        server = visit.serve(plan.bind, DEFAULT_PORT if plan.port is None else plan.port)
    except PortBusy as busy:
        server = visit.serve(plan.bind, 0)
        if plan.port:
            instead = _("The room is on port {port} instead.").format(port=server.port)
            visit.notices.append(f"{busy} {instead}")
    return Address(server.url), Address(url_of(lan_address(plan.bind), server.port))
