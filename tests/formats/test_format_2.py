"""`2/` has a sample of each file whose format is 2. Every later release must open it whole."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from client.commands.preferences import change_and_show
from client.core.plans import Setup, Solo
from client.core.recording import check
from client.core.stored import KnownRoom, SavedSeat
from client.files import home, settings, unfinished
from tests.formats.saved_seat import make_fresh

SAMPLES = Path(__file__).parent


@pytest.mark.parametrize("format", ["1", "2"])
def test_older_settings_open_whole_and_become_format_3_only_when_they_are_changed(format):
    sample = SAMPLES / format / "settings.json"
    shutil.copy(sample, settings.path())
    whole = json.loads(sample.read_text()) | {"format": 3}
    assert whole.items() <= msgspec.to_builtins(settings.remember()).items()
    assert settings.path().read_text() == sample.read_text()
    change_and_show(["sort=Rank", "Call-Bar = 10"])
    changed = whole | {"sort": "rank", "call_bar": 10}
    assert changed.items() <= json.loads(settings.path().read_text()).items()


@pytest.mark.parametrize(("name", "kind"), [("seat.json", SavedSeat), ("hosted.json", KnownRoom)])
def test_a_seat_and_a_hosted_room_open_whole(name, kind):
    sample = SAMPLES / "2" / name
    loaded = json.loads(msgspec.json.encode(home.load(sample, kind)))
    assert json.loads(sample.read_text()).items() <= loaded.items()


def test_an_unfinished_game_opens_whole_and_can_go_on():
    sample = SAMPLES / "2" / "unfinished.json"
    unfinished.folder().mkdir(parents=True)
    shutil.copy(sample, unfinished.folder() / "0123abcd.json")
    (saved,), unreadable = unfinished.games()
    assert not unreadable
    assert json.loads(sample.read_text()).items() <= json.loads(msgspec.json.encode(saved)).items()
    setup = Setup("cheat", {"cards": "4"}, turn_timer=60)
    assert saved.plan() == Solo("Ann", setup, 1, "hard", lead=0, resume="0123abcd")
    assert check(saved.record).engine.awaited == (0,)


def test_a_deal_that_was_repaired_goes_on_from_its_seat_journal_and_database(party):
    home = party.folder / "home"
    shutil.copytree(SAMPLES / "2" / "seats", home / "seats", copy_function=shutil.copy)
    make_fresh(home)
    ann = party.run("join", "friday", "--json")
    hand = " ".join(ann.expect("prompt")["view"]["hand"])
    assert hand == "C6 H6 D7 S8 H9 C10 D10 H10 DJ HJ DQ CK DK HK SK"
    ann.type("pass")
    ann.play_on()
    assert ann.result()["reason"] == "limit"
