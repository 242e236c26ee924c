"""From what a player typed to a room: as a newcomer, or back to a saved seat."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import replace

from client.core.address import Address, Identity, parse_address
from client.core.plans import FrontEndOptions, Joining
from client.core.ports import Network, SeatFile
from client.core.room import departure, protocol
from client.core.room.invite import Invite, read_invite
from client.core.room.membership import Membership, NoRoom
from client.core.room.protocol import Heartbeat, RoomListing
from client.core.stored import HOUR
from client.errors import Failure, Forgotten, NoDatabase, Unreachable
from client.i18n import _
from models.player import name_key

LAN_SECONDS = 3.0
RECENT = 12 * HOUR
"""For this many seconds a room's name means the saved room, before any other of that name."""
WAIT_FOR_ROOM = 120.0
"""Seconds that a returning player waits for a database that is down too."""
SEARCH_PAUSE = 0.5


def named_database(network: Network, url: str, api_key: str = "") -> Address:
    """The address after `--database`. The project that is set up brings its key."""
    project = network.project()
    if project and parse_address(url, project.api_key) == project:
        return project
    return parse_address(url, api_key)


async def seats_in(member: Membership, invite: Invite) -> list[SeatFile]:
    """This home's seats in rooms of this name. A bare name finds a private room's too."""
    return [
        seat
        for seat in await member.ports.storage.seats(invite.door)
        if seat.saved.invite
        and name_key(seat.saved.room) == name_key(invite.room)
        and invite.secret in ("", Invite.parse(seat.saved.invite).secret)
    ]


async def invites_at(member: Membership, invite: Invite) -> list[Invite]:
    """A bare name first means the private room that this home last opened at this database."""
    notes = await member.ports.storage.known_rooms()
    own = [note for note in notes if note.identity and note.invite]
    here = [note for note in own if note.url == member.store.address.url]
    opened = [Invite.parse(note.invite) for note in sorted(here, key=lambda note: note.created)]
    latest = [each for each in opened if name_key(each.room) == name_key(invite.room)][-1:]
    return [*(each for each in latest if each.secret and not invite.secret), invite]


async def read_listing(member: Membership, door: str) -> RoomListing | None:
    stored = await member.get(protocol.door_path(door))
    # A later protocol's listing may have another shape, but it will still say its number.
    version = stored.get("protocol") if isinstance(stored, dict) else None
    if isinstance(version, int) and version > protocol.PROTOCOL:
        protocol.require_protocol(version)
    return protocol.shaped(stored, RoomListing)


def _is_recent(seat: SeatFile) -> bool:
    """A room that this machine has closed for the night must not hide another of its name."""
    return seat.age < RECENT and not (seat.saved.left and seat.saved.serves)


class Search:
    """Tries each database where the room might be, the likeliest first."""

    def __init__(self, plan: Joining, member: Membership, front: FrontEndOptions) -> None:
        self._plan, self._member, self._front = plan, member, front
        self._network = member.ports.network
        self._invite = read_invite(plan.room)
        self._mine: list[SeatFile] = []
        self._signed_up: dict[Address, Identity] = {}
        """Google allows an address 100 sign-ups an hour, so a search makes one at each database."""

    async def run(self, on_wait: Callable[[], None]) -> None:
        """Fill in the membership. `on_wait` is called before each wait for a saved room."""
        self._mine = self._own(await seats_in(self._member, self._invite))
        expected_back = any(seat.age < RECENT and not seat.saved.left for seat in self._mine)
        tasks = self._member.tasks
        deadline = tasks.now() + WAIT_FOR_ROOM
        while True:
            down: Failure | None = None
            async for place in self._places():
                try:
                    return await self._try(place)
                except (Unreachable, NoDatabase) as failure:
                    down = failure
                except NoRoom:
                    self._mine = [seat for seat in self._mine if seat is not self._member.seat]
                    departure.let_go(self._member, departure.Reason.ROOM_GONE)
                except Forgotten:
                    pass
                self._member.let_go()
            if not (down and expected_back and tasks.now() < deadline):
                raise down or self._not_found()
            on_wait()
            await tasks.sleep(SEARCH_PAUSE)

    def _own(self, seats: list[SeatFile]) -> list[SeatFile]:
        """Several people may share one home. These seats are the ones of whoever is asking."""
        plan, name = self._plan, name_key(self._plan.name)
        if plan.watch:
            seats = [seat for seat in seats if seat.saved.came_to_watch and not seat.in_use()]
        if plan.name_from != "player":
            idle = [seat for seat in seats if not seat.in_use()]
            recent = {name_key(s.saved.name): s.saved.name for s in idle if _is_recent(s)}
            if len(recent) > 1:
                message = _("Choose in the menu whose seat to go back to: {names}.")
                if self._front.typed:
                    message = _("Say with --name whose seat to go back to: {names}.")
                raise Failure(message.format(names=", ".join(recent.values())))
            # A second person at this machine will be asked for a name of their own.
            name, seats = next(iter(recent), name), idle if self._front.attended else seats
        named = [seat for seat in seats if name_key(seat.saved.name) == name]
        return named or [seat for seat in seats if name_key(seat.saved.first_name) == name]

    async def _places(self) -> AsyncIterator[Address | SeatFile]:
        """A seat stands for the database that it served."""
        address = self._invite.address
        if url := self._plan.database:
            address = named_database(self._network, url, address.api_key if address else "")
        if address:
            for seat in self._mine:
                known = (seat.saved.address, Invite.parse(seat.saved.invite).address)
                if seat.saved.serves and address in known:
                    yield seat
            yield address
            if self._plan.database or not any(s.saved.address == address for s in self._mine):
                return
            # The invite is the one that this player came in by, and the host may have moved.
            for moved in await self._nearby(LAN_SECONDS):
                yield moved
            return
        for place in [*await self._nearby(0), *self._saved_places(recent=True)]:
            yield place
        if project := self._network.project():
            yield project
        for place in [*await self._nearby(LAN_SECONDS), *self._saved_places(recent=False)]:
            yield place

    def _saved_places(self, *, recent: bool) -> list[Address | SeatFile]:
        seats = [seat for seat in self._mine if _is_recent(seat) == recent]
        return [seat if seat.saved.serves else seat.saved.address for seat in seats]

    async def _nearby(self, seconds: float) -> list[Address]:
        found = await self._network.nearby(self._invite.door, seconds)
        if len(found) > 1:
            invites = " ".join(str(replace(self._invite, address=each)) for each in found)
            message = _("Several rooms are called {room}. Use one of these invites: {invites}")
            raise Failure(message.format(room=self._invite.room, invites=invites))
        return found

    async def _try(self, place: Address | SeatFile) -> None:
        member = self._member
        if not isinstance(place, Address):
            return await member.resume(place)
        seats = [seat for seat in self._mine if seat.saved.address.api_key == place.api_key]
        await self._sign_in(place, seats)
        for invite in await invites_at(member, self._invite):
            if listing := await read_listing(member, invite.door):
                break
        for seat in seats:
            if await self._leads_back(seat, invite, listing):
                return await member.resume(seat, place)
        # An invite that has gone stale may lead back to a seat, but not into another room.
        if not listing or (self._invite.address not in (None, place) and not self._plan.database):
            raise NoRoom
        if (
            listing.protocol != protocol.PROTOCOL
        ):  # An earlier release's room is free once it is empty.
            state = await member.read_game(listing.room, ("seats", "presence"))
            if not state.is_deserted(1000 * member.ports.storage.date()):
                protocol.require_protocol(listing.protocol)
        if place not in self._signed_up:  # A newcomer must not share a user with another seat.
            await self._sign_in(place, [])
        return await member.entered(invite, self._plan.name, listing.room, watch=self._plan.watch)

    async def _sign_in(self, address: Address, seats: list[SeatFile]) -> None:
        """As one of these seats' users if the database knows any, and otherwise as a new one."""
        known = [seat.saved.identity for seat in seats if seat.saved.address == address]
        for identity in filter(None, (self._signed_up.get(address), *known)):
            with suppress(Forgotten):
                await self._member.connect(address, identity)
                return
        self._signed_up[address] = await self._member.connect(address, None)

    async def _leads_back(
        self, seat: SeatFile, invite: Invite, listing: RoomListing | None
    ) -> bool:
        """A room outlives its listing, which its owner can give to a new one."""
        member, saved = self._member, seat.saved
        if listing and listing.room == saved.id:
            return True
        if saved.address != member.store.address:
            return False
        # A private room is not replaced by an open one of the same name.
        if not listing or (Invite.parse(saved.invite).secret and not invite.secret):
            return True
        # The name now leads to a newer room. The old one counts if anyone has stayed in it.
        with suppress(NoRoom):
            state = await member.read_game(saved.id, ["presence"])
            beats = protocol.shaped(state.get("presence"), dict[str, Heartbeat]) or {}
            inside = [beat for beat in beats.values() if beat.state not in ("away", "left")]
            return not saved.left and any(beat.at > listing.at for beat in inside)
        return False

    def _not_found(self) -> Failure:
        if self._invite.address or self._plan.database:
            message = _("There is no room called {room} there. It may be closed, or private.")
        else:
            message = _("No room called {room} was found nearby. Use the host's invite instead.")
        return Failure(message.format(room=self._invite.room))
