"""The core's Scheduler: the one loop that owns the Engine. Other threads reach it by `post`."""

import heapq
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from time import monotonic

from msgspec import Struct

from client.core.tasks import Job

LONGEST_WAIT = 0.5
"""In seconds. Python does not act on a Ctrl-C that comes just before a wait until that ends."""


class Alarm(Struct, order=True):
    due: float
    number: int
    """No two alarms have the same, so their jobs are never compared."""
    job: Job | None

    def cancel(self) -> None:
        self.job = None


class Loop:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._alarms: list[Alarm] = []
        self._numbers = count()

    def now(self) -> float:
        return monotonic()

    def later(self, seconds: float, job: Job) -> Alarm:
        alarm = Alarm(monotonic() + seconds, next(self._numbers), job)
        heapq.heappush(self._alarms, alarm)
        return alarm

    def post(self, job: Job) -> None:
        self._jobs.put(job)

    def run(self, until: Callable[[], bool]) -> None:
        while not until():
            wait = self._alarms[0].due - monotonic() if self._alarms else LONGEST_WAIT
            jobs = []
            with suppress(Empty):
                jobs.append(self._jobs.get(timeout=max(0, min(wait, LONGEST_WAIT))))
            # After a long proof, what has arrived meanwhile is read before any timer misses it.
            jobs += [self._jobs.get() for _waiting in range(self._jobs.qsize())]
            began = monotonic()
            for job in jobs:
                job()
            if self._alarms and self._alarms[0].due <= began and not until():
                due = heapq.heappop(self._alarms).job
                if due:
                    due()
