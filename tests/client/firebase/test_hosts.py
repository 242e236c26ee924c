"""A project that only its owner, and the hosts whom they list, can open rooms in."""

import json
import re
import shutil
import subprocess
import time

import pytest

from client.access import rules_document
from client.commands import firebase
from client.core.address import Address
from client.core.room import protocol
from client.errors import Failure
from client.files import settings
from client.firebase.check import check
from tests.support.database import NOW, ROOT, Client, first_game, room_opening, seat_claim
from tests.support.players import assert_same_game

PROJECT = Address("https://friday-default-rtdb.firebaseio.com", "the-key")
KEY = "a" * 32


@pytest.fixture
def set_up(party, monkeypatch, capsys):
    """Run `firebase setup` in someone's home, and stay there. Gives the rules and the host key."""

    def run(name, other_hosts=None, project=PROJECT):
        monkeypatch.setenv("CHEAT_HOME", str(party.home(name)))
        firebase.setup(project.url, project.api_key, other_hosts)
        printed = capsys.readouterr().out
        return json.JSONDecoder().raw_decode(printed)[0], re.search(r"key: (\w+)", printed)[1]

    return run


@pytest.fixture
def kept(serve):
    return serve(rules_document([KEY]), admin=True)


def test_a_listed_friend_hosts_a_game_and_their_guest_cannot_host(set_up, serve, emulate, party):
    _rules, key = set_up("Bo")
    set_up("Cy")
    emulate(serve(set_up("Ann", [f" {key.upper()},"])[0]).port)
    flags = ("--start-at", 2, "--option", "limit=2")
    bo = party.seat("host", "friday", "Bo", *flags, auto=True)
    assert_same_game(bo, party.join("Cy", room=bo.expect("room")["invite"], auto=True))
    assert "add your host key" in party.seat("host", "monday", "Cy").refusal()


def test_the_check_passes_for_the_owner_and_tells_a_stranger_whom_to_ask(set_up, serve, emulate):
    server = serve(set_up("Ann", [])[0], admin=True)
    emulate(server.port)
    assert all(finding.ok for finding in check(PROJECT))
    assert list(Client.owner(server.port).get("").value) == ["closing"]
    set_up("Bo")
    *_passed, last = check(PROJECT)
    assert "Send the project's owner the host key" in last.fix


def test_a_host_key_lasts_and_is_no_use_at_another_project(set_up):
    _rules, key = set_up("Ann")
    assert set_up("Ann", project=Address("https://other.firebaseio.com", "k"))[1] != key
    assert set_up("Ann")[1] == key


def test_friends_stay_in_the_rules_until_the_list_is_given_again(set_up):
    alone, _key = set_up("Ann")
    listed, _key = set_up("Ann", [KEY])
    assert KEY in json.dumps(listed)
    assert set_up("Ann")[0] == listed
    elsewhere = Address("https://other.firebaseio.com", "k")
    assert KEY not in json.dumps(set_up("Ann", project=elsewhere)[0])
    assert set_up("Ann", [])[0] == set_up("Ann")[0] == alone


def test_a_mistyped_host_key_changes_nothing(set_up):
    with pytest.raises(Failure, match="32"):
        set_up("Ann", ["' || true || '"])
    assert settings.load().firebase is None


def test_a_guest_can_store_nothing_outside_a_hosts_room(kept):
    host, guest = Client(kept.port).sign_up(), Client(kept.port).sign_up()
    assert host.put(f"hosts/{host.uid}", KEY).status == 200
    assert host.patch("", room_opening(host.uid)).status == 200
    assert guest.patch(first_game(), seat_claim(guest.uid, 1)).status == 200
    listing = {"room": f"r{0:032x}", "host": guest.uid, "protocol": 2, "at": NOW}
    refused = [
        guest.get(f"hosts/{host.uid}"),
        guest.delete(f"hosts/{host.uid}"),
        guest.put(f"hosts/{guest.uid}", "b" * 32),
        guest.put(f"rooms/r{1:032x}/meta", {"host": guest.uid, "created": NOW}),
        guest.put(f"doors/d{1:032x}", listing),
    ]
    assert {reply.status for reply in refused} == {401}


def test_an_expired_room_takes_no_more_writes_and_can_be_swept(kept):
    owner, guest = Client.owner(kept.port), Client(kept.port).sign_up()
    room = f"rooms/r{0:032x}"
    owner.patch("", room_opening("ann"))
    owner.put(f"{room}/meta/created", (time.time() - 180 * 24 * 3600 - 60) * 1000)
    assert guest.patch(first_game(), seat_claim(guest.uid, 1)).status == 401
    assert guest.delete(room).status == 200


def test_a_guest_who_hosts_can_give_a_room_a_new_link_but_not_make_two(kept):
    owner, guest = Client.owner(kept.port), Client(kept.port).sign_up()
    owner.patch("", room_opening(guest.uid))
    relinking = protocol.deletion(f"r{0:032x}", "g001", guest.uid, f"r{1:032x}")
    relinking |= room_opening(guest.uid, 1)
    assert guest.patch("", relinking | room_opening(guest.uid, 2)).status == 401
    assert guest.patch("", relinking).status == 200
    owner.delete(f"rooms/r{1:032x}")
    assert guest.patch("", room_opening(guest.uid, 1)).status == 401


def test_targaryen_agrees_on_who_may_open_a_room():
    referee = ROOT / "tests/rules"
    if not (shutil.which("node") and (referee / "node_modules").is_dir()):
        pytest.skip("needs Node, and `npm install --no-package-lock --prefix tests/rules`")
    data = {"hosts": {"ann": KEY, "bo": "b" * 32}}
    cases = [
        {"data": data, "uid": uid, "method": "PATCH", "path": "", "value": room_opening(uid)}
        for uid in ("ann", "bo", "cy")
    ]
    trial = {
        "rules": rules_document([KEY]),
        "now": 10**12,
        "cases": cases,
    }
    verdicts = subprocess.check_output(
        ["node", referee / "judge.js"], input=json.dumps(trial).encode()
    )
    assert json.loads(verdicts) == [True, False, False]
