"""Getting into a room: as a newcomer, as an onlooker, or back to a saved seat."""

import time
from collections.abc import Callable
from dataclasses import replace
from secrets import token_hex

from client.core.address import Address
from client.core.plans import Joining, usual_name
from client.errors import Denied, Failure, Forgotten, Unreachable
from client.files import seats, settings
from client.files.seats import FRESH, Saved, SeatFolder
from client.i18n import _
from client.room import finding, protocol
from client.room.invite import Invite, read_invite
from client.room.mirror import Mirror
from client.room.protocol import CHAIRS, Door, GameKey
from client.room.visit import Visit, insist
from models.player import name_key

WAIT_FOR_ROOM = 120.0
"""Seconds that a returning player waits for a database that is down too."""


class NoRoom(Exception):
    """This database has no such room."""


def join(plan: Joining, waiting: Callable[[], bool]) -> Visit:
    """`waiting` is called before each wait for a saved room, and says whether to go on."""
    invite = read_invite(plan.room)
    name, mine = ("", []) if plan.watch else _who(plan.name, seats.saved_at(invite.door))
    searched_lan = not (invite.address or plan.database)
    deadline = time.monotonic() + WAIT_FOR_ROOM
    while True:
        down = None
        for place in finding.places(invite, plan.database, mine):
            try:
                if isinstance(place, SeatFolder):
                    return resume(invite, place)
                return _enter(invite, place, name, mine)
            except Unreachable as failure:
                down = failure
            except NoRoom:
                continue
        hopeful = any(seat.age < FRESH and not seat.saved.left for seat in mine)
        if not (down and hopeful and time.monotonic() < deadline and waiting()):
            raise down or finding.not_found(invite, searched_lan)
        time.sleep(0.5)


def resume(invite: Invite, seat: SeatFolder, address: Address | None = None) -> Visit:
    """Go back to a saved seat, bringing its database back up if it had one."""
    with Visit(invite).begun() as visit:
        visit.take(seat)
        if seat.saved.serves:
            visit.serve(*seat.saved.serves)
            visit.announce(seat.saved.hosted)
        try:
            visit.connect(address or seat.saved.address)
        except Forgotten:  # Another database answers there now.
            raise NoRoom from None
        visit.game = _latest_game(visit)
        seat.update(left=False, address=visit.database.address)
        heading = visit.journal.heading if visit.journal else None
        if not heading or heading.game < visit.game:
            _sit_down(visit)
        else:
            visit.game = heading.game  # If the database has lost it, the room will say so.
    return visit


def _who(given: str | None, saved: list[SeatFolder]) -> tuple[str, list[SeatFolder]]:
    """The name to join under, and the seats that it has in rooms of this name."""
    saved = [seat for seat in saved if seat.saved.invite]
    idle = [] if given else [seat for seat in saved if seat.age < FRESH and not seat.in_use()]
    names = {name_key(seat.saved.name): seat.saved.name for seat in idle}
    if len(names) > 1:
        message = _("Say with --name whose seat to go back to: {names}.")
        raise Failure(message.format(names=", ".join(names.values())))
    name = given or next(iter(names.values()), None) or usual_name(settings.load().name)
    return name, [seat for seat in saved if name_key(seat.saved.name) == name_key(name)]


def _enter(invite: Invite, address: Address, name: str, mine: list[SeatFolder]) -> Visit:
    """With no `name`, as an onlooker."""
    with Visit(invite).begun() as visit:
        visit.connect(address)
        stored = insist(lambda: visit.database.get(("doors", invite.door)))
        if isinstance(stored, dict) and isinstance(version := stored.get("protocol"), int):
            protocol.require_protocol(version)
        door = protocol.shaped(stored, Door)
        for seat in mine:
            # A room outlives its door, which goes when the host does, or after a day.
            here = seat.saved.id == door.room if door else seat.saved.address == address
            if here and seat.saved.address.api_key == address.api_key:
                visit.close()
                return resume(invite, seat, address)
        if not door:
            raise NoRoom
        visit.room = door.room
        visit.game = _latest_game(visit)
        if name:
            full, identity = str(replace(invite, address=address)), visit.database.sign_in()
            saved = Saved(1, invite.room, name, full, door.room, address, token_hex(32), identity)
            visit.take(SeatFolder.create(invite.door, saved))
            visit.connect(address)
            _sit_down(visit)
    return visit


def _latest_game(visit: Visit) -> str:
    games = insist(lambda: visit.database.get(("rooms", visit.room, "games"), shallow=True))
    if not (keys := protocol.shaped(games, dict[GameKey, bool])):
        raise NoRoom
    return max(keys)


def _sit_down(visit: Visit) -> None:
    """Claim a chair and the name together. Whoever loses a race for one tries the next."""
    assert visit.seat
    me, path = visit.sitter(visit.seat.saved.name), protocol.game_path(visit.room, visit.game)
    for _race in range(2 * len(CHAIRS)):
        mirror = Mirror(insist(lambda: visit.database.get(path)))
        if mirror.chair_of(visit.uid):
            return
        try:
            claim = protocol.claim(free_chair(mirror, me), me)
        except Failure:
            visit.done_with_seat = True
            raise
        try:
            insist(lambda: visit.database.patch(path, claim))  # noqa: B023 (called at once)
            return
        except Denied:
            continue
    raise Failure(_("The database would not give you a seat."))


def free_chair(mirror: Mirror, newcomer: protocol.Sitter) -> str:
    """The chair for a person or a bot, or a Failure that says why there is none."""
    if mirror.get("names", newcomer.tag) is not None:
        raise Failure(_("The name {name} is already at this table.").format(name=newcomer.name))
    if mirror.started:
        raise Failure(_("Play has already begun in that room. You can watch it."))
    if not mirror.setup:
        raise Failure(_("The room's data cannot be read."))
    game, options = mirror.setup.rules(sealed=True)
    most, free = game.seats(options)[-1], mirror.free_chairs()
    if len(CHAIRS) - len(free) >= most:
        raise Failure(_("The table is full: this game seats {most}.").format(most=most))
    return free[0]
