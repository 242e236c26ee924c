"""Waiting without blocking.

A port answers with a `Pending`, which the core awaits in a coroutine that `Tasks` runs. This is the
small part of asyncio that the core needs. Importing asyncio would double the time that a solo game
takes to start, and would tie the core to a real clock.
"""

from collections.abc import Callable, Coroutine, Generator
from typing import Any, Generic, ParamSpec, Protocol, TypeVar

from client.errors import Failure

P = ParamSpec("P")
T = TypeVar("T")
Job = Callable[[], object]


class Timer(Protocol):
    def cancel(self) -> None: ...


class Scheduler(Protocol):
    def now(self) -> float:
        """Seconds, on a clock that never goes back."""

    def later(self, seconds: float, job: Job) -> Timer: ...


class Pending(Generic[T]):
    """The outcome of something that has been started. Awaiting a Failure raises it."""

    def __init__(self) -> None:
        self._outcome: list[T | Failure] = []
        self._waiting: list[Callable[[T | Failure], object]] = []

    @classmethod
    def of(cls, job: Callable[[], T]) -> "Pending[T]":
        """For a port whose work is quick enough to be done on the spot."""
        pending = cls()
        try:
            pending.finish(job())
        except Failure as failure:
            pending.finish(failure)
        return pending

    @property
    def done(self) -> bool:
        return bool(self._outcome)

    def finish(self, outcome: T | Failure) -> None:
        """Only the first outcome counts."""
        if not self._outcome:
            self._outcome.append(outcome)
            while self._waiting:
                self._waiting.pop(0)(outcome)

    def then(self, callback: Callable[[T | Failure], object]) -> None:
        if self._outcome:
            callback(self._outcome[0])
        else:
            self._waiting.append(callback)

    def __await__(self) -> Generator["Pending[T]", None, T]:
        if not self._outcome:
            yield self
        if isinstance(outcome := self._outcome[0], Failure):
            raise outcome
        return outcome


class Tasks:
    """Timers and coroutines that are cancelled together.

    A Failure in any of them cancels them all at once, and then goes to `on_failure`.
    """

    def __init__(self, scheduler: Scheduler, on_failure: Callable[[Failure], object]) -> None:
        self._scheduler, self._on_failure = scheduler, on_failure
        self._root = self
        self._cancelled = False

    def branch(self) -> "Tasks":
        """A part of these tasks, which can also be cancelled alone."""
        branch = Tasks(self._scheduler, self._on_failure)
        branch._root = self._root
        return branch

    def cancel(self) -> None:
        self._cancelled = True

    def guarded(self, handler: Callable[P, object]) -> Callable[P, None]:
        """A callback that runs `handler` as one of these tasks."""

        def run(*args: P.args, **kwargs: P.kwargs) -> None:
            if self._cancelled or self._root._cancelled:
                return
            try:
                handler(*args, **kwargs)
            except Failure as caught:
                failure = caught
                self._root.cancel()
                self._scheduler.later(0, lambda: self._on_failure(failure))

        return run

    def now(self) -> float:
        return self._scheduler.now()

    def later(self, seconds: float, job: Job) -> Timer:
        return self._scheduler.later(seconds, self.guarded(job))

    def sleep(self, seconds: float) -> Pending[None]:
        slept = Pending[None]()
        self.later(seconds, lambda: slept.finish(None))
        return slept

    def spawn(self, coroutine: Coroutine[Any, None, T]) -> Pending[T]:
        """Run a coroutine up to its first wait, and go on with it as each wait ends."""
        returned = Pending[T]()

        @self.guarded
        def resume(_outcome: object) -> None:
            try:
                coroutine.send(None).then(resume)
            except StopIteration as stop:
                returned.finish(stop.value)

        if self._cancelled or self._root._cancelled:
            coroutine.close()
        resume(None)
        return returned
