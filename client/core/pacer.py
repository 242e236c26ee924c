"""The Engine runs ahead of what a person can follow. The Pacer shows its scenes at their pace."""

from collections import deque
from collections.abc import Callable

from client.core.tasks import Scheduler, Timer
from client.core.updates import Scene

BACKLOG = 40
"""A viewer who is this many scenes behind gets no pauses until they catch up."""


class Pacer:
    def __init__(
        self, scheduler: Scheduler, show: Callable[[Scene], None], on_release: Callable[[], None]
    ) -> None:
        self._scheduler = scheduler
        self._show = show
        self._on_release = on_release
        self._scenes: deque[tuple[Scene, float]] = deque()
        self._hold: Timer | None = None

    def add(self, scene: Scene, seconds: float) -> None:
        self._scenes.append((scene, seconds))

    def roll(self) -> bool:
        """Show scenes until one holds the screen. True if there is nothing left to wait for."""
        while self._scenes and not self._hold:
            scene, seconds = self._scenes.popleft()
            self._show(scene)
            if seconds and (scene.glimpse or len(self._scenes) < BACKLOG):
                self._hold = self._scheduler.later(seconds, self.release)
        return not self._hold

    def release(self) -> None:
        if self._hold:
            self._hold.cancel()
            self._hold = None
            self._on_release()
