"""How the embedded database bears many tables.

The server has a process of its own, fresh for each load. Each table is four signed-in players with
a stream and a kept-alive connection each, making one move a second between them under the shipped
rules. A delay runs from just before a write is sent until one player has its event.
"""

import asyncio
import json
import random
import resource
import statistics
import subprocess
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import aiohttp

from tests.support.database import (
    Client,
    database_process,
    dealing,
    first_game,
    room_opening,
    seat_claim,
)

SEATS = 4
ENTRY = "x" * 200
SECONDS_BY_TABLES = {1: 25, 25: 12, 250: 12}
"""One table runs longest, since it yields the fewest samples."""

GRACE = 5
"""Seconds after the last move, past which an event counts as lost."""


class Figure(NamedTuple):
    tables: int
    events: int
    lost: int
    median_ms: float
    p99_ms: float
    memory_mb: float


class Table:
    def __init__(self, port, number):
        self.game = first_game(number)
        self.players = host, *guests = [Client(port).sign_up() for _ in range(SEATS)]
        host.patch("", room_opening(host.uid, number))
        for seat, guest in enumerate(guests, 1):
            guest.patch(self.game, seat_claim(guest.uid, seat))
        assert host.patch(self.game, dealing(SEATS)).status == 200
        self.sent_at = {}
        self.delays = []

    async def connect(self, url, stack):
        """Open every connection before the clock starts. Returns the streams."""
        self.sessions, streams = [], []
        for player in self.players:
            session = aiohttp.ClientSession(
                url, connector=aiohttp.TCPConnector(keepalive_timeout=99)
            )
            self.sessions.append(await stack.enter_async_context(session))
            stream = session.get(player.target(self.game), headers={"Accept": "text/event-stream"})
            streams.append(await stack.enter_async_context(stream))
            async with session.get(player.target(f"{self.game}/start")) as warming:
                await warming.read()
        return streams

    async def follow(self, stream, moves):
        heard = set()
        async for line in stream.content:
            now = time.perf_counter()
            path = line.startswith(b"data: {") and json.loads(line[6:])["path"]
            if path in self.sent_at and path not in heard:
                heard.add(path)
                self.delays.append(now - self.sent_at[path])
                if len(heard) == moves:
                    return

    async def play(self, start, moves):
        for move in range(moves):
            await asyncio.sleep(start + move - time.perf_counter())
            seat = move % SEATS
            path = f"/steps/s{move:05}/p{seat}"
            target = self.players[seat].target(self.game + path)
            self.sent_at[path] = time.perf_counter()
            async with self.sessions[seat].put(target, json=ENTRY) as reply:
                await reply.read()


async def drive(tables, url, moves, pid):
    """Play every table, each at its own moment in the second. Returns the server's memory."""
    async with AsyncExitStack() as stack:
        followers = [
            asyncio.create_task(table.follow(stream, moves))
            for table in tables
            for stream in await table.connect(url, stack)
        ]
        start, chance = time.perf_counter() + 0.5, random.Random(0)
        await asyncio.gather(*(table.play(start + chance.random(), moves) for table in tables))
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*followers), GRACE)
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def measure(count, seconds):
    with (
        tempfile.TemporaryDirectory() as folder,
        database_process(Path(folder, "rooms.sqlite")) as (process, port),
    ):
        tables = [Table(port, number) for number in range(count)]
        memory = asyncio.run(drive(tables, f"http://127.0.0.1:{port}", seconds, process.pid))
    delays = [1000 * delay for table in tables for delay in table.delays]
    expected = count * seconds * SEATS
    p99 = statistics.quantiles(delays, n=100, method="inclusive")[-1]
    return Figure(count, expected, expected - len(delays), statistics.median(delays), p99, memory)


def figures():
    """One Figure for each number of tables, the baseline of one table first."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))  # Eight sockets a table.
    return [measure(count, seconds) for count, seconds in SECONDS_BY_TABLES.items()]
