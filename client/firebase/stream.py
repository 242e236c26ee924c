"""Following a part of the database, over a connection that is made again whenever it fails."""

import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import httpx
from httpx_sse import EventSource, ServerSentEvent

from client.core.tree import Change, Path, quoted
from client.errors import Failure, Unreachable, as_failure
from client.firebase.database import Database
from client.firebase.follower import Follower, Garbled
from client.firebase.replies import ErrorReply, not_a_database
from client.firebase.session import CONNECT_SECONDS
from client.i18n import _

HEADERS = {"Accept": "text/event-stream", "Accept-Encoding": "identity"}
MAX_EVENT_BYTES = 80 * 2**20
"""Enough for the largest room that the embedded database keeps."""


class Oversized(Garbled):
    """An event went on past MAX_EVENT_BYTES."""


class Stream:
    """Callbacks come from the stream's own thread. `on_failure` is its last word."""

    def __init__(
        self,
        database: Database,
        path: Path,
        on_change: Callable[[list[Change]], None],
        on_link: Callable[[bool], None],
        on_failure: Callable[[Failure], None],
        silence: float = 75,
    ) -> None:
        self._database = database
        self._url = f"{database.endpoints.database}/{quoted(path)}.json"
        self._follower, self._on_failure = Follower(on_change, on_link), on_failure
        self._silence = silence
        self._socket: socket.socket | None = None
        self._interrupted = threading.Event()
        self._interrupting = threading.Lock()
        self._closed = False
        threading.Thread(target=self._run, name="stream", daemon=True).start()

    def reconnect(self) -> None:
        """Start over on a new connection. The link counts as lost only if that one fails."""
        with self._interrupting:
            self._interrupted.set()
            self._hang_up()

    def close(self) -> None:
        self._closed = True
        self.reconnect()

    def _run(self) -> None:
        try:
            with self._client() as client:
                self._keep_listening(client)
        except Exception as error:
            if not self._closed:
                self._on_failure(as_failure(error))

    def _client(self) -> httpx.Client:
        return httpx.Client(
            headers=HEADERS,
            transport=self._database.session.route(self._url).for_httpx(self._url),
            trust_env=False,
            timeout=httpx.Timeout(CONNECT_SECONDS, read=self._silence),
            follow_redirects=True,
        )

    def _keep_listening(self, client: httpx.Client) -> None:
        while not self._closed:
            orderly = self._attempt(client) or self._interrupted.is_set()
            self._interrupted.wait(self._follower.hang_up(orderly=orderly))
            with self._interrupting:  # Or a slow `reconnect` could hang up on the next connection.
                self._interrupted.clear()

    def _attempt(self, client: httpx.Client) -> bool:
        """Use one connection up. True if it ended only because its token did."""
        try:
            return self._database.with_token(lambda token: self._listen(client, token))
        except Oversized:
            if not self._follower.in_step:  # The tree itself, which would come again and again.
                raise Failure(_("The room holds too much data to be read.")) from None
        except (Unreachable, Garbled, httpx.HTTPError, httpx.InvalidURL):
            pass
        return False

    def _listen(self, client: httpx.Client, token: str) -> bool:
        query, headers = self._database.account.showing(token)
        query |= self._database.endpoints.query
        hooks = {"trace": self._note_socket}
        with client.stream(
            "GET", self._url, params=query, headers=headers, extensions=hooks
        ) as response:
            if not response.is_success:
                body = next(response.iter_raw(4096), b"")
                raise ErrorReply(self._url, response.status_code, body)
            if "html" in response.headers.get("Content-Type", ""):
                raise not_a_database(self._url)
            for event in _events(response):
                if self._closed or self._interrupted.is_set() or event.event == "cancel":
                    break  # If a cancel was meant, the next connection is denied.
                if event.event == "auth_revoked":
                    self._database.account.discard(token)
                    return self._follower.in_step
                if event.event in ("put", "patch"):
                    self._follower.hear(event.event, event.data)
        return False

    def _note_socket(self, step: str, details: dict[str, Any]) -> None:
        """Learn the socket as soon as it exists: shutting it is the one way to end a read."""
        if step.endswith(("connect_tcp.complete", "start_tls.complete")):
            self._socket = details["return_value"].get_extra_info("socket")
            if self._closed or self._interrupted.is_set():
                self._hang_up()

    def _hang_up(self) -> None:
        if self._socket:
            with suppress(OSError):
                # Beneath TLS, whose state belongs to the thread that is reading.
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)


def _events(response: httpx.Response) -> Iterator[ServerSentEvent]:
    """Whole events only. httpx-sse would gather an endless one, so its input is metered."""
    gathered = 0

    def metered() -> Iterator[bytes]:
        nonlocal gathered
        for chunk in response.iter_raw():
            gathered += len(chunk)
            if gathered > MAX_EVENT_BYTES:
                raise Oversized
            yield chunk

    source = httpx.Response(200, headers={"Content-Type": "text/event-stream"}, content=metered())
    for event in EventSource(source).iter_sse():
        gathered = 0
        yield event
