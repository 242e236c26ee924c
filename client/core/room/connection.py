"""The link to a room: the stream of one game, the writes to it, and this player's heartbeat."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from client.core.address import Address
from client.core.ports import Subscription
from client.core.room import protocol
from client.core.room.membership import Membership
from client.core.room.outbox import Outbox
from client.core.room.protocol import Changes, Heartbeat, Report
from client.core.room.state import RoomState
from client.core.stored import GameKey
from client.core.tasks import Pending
from client.core.tree import Change, Path, is_stored_as
from client.core.updates import Link
from client.errors import Denied, DiskFull, Failure, Forgotten, NoDatabase, Unreachable
from client.i18n import N_, _, phrase

FAILED_STREAM_PAUSE = 3.0
LATE_BEATS = 1.5
"""After this many, a heartbeat is sent as a request, whose answer may say what is wrong."""
MISSED_BEATS = 2.5
"""A stream that does not bring this many of our own heartbeats back is dead, though it is open."""
MOST_REFUSALS = 3
"""A change that is denied this many times running has not lost a race: the rules forbid it."""

Write = Callable[[], Awaitable[object]]
"""A write that a duty calls for. The room makes one at a time."""
Disk = Literal["own", "room's"]
DISK_IS_FULL: dict[Disk, str] = {
    "own": N_("This machine's disk is full. Play goes on once there is space."),
    "room's": N_("The disk that holds the room is full. Play goes on once there is space."),
}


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


class Connection:
    """`on_change` is given the paths that changed in `state`. The empty path is the whole game."""

    def __init__(
        self,
        member: Membership,
        on_change: Callable[[list[Path]], None],
        on_link: Callable[[], None],
        *,
        browser: bool,
    ) -> None:
        self.timeouts = Timeouts.at(member.store.address)
        self.state = RoomState("")
        self.full_disk: Disk | None = None
        """The disk that has no space, if that is why the link is not up."""
        self._lost_at: float | None = None
        self._asked_why = False
        self._member, self._tasks = member, member.tasks
        self._clock_offset: float | None = None
        self._on_change, self._on_link, self._browser = on_change, on_link, browser
        on_outcome = self._tasks.guarded(self._check_link)
        self._outbox = Outbox(member.ports.scheduler, self._is_outage, on_outcome)
        self._following = self.state.game
        self._stream: Subscription | None = None
        self._stream_tasks = self._tasks.branch()
        self._streaming = True
        self._heard_at: float | None = None
        self._beat: tuple[Path, object] | None = None
        self._watches: list[tuple[Callable[[], bool], Pending[None]]] = []
        self._refused: list[Changes] = []

    @property
    def up(self) -> bool:
        return self._lost_at is None

    @property
    def _games(self) -> Path:
        return protocol.games_path(self._member.saved.id)

    def now(self) -> float:
        """The database's time, in ms. Until a heartbeat has come, this machine's has to do."""
        if self._clock_offset is None:
            return 1000 * self._member.ports.storage.date()
        return 1000 * self._tasks.now() + self._clock_offset

    def follow(self, game: GameKey) -> None:
        """Listen to this game. `state` stays with the one before until this one has arrived."""
        self._hang_up()
        self._following, self._heard_at = game, None
        self._stream_tasks = tasks = self._tasks.branch()
        self._stream = self._member.store.listen(
            (*self._games, game),
            tasks.guarded(self._receive),
            tasks.guarded(self._stream_linked),
            tasks.guarded(self._stream_failed),
        )

    def follow_again(self) -> None:
        self.follow(self._following)

    def _hang_up(self) -> None:
        self._stream_tasks.cancel()
        if self._stream:
            self._stream.close()

    def close(self) -> None:
        self._hang_up()
        self._outbox.close()

    # Requests. Each is repeated until the database answers it. Paths start at the root.

    def path(self, *keys: str, game: GameKey | None = None) -> Path:
        return *self._games, game or self.state.game, *keys

    def get(self, path: Path, *, shallow: bool = False) -> Pending[object]:
        return self._outbox.send(lambda: self._member.store.get(path, shallow))

    def put(self, path: Path, value: object) -> Pending[None]:
        return self._outbox.send(lambda: self._member.store.put(path, value))

    def patch(self, path: Path, changes: Changes) -> Pending[None]:
        return self._outbox.send(lambda: self._member.store.patch(path, changes))

    def flushed(self) -> Pending[None]:
        return self._outbox.flushed()

    async def change(self, changes: Changes, in_next_game: Changes | None = None) -> bool:
        """Write to this game, and wait until `state` shows how that went. True if it was done.

        The first of the changes tells. It is checked even after a denial, because a write whose
        reply was lost is denied when it is repeated.
        """
        key, value = next(iter(changes.items()))
        game, seen = self.state.game, False

        def landed() -> bool:
            nonlocal seen
            stored = self.state.get(*key.split("/"))
            seen = seen or (self.state.game == game and is_stored_as(value, stored))
            return seen

        echo = self._watch(landed)
        whole = protocol.under((game,), changes)
        if in_next_game:
            whole |= protocol.under((protocol.game_after(game),), in_next_game)
        try:
            await self.patch(self._games, whole)
        except Denied:
            if not landed():
                await self._refresh()
            if not landed():
                self._count_refusal(whole)
            return landed()
        if not landed():
            await echo
        self._refused = []
        return True

    def _watch(self, condition: Callable[[], bool]) -> Pending[None]:
        """Finishes when the condition holds, or when the whole game has been read afresh."""
        self._watches.append((condition, seen := Pending[None]()))
        return seen

    def _refresh(self) -> Pending[None]:
        assert self._stream
        self._stream.reconnect()
        return self._watch(lambda: False)

    def _count_refusal(self, changes: Changes) -> None:
        self._refused = [*(each for each in self._refused if each == changes), changes]
        if len(self._refused) >= MOST_REFUSALS:
            raise protocol.old_rules()

    # The heartbeat

    def report(self, path: Path | None, report: Report) -> None:
        """Keep telling the others this, at a place in the game. With no place, fall silent."""
        said = protocol.heartbeat(report, browser=self._browser)
        beat = (self.path(*path), said) if path else None
        if beat != self._beat:
            self._beat = beat
            self._start_beating()

    def fall_silent(self) -> Pending[None]:
        self._beat = None
        return self._member.store.stop_repeating()

    def check(self) -> None:
        """Find what no event tells of: a seat's full disk, and a stream that is dead but open."""
        self._check_link()
        if self.state.next_game or not (self._stream and self._beat and self.up and self._heard_at):
            return
        beats = (self._tasks.now() - self._heard_at) / self.timeouts.beat
        if beats > MISSED_BEATS:
            self._stream_linked(False)
            self._stream.reconnect()
        elif beats > LATE_BEATS and not self._asked_why:
            self._outbox.send(self._beat_once)
        self._asked_why = beats > LATE_BEATS

    def _beat_once(self) -> Pending[None]:
        return self._member.store.put(*self._beat) if self._beat else Pending.of(lambda: None)

    def _start_beating(self) -> None:
        if self._beat:
            self._member.store.repeat(*self._beat, self.timeouts.beat)
            self._heard_at = self._heard_at and self._tasks.now()
        else:
            self.fall_silent()

    # The stream

    def _receive(self, changes: list[Change]) -> None:
        self._heard_at = self._tasks.now()
        state = self.state if self.state.game == self._following else RoomState(self._following)
        # A game that the room has moved on from may be deleted while it is still on show here.
        self.state = state if state.next_game and ((), None) in changes else state.after(changes)
        paths = [path for path, _value in changes]
        for path, value in changes:
            if "presence" in path and (beat := protocol.shaped(value, Heartbeat)):
                self._clock_offset = beat.at - 1000 * self._tasks.now()
        self._stream_linked(True)
        self._on_change(paths)
        for condition, seen in list(self._watches):
            if condition() or () in paths:
                self._watches.remove((condition, seen))
                seen.finish(None)

    def _stream_linked(self, up: bool) -> None:
        self._streaming = up
        self._check_link()

    def _stream_failed(self, failure: Failure) -> None:
        if not self._is_outage(failure):
            raise failure
        self._stream_linked(False)
        self._stream_tasks.later(FAILED_STREAM_PAUSE, self.follow_again)

    def _is_outage(self, failure: Failure) -> bool:
        """While a host's process is down, any program may answer on its port, and say anything."""
        stranger = isinstance(failure, NoDatabase | Forgotten) or not self._streaming
        passing = isinstance(failure, Unreachable | DiskFull)
        return passing or (stranger and bool(self.state.game and self._member.facts.server))

    def _check_link(self) -> None:
        full = self._find_full_disk()
        up = self._streaming and self._outbox.up and not full
        if (up, full) != (self.up, self.full_disk):
            self._lost_at = None if up else self._lost_at or self._tasks.now()
            self.full_disk = full
            if up:
                self._start_beating()
            self._on_link()

    def _find_full_disk(self) -> Disk | None:
        """Nothing is sent that has not been saved, so a seat's full disk holds the link up too."""
        server = self._member.facts.server_uid
        if self._member.unsaved:
            return "own"
        reported = server and self.state.reports(server) == "full"
        return "room's" if self._streaming and (self._outbox.disk_full or reported) else None

    def describe(self) -> Link:
        facts, serving = self._member.facts, self._member.server
        if self.full_disk:
            return Link(False, phrase(DISK_IS_FULL["own" if serving else self.full_disk]))
        if self.up or serving or not facts.server:
            return Link(self.up)
        name = self.state.names.get(facts.host, facts.server)
        return Link(False, server=protocol.printable(name))

    def limit_outage(self) -> None:
        if self._lost_at is not None and self._tasks.now() - self._lost_at > self.timeouts.outage:
            if self.full_disk:
                raise Failure(_("The disk has been full for too long. Join again to resume."))
            raise Failure(_("The room has been out of reach for too long. Join again to resume."))


async def allowed(write: Awaitable[None]) -> bool:
    """Wait for a write that the rules may well deny."""
    with suppress(Denied):
        await write
        return True
    return False
