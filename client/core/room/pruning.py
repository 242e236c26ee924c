"""Deleting the games that a room has finished with, so that it is as small in its hundredth week.

The access rules say when: once each of a game's players has seen it end, or the evening is over.
"""

from collections import Counter

from client.core.room import protocol
from client.core.room.connection import allowed
from client.core.room.context import Context, Part
from client.core.room.seasons import Seasons
from client.core.room.state import RoomState
from client.core.stored import GameKey

RETRY_MARGIN = 5.0
"""Seconds past the time after which someone who has gone no longer holds a result up."""


class Pruning(Part):
    def __init__(self, context: Context, seasons: Seasons) -> None:
        super().__init__(context)
        self._seasons = seasons

    async def prune(self) -> None:
        if not await self._prune_once(self._state.game):
            await self._tasks.sleep(self._connection.timeouts.grace + RETRY_MARGIN)
            await self._prune_once(self._state.game)

    async def _prune_once(self, present: GameKey) -> bool:
        """True if no earlier game is left."""
        listed = await self._connection.get(
            protocol.games_path(self._member.saved.id), shallow=True
        )
        earlier = [game for game in protocol.game_keys(listed) if protocol.is_before(game, present)]
        for game in earlier:
            await self._count(game)
        return all([await self._delete(game) for game in earlier])

    async def _delete(self, game: GameKey) -> bool:
        return await allowed(self._connection.put(self._connection.path(game=game), None))

    async def _count(self, game: GameKey) -> None:
        """Its players may have gone before the rules would let them count it."""
        connection = self._connection
        if await connection.get(connection.path("counted", game=game)):
            return
        given = await connection.get(connection.path("results", game=game))
        for result, _votes in Counter(
            (protocol.shaped(given, dict[str, str]) or {}).values()
        ).most_common(1):
            seats = await connection.get(connection.path("seats", game=game))
            await self._seasons.count(result, RoomState(game, {"seats": seats}))
