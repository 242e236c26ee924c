"""A lost journal line would let a seat sign twice for one place, so it must outlast a power cut."""

import errno
import fcntl
import os

import pytest

from client.core.address import Address
from client.core.stored import Heading, SavedSeat
from client.files import home, seats

SEAT = SavedSeat(2, "friday", "Ann", "", "r" + "0" * 32, Address(""), "0" * 64)
FULL_SYNC = 51


@pytest.fixture
def macos(monkeypatch):
    """Stands in for the call that only macOS has."""
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", FULL_SYNC, raising=False)
    return lambda call: monkeypatch.setattr(fcntl, "fcntl", call)


def test_a_seat_its_folder_and_each_line_sent_are_flushed_from_the_drives_cache(macos):
    flushed = []
    macos(lambda descriptor, command: flushed.append((os.fstat(descriptor).st_ino, command)))
    seat = seats.create("door", SEAT)
    seat.begin_journal(Heading(1, "g001", "table"))
    folder = seat.database.parent
    needed = (folder.parent, folder, folder / "seat.json", folder / "journal.jsonl")
    assert set(flushed) == {(path.stat().st_ino, FULL_SYNC) for path in needed}
    flushed.clear()
    seat.add_note(("seen", 0, 1, "hash"), durable=False)
    seat.add_note(("sent", 1, 0, "entry"), durable=True)
    seat.release()
    assert flushed == [(needed[-1].stat().st_ino, FULL_SYNC)]


def test_a_disk_that_cannot_flush_its_cache_is_still_written(macos, tmp_path):
    def refuse(descriptor, command):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    macos(refuse)
    home.save(tmp_path / "file", b"kept")
    assert (tmp_path / "file").read_bytes() == b"kept"
