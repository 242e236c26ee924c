"""How much the database accepts, and for how long it keeps it."""

import math
import time
from dataclasses import dataclass
from http import HTTPStatus

from client.lan.database.errors import HttpError

MIB = 1024 * 1024
HOUR = 3600
DAY = 24 * HOUR


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Sizes are in bytes and times in seconds."""

    body_bytes: int = 2 * MIB
    """Room for the longest entry that the rules allow, even with every character escaped."""
    values_per_write: int = 10_000
    """Every table waits while a write is judged, and small values are the costly kind."""
    room_bytes: int = 64 * MIB
    rooms: int = 1000
    """Doors are counted apart, against the same number."""

    writes_per_second: float = 500
    write_burst: int = 5000
    sign_ups_per_hour: int = 1000

    streams: int = 2000
    streams_per_user: int = 32
    backlog_bytes: int = 4 * MIB
    """How far a reader may fall behind, not counting the snapshot that opens its stream."""

    body_timeout: float = 30
    keep_alive: float = 30
    token_lifetime: float = HOUR
    door_lifetime: float = DAY
    room_lifetime: float = 7 * DAY
    sweep_period: float = 600


class Throttle:
    """A leaky bucket for each caller, kept as the time at which it will have run dry."""

    def __init__(self, per_second: float, burst: int, reason: str) -> None:
        self._interval = 1 / per_second
        self._allowance = (burst - 1) * self._interval
        self._reason = reason
        self._dry_at: dict[str, float] = {}

    def admit(self, caller: str) -> None:
        now = time.monotonic()
        owed = max(self._dry_at.get(caller, now) - now, 0)
        if owed > self._allowance:
            wait = math.ceil(owed - self._allowance)
            raise HttpError(HTTPStatus.TOO_MANY_REQUESTS, self._reason, retry_after=wait)
        self._dry_at[caller] = now + owed + self._interval

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._dry_at = {caller: dry for caller, dry in self._dry_at.items() if dry > now}
