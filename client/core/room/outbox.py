"""Requests that must get through, made one at a time and in order."""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from client.core.retry import pause
from client.core.tasks import Pending, Scheduler
from client.errors import Busy, DiskFull, Failure

T = TypeVar("T")


class Outbox:
    """`is_outage` says which failures are worth another try. `on_link` hears of each outcome."""

    def __init__(
        self,
        scheduler: Scheduler,
        is_outage: Callable[[Failure], bool],
        on_link: Callable[[], None],
    ) -> None:
        self.up = True
        self.disk_full = False
        self._scheduler, self._is_outage, self._on_link = scheduler, is_outage, on_link
        self._queue: deque[tuple[Callable[[], Pending[Any]], Pending[Any]]] = deque()
        self._failures = self._unanswered = 0
        self._closed = False

    def send(self, request: Callable[[], Pending[T]]) -> Pending[T]:
        """Make a request until the database answers it. It must be safe to make more than once."""
        answer = Pending[T]()
        self._queue.append((request, answer))
        if len(self._queue) == 1:
            self._try()
        return answer

    def flushed(self) -> Pending[None]:
        """Finishes once all that has been sent so far is answered."""
        return self.send(lambda: Pending.of(lambda: None))

    def close(self) -> None:
        self._closed = True

    def _try(self) -> None:
        if not self._closed:
            self._queue[0][0]().then(self._tried)

    def _tried(self, outcome: object) -> None:
        self.disk_full = isinstance(outcome, DiskFull)
        if isinstance(outcome, Failure) and self._is_outage(outcome):
            self._failures += 1
            self._unanswered = 0 if isinstance(outcome, Busy) else self._unanswered + 1
            self._scheduler.later(pause(self._failures), self._try)
            # A single silence may be no more than a kept connection that had gone stale.
            self._report(self._unanswered < 2)
            return
        self._failures = self._unanswered = 0
        _request, answer = self._queue.popleft()
        if self._queue:
            self._try()
        self._report(True)
        answer.finish(outcome)

    def _report(self, up: bool) -> None:
        self.up = up
        self._on_link()
