"""Looking at who is in a room, without entering it. Nothing is written to its database."""

from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec.structs import replace

from client.core.address import Address, Identity
from client.core.ports import Network, Storage, Store
from client.core.room import protocol
from client.core.room.connection import LATE_BEATS, Timeouts
from client.core.room.invite import Invite
from client.core.room.protocol import Heartbeat, RoomListing
from client.core.room.state import RoomState
from client.core.stored import KnownRoom
from client.errors import Failure, Forgotten


class Sighting(NamedTuple):
    state: Literal["open", "gone", "not found", "no answer"]
    """A room is `not found` at an address that may be another machine's, or another room's."""
    names: tuple[str, ...] = ()


class Lookout:
    """For the rooms of one database. It looks at one at a time."""

    def __init__(self, address: Address, storage: Storage, network: Network) -> None:
        self._address, self._storage, self._network = address, storage, network
        self._timeouts = Timeouts.at(address)
        self._certified = address.url.startswith("https:")
        """Over plain HTTP, any machine may have taken the address since it was last used."""
        self._store: Store | None = None
        self._beats: dict[str, dict[str, Heartbeat | None]] = {}
        """What the latest look found behind each door, by uid."""

    @property
    def pause(self) -> float:
        """The least seconds between two looks, in which whoever is there has beaten again."""
        return LATE_BEATS * self._timeouts.beat

    def start_afresh(self) -> None:
        """For a look that does not come a pause after the last."""
        self._beats.clear()

    async def look(self, invite: Invite) -> Sighting:
        try:
            self._store = self._store or await self._sign_in()
            state = await _latest_game(self._store, invite.door)
        except Failure as failure:
            self._beats.pop(invite.door, None)
            if self._store and isinstance(failure, Forgotten):
                self._store.close()
                self._store = None
            return Sighting("no answer")
        if not state:
            return Sighting("gone" if self._certified else "not found")
        before = self._beats.get(invite.door)
        self._beats[invite.door] = beats = {uid: state.heartbeat(uid) for uid in state.chairs}
        present = (uid for uid, beat in beats.items() if self._is_present(uid, beat, before))
        return Sighting("open", tuple(state.names[uid] for uid in present))

    def _is_present(
        self, uid: str, beat: Heartbeat | None, before: dict[str, Heartbeat | None] | None
    ) -> bool:
        """Only a first look goes by this device's clock. The next sees who has beaten since."""
        if not beat or beat.state in ("away", "left"):
            return False
        if before is None:
            return abs(self._storage.date() - beat.at / 1000) < self._timeouts.away
        return beat != before.get(uid)

    async def _sign_in(self) -> Store:
        """Google allows an address 100 sign-ups an hour, so the user is kept for the next time."""
        saved = next((note.onlooker for note in await self._notes() if note.onlooker), None)
        store = self._network.connect(self._address, saved)
        try:
            identity = await store.sign_in()
        except Failure as failure:
            store.close()
            if not (saved and isinstance(failure, Forgotten)):
                raise
            await self._keep(None)
            return await self._sign_in()
        with suppress(Failure):
            await self._keep(identity)
        return store

    async def _keep(self, onlooker: Identity | None) -> None:
        for note in await self._notes():
            if note.onlooker != onlooker:
                await self._storage.save_known(replace(note, onlooker=onlooker))

    async def _notes(self) -> list[KnownRoom]:
        """Those that may hold a sign-in for this database."""
        notes = await self._storage.known_rooms() if self._certified else []
        return [note for note in notes if note.name and note.url == self._address.url]


async def _latest_game(store: Store, door: str) -> RoomState | None:
    """Its people, and no more."""
    if not (listing := protocol.shaped(await store.get(protocol.door_path(door)), RoomListing)):
        return None
    path = protocol.games_path(listing.room)
    if not (games := protocol.game_keys(await store.get(path, shallow=True))):
        return None
    parts = {part: await store.get((*path, games[-1], part)) for part in ("seats", "presence")}
    return RoomState(games[-1], parts)
