"""A turn on a server of one's own: through nginx, among idle rooms, and beside a big read."""

import json
import socket
import statistics
import tempfile
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from time import perf_counter, sleep, time
from types import SimpleNamespace
from typing import NamedTuple

from client.commands.serve import FILE
from client.lan.database import Limits, tree
from client.lan.database.file import Edit, TreeFile
from tests.bench.rooms import NO_HEARTBEATS, Table, usage
from tests.support.database import (
    Client,
    dealing,
    first_game,
    room_opening,
    seat_claim,
    tag_of,
    under,
)
from tests.support.games import PEOPLE
from tests.support.players import Party
from tests.support.proxies import public_site
from tests.support.relay import Wire

IDLE_ROOMS = 10_000
TURNS = 30


@contextmanager
def quiet_party():
    with tempfile.TemporaryDirectory() as folder, Party(folder) as party:
        party.defaults = {"patience": NO_HEARTBEATS}
        yield party


def median_turns(*tables):
    """The tables play in turn, so that a change in the machine's speed strikes them all."""
    laps = [[table.turn(called=False) for table in tables] for _ in range(TURNS)]
    return [statistics.median(turns) for turns in zip(*laps, strict=True)]


class Distance:
    """Delays whatever passes to a port, TLS included, which a Relay could not read."""

    def __init__(self, delay_ms):
        self.delay_ms = delay_ms

    def before(self, port):
        """Gives the port that leads to this one."""
        listener = socket.create_server(("127.0.0.1", 0))
        spawn(self._accept, listener, port)
        return listener.getsockname()[1]

    def _accept(self, listener, port):
        while True:
            near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
            spawn(self._pass_on, near, far)
            spawn(self._pass_on, far, near)

    def _pass_on(self, source, target):
        wire = Wire(self, target, target.close)
        spawn(wire.carry)
        with suppress(OSError):
            while data := source.recv(65536):
                wire.send(data)
        wire.end()


def spawn(job, *arguments):
    threading.Thread(target=job, args=arguments, daemon=True).start()


def turns_through_nginx(delay_ms):
    """Seconds for a turn through nginx with TLS, and for a direct one."""
    distance = Distance(delay_ms)
    with (
        quiet_party() as proxied,
        quiet_party() as direct,
        public_site(proxied, "nginx", way=distance.before) as site,
    ):
        plain = SimpleNamespace(url=f"http://127.0.0.1:{distance.before(direct.serve().port)}")
        return median_turns(Table(proxied, site, 3, home="server"), Table(direct, plain, 3))


def store_in(party):
    (home := party.folder / "server").mkdir()
    return closing(TreeFile(home / FILE))


def rows_of(store, changes):
    now = int(time() * 1000)
    return store.plan(tree.absorb_patch((), changes, lambda place, request: now)).added


def idle_room(number):
    """About 5 kB, in as many leaves as a lobby of five with its standings and some chat has."""
    uid, game = f"{number:028x}", first_game(number)
    room = room_opening(uid, number) | {f"{game}/plan": "." * 800}
    for seat, name in enumerate(PEOPLE[:5]):
        claim = seat_claim(uid, seat, name) if seat else {}
        line = {"uid": uid, "name": name, "text": "." * 40, "at": 0}
        extras = {f"presence/p{seat}": {"at": 0, "state": "left"}, f"chat/c{seat:021}": line}
        room |= under(game, claim | extras)
        standing = {"name": name} | {f"game{n}": {"games": 9, "wins": 2} for n in range(4)}
        room[f"rooms/r{number:032x}/seasons/s1/{tag_of(name)}"] = standing | {"note": "." * 150}
    return room


class Costs(NamedTuple):
    turn: float
    start: float
    megabytes: float


def among_idle_rooms():
    """The Costs of a `serve` with many idle rooms, and of one with none."""
    with quiet_party() as crowded, quiet_party() as empty:
        with store_in(crowded) as store:
            rows, first = json.dumps(rows_of(store, idle_room(1))), f"{1:032x}"
            for number in range(IDLE_ROOMS):
                store.apply(Edit({}, json.loads(rows.replace(first, f"{number:032x}"))))
        starts, tables, servers = [], [], []
        for party in (crowded, empty):
            began = perf_counter()
            servers.append(party.serve(prefix=[]))
            starts.append(perf_counter() - began)
            tables.append(Table(party, servers[-1], 3))
        turns = median_turns(*tables)
        return map(Costs, turns, starts, [usage(server.pid)[1] for server in servers])


def fill(store, number, entry):
    """A room that is all but full of such entries."""
    game, steps = first_game(number), count()
    store.apply(Edit({}, rows_of(store, room_opening("ann", number))))
    batch = 500_000 // (len(entry) + 100)
    while store.sizes["rooms", f"r{number:032x}"] < Limits().room_bytes - 1_000_000:
        paths = [f"/{game}/steps/s{next(steps):07}/p0/" for _ in range(batch)]
        store.apply(Edit({}, dict.fromkeys(paths, json.dumps(entry))))


def read_full_rooms(reader):
    """As an answer, as a stream's first event, and as a list of keys."""
    for number in (1, 2):
        for accept in ("application/json", "text/event-stream"):
            with reader.listen(first_game(number), accept) as answer:
                assert answer.status == 200
                end = b""
                while not end.rstrip().endswith(b"}}}"):
                    more = answer.file.read1(2**20)
                    assert more
                    end = end[-8:] + more
    assert reader.get(f"{first_game(2)}/steps", shallow="true").status == 200


def longest_wait():
    """The most seconds from a write to its event, while full rooms are read, and afterwards."""
    with quiet_party() as party, ExitStack() as stack:
        with store_in(party) as store:
            fill(store, 1, "." * 300_000)
            fill(store, 2, "." * 200)
        port = party.serve().port
        player, game, steps = Client(port).sign_up(), first_game(), count()
        player.patch("", room_opening(player.uid))
        player.patch(game, dealing(1))
        stream = stack.enter_context(player.listen(game))
        stream.next()
        elsewhere = stack.enter_context(ProcessPoolExecutor(1))
        reading = elsewhere.submit(read_full_rooms, Client(port).sign_up())

        def wait():
            sleep(0.005)
            began = perf_counter()
            player.put(f"{game}/steps/s{next(steps):05}/p0", "x" * 200)
            stream.next()
            return perf_counter() - began

        waits = [wait() for _ in iter(reading.done, True)]
        reading.result()
        return max(waits), max(wait() for _ in waits)
