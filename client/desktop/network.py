"""The core's Network. Each part is imported when first used, since solo play needs none."""

from collections.abc import Callable
from threading import Thread
from typing import TYPE_CHECKING

from client.core.address import Address, Identity, parse_address
from client.core.ports import SeatFile, Server, Store
from client.core.tasks import Job, Pending
from client.files import settings
from client.files.seats import SeatFolder

if TYPE_CHECKING:
    from client.lan.discovery import Announcement


class DesktopNetwork:
    """`post` runs a job on the core's thread."""

    def __init__(self, post: Callable[[Job], None]) -> None:
        self._post = post

    def project(self) -> Address | None:
        return settings.load().firebase

    def connect(self, address: Address, identity: Identity | None) -> Store:
        from client.firebase.store import FirebaseStore

        return FirebaseStore(address, identity, self._post)

    def nearby(self, door: str, seconds: float) -> Pending[list[Address]]:
        from client.lan import discovery

        found = Pending[list[Address]]()

        def look() -> None:
            urls = [room.url for room in discovery.find(door, seconds)]
            self._post(lambda: found.finish([*map(parse_address, urls)]))

        Thread(target=look, name="nearby", daemon=True).start()
        return found

    def serve(self, seat: SeatFile, bind: str, port: int) -> Pending[Server]:
        assert isinstance(seat, SeatFolder)
        return Pending[Server].of(lambda: LanServer(seat, bind, port))


class LanServer:
    """The embedded database, and the announcement by which it is found."""

    def __init__(self, seat: SeatFolder, bind: str, port: int) -> None:
        from client.lan.database import EmbeddedDatabase
        from client.lan.interfaces import lan_addresses, url_of

        self._database = EmbeddedDatabase(seat.database, bind, port)
        self._database.start()
        self.port = self._database.port
        self.address = Address(self._database.url)
        self.public_addresses = [Address(url_of(each, self.port)) for each in lan_addresses(bind)]
        self._announcement: Announcement | None = None

    def announce(self, room: str, door: str, game: str, host: str, *, private: bool) -> None:
        from client.lan.discovery import announce

        if self._announcement:
            self._announcement.update(game)
        else:
            bind = self._database.bind
            self._announcement = announce(room, door, self.port, bind, game, host, private=private)

    def close(self) -> None:
        if self._announcement:
            self._announcement.close()
        self._database.stop()
