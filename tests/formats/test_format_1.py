"""`1/` is a home as the first release wrote it. Every later release must open it whole."""

import json
import shutil
from base64 import b64decode
from pathlib import Path

import msgspec
import pytest

from client.core.settings import Settings
from client.core.stored import KnownRoom
from client.files import home as files
from client.web.worker.storage import StoredSeat
from engine.entry import Body, write_body
from engine.ledger import signing_key
from tests.formats.saved_seat import make_fresh
from tests.web.puppet import Puppet

SAMPLES = Path(__file__).with_name("1")
VERDICTS = json.loads((SAMPLES / "verdicts.json").read_text())
HAND = "H2 S2 C3 D3 H3 H4 C5 H5 S5 D6 H6 S6 C7 D7 H7 H8 H9 C10 H10 CJ HQ HK SK CA SA"


@pytest.fixture
def home(party):
    return shutil.copytree(SAMPLES, party.folder / "home", copy_function=shutil.copy)


def test_records_replay(party):
    replay = party.run("replay", "--json", *(SAMPLES / "records" / name for name in VERDICTS))
    assert replay.wait() == 0
    found = [{key: line[key] for key in ("winners", "scores")} for line in replay.lines]
    assert found == list(VERDICTS.values())


def test_settings_results_and_known_rooms_are_kept(party, home):
    before = json.loads((home / "settings.json").read_text())
    assert party.run("settings", "pace=slow").wait() == 0
    after = json.loads((home / "settings.json").read_text())
    assert (before | {"pace": "slow", "format": after["format"]}).items() <= after.items()
    counts = party.run("stats", "--json").expect()["cheat"]
    assert (counts["games"], counts["wins"]) == (2, 2)
    (note,) = home.glob("hosted/*")
    assert files.load(note, KnownRoom).room == note.stem


def test_a_saved_game_goes_on_from_its_seat_journal_and_database(party, home):
    make_fresh(home)
    ann = party.run("join", "friday", "--json")
    prompt = ann.expect("prompt")
    assert prompt["view"]["hand"] == HAND.split()
    ann.type("pass")
    ann.play_on()
    assert ann.result()["reason"] == "limit"


def test_an_entry_has_the_five_fields_that_a_friend_on_the_first_release_can_read():
    entry = write_body(signing_key(b"seed"), b"purpose", Body(b"history", move="pass"))
    assert msgspec.msgpack.decode(b64decode(entry)[64:]) == [b"history", b"", "pass", [], 0]


def test_what_a_browser_stores_opens_whole():
    stored = json.loads((Path(__file__).parent / "1" / "browser.json").read_text())
    page = Puppet(**stored["cheat.preferences"])
    chosen = {"theme": "dark", "alert": "sound", "sort": "suit", "four_colour": True, "call_bar": 6}
    assert page.app.model.shell.settings == Settings(3, "Bo", "es", "fast", **chosen)
    assert page.remembered == {"format": 3, "four_colour": True, "call_bar": 6}
    assert Puppet(format=1, call_bar="0").remembered == {"format": 3, "call_bar": "ask"}
    seat = msgspec.convert(stored["seat"], StoredSeat)
    loaded = json.loads(msgspec.json.encode(seat))
    assert loaded["seat"].pop("flags") is loaded["seat"].pop("successor") is None
    assert loaded == stored["seat"]
