"""Seats on disk: a folder for each, holding all that its player needs to come back."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from secrets import token_hex

import msgspec

from client.core.stored import HOUR, Heading, JournalLine, SavedSeat, has_expired
from client.core.tasks import Pending
from client.errors import Failure
from client.files import home
from client.i18n import _

LOCK_TRIES = 5


class SeatFolder:
    """The core's SeatFile. Its lock ends with its process, so a crash frees the seat."""

    def __init__(self, path: Path, saved: SavedSeat) -> None:
        self.saved = saved
        self.database = path / "database.sqlite3"
        self._path, self._journal = path, path / "journal.jsonl"
        written = [file.stat().st_mtime for file in (path, self._journal) if file.exists()]
        self.age = time.time() - max(written, default=time.time())
        self._journal_length = 0
        self._lock: int | None = None

    def in_use(self) -> bool:
        try:
            free = self._try_lock()
        except Failure:  # Holding the seat will say what is wrong with its folder.
            return False
        self.release()
        return not free

    def hold(self) -> Pending[tuple[Heading | None, list[JournalLine]]]:
        return Pending.of(self._hold)

    def save(self, saved: SavedSeat) -> Pending[None]:
        return Pending.of(lambda: self._save(saved))

    def begin_journal(self, heading: Heading) -> Pending[None]:
        return Pending.of(lambda: self._begin_journal(heading))

    def add_note(self, note: JournalLine, *, durable: bool) -> Pending[None]:
        return Pending.of(lambda: self._add_note(note, durable))

    def release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def discard(self) -> None:
        shutil.rmtree(self._path, ignore_errors=True)
        self.release()

    def _hold(self) -> tuple[Heading | None, list[JournalLine]]:
        for _try in range(LOCK_TRIES):  # A menu may be looking at the lock just now.
            if self._try_lock():
                home.delete_drafts(self._path, older_than=0)
                try:
                    return self._read_journal()
                except Failure:
                    self.release()
                    raise
            time.sleep(0.02)
        message = _("The name {name} is already seated in {room}, from another terminal.")
        raise Failure(message.format(name=self.saved.name, room=self.saved.room))

    def _try_lock(self) -> bool:
        with home.writing(self._path / "lock"):
            descriptor = os.open(self._path / "lock", os.O_RDWR | os.O_CREAT, 0o600)
        if locked := home.try_lock(descriptor):
            self._lock = descriptor
        else:
            os.close(descriptor)
        return locked

    def _save(self, saved: SavedSeat) -> None:
        home.save_json(self._path / "seat.json", saved)
        self.saved = saved

    def _begin_journal(self, heading: Heading) -> None:
        line = msgspec.json.encode(heading) + b"\n"
        home.save(self._journal, line)
        self._journal_length = len(line)

    def _add_note(self, note: JournalLine, durable: bool) -> None:
        line = msgspec.json.encode(note) + b"\n"
        with home.writing(self._journal), self._journal.open("r+b") as file:
            file.truncate(self._journal_length)
            file.seek(self._journal_length)
            file.write(line)
            file.flush()
            if durable:
                home.sync(file.fileno())
        self._journal_length += len(line)

    def _read_journal(self) -> tuple[Heading | None, list[JournalLine]]:
        if not self._journal.exists():
            return None, []
        # A last line with no end was cut short by a crash, before its entry could be sent.
        whole, newline, _torn = home.read(self._journal).rpartition(b"\n")
        self._journal_length = len(whole + newline)
        lines = BytesIO(whole)
        try:
            heading = msgspec.json.decode(next(lines, b""), type=Heading)
            return heading, [msgspec.json.decode(line, type=JournalLine) for line in lines]
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise home.damaged(self._journal, error) from None


def create(door: str, saved: SavedSeat) -> SeatFolder:
    folder = SeatFolder(_seats() / f"{door}-{token_hex(4)}", saved)
    folder._hold()
    try:
        folder._save(saved)
    except Failure:
        folder.discard()
        raise
    home.sync_folder(_seats())
    return folder


def load_all(door: str | None = None) -> list[SeatFolder]:
    """The latest first. A damaged seat is skipped, unless it is in the room behind `door`."""
    folders = []
    for path in _seats().glob("*/seat.json"):
        try:
            folders.append(SeatFolder(path.parent, home.load(path, SavedSeat)))
        except Failure:
            if path.parent.name.startswith(f"{door}-"):
                raise
    kept = (each for each in folders if each.age < each.saved.lifetime)
    return sorted(kept, key=lambda each: each.age)


def delete_expired(check_database: Callable[[Path], None]) -> None:
    """A seat stays whole if it is in use, or if any of its files is damaged or newer."""
    for path in _seats().glob("*/"):
        with suppress(Failure, OSError):
            if (path / "seat.json").exists():
                _delete_if_expired(path, check_database)
            elif time.time() - path.stat().st_mtime > HOUR and _was_never_saved(path):
                shutil.rmtree(path)


def _was_never_saved(path: Path) -> bool:
    """A crash while a seat is first saved leaves no more than its lock and a draft."""
    return all(file.name.startswith(("lock", home.DRAFT)) for file in path.iterdir())


def _delete_if_expired(path: Path, check_database: Callable[[Path], None]) -> None:
    seat = SeatFolder(path, home.load(path / "seat.json", SavedSeat))
    if has_expired(seat.saved, seat.age):
        seat._read_journal()  # It raises if the file is damaged or newer.
        try:
            if seat._try_lock():
                if seat.database.exists():
                    check_database(seat.database)
                seat.discard()
        finally:
            seat.release()


def _seats() -> Path:
    return home.data_folder() / "seats"
