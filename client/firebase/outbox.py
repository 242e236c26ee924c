"""Requests that must get through, made in order and away from the game's loop."""

import threading
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from client.errors import Busy, Failure, Unreachable, as_failure
from client.firebase.retry import LinkReporter, pause

T = TypeVar("T")


class Outbox:
    """Callbacks come from the outbox's own thread. The link counts as up until it is lost."""

    def __init__(self, on_link: Callable[[bool], None]) -> None:
        self._link = LinkReporter(on_link, up=True)
        self._jobs: deque[tuple[Callable[[], Any], Callable[[Any], None] | None]] = deque()
        self._changed = threading.Condition()
        self._closed = threading.Event()
        threading.Thread(target=self._run, name="outbox", daemon=True).start()

    def send(self, job: Callable[[], T], done: Callable[[T | Failure], None] | None = None) -> None:
        """Run `job` until the database answers it. It must be safe to run more than once."""
        with self._changed:
            self._jobs.append((job, done))
            self._changed.notify_all()

    @property
    def idle(self) -> bool:
        """Every job has ended, and its `done` has returned."""
        return not self._jobs

    def flush(self, timeout: float) -> bool:
        """Wait until idle. False if the time ran out or the outbox was closed first."""
        with self._changed:
            self._changed.wait_for(lambda: self.idle or self._closed.is_set(), timeout)
            return self.idle

    def close(self) -> None:
        """Give up on the jobs that are left."""
        with self._changed:
            self._closed.set()
            self._changed.notify_all()

    def _run(self) -> None:
        while self._wait_for_job():
            job, done = self._jobs[0]
            outcome = self._insist(job)
            if self._closed.is_set():
                return
            self._link.report(True)
            if done:
                done(outcome)
            with self._changed:
                self._jobs.popleft()
                self._changed.notify_all()

    def _wait_for_job(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._jobs or self._closed.is_set())
            return not self._closed.is_set()

    def _insist(self, job: Callable[[], T]) -> T | Failure:
        failures = unanswered = 0
        while isinstance(outcome := _attempt(job), Unreachable) and not self._closed.is_set():
            failures += 1
            unanswered = 0 if isinstance(outcome, Busy) else unanswered + 1
            if unanswered != 1:  # Once may be no more than a connection that had gone stale.
                self._link.report(unanswered == 0)
            if self._closed.wait(pause(failures)):
                break
        return outcome


def _attempt(job: Callable[[], T]) -> T | Failure:
    try:
        return job()
    except Exception as error:
        return as_failure(error)
