"""Keeping a room findable while people are in it, and finding it again if it moves."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from client.core.address import Address
from client.core.room import protocol
from client.core.room.connection import Connection, Step
from client.core.room.membership import Membership
from client.core.room.protocol import RoomListing
from client.core.stored import HOUR
from client.errors import Denied, Failure, Forgotten
from client.i18n import phrase

RENEW_SECONDS = HOUR
"""A listing that is not renewed expires after a day."""
LOOK_SECONDS = 2.0
PAUSE_SECONDS = 4.0
"""Longer than a stream's pauses, so that a room which has not moved is found by its stream."""


class Listing:
    def __init__(self, member: Membership, connection: Connection) -> None:
        self._member, self._connection = member, connection
        self._path = protocol.door_path(member.invite.door)
        self._looking = False
        # Creating a room lists it.
        self._renewed = "" if member.resumed else protocol.FIRST_GAME, member.tasks.now()

    def upkeep(self, *, hosting: bool) -> Step | None:
        """The next write that keeps the room's invite working, if any."""
        state, member = self._connection.state, self._member
        if member.server and state.invite != str(member.invite):
            return partial(self._connection.change, {"invite": str(member.invite)})
        game, at = self._renewed
        due = game != state.game or member.tasks.now() - at > RENEW_SECONDS
        return self._renew if hosting and due else None

    async def _renew(self) -> None:
        game, room = self._connection.state.game, self._member.saved.id
        self._renewed = game, self._member.tasks.now()
        listing = await self._read()
        if not listing or listing.room == room:  # Otherwise the name belongs to a newer room.
            owner = listing.host if listing else self._member.uid
            with suppress(Denied):
                await self._connection.put(self._path, protocol.listing(room, owner, game))

    async def withdraw(self) -> None:
        """Free the room's name for others."""
        if (listing := await self._read()) and listing.room == self._member.saved.id:
            with suppress(Denied):
                await self._connection.put(self._path, None)

    async def _read(self) -> RoomListing | None:
        return protocol.shaped(await self._connection.get(self._path), RoomListing)

    async def follow_move(self, tell: Callable[[str], None]) -> None:
        """While a host's database is out of reach, look for it at other addresses nearby."""
        if self._looking:
            return
        self._looking, told = True, False
        member = self._member
        while not self._connection.up:
            await member.tasks.sleep(PAUSE_SECONDS)
            for address in await member.ports.network.nearby(member.invite.door, LOOK_SECONDS):
                if not await self._try(address) and not told:
                    told = True
                    tell(
                        phrase(
                            "Another room of this name has opened. To go there, leave and join it."
                        )
                    )
        self._looking = False

    async def _try(self, address: Address) -> bool:
        """Move to this address if the room is there. False if some other room is."""
        member, connection = self._member, self._connection
        store = member.ports.network.connect(address, member.saved.identity)
        try:
            await store.sign_in()  # Only the database that issued our token accepts it.
        except Failure as failure:
            store.close()
            return not isinstance(failure, Forgotten)
        if connection.up or address == member.store.address:
            store.close()
        else:
            member.use(store)
            connection.move_to(store)
            member.invite = replace(member.invite, address=address)
            await member.update(address=address, invite=str(member.invite))
        return True
