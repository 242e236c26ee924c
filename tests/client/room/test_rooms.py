"""Meeting in a room and playing, between real processes."""

import json
import re
import signal
import socket
import stat
import subprocess

import pexpect
import pytest

from tests.support.database import database  # noqa: F401
from tests.support.namespaces import network  # noqa: F401
from tests.support.players import CHEAT, PATIENCE, assert_same_game, spare_port
from tests.support.relay import Relay

SHORT = ("--option", "limit=6")


def test_a_whole_game_between_three_processes_with_one_in_a_terminal(party, tmp_path, monkeypatch):
    """The deal is not seeded, and one in some hundreds would go on for 1,000 turns."""
    flags = ("--option", "deck=36", "--option", "cards=4", "--option", "limit=40")
    ann = party.host("Ann", "--start-at", 3, *flags, auto=True, prefix=[])
    invite = ann.expect("room")["invite"]
    bo = party.join("小明", room=invite, auto=True, prefix=[])
    monkeypatch.setenv("NO_COLOR", "1")
    arguments = [*CHEAT[1:], "join", invite, "--name", "[bold]x", "--plain", "--pace", "instant"]
    cy = pexpect.spawn(CHEAT[0], arguments, encoding="utf-8", timeout=PATIENCE)
    cy.delaybeforesend = None
    questions = [r"(?s)Your hand: (.*?)\r.*?Your turn.*?> ", r"(?s)Call or pass.*?> "]
    while (question := cy.expect([*questions, "and wins!", "turn limit is reached"])) < 2:
        hand = question == 0 and re.sub(r"\x1b\[[\d;]*m", "", cy.match[1]).split()
        cy.sendline(hand[0] if hand else "p")
    cy.expect(r"The record is in\s+(\S+json)")
    record = cy.match[1]
    cy.sendline("quit")
    cy.expect(pexpect.EOF)
    assert cy.wait() == 0

    over = assert_same_game(ann, bo)
    assert over["reason"] == ("empty_hand" if question == 2 else "limit")
    replay = subprocess.run(
        [*CHEAT, "replay", "--json", record, over["record"]], capture_output=True
    )
    replayed = [json.loads(line) for line in replay.stdout.splitlines()]
    assert [line["winners"] for line in replayed] == [over["winners"]] * 2


def test_a_game_between_machines_needs_only_the_invite(party, network):  # noqa: F811
    machines = network(3).machines

    def on(number):
        temporary = party.folder / f"tmp{number}"
        temporary.mkdir()
        return {"prefix": machines[number].prefix, "TMPDIR": str(temporary), "auto": True}

    flags = ("--start-at", 3, *SHORT)
    ann = party.seat("host", "friday", "Ann", *flags, CHEAT_DISCOVERY="on", **on(0))
    invite = ann.expect("room")["invite"]
    assert invite == f"friday@{machines[0].address}:8765"
    bo = party.join("Bo", room=invite, **on(1))
    cy = party.join("Cy", room="FRIDAY", CHEAT_DISCOVERY="on", **on(2))
    assert_same_game(ann, bo, cy)


def test_two_terminals_with_one_home_meet_by_name_and_leave_no_secrets(party):
    ann = party.host("Ann", "--start-at", 3, "--bots", 1, *SHORT, auto=True, home="one")
    ann.expect("room", players=["Ann", "Badger"])
    for file in (ann.home / "seats").glob("*/*"):
        assert stat.S_IMODE(file.stat().st_mode) == 0o600, file
    bo = party.join("J.R.", room=" Friday ", auto=True, home="one")
    begun = bo.expect("begun")
    assert begun["runners"] == [None, 0, None]
    assert begun["fingerprint"] == ann.expect("begun")["fingerprint"]
    assert "could work out your hand" in begun["notes"][-1]
    assert_same_game(ann, bo)
    (journal,) = (ann.home / "seats").glob("*/journal.jsonl")
    assert json.loads(journal.read_text())["seed"] is None


def test_each_refusal_has_its_own_reason(party):
    url = party.serve().url
    at = ("--database", url)
    ann = party.host("Ann", *at)
    ann.expect("room")
    ann.type("start")
    assert "at least 2" in ann.expect("error")["message"]
    refused = {
        "already at this table": party.join("aNN ", *at),
        "no room called saturday": party.join("Bo", *at, room="saturday"),
        "is in use": party.host("Cy", *at, room="FRIDAY"),
        "you have 1. Update Cheat": party.join("Di", *at, PRETEND_PROTOCOL="1"),
        "Its host needs to update": party.join("Di", *at, PRETEND_PROTOCOL="4", home="newer"),
        "from another terminal": party.join("Ann", *at),
        "at least 2": party.host("Ed", *at, "--start-at", 1, room="lonely"),
        "Use the host's invite": party.join("Flo"),
    }
    for reason, process in refused.items():
        process.end_input()
        assert reason in process.refusal()
    ann.type("bot easy\nstart")
    ann.expect("begun")
    assert "already begun" in party.join("Bo", *at).refusal()


def test_six_who_join_at_once_get_distinct_seats_and_a_seventh_is_refused(party):
    ann = party.host("Ann")
    ann.expect("room")
    guests = [party.join(name) for name in ("J.R.", "小明", "[bold]x", "Bo", "../Cy", "Di#")]
    seated = [guest for guest in guests if guest.until(lambda guest=guest: guest.all("room"))]
    (seventh,) = set(guests) - set(seated)
    assert "table is full" in seventh.refusal()
    ann.expect("room", where=lambda line: len(line["players"]) == 6)
    ann.type("start")
    assert sorted(each.expect("begun")["seat"] for each in (ann, *seated)) == [0, 1, 2, 3, 4, 5]


def test_a_room_name_is_in_use_on_one_machine_and_free_once_its_host_goes(party):
    ann = party.host("Ann")
    ann.expect("room")
    assert "already open" in party.host("Bo").refusal()
    guest = party.join("Cy")
    guest.expect("room")
    ann.type("quit")
    assert ann.wait() == 0
    assert "closed the room" in guest.refusal()
    party.host("Bo").expect("room", players=["Bo"])


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_to_the_host_gives_up_nothing(party, number):
    flags = ("--bind", "127.0.0.1", "--port", spare_port(), "--private")
    ann = party.host("Ann", *flags)
    bo = party.join("Bo", room=ann.expect("room")["invite"], auto=True)
    ann.expect("room", players=["Ann", "Bo"])
    ann.signal(number)
    assert ann.wait() != 0
    bo.expect("link", up=False, server="Ann")
    ann = party.host("Ann", *flags, "--start-at", 2, *SHORT, auto=True)
    assert_same_game(ann, bo)


def test_the_flags_of_a_host_who_comes_back_take_effect_or_are_refused(party):
    def host(*flags, name="Ann"):
        return party.host(name, *flags, home="ann")

    first = host("--game", "durak", "--bots", 2, "--option", "limit=9")
    first.expect("room", game="durak")
    first.kill()
    assert "Leave out --private" in host("--private").refusal()
    flags = ("--game", "cheat", "--bots", 1, "--level", "hard", "--show-bluffs", "--turn-timer", 99)
    second = host(*flags, "--start-at", 2, name="Anna")
    begun = second.expect("begun", game="cheat", options={}, bots=[None, "hard"])
    assert begun["players"][0] == "Anna"
    assert second.all("room")[-1]["show_bluffs"]
    assert second.expect("prompt")["seconds"] > 60
    second.kill()
    war = host("--game", "war", "--option", "limit=3", name="Anna")
    assert "Leave out --game, --option" in war.refusal()
    host(*flags, "--start-at", 2, name="Anna").expect("begun", fingerprint=begun["fingerprint"])


def test_a_busy_port_moves_the_room_and_stops_serve(party):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        ann = party.host("Ann", "--bind", "127.0.0.1", "--port", port)
        ann.says("already in use")
        assert not ann.expect("room")["invite"].endswith(f":{port}")
        assert "in use" in party.run("serve", "--bind", "127.0.0.1", "--port", port).refusal()


def test_the_host_runs_the_lobby_and_a_guest_who_leaves_frees_the_name(party):
    ann = party.host("Ann")
    ann.expect("room")
    bo = party.join("Bo")
    bo.expect("room", players=["Ann", "Bo"])
    bo.type("start")
    assert "Only the host" in bo.expect("error")["message"]
    bo.type("say [red]hi\x1b[2J there")
    assert ann.expect("chat")["text"] == "[red]hi[2J there"
    bo.type("say " + "x" * 201)
    assert "at most 200" in bo.expect("error")["message"]
    bo.end_input()
    assert bo.wait() == 0
    ann.expect("room", players=["Ann"])

    other = party.join("BO", home="other")
    ann.expect("room", players=["Ann", "BO"])
    ann.type("bot\nbot hard\nremove badger\npreset 2\noption limit = 9\nremove bo")
    classic = {"cards": "4", "start": "A", "callers": "first"}
    ann.expect("room", players=["Ann", "Heron"], options=classic | {"limit": "9"})
    assert "removed you" in other.refusal()


def test_an_option_builds_on_one_that_is_still_on_its_way(party):
    with Relay(party.serve().port, 100) as relay:
        ann = party.host("Ann", "--database", relay.url)
        ann.expect("room")
        ann.type("bot\noption cards=4")
        ann.expect("room", players=["Ann", "Badger"], options={})
        ann.type("option limit=9")
        last = ann.expect("room", where=lambda line: "limit" in line["options"])
        assert last["options"] == {"cards": "4", "limit": "9"}


def test_a_private_room_opens_only_to_its_invite(party):
    ann = party.host("Ann", "--private", room="Кухня 2")
    invite = ann.expect("room")["invite"]
    address = invite.partition("@")[2]
    assert "found nearby" in party.join("Bo", room="Кухня 2").refusal()
    assert "no room called" in party.join("Bo", room=f"Кухня%202@{address}").refusal()
    party.join("Bo", room=f" python3 cheat.py join {invite}\r\n").expect("room", room="Кухня 2")


def test_an_onlooker_sees_only_public_cards(party):
    ann = party.host("Ann", "--start-at", 2, *SHORT)
    ann.expect("room")
    onlooker = party.run("watch", "friday", "--json")
    onlooker.end_input()
    onlooker.expect("room")
    bo = party.join("Bo")
    for player in (ann, bo):
        player.play_on()
    over = assert_same_game(onlooker, ann, bo)
    assert len(onlooker.all("played")) == 6
    assert not onlooker.all("laid")
    with open(over["record"]) as record:  # noqa: PTH123
        assert json.load(record)["witness"]["faces"] == {}


def test_timers_make_the_move_for_an_idle_player(party):
    timers = ("--turn-timer", 1, "--call-timer", 1)
    ann = party.host("Ann", "--start-at", 2, "--option", "limit=2", *timers, auto=True)
    ann.expect("room")
    bo = party.join("Bo")
    assert bo.expect("prompt")["seconds"] <= 1
    assert_same_game(ann, bo)
    assert len(bo.all("notice")) == 2


def test_an_ordinary_move_is_one_write_on_a_kept_connection(party):
    party.defaults = {"patience": (600, 1200, 120, 30, 120)}
    with Relay(party.serve().port) as relay:
        at = ("--database", relay.url)
        players = [party.host("Ann", *at, "--start-at", 3)]
        players[0].expect("room")
        players += [party.join(name, *at) for name in ("Bo", "Cy")]
        players.sort(key=lambda player: player.expect("begun")["seat"])
        move = players[0].expect("prompt")["moves"][0]
        relay.reset_counters()
        players[0].type(move)
        for player in players[1:]:
            player.expect("prompt")
            player.type("pass")
        players[1].expect("prompt")
        assert [method for method, _ in relay.requests] == ["PUT"] * 3
        assert relay.connections == 0


def test_a_firebase_project_is_used_and_its_invite_is_all_that_a_guest_needs(
    party,
    database,  # noqa: F811
    monkeypatch,
):
    for service in ("DATABASE", "AUTH"):
        monkeypatch.setenv(f"FIREBASE_{service}_EMULATOR_HOST", f"127.0.0.1:{database.port}")
    project = ("--database", "https://cards.firebaseio.com", "--api-key", "AIzaKey_1")
    assert party.run("firebase", "setup", *project, home="ann").wait() == 0
    ann = party.seat("host", "friday", "Ann", "--start-at", 2, *SHORT, auto=True, home="ann")
    invite = ann.expect("room")["invite"]
    assert re.fullmatch(r"friday\+[0-9a-f]{24}@cards.firebaseio.com/AIzaKey_1", invite)
    assert "no room called" in party.join("Cy", room=re.sub(r"\+\w+", "", invite)).refusal()
    opened = party.seat("host", "monday", "Ann", "--open", home="ann").expect("room")
    assert opened["invite"] == "monday@cards.firebaseio.com/AIzaKey_1"
    assert_same_game(ann, party.join("Bo", room=invite, auto=True))


@pytest.mark.parametrize("leave", ["quit", "eof", "interrupt"])
def test_leaving_in_a_game_tells_the_others_and_keeps_the_seat(party, leave):
    ann = party.host("Ann", "--start-at", 2, "--database", (url := party.serve().url))
    ann.expect("room")
    bo = party.join("Bo", "--database", url)
    ann.expect("prompt")
    {"quit": lambda: bo.type("quit"), "eof": bo.end_input}.get(
        leave, lambda: bo.signal(signal.SIGINT)
    )()
    assert bo.wait() == (130 if leave == "interrupt" else 0)
    party.join("Bo", "--database", url).expect("begun", seat=1)


def test_a_program_reads_the_standings_and_has_to_say_yes_to_delete_the_room(party):
    flags = ("--bots", 1, *SHORT)
    party.host("Ann", "--start-at", 2, *flags, auto=True).result()
    ann = party.host("Ann", *flags)
    lobby = ann.expect("room")
    assert {(each["name"], each["games"]) for each in lobby["standings"]} == {
        ("Ann", 1),
        ("Badger", 1),
    }
    ann.type("standings")
    assert ann.expect("standings")["by_game"] == {"cheat": lobby["standings"]}
    ann.type("NewLink YES")
    assert (
        ann.expect("room", where=lambda line: "+" in line["invite"])["standings"]
        == lobby["standings"]
    )
    ann.type("delete")
    assert "Add yes" in ann.expect("error")["message"]
    ann.type("delete yes")
    assert (ann.wait(), ann.stderr, [*(ann.home / "seats").iterdir()]) == (0, "", [])
