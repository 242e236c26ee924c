"""The rooms of this user on this machine: a file each, which counts while its owner locks it."""

import fcntl
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from client.errors import Failure
from client.files import home
from client.i18n import _
from client.lan.advert import Advert


class NameInUse(Failure):
    """A room of that name is open on this machine."""


class Pin:
    """Keeps an advert on the board."""

    def __init__(self, advert: Advert) -> None:
        self._path = _folder() / f"{advert.key}.json"
        with home.writing(self._path), _turn(self._path.parent):
            self._file = self._path.open("a+b", buffering=0)
            try:
                if not home.try_lock(self._file.fileno()):
                    message = _("A room called {room} is already open on this machine.")
                    raise NameInUse(message.format(room=advert.room.name))
                self._write(advert)
            except BaseException:
                self._file.close()
                raise

    def update(self, advert: Advert) -> None:
        with suppress(OSError), _turn(self._path.parent):  # Not worth stopping a game for.
            self._write(advert)

    def close(self) -> None:
        with suppress(OSError), _turn(self._path.parent):
            self._path.unlink()
        self._file.close()

    def _write(self, advert: Advert) -> None:
        self._file.truncate(0)
        self._file.write(msgspec.json.encode(advert))


def adverts() -> list[Advert]:
    """What is on the board. Files whose owners have gone are cleared away."""
    found = []
    with suppress(OSError), _turn(_folder()):
        for path in _folder().glob("*.json"):
            with suppress(OSError, ValueError, msgspec.DecodeError), path.open("rb") as file:
                if home.try_lock(file.fileno()):
                    path.unlink()
                else:
                    found.append(msgspec.json.decode(file.read(), type=Advert))
    return found


def _folder() -> Path:
    return Path(tempfile.gettempdir()) / f"cheat-cards-rooms-{os.getuid()}"


@contextmanager
def _turn(folder: Path) -> Iterator[None]:
    """Have the board to oneself, or a reader trying a lock would pass for the room's owner."""
    with home.opened(folder, os.O_DIRECTORY | os.O_NOFOLLOW) as descriptor:
        status = os.fstat(descriptor)
        if status.st_uid != os.getuid() or status.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
            raise PermissionError(0, _("other users can change its folder"))
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
