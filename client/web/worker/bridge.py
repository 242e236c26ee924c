"""Python's one way out. Only JSON crosses it, so neither side keeps the other's objects alive.

page/worker/start.js has the other end.
"""

import json
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from itertools import count
from time import monotonic
from typing import Any, TypeVar

from client.core.tasks import Job, Pending, Tasks

T = TypeVar("T")
Call = Callable[[int, str, str], object]
"""Takes a number for the answers, the name of a service, and its arguments as JSON."""


@dataclass(frozen=True)
class Errand:
    """Something that the browser is doing for us."""

    cancel: Callable[[], None]


class Bridge:
    """It is also the core's Scheduler."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._listeners: dict[int, Callable[[Any], object]] = {}
        self._numbers = count(1)

    def tell(self, service: str, *arguments: object) -> None:
        self._call(0, service, json.dumps(arguments))

    def follow(self, listener: Callable[[Any], object], service: str, *arguments: object) -> Errand:
        """`listener` hears each answer, until the errand is cancelled."""
        number = next(self._numbers)
        self._listeners[number] = listener
        self._call(number, service, json.dumps(arguments))

        def cancel() -> None:
            if self._listeners.pop(number, None):
                self.tell("cancel", number)

        return Errand(cancel)

    def ask(self, service: str, *arguments: object) -> Pending[Any]:
        answer = Pending[Any]()
        self._once(answer.finish, service, *arguments)
        return answer

    def answer(self, number: int, text: str) -> None:
        if listener := self._listeners.get(number):
            listener(json.loads(text))

    def start(self, work: Coroutine[Any, None, T]) -> Pending[T]:
        """For a port's own coroutine. A Failure in it becomes its outcome."""
        outcome = Pending[T]()
        Tasks(self, outcome.finish).spawn(work).then(outcome.finish)
        return outcome

    def now(self) -> float:
        return monotonic()

    def later(self, seconds: float, job: Job) -> Errand:
        return self._once(lambda _nothing: job(), "timer", seconds)

    def _once(self, listener: Callable[[Any], object], service: str, *arguments: object) -> Errand:
        def hear(answer: object) -> None:
            errand.cancel()
            listener(answer)

        errand = self.follow(hear, service, *arguments)
        return errand
