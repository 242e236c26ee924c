"""Rooms between real processes: delays, requests, bytes, resuming and idling."""

import statistics
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import SimpleQueue
from time import perf_counter, sleep

from client.core.address import Address
from client.firebase.database import Database
from client.firebase.stream import Stream
from tests.support.database import dealing, first_game, room_opening
from tests.support.games import PEOPLE
from tests.support.players import Party
from tests.support.relay import Relay
from tests.support.terminal import Terminal

DELAY_MS = 50
NO_HEARTBEATS = (3600, 7200, 120, 30, 120)


@contextmanager
def network(delay_ms=0):
    """A party, and a relay to a database that has a process of its own."""
    with ExitStack() as stack:
        party = stack.enter_context(Party(stack.enter_context(tempfile.TemporaryDirectory())))
        party.defaults = {"patience": NO_HEARTBEATS}
        yield party, stack.enter_context(Relay(party.serve().port, delay_ms))


def hop_seconds():
    """From a write of a move's size until a stream has it."""
    with network(DELAY_MS) as (_party, relay):
        database, game = Database(Address(relay.url)), tuple(first_game().split("/"))
        database.patch((), room_opening(database.sign_in().uid))
        database.patch(game, dealing(1))
        heard, hops = SimpleQueue(), []
        stream = Stream(database, game, lambda _: heard.put(perf_counter()), bool, heard.put)
        heard.get()
        for step in range(30):
            began = perf_counter()
            database.put((*game, "steps", f"s{step:05}", "p0"), "x" * 200)
            hops.append(heard.get() - began)
        stream.close()
    return statistics.median(hops)


class Table:
    """A game of Cheat in which every answer is typed at once, and every claim is a lie."""

    def __init__(self, party, relay, count, **hosting):
        at = ("--database", relay.url)
        self.players = [party.host(PEOPLE[0], *at, "--start-at", count, **hosting)]
        invite = self.players[0].expect("room")["invite"]
        for name in PEOPLE[1:count]:
            self.players.append(party.join(name, *at, room=invite))
            self.players[-1].expect("room")
        self.view = self.players[0].expect("prompt")["view"]

    def turn(self, called):
        """Seconds from typing the move to the next player's prompt."""
        seat, began = self.view["player"], perf_counter()
        player, *others = self.players[seat:] + self.players[:seat]
        player.type(next(card for card in self.view["hand"] if card[1:] not in self.view["claims"]))
        for other in others:
            other.expect("prompt")
            other.type("call" if called and other is others[0] else "pass")
        self.view = others[0].expect("prompt")["view"]
        return perf_counter() - began


def uncalled_turns(turns=24):
    """Three machines: the median seconds, and the requests and new connections of a turn."""
    with network(DELAY_MS) as (party, relay):
        table = Table(party, relay, 3)
        relay.reset_counters()
        seconds = statistics.median(table.turn(called=False) for _ in range(turns))
        return seconds, len(relay.requests) / turns, relay.connections / turns


def called_turn_seconds():
    """Each liar picks up the one card, and mixes a hand of 17 or 18."""
    with network(DELAY_MS) as (party, relay):
        table = Table(party, relay, 3)
        return statistics.median(table.turn(called=True) for _ in range(15))


def _full_screen(party, *argv):
    return Terminal(*argv, env={"CHEAT_HOME": str(party.home("Ann"))})


def resume_seconds():
    """From launch to the full screen's question, after 150 turns and 40 pick-ups on 4 machines."""
    with network() as (party, relay):
        table = Table(party, relay, 4)
        for turn in range(150):
            table.turn(called=turn % 15 in (0, 3, 6, 9))
        table.players[0].kill()
        table.players[table.view["player"]].type(table.view["hand"][0])
        began = perf_counter()
        with _full_screen(party, "join", "friday", "--database", relay.url) as terminal:
            terminal.wait_for("Call or pass")
            return perf_counter() - began


def idle_host(seconds=20):
    """The share of a core and the MB of a full screen that holds the room and awaits a guest."""
    with network() as (party, _relay):
        party.defaults = {}
        flags = ("--name", "Ann", "--bind", "127.0.0.1", "--port", 0, "--start-at", 2)
        with _full_screen(party, "host", "friday", *flags) as terminal:
            terminal.wait_for("friday@")
            party.join("Bo")
            terminal.wait_for("Your turn")
            sleep(2)
            before, end = usage(terminal.child.pid)[0], perf_counter() + seconds
            while perf_counter() < end:
                terminal.read(0.5)
            after, megabytes = usage(terminal.child.pid)
            return (after - before) / seconds, megabytes


def usage(pid):
    """CPU seconds and resident MB, on Linux."""
    tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
    kilobytes = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)]))
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9, kilobytes / 1024


def game_bytes(games=5):
    """What the database sends in a mean game of Cheat between four `normal` players."""
    with network() as (party, relay):
        for number in range(games):
            flags = ("--database", relay.url, "--autoplay", "normal")
            players = [party.host("Ann", *flags, "--start-at", 4, room=f"room {number}")]
            players[0].expect("room")
            players += [party.join(name, *flags, room=f"room {number}") for name in PEOPLE[1:4]]
            for player in players:
                player.result()
        return relay.bytes_down / games


def heartbeat_bytes():
    """What the database sends for one heartbeat from each of four players."""
    with network() as (party, relay):
        party.defaults = {"patience": Party.QUICK}
        Table(party, relay, 4)
        relay.reset_counters()
        sleep(5)
        return 4 * relay.bytes_down / len(relay.requests)
