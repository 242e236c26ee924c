"""Keeping connections few, and closing those that say nothing.

A newcomer takes the place of whichever idle connection is due to close first. So a flood of silent
ones keeps nobody out, not even at its own address.
"""

import asyncio
import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from aiohttp import web

from client.lan.database.forwarding import UNKNOWN, peer_address
from client.lan.database.limits import Limits

# aiohttp quotes requests, tokens and all, and the terminal belongs to the card table.
SILENCE = logging.Logger(__name__, level=logging.CRITICAL + 1)

TOO_MANY = (
    b"HTTP/1.1 429 Too Many Requests\r\n"
    b"Content-Type: application/json\r\n"
    b"Retry-After: 5\r\n"
    b"Connection: close\r\n\r\n"
    b'{"error":"Too many connections"}'
)


class Sockets:
    """The open connections, each with the time at which it will be closed for being idle."""

    def __init__(self, limits: Limits, most: int, *, public: bool) -> None:
        self.limits, self.public = limits, public
        self.deadlines: dict[Peer, float] = {}
        self._most = most
        self._by_address: dict[str, set[Peer]] = {}

    def admit(self, peer: "Peer") -> None:
        neighbours = self._by_address.setdefault(peer.address, set())
        neighbours.add(peer)
        crowded = peer.address != UNKNOWN and len(neighbours) > self.limits.connections_per_address
        if crowded or len(self.deadlines) > self._most:
            others = (each for each in (neighbours if crowded else self.deadlines) if each != peer)
            first = min(others, key=self.deadlines.__getitem__)
            (first if self.deadlines[first] < math.inf else peer).turn_away()

    def forget(self, peer: "Peer") -> None:
        if self.deadlines.pop(peer, None) is not None:
            self._by_address[peer.address].remove(peer)
            if not self._by_address[peer.address]:
                del self._by_address[peer.address]


class Peer(web.RequestHandler):
    """One connection."""

    def __init__(self, server: web.Server, sockets: Sockets) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=SILENCE,
            logger=SILENCE,
            auto_decompress=False,
        )
        self.address = UNKNOWN
        self._sockets = sockets
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._link = cast(asyncio.Transport, transport)
        self.address = peer_address(transport, public=self._sockets.public)
        self._close_in(self._sockets.limits.silence_timeout)
        self._sockets.admit(self)

    def connection_lost(self, exc: BaseException | None) -> None:
        self._close_in(math.inf)
        self._sockets.forget(self)
        super().connection_lost(exc)

    @contextmanager
    def busy(self) -> Iterator[None]:
        self._close_in(math.inf)
        try:
            yield
        finally:
            self._close_in(self._sockets.limits.idle_timeout)

    def turn_away(self) -> None:
        self._link.write(TOO_MANY)
        self._link.abort()
        self._sockets.forget(self)

    def _close_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._link.is_closing():
            loop = asyncio.get_running_loop()
            self._sockets.deadlines[self] = loop.time() + seconds
            self._timer = loop.call_later(seconds, self._link.abort) if seconds < math.inf else None
