"""All that this machine holds while it is in a room: a seat, a sign-in, and perhaps a server."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace as changed
from functools import lru_cache
from secrets import token_hex
from typing import TypeVar

from msgspec.structs import replace

from client.core.address import Address, Identity
from client.core.ports import Ports, Reach, SeatFile, Server, Store
from client.core.retry import pause
from client.core.room import protocol
from client.core.room.invite import Invite
from client.core.room.journal import Journal, Save
from client.core.room.protocol import Occupant, RoomFacts
from client.core.room.state import RoomState
from client.core.stored import SEAT_LIFETIME, GameKey, KnownRoom, SavedSeat
from client.core.tasks import Pending, Tasks
from client.core.tree import Path
from client.errors import DiskFull, Failure, PortBusy, Unreachable
from client.i18n import _, phrase, sentences
from engine.ledger import signing_key

T = TypeVar("T")

TRIES = 4
HICCUP_SECONDS = 4.0
"""On the way into a room, a database that is silent for longer is taken not to be there."""
SPACE_SECONDS = 1.0
"""Between two tries at a full disk."""


class NoRoom(Exception):
    """This database has no such room."""


class Membership:
    """Filled in by `hosting` or `joining`. A watcher's is not saved until they ask for a seat."""

    saved: SavedSeat
    invite: Invite
    facts: RoomFacts

    def __init__(self, ports: Ports, tasks: Tasks, waits_for_space: Callable[[], bool]) -> None:
        """Only inside the room is a full disk waited for. On the way in or out it is a Failure."""
        self.ports, self.tasks, self._waits_for_space = ports, tasks, waits_for_space
        self.seat: SeatFile | None = None
        self.journal: Journal | None = None
        self.server: Server | None = None
        self.reach = Reach(Address(""))
        self.resumed = self.is_founder = False
        self.had_left = False
        """The player has come back to a seat that they had quit, or that outlived the guests'."""
        self.notices: list[str] = []
        """What the player should be told about how they got in."""
        self.unsaved: set[Save] = set()
        """The writes to the seat that are waiting for space."""
        self._store: Store | None = None

    @property
    def store(self) -> Store:
        assert self._store
        return self._store

    @property
    def uid(self) -> str:
        assert self.saved.identity
        return self.saved.identity.uid

    @property
    def seed(self) -> bytes:
        return bytes.fromhex(self.saved.seed)

    @property
    def key(self) -> str:
        return _public_key(self.seed)

    def occupant(
        self, name: str, bot: str | None = None, stands_for: str | None = None
    ) -> Occupant:
        """This player in a chair, or a bot that this machine runs."""
        return protocol.occupant(self.uid, name, self.key, bot, stands_for)

    # Each thing that changes the seat

    def founded(self, invite: Invite, name: str, game: str, flags: dict[str, object]) -> None:
        self._begin(invite, name, "r" + token_hex(16))
        self.saved = replace(self.saved, hosted=game, flags=flags, game=protocol.FIRST_GAME)
        self.is_founder = True

    async def entered(self, invite: Invite, name: str, room: str, *, watch: bool = False) -> None:
        """As a newcomer, and as the user who is signed in."""
        game = await self.latest_game(room)
        self._begin(invite, name, room)
        self.saved = replace(self.saved, game=game, came_to_watch=watch)
        await self.signed_in()
        await self.moved(changed(invite, address=self.store.address))

    def _begin(self, invite: Invite, name: str, room: str) -> None:
        nowhere, seed = Address(""), token_hex(32)
        self.invite, self.is_founder = invite, False
        self.saved = SavedSeat(3, invite.room, name, "", room, nowhere, seed, first_name=name)

    async def keep(self) -> None:
        """Save a newcomer's secrets, before the room is told of the key that comes from them."""
        if not self.seat:
            self.seat = await self.ports.storage.new_seat(self.invite.door, self.saved)
            self.journal = Journal(self.seat, self.tasks, self._write, None, [])

    async def signed_in(self) -> None:
        """The database may replace the user's token at any time."""
        await self._save(identity=self.store.identity)

    async def began_serving(self, bind: str, server: Server) -> None:
        identity = await self.connect(server.address, None)
        await self._save(identity=identity, serves=(bind, server.port))

    async def moved(self, invite: Invite) -> None:
        self.invite = invite
        await self._save(invite=str(invite), address=self.store.address)
        await self._note_visit()

    async def flags_taken(self, flags: dict[str, object] | None) -> None:
        await self._save(flags=flags)

    async def renamed(self, name: str) -> None:
        await self._save(name=name)
        await self._note_visit()

    async def reached(self, game: GameKey, *, rejoin_here: bool) -> None:
        """No rejoin plays in an earlier game after this, so that game's secret can go."""
        if rejoin_here:
            await self._save(game=game)
        if (
            self.journal
            and self.journal.heading
            and protocol.is_before(self.journal.heading.game, game)
        ):
            self.journal.erase()

    async def bot_played(self, game: GameKey) -> None:
        """The game then stays out of the statistics, even after a rejoin."""
        await self._save(bot_played=game)

    async def deal_ended(self, progress: tuple[int, ...]) -> None:
        await self._save(progress=progress)

    async def expect_successor(self, room: str, invite: Invite) -> None:
        """Saved before a room gets its new link, which a crash must not lose."""
        await self._save(successor=(room, str(invite)))
        if not self.server:
            await self.note_opening(room, invite)

    async def settle_successor(self) -> bool:
        """Go on to the room with the new link, if it has been made."""
        if not self.saved.successor:
            return False
        room, invite = self.saved.successor
        made = bool(await self.get(protocol.room_path(room, "meta")))
        await self.forget_room(self.saved.id if made else room)
        if made:
            self.invite = changed(Invite.parse(invite), address=self.invite.address)
            await self._save(id=room, invite=str(self.invite), successor=None)
            await self._note_visit()
        await self._save(successor=None)
        return made

    async def note_opening(self, room: str, invite: Invite) -> None:
        storage, url = self.ports.storage, self.store.address.url
        await storage.save_known(
            KnownRoom(3, url, room, storage.date(), self.saved.identity, str(invite))
        )

    async def quit(self) -> None:
        await self._save(left=True)

    async def _save(self, **changes: object) -> None:
        if (saved := replace(self.saved, format=3, **changes)) != self.saved:
            self.saved = saved
            if seat := self.seat:
                await self._write(lambda: seat.save(self.saved))

    async def _write(self, write: Save) -> None:
        while True:
            try:
                await write()
                break
            except DiskFull:
                if not self._waits_for_space():
                    raise
            self.unsaved.add(write)
            await self.tasks.sleep(SPACE_SECONDS)
        self.unsaved.discard(write)

    async def take(self, seat: SeatFile) -> Journal:
        self.journal = Journal(seat, self.tasks, self._write, *await seat.hold())
        self.seat, self.saved, self.invite = seat, seat.saved, Invite.parse(seat.saved.invite)
        return self.journal

    async def resume(
        self, seat: SeatFile, address: Address | None = None, serves: tuple[str, int] | None = None
    ) -> None:
        """Go back to a saved seat, and bring its database back up if it had one."""
        heading, before = (await self.take(seat)).heading, self.saved
        self.resumed, self.is_founder = True, False
        self.had_left = before.left or seat.age > SEAT_LIFETIME
        if serves := serves or before.serves:
            server = await self.serve(*serves)
            address, serves = server.address, (serves[0], server.port)
        await self.connect(address or before.address, before.identity)
        await self.settle_successor()
        latest = await self.latest_game(self.saved.id)
        self.announce(before.hosted)
        # If the database has lost the game that the journal is in, the room will say so.
        game = min(
            before.game or (heading.game if heading else latest), latest, key=protocol.game_number
        )
        await self._save(
            left=False,
            address=self.store.address,
            invite=str(self.invite),
            game=max(game, heading.game, key=protocol.game_number) if heading else game,
            last_old_game=latest if before.format == 1 else before.last_old_game,
            serves=serves,
        )
        await self._note_visit()
        if self.saved.invite != before.invite:
            moved = phrase("The room has moved. Its invite is now {invite}", invite=self.invite)
            self.notices.append(moved)

    # The note by which the menu lists the room

    async def forget_room(self, room: str) -> None:
        """For a room that has been deleted, or has given way to one with a new link."""
        if note := await self._known(room):
            self.ports.storage.forget_known(note)

    async def _note_visit(self) -> None:
        """A room that this machine serves is listed by its seat. Play goes on without a note."""
        storage, saved = self.ports.storage, self.saved
        if not self.server:
            url, today = self.store.address.url, storage.date()
            note = await self._known(saved.id) or KnownRoom(3, url, saved.id, today)
            visit = {"url": url, "invite": saved.invite, "name": saved.name, "visited": today}
            with suppress(Failure):
                await storage.save_known(replace(note, format=3, **visit))

    async def _known(self, room: str) -> KnownRoom | None:
        notes = await self.ports.storage.known_rooms()
        return next((note for note in notes if note.room == room), None)

    # The database

    async def serve(self, bind: str, port: int) -> Server:
        """Start the embedded database, on another port if this one is taken."""
        assert self.seat
        try:
            self.server = await self.ports.network.serve(self.seat, bind, port)
        except PortBusy:
            self.server = await self.ports.network.serve(self.seat, bind, 0)
            self.notices.append(
                sentences(
                    phrase("Port {port} is already in use.", port=port),
                    phrase("The room is on port {port} instead.", port=self.server.port),
                )
            )
        # A host who comes back keeps the address that their friends have, if it is still theirs.
        invites, before = self.invites(), self.invite.address
        self.invite = invites.get(before.host if before else "") or next(iter(invites.values()))
        return self.server

    def invites(self) -> dict[str, Invite]:
        """The room's invite for each address at which this machine serves it."""
        addresses = self.server.public_addresses if self.server else []
        return {each.host: changed(self.invite, address=each) for each in addresses}

    def choose_address(self, host: str) -> None:
        if not (invites := self.invites()):
            raise Failure(_("This room does not live on your machine."))
        if host not in invites:
            message = _("This machine's addresses are: {addresses}.")
            raise Failure(message.format(addresses=", ".join(invites)))
        self.tasks.spawn(self.moved(invites[host]))

    def announce(self, game: str) -> None:
        if self.server:
            invite, host = self.invite, self.saved.name
            self.server.announce(invite.room, invite.door, game, host, private=bool(invite.secret))

    async def connect(self, address: Address, identity: Identity | None) -> Identity:
        self.use(self.ports.network.connect(address, identity))
        return await self.retry(self.store.sign_in)

    def use(self, store: Store) -> None:
        if self._store:
            self._store.close()
        self._store = store

    async def get(self, path: Path, *, shallow: bool = False) -> object:
        return await self.retry(lambda: self.store.get(path, shallow))

    async def patch(self, path: Path, changes: protocol.Changes) -> None:
        await self.retry(lambda: self.store.patch(path, changes))

    async def read_facts(self) -> None:
        stored = await self.get(protocol.room_path(self.saved.id, "meta"))
        if not (facts := protocol.shaped(stored, RoomFacts)):
            raise Failure(_("The room no longer exists."))
        self.facts = facts

    async def read_game(self, room: str, parts: Iterable[str], game: GameKey = "") -> RoomState:
        """Some parts of a game, which is the room's latest unless it is named."""
        path = *protocol.games_path(room), game or await self.latest_game(room)
        return RoomState(path[-1], {part: await self.get((*path, part)) for part in parts})

    async def latest_game(self, room: str) -> GameKey:
        return (await self.games(room))[-1]

    async def games(self, room: str) -> list[GameKey]:
        if not (
            keys := protocol.game_keys(await self.get(protocol.games_path(room), shallow=True))
        ):
            raise NoRoom
        return keys

    async def retry(self, request: Callable[[], Pending[T]]) -> T:
        """Ride out a hiccup, but tell the player soon if there is nothing there."""
        deadline = self.tasks.now() + HICCUP_SECONDS
        for failures in range(1, TRIES):
            try:
                return await request()
            except Unreachable:
                if self.tasks.now() > deadline:
                    raise
            await self.tasks.sleep(pause(failures))
        return await request()

    def let_go(self, *, discard: bool = False) -> None:
        """Give back all that is held. With `discard`, there is nothing left to come back to."""
        for held in (self._store, self.server):
            if held:
                held.close()
        if self.seat and discard:
            self.seat.discard()
        elif self.seat:
            self.seat.release()
        self.seat = self.journal = self.server = self._store = None
        self.resumed, self.had_left, self.notices = False, False, []


@lru_cache(maxsize=16)
def _public_key(seed: bytes) -> str:
    return bytes(signing_key(seed).verify_key).hex()
