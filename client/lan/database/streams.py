"""Server-sent events: who is listening where, and what each is told of a write."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from client.lan.database.errors import HttpError
from client.lan.database.limits import Limits
from client.lan.database.quotas import Share
from client.lan.database.reading import send
from client.lan.database.tree import Changes, Node, Place, dig, encode, lineage, present, within

# Written by hand because aiohttp would chunk the body. Firebase does not, and a reader that
# only works on chunks should fail here as it would there.
HEAD = (
    b"HTTP/1.1 200 OK\r\n"
    b"Content-Type: text/event-stream; charset=utf-8\r\n"
    b"Access-Control-Allow-Origin: *\r\n"
    b"Cache-Control: no-cache\r\n"
    b"X-Accel-Buffering: no\r\n"  # Without this, nginx holds events back.
    b"Connection: close\r\n\r\n"
)
BEFORE_SNAPSHOT, AFTER_SNAPSHOT = b'event: put\ndata: {"path":"/","data":', b"}\n\n"
# Not JSON: these are the bare words that Firebase's own SDK looks for.
REVOKED = b"event: auth_revoked\ndata: credential is no longer valid\n\n"


def event(name: str, data: object) -> bytes:
    return f"event: {name}\ndata: {encode(data)}\n\n".encode()


def put_event(keys: Place, node: Node) -> bytes:
    return event("put", {"path": "/" + "/".join(keys), "data": present(node)})


def describe(watched: Place, base: Place, changes: Changes) -> bytes:
    """A write aimed at `base` as one event for those who watch a place that it touches."""
    for place, node in changes.items():
        if within(watched, place):
            return put_event((), dig(node, watched[len(place) :]))
    if base in changes:
        return put_event(base[len(watched) :], changes[base])
    depth = max(len(base), len(watched))
    data = {
        "/".join(place[depth:]): present(node)
        for place, node in changes.items()
        if within(place, watched)
    }
    return event("patch", {"path": "/" + "/".join(base[len(watched) :]), "data": data})


class Subscriber:
    """One reader. Sending never waits for it, so it cannot hold up a writer."""

    def __init__(
        self,
        transport: asyncio.Transport,
        transit: Share,
        allowed: Callable[[], bool],
        limits: Limits,
    ) -> None:
        self._transit = transit
        self._expires = transit.caller.expires
        self._transport = transport
        self._allowed = allowed
        self._limits = limits
        self._ended = asyncio.Event()
        self._waiting: bytearray | None = bytearray()
        """The events that have to follow the snapshot, until that has been sent."""
        self._written = 0
        self._held = 0

    async def open(self, snapshot: list[bytes], write: Callable[[bytes], Awaitable[None]]) -> None:
        """Only this waits for the reader, as `write` does."""
        snapshot[0] = HEAD + BEFORE_SNAPSHOT + snapshot[0]
        snapshot[-1] += AFTER_SNAPSHOT
        try:
            await send(snapshot, write, self._limits.keep_alive)
        except (TimeoutError, ConnectionError):
            self._cut_off()
        waiting, self._waiting = self._waiting, None
        self._write(bytes(waiting or b""))

    async def keep_alive(self) -> None:
        """Until the token expires, access ends, or the reader takes nothing for a whole period."""
        while not self._ended.is_set():
            delivered, behind = self._delivered(), self._backlog() > 0
            await self._rest(min(self._limits.keep_alive, self._expires - time.monotonic()))
            if time.monotonic() >= self._expires:
                self.end(REVOKED)
            elif behind and self._delivered() == delivered:
                self._cut_off()
            else:
                self.send(event("keep-alive", None))

    def send(self, message: bytes) -> None:
        if self._waiting is not None:
            self._waiting += message
            if len(self._waiting) > self._limits.backlog_bytes or not self._allowed():
                self._cut_off()
        elif self._allowed():
            self._write(message)
        else:
            self.end(event("cancel", "Permission denied"))

    def end(self, last_word: bytes = b"") -> None:
        self._write(last_word)
        if self._backlog():
            self._cut_off()  # A polite close would wait for this reader for ever.
        else:
            self._transport.close()
            self._ended.set()

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._ended.wait()

    def _write(self, message: bytes) -> None:
        if self._transport.is_closing():
            self._ended.set()
            return
        # The buffer may keep the memory of what has been taken from it, until it is empty.
        held = self._held if self._backlog() else 0
        self._transport.write(message)
        self._written += len(message)
        self._held = held + len(message) if self._backlog() else 0
        try:
            self._transit.resize(self._held)
        except HttpError:
            self._cut_off()
        if min(self._backlog(), self._written) > self._limits.backlog_bytes:
            self._cut_off()

    def _backlog(self) -> int:
        return self._transport.get_write_buffer_size()

    def _delivered(self) -> int:
        return self._written - self._backlog()

    def _cut_off(self) -> None:
        self._transport.abort()
        self._ended.set()


class Audience:
    """The open streams, indexed so that a write meets only those that it concerns."""

    def __init__(self) -> None:
        self._at: dict[Place, set[Subscriber]] = {}
        self._watched_within: dict[Place, set[Place]] = {}

    @contextmanager
    def admit(self, place: Place, stream: Subscriber) -> Iterator[None]:
        self._at.setdefault(place, set()).add(stream)
        for outer in lineage(place):
            self._watched_within.setdefault(outer, set()).add(place)
        try:
            yield
        finally:
            self._dismiss(place, stream)

    def tell(self, base: Place, changes: Changes) -> None:
        concerned: set[Place] = set()
        for place in changes:
            concerned.update(outer for outer in lineage(place) if outer in self._at)
            concerned.update(self._watched_within.get(place, ()))
        for watched in concerned:
            message = describe(watched, base, changes)
            for stream in self._at[watched]:
                stream.send(message)

    def _dismiss(self, place: Place, stream: Subscriber) -> None:
        self._at[place].remove(stream)
        if not self._at[place]:
            del self._at[place]
            for outer in lineage(place):
                self._watched_within[outer].remove(place)
                if not self._watched_within[outer]:
                    del self._watched_within[outer]
