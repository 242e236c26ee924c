"""Deleting a room, and giving it a new link. Each is one write, which succeeds or fails whole."""

from dataclasses import replace
from secrets import token_hex

from client.core.room import protocol
from client.core.room.connection import allowed
from client.core.room.context import Part
from client.core.room.invite import SECRET_BYTES
from client.core.room.protocol import Changes, RoomListing
from client.core.room.reopening import lobby_like
from client.core.stored import GameKey

LAST_LOOK_SECONDS = 1.0
"""For guests to learn what has become of the room, before its database stops."""


class Closer(Part):
    async def delete(self) -> bool:
        """False if the room changed first."""
        room = self._member.saved.id
        await self._write({})
        if await self._connection.get(protocol.room_path(room, "meta")):
            return False
        await self._member.forget_room(room)
        await self._tasks.sleep(LAST_LOOK_SECONDS if self._member.server else 0)
        return True

    async def relink(self, season: int) -> GameKey | None:
        """Gives the first game of the room that takes this one's place.

        It has a new id as well as a new door, since those who have the old link know both.
        """
        member, state = self._member, self._state
        room, invite = "r" + token_hex(16), replace(member.invite, secret=token_hex(SECRET_BYTES))
        # The numbers go on, because the seat's journal takes an earlier game for a lost log.
        game, server = protocol.game_after(state.game), member.facts.server or None
        lobby = lobby_like(state, member, invite, member.saved.name, None)
        changes = protocol.new_room(
            invite.door, room, self._me, lobby, game, server=server, season=season
        )
        seasons = await self._connection.get(protocol.room_path(member.saved.id, "seasons"))
        changes |= {f"rooms/{room}/seasons": seasons} if seasons else {}
        await member.expect_successor(room, invite)
        await self._write(changes, successor=room)
        if not await member.settle_successor():
            return None
        member.announce(state.setup.game)
        return game

    async def _write(self, changes: Changes, successor: str | None = None) -> None:
        """A denial says nothing, since a write whose reply was lost is denied when repeated."""
        connection, room = self._connection, self._member.saved.id
        door = protocol.door_path(self._member.invite.door)
        listing = protocol.shaped(await connection.get(door), RoomListing)
        changes = changes | protocol.deletion(room, self._state.game, self._me, successor)
        if listing and listing.room == room:
            changes["/".join(door)] = None
        await allowed(connection.patch((), changes))
