"""Crashes, bad links and bad databases, between real processes."""

import json
import signal
import sqlite3
import time

import pytest

from client.lan.database import Limits
from tests.support.database import Client, running_database, wait_until
from tests.support.players import assert_same_game, spare_port
from tests.support.relay import Relay

GAME = ("--start-at", 2, "--option", "limit=4")
POT = ("--game", "blackjack", "--option", "rounds=2")
HASTY = (0.3, 2, 1, 30, 120)
"""A player is missed, and given up on, within seconds."""


class Table:
    """Ann hosts on a database of its own, Bo's link goes through a relay, and Ann is to play."""

    def __init__(self, party, port, relay, **ann):
        self.party, self.relay = party, relay
        self.direct = ("--database", f"127.0.0.1:{port}")
        self.ann = party.host("Ann", *self.direct, *GAME, **ann)
        self.ann.expect("room")
        self.bo = self.rejoin_bo()
        self.move = self.ann.expect("prompt")["moves"][0]

    def rejoin_bo(self, **options):
        return self.party.join("Bo", "--database", self.relay.url, **options)

    def ask_bo(self):
        self.ann.type(self.move)
        self.move = None
        return self.bo.expect("prompt")

    def finish(self):
        if self.move:
            self.ann.type(self.move)
        self.ann.play_on()
        self.bo.play_on()
        assert_same_game(self.ann, self.bo)
        assert [event["seat"] for event in self.ann.all("played")] == [0, 1, 0, 1]


@pytest.fixture
def server(party):
    return party.serve(spare_port())


@pytest.fixture
def relay(server):
    with Relay(server.port) as relay:
        yield relay


@pytest.fixture
def table(party, server, relay):
    return Table(party, server.port, relay)


@pytest.fixture
def hasty_table(party, server, relay):
    return Table(party, server.port, relay, patience=(0.3, 2, 60, 30, 120))


def test_a_killed_player_comes_back_to_the_same_seat_and_hand(table):
    before = table.ask_bo()
    assert "from another terminal" in table.rejoin_bo().refusal()
    table.bo.kill()
    table.bo = table.party.run("join", "friday", "--json", home=table.bo.home.name)
    assert table.bo.expect("prompt") == before
    table.bo.type("pass")
    table.finish()


def test_a_player_killed_between_saving_and_sending_sends_the_same_bytes(table):
    table.ask_bo()
    table.relay.swallow_next_write("/steps/", hang=True)
    table.bo.type("call")
    wait_until(lambda: not table.relay.armed)
    table.bo.kill()
    table.bo = table.rejoin_bo()
    table.finish()
    assert len(table.ann.all("called")) == 1
    assert "call" not in table.bo.all("prompt")[0]["moves"]


@pytest.mark.parametrize("step", ["s00000", "s00002", "s00003"], ids=["key", "shuffle", "shares"])
def test_a_player_killed_in_the_deal_comes_back(party, server, relay, step):
    ann = party.host("Ann", "--database", server.url, *GAME, auto=True)
    ann.expect("room")
    relay.swallow_next_write(f"/steps/{step}/", hang=True)
    bo = party.join("Bo", "--database", relay.url, auto=True)
    wait_until(lambda: not relay.armed)
    bo.kill()
    assert_same_game(ann, party.join("Bo", "--database", relay.url, auto=True))


@pytest.mark.parametrize("again", ["join", "host"])
def test_guests_are_told_when_the_host_dies_with_the_database_and_play_on_after(party, again):
    flags = ("--bind", "127.0.0.1", "--port", spare_port(), *GAME)
    ann = party.host("Ann", *flags)
    ann.expect("room")
    bo = party.join("Bo", auto=True)
    before = ann.expect("prompt")
    ann.kill()
    bo.expect("link", up=False, server="Ann")
    ann = party.join("Ann") if again == "join" else party.host("Ann", *flags)
    assert ann.expect("prompt") == before
    ann.type(before["moves"][0])
    ann.play_on()
    assert_same_game(ann, bo)


def test_the_database_is_killed_and_restarted(table, server):
    table.ask_bo()
    server.kill()
    table.bo.type("pass")
    table.ann.expect("link", up=False)
    table.party.serve(server.port)
    table.finish()


STREAM_FAULTS = {
    "cut": Relay.cut_streams,
    "silent": Relay.silence_streams,
    "closed inside an event": Relay.stop_inside_event,
    "silent inside an event": lambda relay: relay.stop_inside_event(hang=True),
    "redirected": lambda relay: (relay.redirect_next_stream(), relay.cut_streams()),
    "cancelled": Relay.cancel_streams,
}


@pytest.mark.parametrize("fault", STREAM_FAULTS)
def test_a_broken_stream_is_shown_and_mended(table, fault):
    table.relay.wait_for_streams()
    STREAM_FAULTS[fault](table.relay)
    table.bo.expect("link", up=False)
    table.bo.expect("link", up=True)
    table.finish()


WRITE_FAULTS = {
    "reply lost": lambda relay: relay.lose_next_reply("/steps/"),
    "write lost": lambda relay: relay.swallow_next_write("/steps/"),
    "503": lambda relay: relay.refuse_next(4, 503, "/steps/"),
    "token revoked": Relay.revoke_streams,
}


@pytest.mark.parametrize("fault", WRITE_FAULTS)
def test_a_move_is_made_once_whatever_happens_to_its_request(table, fault):
    table.ask_bo()
    WRITE_FAULTS[fault](table.relay)
    table.bo.type("pass")
    table.finish()
    assert not table.relay.armed


def test_the_link_is_down_for_twenty_seconds(party, server, relay):
    party.defaults = {}
    table = Table(party, server.port, relay)
    table.ask_bo()
    relay.go_down()
    back = time.monotonic() + 20
    table.bo.type("pass")
    table.bo.expect("link", up=False)
    assert table.ann.expect("missing", seats=[1])["seconds"] > 0
    time.sleep(max(0, back - time.monotonic()))
    relay.come_up()
    table.ann.expect("missing", seats=[])
    table.finish()


def test_tokens_expire_in_the_middle_of_a_game(party):
    with running_database(limits=Limits(token_lifetime=2)) as server, Relay(server.port) as relay:
        table = Table(party, server.port, relay)
        relay.reset_counters()
        wait_until(lambda: sum("securetoken" in path for _, path in relay.requests) > 1)
        table.finish()


def test_a_player_who_is_gone_for_good_is_replaced_by_a_bot(hasty_table, party):
    table = hasty_table
    table.ann.kill()
    table.ann = party.join("Ann", *table.direct, patience=HASTY)
    table.ann.expect("prompt")
    table.bo.kill()
    table.ann.type(table.move)
    table.ann.expect("missing", seats=[1])
    assert "waiting for Bo" in table.ann.expect("carried_on", seats=[1], runners=[0])["text"]
    assert "gone on without you" in table.rejoin_bo().refusal()
    table.ann.play_on()
    assert table.ann.result()["winners"]


def test_the_guests_redeal_a_game_that_cannot_carry_on_when_its_host_is_gone(party, server):
    at = ("--database", server.url)
    ann = party.host("Ann", *at, "--start-at", 4, "--bots", 1, *POT)
    ann.expect("room")
    guests = [party.join(name, *at, auto=True) for name in ("Bo", "Cy")]
    ann.expect("prompt")
    ann.type("quit")
    assert_same_game(*guests)
    for guest in guests:
        assert guest.all("begun")[1]["bots"] == ["normal", "normal", None, None]


def test_a_late_answer_that_loses_the_race_counts_on_no_machine(hasty_table, party):
    table = hasty_table
    table.ask_bo()
    table.relay.go_down()
    table.bo.type("call")
    table.ann.kill()
    table.ann = party.join("Ann", *table.direct, patience=HASTY, auto=True)
    table.ann.result()
    table.relay.come_up()
    assert "without you" in table.bo.refusal()
    before = table.ann.lines[: table.ann.lines.index(table.ann.all("carried_on")[0])]
    assert "called" not in [line.get("event") for line in before + table.bo.lines]


def test_a_bot_finishes_for_a_player_who_quits(table):
    table.ask_bo()
    table.bo.type("quit bot")
    table.ann.play_on()
    assert_same_game(table.ann, table.bo)
    assert len(table.bo.all("prompt")) == 1


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("A" * 200, "forged"),
        ("?", "malformed"),
        ({"a": [1]}, "malformed"),
        ("A" * 300_004, "large"),
    ],
    ids=["forged", "not base64", "not text", "oversized"],
)
def test_a_spoilt_entry_is_named_and_asked_for_again(party, entry, cause):
    with running_database(admin=True) as server, Relay(server.port) as relay:
        table = Table(party, server.port, relay)
        owner = Client.owner(server.port)
        (room,) = owner.get("rooms", shallow="true").value
        owner.put(f"rooms/{room}/games/g001/steps/s00004/p0", entry)
        for player in (table.ann, table.bo):
            assert cause in player.says("in Ann's place")["text"]
        table.move = table.ann.expect("prompt")["moves"][0]
        table.finish()


def test_a_rolled_back_database_stops_the_deal(table, server):
    table.ask_bo()
    table.ann.kill()  # If her write is still unanswered, she would repeat it and mend the log.
    server.kill()
    with sqlite3.connect(server.home / "database.sqlite3") as stored:
        stored.execute("DELETE FROM leaves WHERE path LIKE '%/s00004/%'")
    stored.close()
    table.party.serve(server.port)
    assert "rolled back" in table.bo.refusal()


def test_a_player_with_a_full_disk_is_away_and_sends_nothing_that_is_not_saved(table):
    table.ask_bo()
    table.bo.kill()
    (journal,) = table.bo.home.glob("seats/*/journal.jsonl")
    cramped = table.rejoin_bo(file_limit=journal.stat().st_size + 10)
    cramped.expect("prompt")
    cramped.type("call")
    cramped.says("This machine's disk is full")
    table.ann.expect("missing", seats=[1])
    cramped.kill()
    table.bo = table.rejoin_bo()
    table.finish()
    assert not table.ann.all("called")


@pytest.mark.parametrize("name", ["seat.json", "journal.jsonl"])
def test_a_damaged_save_is_named_and_left_alone(table, name):
    table.bo.kill()
    (file,) = table.bo.home.glob(f"seats/*/{name}")
    damaged = b"{{" + file.read_bytes()
    file.write_bytes(damaged)
    assert f"{file} is damaged" in table.rejoin_bo().refusal()
    assert file.read_bytes() == damaged


def test_no_token_or_secret_is_printed_or_recorded(table, server):
    (file,) = table.bo.home.glob("seats/*/seat.json")
    saved = json.loads(file.read_text())
    table.relay.refuse_next(3, 500)
    table.relay.cut_streams()
    table.finish()
    tokens = table.relay.tokens
    (record,) = table.bo.home.glob("records/*")
    server.signal(signal.SIGINT)
    assert server.wait() == 130
    said = str([table.bo.lines, record.read_text(), server.lines, server.stderr])
    assert tokens
    for secret in (saved["seed"], saved["identity"]["refresh_token"], *tokens):
        assert secret not in said
