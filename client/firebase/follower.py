"""What a stream's events mean, and when to connect again. A desktop or a page does the reading."""

import json
from collections.abc import Callable
from time import monotonic

from client.core.retry import pause
from client.core.tree import Change, split

STEADY_SECONDS = 1.0
"""A connection that ends sooner than this after its first event does not reset the back-off."""


class Garbled(Exception):
    """An event cannot be read, so the tree is no longer known."""


class Follower:
    """`on_link` is told of the first connection, and of each change after it."""

    def __init__(
        self, on_change: Callable[[list[Change]], None], on_link: Callable[[bool], None]
    ) -> None:
        self._on_change, self._on_link = on_change, on_link
        self.up: bool | None = None
        self.in_step = False
        """The present connection has brought the whole tree, with which each must begin."""
        self._since, self._failures = 0.0, 0

    def hear(self, event: str, data: str) -> None:
        """Raises Garbled."""
        changes = _changes_in(event, data)
        if not self.in_step:
            if [path for path, _value in changes] != [()]:
                raise Garbled
            self.in_step, self._since = True, monotonic()
        self._on_change(changes)
        self._report(True)

    def hang_up(self, *, orderly: bool) -> float:
        """Gives the seconds to wait. An orderly end is no fault of the link's."""
        if not orderly:
            self._report(False)
        steady = self.in_step and monotonic() - self._since > STEADY_SECONDS
        self.in_step, self._failures = False, 1 if steady else self._failures + 1
        return pause(self._failures)

    def _report(self, up: bool) -> None:
        if up != self.up:
            self.up = up
            self._on_link(up)


def _changes_in(event: str, data: str) -> list[Change]:
    """A `put` replaces one node. A `patch` replaces each child that it names."""
    try:
        payload = json.loads(data)
    except (ValueError, RecursionError):
        raise Garbled from None
    match event, payload:
        case "put", {"path": str(path), "data": value}:
            return [(split(path), value)]
        case "patch", {"path": str(path), "data": dict(children)}:
            return [(split(f"{path}/{key}"), value) for key, value in children.items()]
    raise Garbled
