"""The phases of an evening in a room, what is known in each, and which can follow which."""

from msgspec import Struct

from client.core.room.game import RoomGame
from client.core.room.lobby import Host
from client.core.room.opening import CarriedOver
from client.core.room.state import RoomState
from client.core.tasks import Pending
from client.errors import Failure


class Phase(Struct):
    @property
    def name(self) -> str:
        return type(self).__name__


class Searching(Phase):
    players_name: Pending[str]
    """A host who opens a new room may be asked for it."""


class Loading(Phase):
    """Waiting for the database to send a game."""

    before: RoomState | None = None
    """The game that this machine has just followed, if any."""
    carried: CarriedOver | None = None
    """What that game left."""


class AtTheDoor(Phase):
    """The player can see the room, and has yet to get a place in it."""

    since: float


class InLobby(Phase):
    since: float
    ready: bool = False


class HostingLobby(InLobby, kw_only=True):
    host: Host


class InGame(Phase):
    """The player plays or watches."""

    game: RoomGame


class Finishing(InGame):
    """The player has asked to leave, and the game has yet to show how it ends."""


class AfterGame(InGame):
    """The game is over, and the next lobby has yet to be opened."""

    since: float


class Farewell(AfterGame):
    """The player leaves as soon as the others can do without them."""


class Closing(Phase):
    """The host is deleting the room, or giving it a new link."""


class Deserted(Phase):
    """The room has gone, and its last result stays on show."""

    reason: Failure


class Leaving(Phase):
    hurry: Pending[None]


Arrived = AtTheDoor | InLobby | InGame
Connected = Loading | Arrived | Closing

NEXT: dict[type[Phase], set[type[Phase]]] = {
    Searching: {Loading, Leaving},
    Loading: {AtTheDoor, Deserted, Leaving},
    AtTheDoor: {InLobby, HostingLobby, Loading, Deserted, Leaving},
    InLobby: {InGame, Loading, Deserted, Leaving},
    HostingLobby: {InGame, Loading, Closing, Deserted, Leaving},
    # A player who is put out of a game begins it again, as a watcher.
    InGame: {InGame, Finishing, AfterGame, Farewell, Loading, Deserted, Leaving},
    Finishing: {Finishing, Farewell, Loading, Deserted, Leaving},
    AfterGame: {Farewell, Loading, Deserted, Leaving},
    Farewell: {Leaving},
    Closing: {Loading, Leaving},
    Deserted: set(),
    Leaving: set(),
}


class Phases:
    def __init__(self, first: Phase) -> None:
        self.now = first

    def enter(self, phase: Phase) -> None:
        if type(phase) not in NEXT[type(self.now)]:
            raise RuntimeError(f"{phase.name} cannot follow {self.now.name}")
        self.now = phase
