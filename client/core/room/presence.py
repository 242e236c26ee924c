"""Who is still there."""

from client.core.room.connection import LATE_BEATS, Timeouts
from client.core.room.protocol import Heartbeat, Visitor
from client.core.room.state import RoomState
from client.core.tasks import Scheduler
from client.core.updates import Status

STALL = 2.0
"""If this many seconds pass between two looks, this machine was asleep or too busy to listen."""


class Presence:
    """Judges by when heartbeats arrive here, so that no two clocks are compared.

    People are known by uid, so someone who is away stays so from one game to the next.
    """

    def __init__(self, me: str, server: str | None, clock: Scheduler, timeouts: Timeouts) -> None:
        self._me, self._server, self._clock, self._timeouts = me, server, clock, timeouts
        self.state = RoomState("")
        self._beats: dict[str, Heartbeat] = {}
        self._heard_at: dict[str, float] = {}
        self._looked_at = self._changed_at = clock.now()
        self.browsers: set[str] = set()
        """Those who play from a browser. Not each of their heartbeats says so."""

    def restart_silences(self) -> None:
        """Count everyone's silence from now, because it was this machine that could not hear."""
        self._heard_at = dict.fromkeys(self._heard_at, self._clock.now())

    def look(self, state: RoomState) -> None:
        now = self._clock.now()
        if now - self._looked_at > STALL:
            self.restart_silences()
        self._looked_at = now
        if state is not self.state:
            self.state, self._changed_at = state, now
            self._heard_at = {uid: self._heard_at.get(uid, now) for uid in state.names}
            self._beats = {uid: beat for uid, beat in self._beats.items() if uid in state.names}
            for uid in state.names:
                if (beat := state.heartbeat(uid)) and beat != self._beats.get(uid):
                    self._beats[uid], self._heard_at[uid] = beat, now
                    self.browsers |= {uid} if beat.browser else set()

    def status(self, uid: str) -> Status:
        said = self._beats[uid].state if uid in self._beats else "here"
        if uid != self._me:
            if said == "left" or uid not in self._heard_at:
                return "left"
            if said == "away" or self._is_silent(uid):
                return "away"
        return "bot" if said == "bot" else "here"

    def _is_silent(self, uid: str) -> bool:
        """Unless something has come well after their beat was due, it may be we who are cut off."""
        heard_at, timeouts = self._heard_at[uid], self._timeouts
        missed = self._changed_at - heard_at > LATE_BEATS * timeouts.beat
        return missed and self._looked_at - heard_at > timeouts.away

    def is_here(self, uid: str) -> bool:
        return self.status(uid) in ("here", "bot")

    def staying(self) -> list[str]:
        """Those who have a chair, and have not left it."""
        return [uid for uid in self.state.chairs if self.status(uid) != "left"]

    def lobby_lacks_host(self) -> bool:
        """A host who serves the database takes the room with them, so nobody could replace them."""
        state = self.state
        present = state.host in state.chairs and self.is_here(state.host)
        return not (state.started or present or state.host == self._server)

    def behind(self, *, even_if_away: bool = False) -> bool:
        """Whether anyone else has yet to say that they have seen the game end."""
        state = self.state
        return not state.next_game and any(
            self.is_here(uid) or (even_if_away and uid in state.chairs)
            for uid in state.names
            if uid != self._me and state.reports(uid) not in ("done", "left")
        )

    def waiting(self) -> dict[str, Visitor]:
        """The visitors who are here and want a chair, in the order that they get one."""
        state = self.state
        queue = [(uid, who) for uid, who in state.visitors.items() if who.key and self.is_here(uid)]
        return dict(sorted(queue, key=lambda item: not state.stand_in(item[1].name)))
