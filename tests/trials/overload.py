"""`serve` under a memory cap, pushed past each shared limit while a real game goes on.

`make overload` runs this. It needs Linux, where every address in 127/8 is a loopback address.
"""

import re
import resource
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

from client.lan.database import Limits
from client.lan.database.limits import MIB
from tests.support.database import Client, dealing, first_game, room_opening
from tests.support.players import assert_same_game

MEMORY_CAP = 1024 * MIB
SILENT_CONNECTIONS = 8200
ADDRESSES = [f"127.0.0.{n}" for n in range(2, 8)]
LIMITS = Limits()


class Game:
    """Three players at a rapid pace. They call every play, which keeps the game from ending."""

    def __init__(self, party, url):
        flags, usual = ("--database", url), {"patience": None}
        host = party.host("Ann", *flags, "--start-at", 3, **usual)
        host.expect("room")
        self.players = [host, *(party.join(name, *flags, **usual) for name in ("Bo", "Cy"))]
        self.delays, self.hurry = [], threading.Event()
        for player in self.players:
            player.expect("dealt")
            threading.Thread(target=self._answer, args=[player], daemon=True).start()

    def _answer(self, player):
        while (line := player.expect("prompt", "over"))["type"] == "prompt":
            if self.hurry.wait(0.2):
                player.type(line["moves"][-1])
            elif "call" in line["moves"]:
                player.type("call")
            else:
                typed = time.monotonic()
                player.type(line["moves"][-1])
                player.expect("played")
                self.delays.append(time.monotonic() - typed)


def full_room(port):
    host, game = Client(port, address=ADDRESSES[0]).sign_up(), first_game()
    host.patch("", room_opening(host.uid))
    host.patch(game, dealing(1))
    for step in range(1000):
        if host.put(f"{game}/steps/s{step:05}/p0", "." * 300_000, print="silent").status == 413:
            return game
    raise AssertionError("the room never filled")


def open_rooms(port):
    statuses = Counter()
    for user in range(LIMITS.rooms_per_address // LIMITS.rooms_per_user + 1):
        host = Client(port, address=ADDRESSES[1]).sign_up()
        numbers = range(100 * user + 1, 100 * user + LIMITS.rooms_per_user + 2)
        statuses.update(host.patch("", room_opening(host.uid, n)).status for n in numbers)
    return statuses


def test_a_game_goes_on(party):
    _files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    server = party.run("serve", "--bind", "127.0.0.1", "--port", 0, home="server", prefix=[])
    resource.prlimit(server.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    url = server.says("http://")["text"].split()[-1]
    port = int(url.rpartition(":")[2])
    heavy, game = full_room(port), Game(party, url)

    rooms = open_rooms(port)
    print(f"\nRooms from one address: {dict(rooms)}")
    assert (rooms[200], set(rooms)) == (LIMITS.rooms_per_address, {200, 413})

    with ExitStack() as held:
        for _ in range(SILENT_CONNECTIONS):  # From the players' own address.
            held.enter_context(Client(port).connect())
        assert Client(port).sign_up().get("doors/d0").status == 200
        files = len(list(Path(f"/proc/{server.pid}/fd").iterdir()))
        print(f"{SILENT_CONNECTIONS} silent connections: the server has {files} files open")
        assert files < LIMITS.connections_per_address + 100

        readers = [Client(port, address=each).sign_up() for each in ADDRESSES for _ in range(4)]
        unread = Counter(
            held.enter_context(reader.listen(heavy, accept)).status
            for reader in readers
            for accept in ("text/event-stream", "application/json") * 4
        )
        print(f"Unread streams and answers of a full room: {dict(unread)}")
        assert set(unread) == {200, 429}

        for reader in readers * 40:
            length = f"Content-Length: {LIMITS.body_bytes}"
            head = f"PUT {reader.target('x')} HTTP/1.1\r\nHost: db\r\n{length}\r\n\r\n"
            with suppress(ConnectionError):
                held.enter_context(reader.connect(head + "." * (LIMITS.body_bytes - 1)))
        print(f"{len(readers) * 40} bodies of 2 MiB that never end")
        assert not any(player.all("over") for player in game.players)

    game.hurry.set()
    assert_same_game(*game.players)
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1])
    delays = sorted(game.delays)
    print(f"Peak memory: {peak // 1024} MiB of {MEMORY_CAP // MIB}")
    print(f"{len(delays)} plays: median {delays[len(delays) // 2]:.3f} s, most {delays[-1]:.3f} s")
    assert server.running
    assert [line for player in game.players for line in player.all("link")] == []
