"""Going from a room: what the others are told, and what is deleted.

Until it expires, only this file deletes a seat: when its player has chosen to go or has no place.
A signal, a crash, a closed window and a failure all mean "away", and give up nothing.
"""

from contextlib import suppress
from dataclasses import dataclass

from client.core.room import protocol
from client.core.room.connection import Connection
from client.core.room.game import RoomGame
from client.core.room.listing import Listing
from client.core.room.membership import Membership
from client.core.room.presence import Presence
from client.core.room.protocol import Changes
from client.core.stored import GameKey
from client.core.tasks import Pending, Tasks
from client.errors import Denied, Failure

AWAY_SECONDS = 0.35
"""For the last writes after a signal, which should end the process at once."""
LEAVE_SECONDS = 2.0
"""For the last writes after Leave, of which there are a few, over a link that may be slow."""
LAST_EVENTS = 0.1
"""For the embedded database to pass those writes on."""


@dataclass(frozen=True)
class Departure:
    for_good: bool = False
    """The player has chosen to go, or the room has no place for them."""
    tell: bool = False
    """Whether there is a room to say goodbye to."""
    needed: bool = False
    """Others cannot see this game through without this machine."""
    last_out: bool = False
    """The player is the host, and nobody is staying."""

    @classmethod
    def judge(
        cls,
        for_good: bool,
        tell: bool,
        member: Membership,
        presence: Presence,
        game: RoomGame | None,
    ) -> "Departure":
        state, me = presence.state, member.uid
        if game and game.channel.ended:
            needed = bool(member.server) and presence.behind(even_if_away=True)
        else:
            needed = bool(game and (game.seat is not None or member.server))
        staying = [uid for uid in state.chairs if presence.status(uid) != "left"]
        staying += () if state.started else presence.waiting()
        last_out = state.host == me and not needed and not {*staying} - {me}
        return cls(for_good, tell, needed, last_out)


async def depart(
    how: Departure,
    member: Membership,
    connection: Connection | None,
    tasks: Tasks,
    hurry: Pending[None],
) -> None:
    """Say goodbye, for as long as that may take or until `hurry` finishes, and then let go."""
    unheard = False
    if connection and how.tell:
        heard = Pending[bool]()
        tasks.spawn(_say_goodbye(how, member, connection)).then(heard.finish)
        seconds = LEAVE_SECONDS if how.for_good and connection.up else AWAY_SECONDS
        for cut_short in (hurry, tasks.sleep(seconds)):
            cut_short.then(lambda _outcome: heard.finish(False))
        # A lobby that has not heard it still has the chair and the name, so the seat is kept.
        unheard = not (await heard or connection.state.started or member.server)
        if member.server:
            await tasks.sleep(LAST_EVENTS)
    if how.for_good and (how.needed or unheard):
        with suppress(Failure):
            await member.update(left=True)
        how = Departure()
    tasks.cancel()
    let_go(how, member, connection)


def let_go(how: Departure, member: Membership, connection: Connection | None) -> None:
    if connection:
        connection.close()
    never_opened = bool(member.seat and not member.saved.invite)
    member.let_go(discard=how.for_good or never_opened)


def forget_room(member: Membership) -> None:
    """A database that knows the seat's user has said that the room is no more."""
    member.let_go(discard=True)


async def _say_goodbye(how: Departure, member: Membership, connection: Connection) -> bool:
    """True once the database has taken it."""
    state, me = connection.state, member.uid
    await connection.fall_silent()
    try:
        await connection.flushed()
        if how.for_good or not member.seat:
            await _give_up_place(how, member, connection)
        elif path := state.heartbeat_path(me):
            await connection.put(connection.path(*path), protocol.heartbeat("away"))
    except Failure:
        return False
    return True


async def _give_up_place(how: Departure, member: Membership, connection: Connection) -> None:
    state, me = connection.state, member.uid
    chair = state.chairs.get(me)
    place: Changes = (
        protocol.release(chair, state.occupants[chair].tag) if chair else {f"visitors/{me}": None}
    )
    left = {f"presence/{chair}": protocol.heartbeat("left")}

    async def write(game: GameKey | None, changes: Changes) -> bool:
        with suppress(Denied):
            await connection.patch(connection.path(game=game), changes)
            return True
        return False

    # A chair cannot be freed once its game has started or moved on. It is then marked instead, and
    # freed in the next lobby in case that was opened before the mark landed.
    freed = not (chair and state.started) and await write(state.game, place)
    if not freed and chair:
        await write(state.game, left)
    if how.last_out and not member.server:
        await Listing(member, connection).withdraw()
    elif not (freed or how.needed) and state.game != protocol.LAST_GAME:
        await write(protocol.game_after(state.game), place)
    # Guests who are still being shown the last game's end must learn that the database is going.
    if member.server and not how.needed and (before := protocol.game_before(state.game)):
        await write(before, left)
