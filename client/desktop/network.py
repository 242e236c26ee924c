"""The core's Network. Each part is imported when first used, since solo play needs none."""

import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from importlib import import_module
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from client.core.address import PUBLIC_URL_HEADER, Address, Identity, parse_address, public_address
from client.core.ports import Network, Reach, SeatFile, Server, Store
from client.core.retry import pause
from client.core.tasks import Job, Pending
from client.errors import Failure
from client.files import settings
from client.files.seats import SeatFolder

if TYPE_CHECKING:
    from client.lan.discovery import Announcement

T = TypeVar("T")

HEAD_SECONDS = 4.0
TRIES = 4


class DesktopNetwork:
    """`post` runs a job on the core's thread."""

    def __init__(self, post: Callable[[Job], None]) -> None:
        self._post = post

    def loaded(self) -> Pending[Network]:
        """For the menu, whose keys would otherwise wait for these imports."""

        def load() -> Network:
            for module in ("client.core.room.lookout", "client.firebase.store"):
                import_module(module)
            return self

        return self._on_a_thread(load)

    def project(self) -> Address | None:
        return settings.load().firebase

    def connect(self, address: Address, identity: Identity | None) -> Store:
        from client.firebase.store import FirebaseStore

        return FirebaseStore(address, identity, self._post)

    def host_key(self, address: Address) -> str | None:
        """`address` is the one that was dialled: a database can claim any public URL."""
        from client.firebase.hosts import host_key

        return host_key(address)

    def reach(self, address: Address) -> Pending[Reach]:
        if address.api_key:
            stored = settings.load()
            page = stored.page if stored.firebase == address else ""
            return Pending.of(lambda: Reach(address, page or None, worldwide=True))
        return self._on_a_thread(lambda: _ask_for_reach(address))

    def nearby(self, door: str, seconds: float) -> Pending[list[Address]]:
        from client.lan.discovery import find

        return self._on_a_thread(lambda: [parse_address(room.url) for room in find(door, seconds)])

    def serve(self, seat: SeatFile, bind: str, port: int) -> Pending[Server]:
        assert isinstance(seat, SeatFolder)
        return Pending[Server].of(lambda: LanServer(seat, bind, port))

    def _on_a_thread(self, ask: Callable[[], T]) -> Pending[T]:
        answer = Pending[T]()

        def run() -> None:
            outcome = ask()
            self._post(lambda: answer.finish(outcome))

        Thread(target=run, name="network", daemon=True).start()
        return answer


def _ask_for_reach(address: Address) -> Reach:
    """A database that will not say is taken to be on the internet, so its rooms are private."""
    import requests

    from client.core.room.invite import OWN_PAGE
    from client.firebase.endpoints import endpoints_of
    from client.firebase.route import Route, route_to

    url = f"{address.url}/"
    with requests.Session() as session:
        session.trust_env = False
        for failures in range(TRIES):
            time.sleep(pause(failures))
            with suppress(OSError, ValueError, Failure):
                route = route_to(url) if endpoints_of(address).proxied else Route()
                head = session.head(url, timeout=HEAD_SECONDS, **route.for_requests())
                if head.status_code in (HTTPStatus.OK, HTTPStatus.NOT_FOUND):
                    page = OWN_PAGE if head.ok else None
                    if claimed := head.headers.get(PUBLIC_URL_HEADER):
                        return Reach(public_address(claimed), page, worldwide=True)
                    return Reach(address, page)
    return Reach(address, worldwide=True)


class LanServer:
    """The embedded database, and the announcement by which it is found."""

    def __init__(self, seat: SeatFolder, bind: str, port: int) -> None:
        from client.lan.database import EmbeddedDatabase
        from client.lan.interfaces import lan_addresses, url_of
        from client.web.site.files import Site

        self._database = EmbeddedDatabase(seat.database, bind, port, pages=Site())
        self._database.start()
        self.port = self._database.port
        self.address = Address(self._database.url)
        self.public_addresses = [Address(url_of(each, self.port)) for each in lan_addresses(bind)]
        self._announcement: Announcement | None = None
        self._door = ""

    def announce(self, room: str, door: str, game: str, host: str, *, private: bool) -> None:
        from client.lan.discovery import announce

        if self._announcement and door == self._door:
            self._announcement.update(game)
        else:
            if self._announcement:  # The room has a new link.
                self._announcement.close()
            bind, self._door = self._database.bind, door
            self._announcement = announce(room, door, self.port, bind, game, host, private=private)

    def close(self) -> None:
        if self._announcement:
            self._announcement.close()
        self._database.stop()
