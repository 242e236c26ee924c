"""Runs the database on a thread of its own, beside whatever else the process is doing."""

import asyncio
import errno
import ipaddress
import os
import resource
import socket
import sqlite3
import threading
from collections.abc import Callable, Coroutine, Mapping
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from aiohttp import web

from client.errors import Failure, PortBusy
from client.i18n import _
from client.lan.database.connections import Peer, Sockets
from client.lan.database.errors import HttpError
from client.lan.database.file import TreeFile
from client.lan.database.limits import Limits
from client.lan.database.pages import Pages
from client.lan.database.rest import Rest
from client.lan.database.rules import Rules, shipped_rules
from client.lan.database.service import Service
from client.lan.interfaces import url_of

STOP_PATIENCE = 0.25
"""Seconds that `stop` waits. A slow disk finishes closing the file behind its back."""

BACKLOG = 1024
FILES_PER_CONNECTION = 1.25
"""The rest is for the process's own files, and for connections about to be turned away."""
LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}

Ready = Future[Callable[[], object]]
"""Once the database is listening, this holds the function that halts it."""


class EmbeddedDatabase:
    """Serves the SQLite file at `path`, and `pages` beside it. Port 0 asks for any free port.

    With a `public_url`, it is on the internet behind a proxy. `rules` takes the place of the rules
    for a LAN. `admin` is for tests, and lets `Bearer owner` past every rule.
    """

    def __init__(
        self,
        path: Path,
        bind: str = "127.0.0.1",
        port: int = 0,
        *,
        pages: Pages | None = None,
        limits: Limits = Limits(),  # noqa: B008 (frozen, so safe to share)
        admin: bool = False,
        rules: Mapping[str, Any] | None = None,
        public_url: str = "",
    ) -> None:
        self.path, self.bind, self.port = path, bind, port
        self._public_url = public_url
        self._pages, self._limits, self._admin = pages, limits, admin
        self._rules = shipped_rules() if rules is None else Rules(rules)
        self._service: Service | None = None
        self._running: tuple[threading.Thread, Callable[[], object]] | None = None

    @property
    def url(self) -> str:
        """Where this machine reaches it."""
        return url_of(LOOPBACK_FOR.get(self.bind, self.bind), self.port)

    @property
    def streams(self) -> int:
        return self._service.streams.total if self._service else 0

    @property
    def disk_full(self) -> bool:
        return bool(self._service and self._service.disk_full)

    def enforce(self, rules: Mapping[str, Any]) -> None:
        """Change the rules of a running database."""
        assert self._service
        self._service.rules = Rules(rules)

    def start(self) -> None:
        """Return once it is listening."""
        with ExitStack() as resources:
            # The file is taken first and given up last, so a restart that has it has the port too.
            store = resources.enter_context(closing(TreeFile(self.path)))
            listener = resources.enter_context(self._listen())
            self.port = listener.getsockname()[1]
            self._service = Service(store, self._rules, self._limits, self._public_url)
            rest = Rest(self._service, self._admin, self._pages)
            ready: Ready = Future()
            arguments = resources.pop_all(), _serve(self._service, rest, listener, ready), ready
        thread = threading.Thread(target=_run, args=arguments, name="database", daemon=True)
        thread.start()
        self._running = thread, ready.result()

    def stop(self) -> None:
        if self._running:
            (thread, halt), self._running = self._running, None
            halt()
            thread.join(STOP_PATIENCE)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def _listen(self) -> socket.socket:
        if self._admin and not ipaddress.ip_address(self.bind).is_loopback:
            raise ValueError("admin access is for loopback only")
        family = socket.AF_INET6 if ":" in self.bind else socket.AF_INET
        message = _("Cannot listen on {address}, port {port}: {reason}.")
        try:
            # This sets SO_REUSEADDR, and aiohttp sets TCP_NODELAY on each connection.
            return socket.create_server((self.bind, self.port), family=family, backlog=BACKLOG)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise PortBusy(_("Port {port} is already in use.").format(port=self.port)) from None
            code = error.errno or 0
            reason = os.strerror(code) if code > 0 else _("no such address")
        except (OverflowError, TypeError, ValueError):
            reason = _("no such address")
        raise Failure(message.format(address=self.bind, port=self.port, reason=reason))


def _run(resources: ExitStack, serving: Coroutine[Any, Any, None], ready: Ready) -> None:
    try:
        with resources:
            asyncio.run(serving)
    except Exception as error:
        if not ready.done():
            ready.set_exception(error)


async def _serve(service: Service, rest: Rest, listener: socket.socket, ready: Ready) -> None:
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(lambda loop, context: None)
    # Cancellation is how a stream learns that its reader has left.
    runner = web.AppRunner(rest.application(), handler_cancellation=True)
    await runner.setup()
    assert runner.server
    most = _room_for(service.limits.connections)
    sockets = Sockets(service.limits, most, public=bool(service.public_url))
    site = await loop.create_server(
        partial(Peer, runner.server, sockets), sock=listener, backlog=BACKLOG
    )
    sweeper = asyncio.create_task(_sweep_for_ever(service))
    stopping = asyncio.Event()
    ready.set_result(lambda: loop.call_soon_threadsafe(stopping.set))
    await stopping.wait()
    sweeper.cancel()
    site.close()
    await _hang_up(runner)


def _room_for(connections: int) -> int:
    """How many of them this process can hold. Many systems start it with a limit of 256 files."""
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = int(connections * FILES_PER_CONNECTION)
    if files != resource.RLIM_INFINITY and files < wanted:
        files = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
        return int(files / FILES_PER_CONNECTION)
    return connections


async def _hang_up(runner: web.AppRunner) -> None:
    """aiohttp's own shutdown would wait for the streams, which never finish."""
    for _turn in range(3):  # A connection that was just accepted takes two turns to be listed.
        await asyncio.sleep(0)
    for connection in runner.server.connections if runner.server else ():
        if connection.transport:
            connection.transport.abort()
    await runner.cleanup()


async def _sweep_for_ever(service: Service) -> None:
    while True:
        with suppress(sqlite3.Error, HttpError):  # If the disk is full, the next sweep tries again.
            await service.sweep()
        await asyncio.sleep(service.limits.sweep_period)
