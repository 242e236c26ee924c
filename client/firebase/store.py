"""The core's Store: pyrebase's blocking calls and the Stream, each on a thread of its own."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from client.core.address import Address, Identity
from client.core.ports import Subscription
from client.core.tasks import Job, Pending
from client.core.tree import Change, Path
from client.errors import Failure, as_failure
from client.firebase.database import Database
from client.firebase.stream import Stream

T = TypeVar("T")

RETRY_SECONDS = 1.0


class FirebaseStore:
    """`post` runs a job on the core's thread."""

    def __init__(
        self, address: Address, identity: Identity | None, post: Callable[[Job], None]
    ) -> None:
        self.address = address
        self._database, self._post = Database(address, identity), post
        self._requests, self._repeats = _Lane(), _Lane()

    @property
    def identity(self) -> Identity | None:
        return self._database.account.identity

    def sign_in(self) -> Pending[Identity]:
        return self._ask(self._requests, self._database.sign_in)

    def get(self, path: Path, shallow: bool = False) -> Pending[object]:
        return self._ask(self._requests, lambda: self._database.get(path, shallow))

    def put(self, path: Path, value: object) -> Pending[None]:
        if value is None:
            return self._ask(self._requests, lambda: self._database.delete(path))
        return self._ask(self._requests, lambda: self._database.put(path, value))

    def patch(self, path: Path, children: Mapping[str, object]) -> Pending[None]:
        return self._ask(self._requests, lambda: self._database.patch(path, children))

    def listen(
        self,
        path: Path,
        on_change: Callable[[list[Change]], None],
        on_link: Callable[[bool], None],
        on_failure: Callable[[Failure], None],
    ) -> Subscription:
        def posting(handler: Callable[[Any], None]) -> Callable[[Any], None]:
            return lambda news: self._post(lambda: handler(news))

        return Stream(
            self._database, path, posting(on_change), posting(on_link), posting(on_failure)
        )

    def repeat(self, path: Path, value: object, seconds: float) -> None:
        def write() -> float:
            with suppress(Exception):  # The core notices a lost link by the lack of an echo.
                self._database.put(path, value)
                return seconds
            return min(seconds, RETRY_SECONDS)

        self._repeats.run(write)

    def stop_repeating(self) -> Pending[None]:
        return self._ask(self._repeats, lambda: None)

    def close(self) -> None:
        self._repeats.close(lambda: None)
        self._requests.close(self._database.close)

    def _ask(self, lane: "_Lane", request: Callable[[], T]) -> Pending[T]:
        answer = Pending[T]()

        def job() -> None:
            outcome: T | Failure
            try:
                outcome = request()
            except Exception as error:
                outcome = as_failure(error)
            self._post(lambda: answer.finish(outcome))

        lane.run(job)
        return answer


class _Lane:
    """A thread that runs jobs in order. One that returns a number of seconds is run again after
    that long, until another job comes."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], float | None] | None] = SimpleQueue()
        threading.Thread(target=self._work, name="requests", daemon=True).start()

    def run(self, job: Callable[[], float | None]) -> None:
        self._jobs.put(job)

    def close(self, last: Callable[[], None]) -> None:
        self._jobs.put(last)
        self._jobs.put(None)

    def _work(self) -> None:
        job = self._jobs.get()
        while job:
            again = job()
            with suppress(Empty):
                job = self._jobs.get(timeout=again)
