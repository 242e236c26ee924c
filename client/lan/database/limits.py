"""How much the database accepts, and for how long it keeps it."""

import math
import time
from dataclasses import dataclass

from client.lan.database.errors import too_many

MIB = 1024 * 1024
HOUR = 3600
DAY = 24 * HOUR
FEW_CALLERS = 1000


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Sizes are in bytes and times in seconds.

    Anyone can sign up as many users, and a whole club may share one address. So an address gets a
    quarter of whatever is shared out.
    """

    body_bytes: int = 2 * MIB
    """Room for the longest entry that the rules allow, even with every character escaped."""
    values_per_write: int = 10_000
    """Every table waits while a write is judged, and small values are the costly kind."""
    children_per_query: int = 10_000
    """Every table waits while the keys for a range are sorted."""
    room_bytes: int = 64 * MIB
    rooms: int = 50_000
    """Doors are counted apart, against the same numbers."""
    rooms_per_address: int = 12_500
    rooms_per_user: int = 50

    writes_per_second: float = 500
    write_burst: int = 5000
    sign_ups_per_hour: int = 1000

    connections: int = 8000
    connections_per_address: int = 2000
    streams: int = 4000
    streams_per_address: int = 1000
    streams_per_user: int = 32
    backlog_bytes: int = 4 * MIB
    """How far a reader may fall behind, not counting the snapshot that opens its stream."""

    transit_bytes: int = 384 * MIB
    """Held in memory for bodies that are still arriving, and for answers not yet taken."""
    transit_bytes_per_address: int = 96 * MIB
    transit_bytes_per_user: int = 72 * MIB
    small_bytes: int = 32 * 1024
    """A body or an answer of up to this size always goes through, so that games go on."""
    read_bytes_per_second: int = 4 * MIB
    """For an address."""
    read_burst_bytes: int = 256 * MIB

    silence_timeout: float = 10
    """For the head of a connection's first request."""
    idle_timeout: float = 120
    body_timeout: float = 30
    """For a request's body to arrive, and for an answer's reader to take any more of it."""
    keep_alive: float = 30
    token_lifetime: float = HOUR
    room_lifetime: float = 180 * DAY
    """From a room's latest game. A door lasts as long as its room."""
    sweep_period: float = 600


class Throttle:
    """A leaky bucket for each caller, kept as the time at which it will have run dry.

    A caller with no name is not held back.
    """

    def __init__(self, per_second: float, burst: int, reason: str) -> None:
        self._interval = 1 / per_second
        self._allowance = (burst - 1) * self._interval
        self._reason = reason
        self._dry_at: dict[str, float] = {}
        self._tidy_at = FEW_CALLERS

    def admit(self, caller: str) -> None:
        if (excess := self._owed(caller) - self._allowance) > 0:
            raise too_many(self._reason, math.ceil(excess))
        self.charge(caller, 1)

    def charge(self, caller: str, cost: int) -> None:
        if caller:
            self._dry_at[caller] = time.monotonic() + self._owed(caller) + cost * self._interval
        if len(self._dry_at) > self._tidy_at:
            self._forget_idle()

    def _forget_idle(self) -> None:
        """Users and addresses cost nothing to make up, so they must not pile up here."""
        now = time.monotonic()
        self._dry_at = {caller: dry for caller, dry in self._dry_at.items() if dry > now}
        self._tidy_at = FEW_CALLERS + 2 * len(self._dry_at)

    def _owed(self, caller: str) -> float:
        return max(self._dry_at.get(caller, -math.inf) - time.monotonic(), 0)
