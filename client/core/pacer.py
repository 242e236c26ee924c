"""The Engine runs ahead of what a person can follow. The Pacer shows its scenes at their pace."""

from collections import deque
from collections.abc import Callable

from client.core.tasks import Scheduler, Timer
from client.core.updates import Scene

BACKLOG = 40
"""A viewer who is this many scenes behind gets no pauses until they catch up."""


class Pacer:
    def __init__(
        self,
        scheduler: Scheduler,
        show: Callable[[Scene], float | None],
        on_release: Callable[[], None],
    ) -> None:
        """`show` says for how many seconds its scene holds the screen. None: until `release`."""
        self._scheduler = scheduler
        self._show = show
        self._on_release = on_release
        self._scenes: deque[Scene] = deque()
        self._holding = False
        self._timer: Timer | None = None

    @property
    def upcoming(self) -> Scene | None:
        return self._scenes[0] if self._scenes else None

    def add(self, scene: Scene) -> None:
        self._scenes.append(scene)

    def roll(self) -> bool:
        """Show scenes until one holds the screen. True if there is nothing left to wait for."""
        while self._scenes and not self._holding:
            seconds = self._show(scene := self._scenes.popleft())
            self._holding = seconds != 0 and (scene.glimpse or len(self._scenes) < BACKLOG)
            if self._holding and seconds:
                self._timer = self._scheduler.later(seconds, self.release)
        return not self._holding

    def release(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._holding:
            self._holding, self._timer = False, None
            self._on_release()
