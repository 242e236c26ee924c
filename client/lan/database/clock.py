"""The database's time: the `now` of rules, server timestamps, tokens and expiry."""

from time import monotonic_ns, time_ns

MILLISECOND = 1_000_000


class Clock:
    """The machine's time, unless that has been set back. It then runs on from where it was."""

    def __init__(self, latest: int) -> None:
        """`latest` is the last time that was given out before a restart."""
        self._offset = (latest + 1) * MILLISECOND - monotonic_ns()

    def now(self) -> int:
        """Milliseconds since the epoch."""
        wall, steady = time_ns(), monotonic_ns()
        self._offset = max(self._offset, wall - steady)
        return (steady + self._offset) // MILLISECOND
