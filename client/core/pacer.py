"""The Engine runs ahead of what a person can follow. The reel shows its scenes at their pace."""

from collections import deque
from collections.abc import Callable

from client.core.updates import Scene
from client.desktop.loop import Loop, Timer

BACKLOG = 40
"""A viewer who is this many scenes behind gets no pauses until they catch up."""


class Pacer:
    def __init__(
        self, loop: Loop, show: Callable[[Scene], None], on_release: Callable[[], None]
    ) -> None:
        self._loop = loop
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
                self._hold = self._loop.later(seconds, self.release)
        return not self._hold

    def release(self) -> None:
        if self._hold:
            self._hold.cancel()
            self._hold = None
            self._on_release()
