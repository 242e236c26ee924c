"""Python's one way out. Only JSON crosses it, so neither side keeps the other's objects alive.

page/worker/start.js has the other end.
"""

import json
from collections.abc import Callable, Coroutine
from itertools import count
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from client.core.tasks import Job, Pending, Tasks

T = TypeVar("T")
Call = Callable[[int, str, str], object]
"""Takes a number for the answers, the name of a service, and its arguments as JSON."""


class Request(NamedTuple):
    """A request that the browser has yet to finish with."""

    cancel: Callable[[], None]


class Bridge:
    """It is also the core's Scheduler."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._listeners: dict[int, Callable[[Any], object]] = {}
        self._numbers = count(1)

    def tell(self, service: str, *arguments: object) -> None:
        self._call(0, service, json.dumps(arguments))

    def follow(
        self, listener: Callable[[Any], object], service: str, *arguments: object
    ) -> Request:
        """`listener` hears each answer, until the request is cancelled."""
        number = next(self._numbers)
        self._listeners[number] = listener
        self._call(number, service, json.dumps(arguments))

        def cancel() -> None:
            if self._listeners.pop(number, None):
                self.tell("cancel", number)

        return Request(cancel)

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

    def later(self, seconds: float, job: Job) -> Request:
        return self._once(lambda _nothing: job(), "timer", seconds)

    def _once(self, listener: Callable[[Any], object], service: str, *arguments: object) -> Request:
        def hear(answer: object) -> None:
            request.cancel()
            listener(answer)

        request = self.follow(hear, service, *arguments)
        return request
