"""A full disk is named to everyone, and play goes on once it has space."""

import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.players import assert_same_game

GAME = ("--start-at", 2, "--option", "limit=4")
OWN, ROOMS = "This machine's disk is full", "The disk that holds the room is full"


def finish(ann, bo):
    for player in (ann, bo):
        player.play_on()
    assert_same_game(ann, bo)
    assert [event["seat"] for event in bo.all("played")] == [0, 1, 0, 1]
    assert not any(link["server"] for link in bo.all("link"))


def test_a_hosts_real_disk_fills_up_in_a_game(party):
    """The disk is a small one in memory, which only the host's own mount namespace has."""
    party.defaults = {}
    (home := party.home("Ann")).mkdir()
    mount = 'mount -t tmpfs -o size=8m small "$0" && exec "$@"'
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, str(home)]
    if subprocess.run(["env", *prefix, "true"], capture_output=True).returncode:
        pytest.skip("cannot mount a small disk here")
    ann = party.host("Ann", *GAME, prefix=prefix)
    ann.expect("room")
    bo = party.join("Bo")
    move = ann.expect("prompt")["moves"][0]
    ballast = Path(f"/proc/{ann.pid}/root{home}/ballast")
    with suppress(OSError):
        ballast.write_bytes(bytes(8 << 20))
    ann.type(move)
    ann.says(OWN)
    bo.says(ROOMS)
    ballast.unlink()
    finish(ann, bo)


def test_a_lobby_in_which_nobody_writes_hears_of_it_too(party):
    ann = party.host("Ann", "--option", "limit=4")
    ann.expect("room")
    bo = party.join("Bo")
    ann.expect("room", players=["Ann", "Bo"])
    ann.limit_files(0)
    ann.says(OWN)
    bo.says(ROOMS)
    ann.limit_files()
    ann.type("start")
    finish(ann, bo)


def test_serve_and_its_players_say_so(party):
    server = party.serve()
    ann = party.host("Ann", "--database", server.url, *GAME)
    ann.expect("room")
    bo = party.join("Bo", "--database", server.url)
    move = ann.expect("prompt")["moves"][0]
    server.limit_files(0)
    ann.type(move)
    for process, words in ((server, OWN), (ann, ROOMS), (bo, ROOMS)):
        process.says(words)
    assert "is full" in party.host("Cy", "--database", server.url, room="monday").refusal()
    server.limit_files()
    server.says("space again")
    finish(ann, bo)
