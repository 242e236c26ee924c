"""All that the core needs from the world. A desktop, a browser or a simulator supplies it.

No call waits for the network: its outcome comes back as a `Pending`. Every outcome and callback is
delivered on the one thread that runs the Scheduler's jobs.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from client.core.address import Address, Identity
from client.core.stored import (
    FinishedGame,
    Heading,
    JournalLine,
    KnownRoom,
    Result,
    SavedGame,
    SavedSeat,
)
from client.core.tasks import Pending, Scheduler
from client.core.tree import Change, Path
from client.errors import Failure
from engine.record import Record


class Subscription(Protocol):
    def reconnect(self) -> None:
        """Start over on a new connection, which brings the whole tree again."""

    def close(self) -> None: ...


class Store(Protocol):
    """One user's access to one database. Each request is tried once: the core repeats it."""

    address: Address

    @property
    def identity(self) -> Identity | None:
        """Who is signed in. The database may replace the refresh token at any time."""

    def sign_in(self) -> Pending[Identity]: ...

    def get(self, path: Path, shallow: bool = False) -> Pending[object]: ...

    def put(self, path: Path, value: object) -> Pending[None]: ...

    def patch(self, path: Path, children: Mapping[str, object]) -> Pending[None]: ...

    def listen(
        self,
        path: Path,
        on_change: Callable[[list[Change]], None],
        on_link: Callable[[bool], None],
        on_failure: Callable[[Failure], None],
    ) -> Subscription:
        """Follow a tree, reconnecting as needed. Each connection begins with the whole of it."""

    def repeat(self, path: Path, value: object, seconds: float) -> None:
        """Put this now and every so many seconds, in place of whatever was being repeated.

        It must go on while the core is busy: heartbeats may not wait for a long proof.
        """

    def stop_repeating(self) -> Pending[None]:
        """Finishes when no repeated write is still on its way."""

    def close(self) -> None: ...


class SeatFile(Protocol):
    """One saved seat. Its writes land in the order that they were made."""

    saved: SavedSeat
    age: float
    """Seconds since it was last written."""

    def in_use(self) -> bool: ...

    def hold(self) -> Pending[tuple[Heading | None, list[JournalLine]]]:
        """Take the seat and read its journal. Two holders would sign two answers for one step."""

    def save(self, saved: SavedSeat) -> Pending[None]: ...

    def begin_journal(self, heading: Heading) -> Pending[None]: ...

    def add_note(self, note: JournalLine, *, durable: bool) -> Pending[None]: ...

    def release(self) -> None: ...

    def discard(self) -> None: ...


class Storage(Protocol):
    def date(self) -> float:
        """Seconds since 1970, by a clock that may be wrong."""

    def remember(self, **changes: object) -> None:
        """Change some of the Settings, and keep the rest, which another window may have changed."""

    def seats(self, door: str | None) -> Pending[list[SeatFile]]:
        """All seats, the latest first. A damaged one is a Failure if it is behind this door."""

    def new_seat(self, door: str, saved: SavedSeat) -> Pending[SeatFile]:
        """It is held already."""

    def known_rooms(self) -> Pending[list[KnownRoom]]:
        """Those that can be read. It never fails."""

    def save_known(self, room: KnownRoom) -> Pending[None]: ...

    def forget_known(self, room: KnownRoom) -> None: ...

    def save_game(self, id: str, record: Record, result: Result | None) -> Pending[str]:
        """Gives the place of the record, which replaces any of the same `id`.

        Of two results with one id, the first stands.
        """

    def finished_games(self) -> Pending[list[FinishedGame]]:
        """The latest first. It reads no record, so it is quick enough to count games by."""

    def record(self, place: str) -> Pending[Record]: ...

    def results(self) -> Pending[tuple[list[Result], list[Failure]]]:
        """Those that can be read, and what is wrong with each of the others."""

    def unfinished_games(self) -> Pending[tuple[list[SavedGame], list[Failure]]]:
        """Those that can be read, the latest first, and what is wrong with each of the others."""

    def save_unfinished(self, game: SavedGame, over: float | None) -> Pending[bool]:
        """Save only if the game's present save has the date `over`, or with None, if it has none.

        Gives whether it did. No other process can come between the check and the write.
        """

    def forget_unfinished(self, id: str, date: float | None = None) -> None:
        """With a `date`, only if the save still has it. There need not be such a game."""


class Server(Protocol):
    """An embedded database that this machine serves."""

    port: int
    address: Address
    """Where this machine reaches it."""
    public_addresses: list[Address]
    """Where others may reach it, the likeliest first."""

    def announce(self, room: str, door: str, game: str, host: str, *, private: bool) -> None:
        """Let the room be found by name. Raises Failure if this machine has one of that name."""

    def close(self) -> None: ...


class Reach(NamedTuple):
    """How people get to a database."""

    address: Address
    """What invites carry. This machine may reach the database by another, such as loopback."""
    page: str | None = None
    """The URL of the page that plays there, or `OWN_PAGE`."""
    worldwide: bool = False
    """It is on the internet, where a name is no secret and only hosts may open rooms."""


class Network(Protocol):
    def project(self) -> Address | None:
        """Where this player's new rooms live: their Firebase project, or their host link's."""

    def host_key(self, address: Address) -> str | None:
        """What this player shows a database that lists its hosts, in order to open a room."""

    def connect(self, address: Address, identity: Identity | None) -> Store:
        """With no identity, the Store signs up as a new user."""

    def reach(self, address: Address) -> Pending[Reach]: ...

    def nearby(self, door: str, seconds: float) -> Pending[list[Address]]:
        """Where this door is announced: on this machine, or else on the LAN within `seconds`."""

    def serve(self, seat: SeatFile, bind: str, port: int) -> Pending[Server]:
        """Start the database that is kept with a seat. Port 0 is any, and may fail as PortBusy."""


class Ports(NamedTuple):
    scheduler: Scheduler
    storage: Storage
    network: Network
