"""Seats on disk: a folder for each, holding all that its player needs to come back."""

import fcntl
import os
import shutil
import time
from pathlib import Path
from secrets import token_hex
from typing import Literal

import msgspec

from client.core.address import Address
from client.errors import Failure
from client.files import home
from client.firebase.auth import Identity
from client.i18n import _
from client.room.protocol import Key, RoomId

FRESH = 12 * 3600
"""For this many seconds a room's name means the saved room, before any other of that name."""
KEPT = 7 * 24 * 3600
"""As long as a database keeps a room."""
LOCK_TRIES = 5


class Saved(msgspec.Struct, frozen=True):
    format: Literal[1]
    room: str
    name: str
    invite: str
    id: RoomId
    address: Address
    seed: Key
    """The secret from which the player's signing key and card keys are derived."""
    identity: Identity | None = None
    hosted: str = ""
    """The game that this player created the room with, if they did."""
    serves: tuple[str, int] | None = None
    """Where this player's process serves the database, if it does."""
    left: bool = False
    """The player quit on purpose."""


class SeatFolder:
    """Only one process at a time holds a seat: two would sign two answers for one step."""

    def __init__(self, path: Path, saved: Saved) -> None:
        self.path = path
        self.saved = saved
        written = [file.stat().st_mtime for file in (path, self.journal) if file.exists()]
        self.age = time.time() - max(written, default=time.time())
        self._lock: int | None = None

    @classmethod
    def create(cls, door: str, saved: Saved) -> "SeatFolder":
        folder = cls(_seats() / f"{door}-{token_hex(4)}", saved)
        folder.hold()
        home.save(folder.path / "seat.json", msgspec.json.encode(saved))
        return folder

    @property
    def journal(self) -> Path:
        return self.path / "journal.jsonl"

    @property
    def database(self) -> Path:
        return self.path / "database.sqlite3"

    def update(self, **changes: object) -> None:
        saved = msgspec.structs.replace(self.saved, **changes)
        if saved != self.saved:
            home.save(self.path / "seat.json", msgspec.json.encode(saved))
            self.saved = saved

    def in_use(self) -> bool:
        if free := self._try_lock():
            self.release()
        return not free

    def hold(self) -> None:
        for _try in range(LOCK_TRIES):  # A menu may be looking at the lock just now.
            if self._lock is not None or self._try_lock():
                return
            time.sleep(0.02)
        message = _("The name {name} is already seated in {room}, from another terminal.")
        raise Failure(message.format(name=self.saved.name, room=self.saved.room))

    def release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def discard(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        self.release()

    def _try_lock(self) -> bool:
        with home.writing(self.path / "lock"):
            descriptor = os.open(self.path / "lock", os.O_RDWR | os.O_CREAT, 0o600)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            return False
        self._lock = descriptor
        return True


def saved_at(door: str) -> list[SeatFolder]:
    """This home's seats in rooms of one name, the latest first. Raises Failure on damage."""
    return _latest_first([_load(path) for path in _seats().glob(f"{door}-*/seat.json")])


def unfinished() -> list[Saved]:
    """The seats that can be resumed, the latest first."""
    folders = []
    for path in _seats().glob("*/seat.json"):
        try:
            folders.append(_load(path))
        except Failure:  # Joining that room says what is wrong; a menu need not.
            continue
    return [folder.saved for folder in _latest_first(folders) if not folder.in_use()]


def _load(path: Path) -> SeatFolder:
    return SeatFolder(path.parent, home.load(path, Saved))


def _latest_first(folders: list[SeatFolder]) -> list[SeatFolder]:
    return sorted((folder for folder in folders if folder.age < KEPT), key=lambda each: each.age)


def _seats() -> Path:
    return home.data_folder() / "seats"
