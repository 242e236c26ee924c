"""The one loop that owns the Engine. Other threads reach it only through `post`."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from queue import Empty, SimpleQueue
from time import monotonic
from typing import ParamSpec

P = ParamSpec("P")
Job = Callable[[], object]


@dataclass(order=True)
class Timer:
    due: float
    job: Job | None = field(compare=False)

    def cancel(self) -> None:
        self.job = None


class Loop:
    """A queue and timers. asyncio would double the time that a solo game takes to start."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._timers: list[Timer] = []
        self.stopped = False

    def post(self, job: Job) -> None:
        self._jobs.put(job)

    def posting(self, handler: Callable[P, object]) -> Callable[P, None]:
        """A callback for another thread, which runs `handler` on this one."""
        return lambda *args, **kwargs: self.post(partial(handler, *args, **kwargs))

    def later(self, seconds: float, job: Job) -> Timer:
        timer = Timer(monotonic() + seconds, job)
        heapq.heappush(self._timers, timer)
        return timer

    def stop(self) -> None:
        self.stopped = True

    def run(self) -> None:
        while not self.stopped:
            wait = max(0, self._timers[0].due - monotonic()) if self._timers else None
            try:
                job: Job | None = self._jobs.get(timeout=wait)
            except Empty:
                job = None
            if job:
                job()
            if self._timers and self._timers[0].due <= monotonic() and not self.stopped:
                due = heapq.heappop(self._timers).job
                if due:
                    due()
