"""All that this machine holds while it is in a room."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Self, TypeVar

from client.core.address import Address
from client.errors import Unreachable
from client.files.seats import SeatFolder
from client.firebase.database import Database
from client.firebase.retry import pause
from client.lan import discovery
from client.lan.discovery import Announcement
from client.room import protocol
from client.room.invite import Invite
from client.room.journal import Journal
from client.room.protocol import Sitter
from engine.ledger import signing_key

if TYPE_CHECKING:
    from client.lan.database import EmbeddedDatabase

T = TypeVar("T")

TRIES = 4
RETRY_SECONDS = 4.0


class Visit(ExitStack):
    """Filled in by `hosting` or `joining`, and closed when the player goes."""

    database: Database
    room: str
    """The room's id."""

    def __init__(self, invite: Invite) -> None:
        super().__init__()
        self.invite = invite
        self.game = protocol.FIRST_GAME
        self.seat: SeatFolder | None = None
        """None for an onlooker."""
        self.journal: Journal | None = None
        self.server: EmbeddedDatabase | None = None
        self.announcement: Announcement | None = None
        self.notices: list[str] = []
        self.done_with_seat = False
        """There is nothing to come back to, so the seat's folder goes when the visit closes."""

    @contextmanager
    def begun(self) -> Iterator[Self]:
        """Closes the visit if getting into the room fails, and leaves it open otherwise."""
        try:
            yield self
        except BaseException:
            self.close()
            raise

    @property
    def uid(self) -> str | None:
        return self.seat.saved.identity.uid if self.seat and self.seat.saved.identity else None

    @property
    def seed(self) -> bytes:
        return bytes.fromhex(self.seat.saved.seed) if self.seat else b""

    @property
    def key(self) -> str:
        return bytes(signing_key(self.seed).verify_key).hex()

    def sitter(self, name: str, bot: str | None = None) -> Sitter:
        assert self.uid
        return protocol.sitter(self.uid, name, self.key, bot)

    def take(self, seat: SeatFolder) -> None:
        seat.hold()
        self.callback(lambda: seat.discard() if self.done_with_seat else seat.release())
        self.seat, self.room, self.journal = seat, seat.saved.id, Journal(seat.journal)

    def connect(self, address: Address) -> None:
        """As the seat's player, if there is a seat."""
        seat = self.seat
        identity = seat.saved.identity if seat else None
        keep = (lambda renewed: seat.update(identity=renewed)) if seat else None
        self.database = Database(address, identity, keep)
        self.callback(self.database.close)
        insist(self.database.sign_in)

    def serve(self, bind: str, port: int) -> "EmbeddedDatabase":
        from client.lan.database import EmbeddedDatabase

        assert self.seat
        self.server = self.enter_context(EmbeddedDatabase(self.seat.database, bind, port))
        return self.server

    def announce(self, game: str) -> None:
        assert self.seat and self.server
        room, bind, port = self.invite.room, self.server.bind, self.server.port
        host, private = self.seat.saved.name, bool(self.invite.secret)
        self.announcement = discovery.announce(
            room, self.invite.door, port, bind, game, host, private=private
        )
        self.callback(self.announcement.close)


def insist(request: Callable[[], T]) -> T:
    """Ride out a hiccup, but tell the player soon if there is nothing there."""
    deadline = time.monotonic() + RETRY_SECONDS
    for failures in range(1, TRIES):
        try:
            return request()
        except Unreachable:
            if time.monotonic() > deadline:
                raise
            time.sleep(pause(failures))
    return request()
