"""Keeping a room's invite true, and finding the room again if it moves."""

from dataclasses import replace
from functools import partial

from client.core.address import Address
from client.core.room import protocol
from client.core.room.connection import Write, allowed
from client.core.room.context import Context, Part
from client.core.room.protocol import RoomListing
from client.core.tasks import Pending
from client.core.tree import TIMESTAMP
from client.errors import Failure, Forgotten
from client.i18n import phrase

LOOK_SECONDS = 2.0
PAUSE_SECONDS = 4.0
"""Longer than a stream's pauses, so that a room which has not moved is found by its stream."""


class Listing(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        member = context.member
        self._search = Pending.of(lambda: None)
        self._checked = member.is_founder

    def upkeep(self, *, hosting: bool) -> Write | None:
        """The next write that keeps the room's invite working, if any."""
        state, member = self._state, self._member
        if member.server and state.invite != str(member.invite):
            return partial(self._connection.change, {"invite": str(member.invite)})
        return self._renew if hosting and not self._checked else None

    async def _renew(self) -> None:
        """A room must not expire during an evening, and an earlier release's door may have."""
        self._checked, room = True, self._member.saved.id
        await allowed(self._connection.put(protocol.room_path(room, "meta", "played"), TIMESTAMP))
        path = protocol.door_path(self._member.invite.door)
        listing = protocol.shaped(await self._connection.get(path), RoomListing)
        if not listing or (listing.room == room and listing.protocol < protocol.PROTOCOL):
            renewed = protocol.listing(
                room, listing.host if listing else self._me, self._state.game
            )
            await allowed(self._connection.put(path, renewed))

    def follow_move(self) -> None:
        """While a host's database is out of reach, look for it at other addresses nearby."""
        if self._search.done:
            self._search = self._tasks.spawn(self._look_nearby())

    async def _look_nearby(self) -> None:
        member = self._member
        while not self._connection.up:
            await self._tasks.sleep(PAUSE_SECONDS)
            for address in await member.ports.network.nearby(member.invite.door, LOOK_SECONDS):
                if not await self._try(address):
                    line = phrase(
                        "Another room of this name has opened. To go there, leave and join it."
                    )
                    self._display.trouble("another room", line)
        self._display.trouble("another room", "")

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
            connection.follow_again()
            await member.moved(replace(member.invite, address=address))
        return True
