"""What a session tells its front end. Each is a snapshot, safe to hand to another thread.

Deadlines are on the clock of `time.monotonic`.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from client.session.plans import Setup
from engine.game import Event, Outcome, View
from engine.moves import Move
from models.player import Player, Seat

Connection = Literal["here", "away", "left"]


class Update:
    pass


@dataclass(frozen=True)
class Progress(Update):
    """Something slow is under way, such as connecting or dealing. An empty text ends it."""

    text: str


@dataclass(frozen=True)
class Notice(Update):
    text: str


@dataclass(frozen=True)
class Declined(Update):
    """An action was turned down. If it was an answer, the same question is asked again."""

    text: str


@dataclass(frozen=True)
class Link(Update):
    """Whether the database can be reached. While not, the session keeps trying."""

    up: bool


@dataclass(frozen=True)
class Said(Update):
    name: str
    text: str


@dataclass(frozen=True)
class Standing:
    """A player's running score over the games of one sitting."""

    name: str
    wins: int = 0
    abandoned: int = 0
    """Deals that were void because of this player."""


@dataclass(frozen=True)
class Member:
    name: str
    bot: str | None
    host: bool
    me: bool
    connection: Connection


@dataclass(frozen=True)
class Lobby(Update):
    room: str
    invite: str
    setup: Setup
    members: tuple[Member, ...]
    hosting: bool
    """Whether this player may configure, add bots, remove and start."""
    private: bool = False
    standings: tuple[Standing, ...] = ()


@dataclass(frozen=True)
class Begun(Update):
    setup: Setup
    players: tuple[Player, ...]
    seat: Seat | None
    """None for an onlooker."""
    room: str = ""
    """Empty in solo play, which has hints and no chat."""
    fingerprint: str = ""


@dataclass(frozen=True)
class Scene(Update):
    """The table as it is now, or as `event` left it."""

    view: View
    awaited: tuple[Seat, ...] = ()
    """The players whose move it is. Empty while machines deal, and in a race."""
    event: Event | None = None
    glimpse: bool = False
    """The event is fleeting: show it until the next Scene, and keep it out of the log."""
    past: bool = False
    """It happened before this player came, or came back, and more follows at once."""


@dataclass(frozen=True)
class Ask(Update):
    """A question for this player, about the latest Scene."""

    id: int
    verbs: tuple[str, ...]
    moves: tuple[Move, ...]
    """The legal moves, or a sample where there are hundreds."""
    race: bool = False
    deadline: float | None = None


class Answered(Update):
    """The question is closed, by the player or for them."""


@dataclass(frozen=True)
class Hint(Update):
    move: Move


@dataclass(frozen=True)
class Forwarding(Update):
    on: bool


@dataclass(frozen=True)
class Connections(Update):
    seats: tuple[Connection, ...]


@dataclass(frozen=True)
class Missing(Update):
    """The table is waiting for players who have gone. With no seats, they are back."""

    seats: tuple[Seat, ...]
    deadline: float | None = None
    """When `Redeal` and `WaitOn` will be offered. None: they are offered now."""


@dataclass(frozen=True)
class Over(Update):
    outcome: Outcome | None
    """None if the deal is void."""
    view: View
    text: str
    """Who won, or why the deal stopped."""
    digest: str
    record: Path | None
    standings: tuple[Standing, ...]
    rematch: bool
    """Whether this player is the one who may ask for a `Rematch`."""
