"""The model's Device under the full screen. A session runs on a thread of its own."""

from collections import deque
from collections.abc import Callable
from functools import partial
from threading import Thread
from time import monotonic
from typing import Protocol

from client.core.actions import StepAway
from client.core.plans import FrontEndOptions, Plan
from client.core.session import Show
from client.core.tasks import Job, Timer
from client.desktop.device import DesktopDevice
from client.desktop.loop import Loop
from client.desktop.runner import Runner
from client.errors import Failure
from client.model.device import Ended, Send

STEPPING_AWAY = 0.6
"""Seconds that a session gets to stop after `StepAway`."""


class Window(Protocol):
    def soon(self, job: Job) -> None: ...

    def later(self, seconds: float, job: Job) -> Timer: ...

    def redraw(self) -> None: ...

    def end(self, error: BaseException | None = None) -> None: ...


class ScreenDevice(DesktopDevice):
    medium = "screen"

    def __init__(self, window: Window) -> None:
        super().__init__(window.soon)
        self.scheduler, self._window = self, window
        self._jobs: deque[Job] = deque()
        self._called = False
        self.stop: Callable[[], None] = lambda: None
        """Only the player's own choice gives up a seat, so any other ending steps away."""

    def now(self) -> float:
        return monotonic()

    def later(self, seconds: float, job: Job) -> Timer:
        return self._window.later(seconds, job)

    def changed(self) -> None:
        self._window.redraw()

    def quit(self) -> None:
        self._window.end()

    def start(self, plan: Plan, options: FrontEndOptions, show: Show, ended: Ended) -> Send:
        def run() -> None:
            try:
                runner.run(lambda update: self._pass_on(partial(show, update)))
            except Failure as failure:
                self._pass_on(partial(ended, failure))
            except Exception as error:
                self._pass_on(partial(self._window.end, error))
            else:
                self._pass_on(partial(ended, None))

        def stop() -> None:
            runner.send(StepAway())
            thread.join(STEPPING_AWAY)

        runner, thread = Runner(plan, options, Loop()), Thread(target=run, daemon=True)
        self.stop = stop
        thread.start()
        return runner.send

    def _pass_on(self, job: Job) -> None:
        """This runs on the session's thread. A flood of updates costs the screen one call."""
        self._jobs.append(job)
        if not self._called:
            self._called = True
            self.post(self._do_jobs)

    def _do_jobs(self) -> None:
        self._called = False
        for _each in range(len(self._jobs)):
            self._jobs.popleft()()
