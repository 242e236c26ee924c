"""Any command deletes the secrets of what has expired, and nothing else."""

import os
import time

import pytest
from msgspec.structs import replace

from client.commands.expiry import delete_expired
from client.core.address import Address, Identity
from client.core.stored import DAY, ROOM_LIFETIME, Heading, KnownRoom, SavedSeat
from client.files import home, seats
from client.files.storage import FileStorage
from client.lan.database.file import TreeFile

ROOM = "r" + "0" * 32
SEAT = SavedSeat(3, "friday", "Ann", "friday@127.0.0.1:9", ROOM, Address(""), "0" * 64)
DEAL, ERASED = Heading(3, "g001", "table", "1" * 64), Heading(3, "g001", "table")
SERVES = "127.0.0.1", 9


def make_old(folder, days):
    for path in (*folder.iterdir(), folder):
        os.utime(path, (time.time() - days * DAY,) * 2)


def saved(days, heading=DEAL, **fields):
    seat = seats.create("door", replace(SEAT, **fields))
    seat.begin_journal(heading)
    if seat.saved.serves:
        TreeFile(seat.database).close()
    seat.release()
    make_old(seat.database.parent, days)
    return seat


@pytest.mark.parametrize(
    ("days", "fields"),
    [
        (7, {}),
        (180, {"serves": SERVES}),
        (180, {"serves": SERVES, "left": True, "heading": ERASED}),
        (1, {"left": True}),
        (1 / 24, {"invite": ""}),
    ],
)
def test_a_seat_lasts_as_long_as_there_may_be_something_to_come_back_to(days, fields):
    young, _old = saved(days * 0.99, **fields), saved(days * 1.01, **fields)
    delete_expired()
    assert list((home.data_folder() / "seats").iterdir()) == [young.database.parent]


def test_a_command_that_has_nothing_to_do_with_rooms_deletes_it_too(party):
    folder = saved(8).database.parent
    assert party.run("rules", home=home.data_folder()).wait() == 0
    assert not folder.exists()


def test_a_seat_in_use_stays():
    seat = saved(8)
    seat.hold()
    delete_expired()
    seat.release()
    assert seat.database.with_name("seat.json").exists()


@pytest.mark.parametrize("name", ["seat.json", "journal.jsonl", "database.sqlite3"])
def test_a_seat_with_a_damaged_or_newer_file_stays_whole(name):
    folder = saved(8, serves=SERVES).database.parent
    (folder / name).write_text('{"format": 99}\n')
    make_old(folder, 8)
    before = {file: file.read_bytes() for file in folder.iterdir()}
    delete_expired()
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_the_drafts_that_a_crash_leaves_are_deleted():
    seat, data = saved(0), home.data_folder()
    folders = seat.database.parent, data / "seats" / "door-1", data / "hosted"
    for folder in folders:
        folder.mkdir(exist_ok=True)
        (folder / ".draft-x").write_text("secret")
        make_old(folder, 1)
    delete_expired()
    seat.hold()
    seat.release()
    assert not list(data.rglob(".draft-*"))


def test_an_old_rooms_note_keeps_only_what_is_needed_to_delete_the_room():
    storage, url = FileStorage(), "https://cards.firebaseio.com"
    young = KnownRoom(3, url, ROOM, time.time() - ROOM_LIFETIME, Identity("u", "token"), "friday")
    old = replace(young, room="r" + "1" * 32, created=young.created - 2 * DAY)
    revisited = replace(old, room="r" + "2" * 32, name="Ann", visited=young.created)
    guests = replace(old, room="r" + "3" * 32, name="Ann", identity=None)
    for note in (young, old, revisited, guests):
        storage.save_known(note)
    delete_expired()
    notes = [home.load(path, KnownRoom) for path in home.json_files(home.data_folder() / "hosted")]
    assert notes == [young, KnownRoom(3, url, old.room, old.created), revisited]
