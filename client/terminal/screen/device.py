"""The model's Device under the full screen. A session runs on a thread of its own."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from threading import Thread
from time import monotonic

from client.core.actions import StepAway
from client.core.plans import FrontEndOptions, Plan
from client.core.session import Show
from client.core.tasks import Job, Timer
from client.desktop.device import DesktopDevice
from client.desktop.loop import Loop
from client.desktop.runner import Runner
from client.errors import Failure
from client.model.device import Ended, Send
from client.terminal import stdio

STEPPING_AWAY = 0.6
"""Seconds that a session gets to stop after `StepAway`."""
End = Callable[[BaseException | None], object]


class ScreenDevice(DesktopDevice):
    medium = "screen"

    def __init__(self, queue: Callable[[Job], object], redraw: Job, end: End) -> None:
        """`queue` runs a job in its turn among the keys. `end` closes the screen."""
        super().__init__(self.soon)
        self.scheduler, self._queue, self._redraw, self._end = self, queue, redraw, end
        self.program = stdio.program()
        self._jobs: deque[Job] = deque()
        self._queued = False
        self.stop: Job = lambda: None
        """Only the player's own choice gives up a seat, so any other ending steps away."""

    def now(self) -> float:
        return monotonic()

    def later(self, seconds: float, job: Job) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, self.soon, job)

    def changed(self) -> None:
        self._redraw()

    def quit(self) -> None:
        self._end(None)

    def start(self, plan: Plan, options: FrontEndOptions, show: Show, ended: Ended) -> Send:
        def run() -> None:
            try:
                runner.run(lambda update: self.soon(partial(show, update)))
            except Failure as failure:
                self.soon(partial(ended, failure))
            except Exception as error:
                self.soon(partial(self._end, error))
            else:
                self.soon(partial(ended, None))

        def stop() -> None:
            runner.send(StepAway())
            thread.join(STEPPING_AWAY)

        runner, thread = Runner(plan, options, Loop()), Thread(target=run, daemon=True)
        self.stop = stop
        thread.start()
        return runner.send

    def soon(self, job: Job) -> None:
        """Run it, and draw. Any thread may call this, and a flood takes one turn in the queue."""
        self._jobs.append(job)
        if not self._queued:
            self._queued = True
            self._queue(self._do_jobs)

    def _do_jobs(self) -> None:
        self._queued = False
        for _each in range(len(self._jobs)):
            self._jobs.popleft()()
        self._redraw()
