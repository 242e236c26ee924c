"""What the outbox and the stream share: when to try again, and when to tell the player."""

import random
from collections.abc import Callable

FIRST_PAUSE = 0.1
LONGEST_PAUSE = 3.0


def pause(failures: int) -> float:
    """Seconds to wait after so many failures in a row.

    One failure is often just a stale connection. After more, the jitter keeps a whole table from
    coming back at the same instant.
    """
    if failures <= 1:
        return 0
    ceiling = min(LONGEST_PAUSE, FIRST_PAUSE * 2.0 ** min(failures - 2, 16))
    return random.uniform(ceiling / 2, ceiling)


class LinkReporter:
    """Reports whether the database is in reach, each time that changes."""

    def __init__(self, on_link: Callable[[bool], None], up: bool | None) -> None:
        self._on_link = on_link
        self._up = up

    def report(self, up: bool) -> None:
        if up != self._up:
            self._up = up
            self._on_link(up)
