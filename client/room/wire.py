"""The link to one game of a room: its stream, the writes to it, and this player's heartbeat."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from client.core.address import Address
from client.core.tree import TIMESTAMP, Path
from client.desktop.loop import Loop
from client.errors import Failure
from client.firebase.events import Change
from client.firebase.outbox import Outbox
from client.firebase.stream import Stream
from client.room import protocol
from client.room.visit import Visit

T = TypeVar("T")


@dataclass(frozen=True)
class Timeouts:
    """In seconds."""

    beat: float
    away: float
    """A player who has been silent for this long has gone."""
    grace: float
    """The countdown before the others may give up on them."""
    farewell: float
    """How long a host stays, at most, for the others to read the end."""
    outage: float
    """How long a program, which nobody may be watching, waits for a lost database."""

    @classmethod
    def at(cls, address: Address) -> "Timeouts":
        # Firebase charges for each heartbeat, so there they are further apart.
        beat, away = (15, 40) if address.api_key else (4, 12)
        return cls(beat, away, grace=45, farewell=30, outage=600)


class Wire:
    """Every callback runs on the loop. A write that fails for good raises its Failure there."""

    def __init__(
        self,
        visit: Visit,
        loop: Loop,
        on_change: Callable[[list[Change]], None],
        on_link: Callable[[bool], None],
    ) -> None:
        self.database = visit.database
        self.patience = Timeouts.at(visit.database.address)
        self.path: Path = ()
        self.up = True
        self.chair: str | None = None
        """Whose heartbeat to send."""
        self._visit, self._loop = visit, loop
        self._on_change, self._on_link = on_change, on_link
        self._links = {"stream": True, "outbox": True}
        self._outbox = Outbox(loop.posting(lambda up: self._link("outbox", up)))
        self._stream: Stream | None = None
        self._state = "here"
        self._events = self._beats_unsent = 0
        self._tick()

    def follow(self, game: str) -> None:
        """Listen to this game, and no longer to the one before."""
        self.hang_up()
        self._visit.game, self._state = game, "here"
        self.path = protocol.game_path(self._visit.room, game)

        def if_current(handler: Callable[[T], None]) -> Callable[[T], None]:
            return self._loop.posting(
                lambda news: handler(news) if self._stream is stream else None
            )

        stream: Stream = Stream(
            self.database,
            self.path,
            if_current(self._changed),
            if_current(lambda up: self._link("stream", up)),
            if_current(_throw),
        )
        self._stream = stream

    def send(self, job: Callable[[], T], done: Callable[[T | Failure], None] | None = None) -> None:
        self._outbox.send(job, self._loop.posting(done or _throw))

    def patch(self, changes: dict[str, object], path: Path | None = None) -> None:
        """A write that may lose a race. The stream tells how it went."""
        where = self.path if path is None else path
        self.send(lambda: self.database.patch(where, changes), lambda outcome: None)

    def report(self, state: str) -> None:
        """Tell the others: `here`, `done` with the game, `away` or `left`."""
        self._state = state
        if self.chair:
            path, events = (*self.path, "presence", self.chair), self._events
            self._beats_unsent += 1
            self.send(
                lambda: self.database.put(path, {"at": TIMESTAMP, "state": state}),
                lambda outcome: self._beaten(outcome, events),
            )

    def hang_up(self) -> None:
        self.chair = None
        if self._stream:
            self._stream.close()
            self._stream = None

    def close(self, seconds: float) -> None:
        """Give the last writes this long to get through."""
        self.hang_up()
        self._outbox.flush(seconds if self.up else 0)
        self._outbox.close()

    def _changed(self, changes: list[Change]) -> None:
        self._events += 1
        self._link("stream", True)
        self._on_change(changes)

    def _tick(self) -> None:
        if not self._beats_unsent:
            self.report(self._state)
        self._loop.later(self.patience.beat, self._tick)

    def _beaten(self, outcome: object, events: int) -> None:
        self._beats_unsent -= 1
        if not isinstance(outcome, Failure):
            self._loop.later(self.patience.beat, lambda: self._require_echo(events))

    def _require_echo(self, events: int) -> None:
        """A stream that does not bring our own heartbeat back is dead, though it is open."""
        if self._events == events and self._links["stream"] and self._stream:
            self._link("stream", False)
            self._stream.reconnect()

    def _link(self, part: str, up: bool) -> None:
        self._links[part] = up
        if self.up != all(self._links.values()) and self._stream:
            self.up = not self.up
            if self.up:
                self.report(self._state)
            self._on_link(self.up)


def _throw(outcome: object) -> None:
    if isinstance(outcome, Failure):
        raise outcome
