"""Saved and finished games in `3/`. Every later release must open them whole."""

import json
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest

from client.core.recording import BadRecord, recording_of
from client.core.stored import SavedGame
from client.core.tasks import Pending
from client.files import archive, home
from client.web.worker.storage import BrowserStorage

SAMPLES = Path(__file__).with_name("3")


def outcome(pending):
    found = []
    pending.then(found.append)
    return found[0]


def plain(value):
    return json.loads(msgspec.json.encode(value))


def test_an_unfinished_game_opens_whole():
    sample = SAMPLES / "unfinished.json"
    assert plain(home.load(sample, SavedGame)) == json.loads(sample.read_text())


def test_a_record_says_who_played():
    record = archive.load_record(SAMPLES / "record.json")
    assert recording_of(record).begun.seat == 1
    assert recording_of(record, 0).begun.seat == 0
    with pytest.raises(BadRecord):
        recording_of(msgspec.structs.replace(record, seat=2))


@pytest.mark.parametrize(
    ("players", "seat"),
    [
        ("Badger Heron Ann", 2),
        ("Heron Raven Badger", 1),
        ("Lynx Heron Badger", 1),
        ("Heron Lynx BADGER", 2),
        ("Badger Heron Lynx", None),
        ("Ann Bo Cy", 0),
    ],
)
def test_an_older_record_is_seen_from_the_one_seat_that_its_names_allow(players, seat):
    record = archive.load_record(SAMPLES.with_name("1") / "records" / "cheat-solo.json")
    played = recording_of(msgspec.structs.replace(record, players=players.split()))
    assert played.begun.seat == seat
    assert {*played.seats} == {seat, 0, 1, 2}


def test_the_finished_games_of_a_browser_open_whole():
    stored = json.loads((SAMPLES / "browser-games.json").read_text())

    def read(_service, prefix):
        rows = [[key, json.dumps(value)] for key, value in stored.items()]
        return Pending.of(lambda: [row for row in rows if row[0].startswith(prefix)])

    storage = BrowserStorage(SimpleNamespace(ask=read, start=lambda work: work.close()))
    (listed,) = outcome(storage.finished_games())
    (result,), _unreadable = outcome(storage.results())
    assert plain([outcome(storage.record(listed.place)), listed, result]) == [*stored.values()]
