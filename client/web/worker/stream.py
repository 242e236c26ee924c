"""Following a part of the database from a browser, connecting again whenever that fails."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from client.core.retry import pause
from client.core.tasks import Pending, Tasks
from client.core.tree import Change
from client.errors import Failure, Unreachable
from client.firebase.replies import Garbled, changes_in
from client.web.worker.bridge import Bridge


class StreamUrl(Protocol):
    def __call__(self, *, check: bool) -> Awaitable[str]:
        """With `check` it first tries a plain read: an EventSource never says why it failed."""


class BrowserStream:
    def __init__(
        self,
        bridge: Bridge,
        url: StreamUrl,
        on_change: Callable[[list[Change]], None],
        on_link: Callable[[bool], None],
        on_failure: Callable[[Failure], None],
    ) -> None:
        self._bridge, self._url = bridge, url
        self._on_change, self._on_link = on_change, on_link
        self._tasks = Tasks(bridge, on_failure)
        self._ended = Pending[bool]()
        """Ends the present connection, with True if that was no fault of the link's."""
        self._failures = 0
        self._tasks.spawn(self._keep_listening())

    def reconnect(self) -> None:
        self._ended.finish(True)

    def close(self) -> None:
        self._tasks.cancel()
        self.reconnect()

    async def _keep_listening(self) -> None:
        while True:
            orderly = False
            with suppress(Unreachable):
                orderly = await self._listen(await self._url(check=self._failures > 0))
            if not orderly:
                self._failures += 1
                self._on_link(False)
            await self._tasks.sleep(pause(self._failures))

    def _listen(self, url: str) -> Pending[bool]:
        self._ended = ended = Pending[bool]()
        in_step = False

        def hear(news: list[str]) -> None:
            nonlocal in_step
            event, data = news
            changes = None
            with suppress(Garbled):
                changes = changes_in(event, data)
            if changes is None or not (in_step or [path for path, _value in changes] == [()]):
                # A token that has run out is no outage, and a phone that wakes has had none yet.
                ended.finish(in_step and event in ("auth_revoked", "woke"))
            else:
                in_step, self._failures = True, 0
                self._on_change(changes)

        errand = self._bridge.follow(hear, "listen", url)
        ended.then(lambda _outcome: errand.cancel())
        return ended
