"""Who is still there, and the countdown for those whom the table is waiting for."""

from collections.abc import Callable
from time import monotonic

from client.core.updates import Missing, Status
from client.room.mirror import Mirror
from client.room.protocol import CHAIRS
from models.player import Seat


class Presence:
    """Judges by when heartbeats arrive here, so that no two clocks are compared."""

    def __init__(self, mirror: Mirror, away: float) -> None:
        self._mirror = mirror
        self._away = away
        self._beats: dict[str, object] = {}
        self._heard: dict[str, float] = {}
        self.forgive()

    def forgive(self) -> None:
        """Silence counts from now: until now it was this machine that could not hear."""
        self._heard = dict.fromkeys(CHAIRS, monotonic())

    def listen(self) -> None:
        for chair in CHAIRS:
            beat = (
                self._mirror.get("presence", chair, "at"),
                self._mirror.get("seats", chair, "uid"),
            )
            if beat != self._beats.get(chair):
                self._beats[chair], self._heard[chair] = beat, monotonic()

    def done(self, chair: str) -> bool:
        """Whether this player has seen the game end."""
        return self._mirror.get("presence", chair, "state") == "done"

    def connection(self, chair: str) -> Status:
        state = self._mirror.get("presence", chair, "state")
        if state == "left":
            return "left"
        silent = monotonic() - self._heard[chair] > self._away
        return "away" if silent or state == "away" else "here"


class Countdown:
    def __init__(self, grace: float, show: Callable[[Missing], None]) -> None:
        self._grace = grace
        self._show = show
        self._deadline = 0.0
        self._shown = Missing(())
        self._had_grace = False

    @property
    def expired(self) -> tuple[Seat, ...]:
        """The players whose countdown has run out."""
        return () if self._shown.deadline else self._shown.seats

    @property
    def offered(self) -> tuple[Seat, ...]:
        """The players who may be given up on: choosing to wait on does not take that back."""
        return self._shown.seats if self._had_grace else ()

    def update(self, missing: dict[Seat, Status]) -> None:
        before = set(self._shown.seats)
        if missing and not before & missing.keys():
            # There is no point in counting down for someone who has said goodbye.
            self._deadline = monotonic() + (0 if "left" in missing.values() else self._grace)
        counting = missing and monotonic() < self._deadline
        self._had_grace = not counting or (self._had_grace and bool(before & missing.keys()))
        news = Missing(tuple(missing), self._deadline if counting else None)
        if news != self._shown:
            self._shown = news
            self._show(news)

    def extend(self) -> bool:
        self._deadline = monotonic() + self._grace
        return bool(self._shown.seats)
