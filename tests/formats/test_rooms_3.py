"""What `3/` has of rooms: a seat, its journal and its database, and a host's notes."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from client.core.address import Address
from client.core.stored import KnownRoom, SavedSeat
from client.files import home
from client.firebase.hosts import friends_at
from tests.formats.saved_seat import make_fresh

SAMPLES = Path(__file__).with_name("3")
HAND = "C3 D3 H3 D4 S4 D5 H6 S6 D7 H7 D8 H8 C9 S9 C10 D10 H10 DJ HJ CQ DQ CK DK HK DA HA"


@pytest.mark.parametrize(
    ("name", "kind"), [("seats/*/seat.json", SavedSeat), ("hosted.json", KnownRoom)]
)
def test_a_seat_and_a_hosted_room_open_whole(name, kind):
    (sample,) = SAMPLES.glob(name)
    loaded = json.loads(msgspec.json.encode(home.load(sample, kind)))
    assert json.loads(sample.read_text()).items() <= loaded.items()


def test_the_friends_who_may_host_are_kept():
    shutil.copy(SAMPLES / "host-friends.json", home.config_folder())
    assert friends_at(Address("https://cards.firebaseio.com", "KEY"), None) == ["a" * 32]


def test_a_deal_goes_on_with_the_secret_in_its_journal(party):
    shutil.copytree(SAMPLES / "seats", party.folder / "home/seats", copy_function=shutil.copy)
    make_fresh(party.folder / "home")
    ann = party.run("join", "friday", "--json")
    prompt = ann.expect("prompt")
    assert prompt["view"]["hand"] == HAND.split()
    ann.type(prompt["moves"][0])
    ann.play_on()
    assert ann.result()["reason"] == "limit"
