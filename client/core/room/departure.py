"""Going from a room: what the others are told, and what is deleted."""

from contextlib import suppress
from enum import Enum, auto

from client.core.room import protocol
from client.core.room.connection import allowed
from client.core.room.context import Context, Part
from client.core.room.game import RoomGame
from client.core.room.membership import Membership
from client.core.room.protocol import Changes
from client.core.stored import GameKey
from client.core.tasks import Pending, Tasks
from client.errors import Failure

AWAY_SECONDS = 0.35
"""For the last writes after a signal, which should end the process at once."""
LEAVE_SECONDS = 2.0
"""For the last writes after Leave, of which there are a few, over a link that may be slow."""
LAST_EVENTS = 0.1
"""For the embedded database to pass those writes on."""


class Reason(Enum):
    INTERRUPTED = auto()
    """A signal, a closed window or a failure. The player is only away, and gives up nothing."""
    QUIT = auto()
    NO_PLACE = auto()
    """The player was removed or refused, or refuses the host."""
    ROOM_GONE = auto()


def let_go(member: Membership, reason: Reason, *, still_wanted: bool = False) -> None:
    """Until a seat expires, only this deletes it. The room may have a use for one that has gone."""
    never_opened = bool(member.seat and not member.saved.invite)
    member.let_go(discard=never_opened or not (reason == Reason.INTERRUPTED or still_wanted))


class Departure(Part):
    def __init__(self, context: Context, reason: Reason, game: RoomGame | None) -> None:
        super().__init__(context)
        self._reason, self._for_good = reason, reason != Reason.INTERRUPTED
        serving, journal = bool(self._member.server), self._member.journal
        self._needed = bool(game and (game.seat is not None or serving))
        """Others cannot see this game through without this machine."""
        if game and game.channel.ended:
            self._needed = serving and self._presence.behind(even_if_away=True)
        # The seat may have to stay, for its database or its chair, when its cards need not.
        if self._for_good and game and game.result_shown.done and journal:
            journal.erase()

    async def make(self, tasks: Tasks, hurry: Pending[None]) -> None:
        """Say goodbye, for as long as that may take or until `hurry` finishes, and then let go."""
        member, gone = self._member, self._reason == Reason.ROOM_GONE
        wanted = self._needed or bool(member.server and not gone)
        if self._state.children() and not (gone and member.facts.server):
            heard = Pending[bool]()
            tasks.spawn(self._say_goodbye()).then(heard.finish)
            seconds = LEAVE_SECONDS if self._for_good and self._connection.up else AWAY_SECONDS
            for cut_short in (hurry, tasks.sleep(seconds)):
                cut_short.then(lambda _outcome: heard.finish(False))
            # A lobby that has not heard it still has the chair and the name.
            wanted |= not (await heard or self._state.started or member.server)
            if member.server:
                await tasks.sleep(LAST_EVENTS)
        if self._for_good and wanted:
            with suppress(Failure):
                await member.quit()
        tasks.cancel()
        self._connection.close()
        let_go(member, self._reason, still_wanted=wanted)

    async def _say_goodbye(self) -> bool:
        """True once the database has taken it."""
        connection = self._connection
        await connection.fall_silent()
        try:
            await connection.flushed()
            if self._for_good or not self._member.seat:
                await self._give_up_place()
            elif path := self._state.heartbeat_path(self._me):
                await connection.put(connection.path(*path), protocol.heartbeat("away"))
        except Failure:
            return False
        return True

    async def _give_up_place(self) -> None:
        state, serving = self._state, self._member.server
        chair = state.chairs.get(self._me)
        place: Changes = {f"visitors/{self._me}": None}
        if chair:
            place = protocol.release(chair, state.occupants[chair].tag)
        left = {f"presence/{chair}": protocol.heartbeat("left")}
        # A chair cannot be freed once its game has started or moved on. It is then marked instead,
        # and freed in the next lobby in case that was opened before the mark landed.
        freed = not (chair and state.started) and await self._write(state.game, place)
        if not freed and chair:
            await self._write(state.game, left)
        if not (freed or self._needed):
            await self._write(protocol.game_after(state.game), place)
        if self._may_be_last_out():
            await self._write(state.game, {"steps": None})
        # Guests who are still being shown the last game's end must learn that the room is going.
        if serving and not self._needed and (before := protocol.game_before(state.game)):
            await self._write(before, left)

    def _may_be_last_out(self) -> bool:
        """The rules let a finished game's steps go once all its people have left."""
        state = self._state
        return (
            state.started
            and not self._needed
            and all(
                state.reports(uid) in ("done", "left") for uid in state.chairs if uid != self._me
            )
        )

    async def _write(self, game: GameKey, changes: Changes) -> bool:
        return await allowed(self._connection.patch(self._connection.path(game=game), changes))
