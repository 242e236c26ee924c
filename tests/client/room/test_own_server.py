"""`serve --public-url`, with real processes: who may open a room, and what its invites carry."""

import re
import shlex
import shutil
import signal
import subprocess
import sys

import pytest
import requests

from client.core.address import Address
from client.core.room.invite import Invite
from client.firebase import hosts
from client.lan.database.answers import SIGN_UP
from tests.support.database import ROOT, SIGNED_IN, Client, room_opening, running_database
from tests.support.players import assert_same_game, spare_port
from tests.support.proxies import BARE, public_site, serve_in_public, set_up

URL = "https://127.0.0.1:9/Cards"
"""Nothing listens there, so whoever gets into a room has not gone by it."""
SHORT_GAME = ("--start-at", 2, "--option", "cards=4", "--option", "limit=2")


def opens_a_room(server, key, number=0):
    user = Client(server.port).sign_up()
    user.put(f"hosts/{user.uid}", key)
    return user.patch("", room_opening(user.uid, number)).status == 200


def test_behind_a_bare_proxy_only_the_owner_opens_a_room_and_only_a_guest_enters(party):
    stripping = BARE | {"location /Cards/": "location /Cards", ":8765;": ":8765/;"}
    with public_site(party, "nginx", "/Cards", stripping) as site:
        loopback = ("--database", f"localhost:{site.server.port}")
        ann = party.host("Ann", *loopback, *SHORT_GAME, home="server", auto=True)
        invite = ann.expect("room")["invite"]
        assert re.fullmatch(rf"friday\+[0-9a-f]{{24}}@{site.url}/", invite)

        strangers = {
            "no room called": party.join("Cy", "--database", site.url),
            "your host key": party.host("Di", "--database", site.url, room="monday"),
            "add your host key": party.host("Ed", *loopback, room="monday"),
        }
        for cause, stranger in strangers.items():
            assert cause in stranger.refusal()
        with requests.Session() as web:
            web.trust_env, web.verify = False, site.certificate
            token = web.post(site.url + SIGN_UP).json()["idToken"]
            for path in ("", "rooms", "doors", "hosts"):
                listed = web.get(f"{site.url}/{path}.json?shallow=true&auth={token}")
                assert listed.json() == {"error": "Permission denied"}

        assert_same_game(ann, party.join("Bo", room=invite, auto=True))


def test_a_refusal_gives_a_friend_the_key_that_lets_them_in_for_good(party):
    server = serve_in_public(party, URL, port=spare_port())
    key = party.host("Bo", "--database", server.url).refusal().split()[-1]
    for flags in (["--hosts", key], []):
        server.kill()
        server = serve_in_public(party, URL, *flags, port=server.port)
    lobby = party.host("Bo", "--database", server.url).expect("room")
    assert Invite.parse(lobby["invite"]).address == Address(URL)


def test_the_host_link_lasts_until_it_is_withdrawn(party):
    first = serve_in_public(party, URL)
    page, old = first.link.split("#host=")
    assert page == f"{URL}/"
    failed = party.run("serve", "--public-url", URL, "--new-host-link", home="server")
    assert "in use" in failed.refusal()
    first.kill()
    again = serve_in_public(party, URL)
    assert opens_a_room(again, old)
    again.kill()
    renewed = serve_in_public(party, URL, "--new-host-link")
    assert not opens_a_room(renewed, old, 1)
    assert opens_a_room(renewed, renewed.link.split("#host=")[1], 1)


def test_a_database_that_claims_anothers_url_is_shown_no_key_for_it(party, monkeypatch):
    real = serve_in_public(party, URL)
    with running_database(rules=SIGNED_IN, public_url=URL, admin=True) as liar:
        party.host("Ann", "--database", liar.url, home="server").expect("room")
        (shown,) = Client.owner(liar.port).get("hosts").value.values()
    assert not opens_a_room(real, shown)
    monkeypatch.setenv("CHEAT_HOME", str(party.folder / "server"))
    assert opens_a_room(real, hosts.host_key(Address(URL)))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--public-url", "https://example.org/?a"], "A public URL looks like"),
        (["--public-url", URL, "--hosts", "bo"], "A host key has"),
        (["--new-host-link"], "--new-host-link needs --public-url"),
        (["--hosts"], "--hosts needs --public-url"),
    ],
)
def test_wrong_flags_are_refused(party, flags, cause):
    server = party.run("serve", "--bind", "127.0.0.1", "--port", 0, *flags)
    assert server.wait() != 0
    assert cause in server.stderr


@pytest.fixture
def unit():
    return set_up(
        "systemd", {"/opt/cheat/.venv/bin/python": sys.executable, "/opt/cheat": str(ROOT)}
    )


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="there is no systemd")
def test_systemd_finds_no_fault_in_the_unit(unit, tmp_path):
    (file := tmp_path / "cheat.service").write_text(unit)
    verdict = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert verdict.returncode == 0
    assert file.name not in verdict.stderr


def test_the_units_command_listens_on_loopback_and_stops_cleanly(unit, party):
    python, script, *argv = shlex.split(re.search("ExecStart=(.*)", unit)[1])
    assert (python, script) == (sys.executable, str(ROOT / "cheat.py"))
    server = party.run(*argv, "--port", 0, prefix=[])
    server.says("The database is at http://127.0.0.1:")
    server.says("https://example.org/#host=")
    server.says("host ROOM")
    server.signal(signal.SIGTERM)
    assert f"SuccessExitStatus={server.wait()}\n" in unit
