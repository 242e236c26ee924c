"""What a player's machine keeps between runs. docs/files.md lists the formats."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from client.core.address import Address, Identity
from client.core.plans import Seconds, Setup, Solo
from engine.bots import LEVELS
from engine.games import NAMES
from engine.record import Record
from models.player import Seat, tidy

HOUR, DAY = 3600, 24 * 3600
ROOM_LIFETIME = 180 * DAY
"""A database keeps a room for this many seconds after its last game."""
SEAT_LIFETIME = 7 * DAY

RoomId = Annotated[str, Meta(pattern=r"\Ar[0-9a-f]{32}\Z")]
GameKey = Annotated[str, Meta(pattern=r"\Ag[0-9]{3,9}\Z")]
Key = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class SavedSeat(Struct, frozen=True):
    """All that a player needs to come back to a room.

    Format 1 ends with `left`, and 2 with `progress`.
    """

    format: Literal[1, 2, 3]
    room: str
    name: str
    invite: str
    """Empty until the room has been created."""
    id: RoomId
    address: Address
    seed: Key
    """The secret from which the player's signing key is derived."""
    identity: Identity | None = None
    hosted: str = ""
    """The game that this player created the room with, if they did."""
    serves: tuple[str, int] | None = None
    """Where this player's process serves the database, if it does."""
    left: bool = False
    """The player quit on purpose."""
    game: GameKey | None = None
    """The game that they had followed the room to."""
    setup: Setup | None = None
    """Only in format 2: the game that they asked for when they created the room."""
    first_name: str = ""
    """The name that they came with, by which the same command still finds the seat."""
    came_to_watch: bool = False
    bot_played: GameKey | None = None
    """The latest game in which a bot played for them."""
    last_old_game: GameKey | None = None
    """In a seat that was saved under protocol 1, the last game that may be played under it."""
    progress: tuple[int, ...] = ()
    """How far a match had got when this machine last saw a deal become void."""
    flags: dict[str, object] | None = None
    """What the latest `host` command asked for, by which the same command is known again."""
    successor: tuple[RoomId, str] | None = None
    """While the room is being given a new link, the id and the invite that it will have."""

    @property
    def lifetime(self) -> float:
        """A room that lives on this machine is kept with the seat."""
        return ROOM_LIFETIME if self.serves else SEAT_LIFETIME


class Heading(Struct, frozen=True):
    """The first line of a seat's journal: which game it covers."""

    format: Literal[1, 2, 3]
    game: str
    table: str
    seed: Key | None = None
    """The secret behind this game's cards, until it is over. Before format 3 it was the seat's."""

    @property
    def erased(self) -> bool:
        return self.format >= 3 and not self.seed


def has_expired(seat: SavedSeat, age: float) -> bool:
    """Whether there can be nothing to come back to, so many seconds after the last write."""
    if not seat.invite:
        return age > HOUR
    return age > (DAY if seat.left and not seat.serves else seat.lifetime)


class JournalLine(NamedTuple):
    """Any other line of a journal. Format 1 has no `runner`."""

    kind: Literal["sent", "seen"]
    step: int
    seat: int
    text: str
    """The entry that was sent to that place, or the hash of the one that was found there."""
    runner: int | None = None


class KnownRoom(Struct, frozen=True):
    """A room that this player has opened or been in, unless their own machine serves it.

    Format 1 ends with `created`, and 2 with `identity`.
    """

    format: Literal[1, 2, 3]
    url: str
    room: RoomId
    created: float
    identity: Identity | None = None
    """If this player opened the room, the user who owns its name and can always use it again."""
    invite: str = ""
    name: str = ""
    """The player's name there. Without one, the room is not among those that the menu lists."""
    visited: float = 0
    onlooker: Identity | None = None
    """A user who does nothing but look at who is there."""

    def has_expired(self, today: float) -> bool:
        """The rules judge a room's age by the server's clock, which may be a day from ours."""
        return today - max(self.created, self.visited) > ROOM_LIFETIME + DAY


class SavedGame(Struct, frozen=True):
    """A game against bots that is not over. Format 2 ends with `undone`, and there is no 1."""

    format: Literal[2, 3]
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{8}\Z")]
    date: float
    """When it was saved, which also tells one save of a game from the next."""
    record: Record
    seat: Seat
    level: str
    turn_timer: Seconds
    call_timer: Seconds
    decisions: tuple[Annotated[int, Meta(ge=0)], ...]
    """For each move that the player chose, how many of the record's came before its question."""
    racing: bool
    """The record ends in a race that is still open. It would look the same if all had passed."""
    undone: bool
    """A move has been taken back, or the game began in a review, so it does not count."""
    copy_of: Annotated[str, Meta(pattern=r"\A([0-9a-f]{8})?\Z")] = ""
    """The first id of a game that two windows have played on. All its copies share one result."""

    def __post_init__(self) -> None:
        record = self.record
        seated = 0 <= self.seat < len(record.players)
        if not (seated and record.game in NAMES and self.level in LEVELS) or record.witness:
            raise ValueError("this is no game against bots")

    def plan(self) -> Solo:
        record = self.record
        options = {key: str(value) for key, value in (record.options or {}).items()}
        setup = Setup(record.game, options, self.turn_timer, self.call_timer)
        name, bots = tidy(record.players[self.seat]), len(record.players) - 1
        return Solo(name, setup, bots, self.level, lead=1 - self.seat, resume=self.id)


@dataclass(frozen=True, kw_only=True)
class FromPosition(Solo):
    """A new game that starts where another once stood. The rest of the plan is for a rematch."""

    position: SavedGame


class FinishedGame(Struct, frozen=True):
    """A record as a menu lists it."""

    format: Literal[1]
    place: str
    """Where the Storage keeps the record: on a disk, its path."""
    game: str
    """Empty for a file that the player has named."""
    date: float


class Result(Struct, frozen=True):
    """How the player did in one game, for `stats`."""

    format: Literal[1]
    id: str
    game: str
    won: bool
    tallies: dict[str, int]
