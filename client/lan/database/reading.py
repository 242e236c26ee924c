"""Reads. A large one is made and sent a slice at a time, and moves go through in between."""

import asyncio
from collections.abc import Awaitable, Callable, Container, Iterator, Mapping
from itertools import islice

from client.lan.database import queries
from client.lan.database.errors import too_large
from client.lan.database.file import Slice, TreeFile
from client.lan.database.limits import MIB, Limits, Throttle
from client.lan.database.quotas import Share
from client.lan.database.text import Text
from client.lan.database.tree import Place

READ_PACE = 32 * MIB
"""Bytes a second, for all large reads together."""
KEYS_IN_A_SLICE = 500
PIECE_BYTES = 64 * 1024


class Reads:
    def __init__(self, store: TreeFile, limits: Limits) -> None:
        self._store, self._limits = store, limits
        self.throttle = Throttle(
            limits.read_bytes_per_second, limits.read_burst_bytes, "Too much data has been read"
        )
        self._turn = asyncio.Lock()

    async def node(self, transit: Share, place: Place, only: Container[str] | None = None) -> Text:
        """As it is now, whatever is written meanwhile. `only` has the children that are wanted."""
        text = Text()

        def add(leaves: dict[Place, str]) -> None:
            if only is not None:
                leaves = {at: leaf for at, leaf in leaves.items() if at and at[0] in only}
            text.add(leaves)

        with self._store.freeze(place) as frozen:
            await self._take(transit, frozen.slices(self._limits.small_bytes), add)
        text.finish()
        return text

    async def shallow(self, transit: Share, place: Place) -> Text:
        if self._store.leaf(place) is not None:
            return await self.node(transit, place)
        text = Text(arrays=False)
        await self._take(transit, self._keys(place), text.add)
        text.finish()
        return text

    async def filtered(self, transit: Share, place: Place, query: Mapping[str, str]) -> Text:
        keys: list[str] = []

        def add(children: dict[Place, str]) -> None:
            keys.extend(key for (key,) in children)
            if len(keys) > self._limits.children_per_query:
                raise too_large("There are too many children to order")

        await self._take(transit, self._keys(place), add)
        return await self.node(transit, place, set(queries.select(keys, query)))

    def _keys(self, place: Place) -> Iterator[Slice]:
        keys = self._store.keys(place)
        while some := list(islice(keys, KEYS_IN_A_SLICE)):
            size = sum(len(f'"{key}":true,') for key in some)
            yield Slice({(key,): "true" for key in some}, size, len(some) < KEYS_IN_A_SLICE)

    async def _take(
        self, transit: Share, slices: Iterator[Slice], use: Callable[[dict[Place, str]], None]
    ) -> None:
        """A small read never waits and is never refused. Large ones take turns, slice by slice."""
        address, total, small = transit.caller.address, 0, self._limits.small_bytes
        for leaves, size, last in slices:
            if total <= small < total + size:
                self.throttle.admit(address)
            total += size
            transit.resize(total)
            use(leaves)
            if total > small:
                self.throttle.charge(address, size)
            if not last:
                async with self._turn:
                    await asyncio.sleep(size / READ_PACE)


async def send(
    chunks: list[bytes], write: Callable[[bytes], Awaitable[None]], seconds: float
) -> None:
    """Empties the list. Raises TimeoutError if the reader takes nothing for so many `seconds`."""
    chunks.reverse()
    while chunks:
        chunk = chunks.pop()
        for start in range(0, len(chunk), PIECE_BYTES):
            async with asyncio.timeout(seconds):
                await write(chunk[start : start + PIECE_BYTES])
            await asyncio.sleep(0)
