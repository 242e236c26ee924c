"""The database behind the HTTP: a write is judged, measured, stored and then announced.

One event loop runs it all and nothing here awaits in mid-write, so writes happen one at a time.
"""

import asyncio
import sqlite3
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import closing

from client.lan.database.accounts import Accounts, Caller
from client.lan.database.errors import denied, disk_full, malformed, too_large, too_many
from client.lan.database.file import TreeFile
from client.lan.database.limits import Limits, Throttle
from client.lan.database.quotas import Quota, Share
from client.lan.database.reading import Reads
from client.lan.database.rules import Rules
from client.lan.database.streams import Audience, Subscriber
from client.lan.database.tree import Changes, Place, Scalar, ServerValue, double


class Service:
    def __init__(self, store: TreeFile, rules: Rules, limits: Limits, public_url: str) -> None:
        self.store, self.clock = store, store.clock
        self.limits, self.public_url = limits, public_url
        self.reads = Reads(store, limits)
        self.accounts = Accounts(store.secret, store.clock, limits)
        self.audience = Audience()
        self.disk_full = False
        """Whether the latest write found no space."""
        self.writes = Throttle(limits.writes_per_second, limits.write_burst, "Too many writes")
        self.requests = Quota(
            limits.connections,
            limits.connections_per_address,
            limits.connections,
            lambda: too_many("Too many connections"),
        )
        """Those in progress. Behind a proxy, only a request shows whose a connection is."""
        self.streams = Quota(
            limits.streams,
            limits.streams_per_address,
            limits.streams_per_user,
            lambda: too_many("Too many open streams"),
        )
        self.transit = Quota(
            limits.transit_bytes,
            limits.transit_bytes_per_address,
            limits.transit_bytes_per_user,
            lambda: too_many("Too much data is on its way"),
            free=limits.small_bytes,
        )
        self._shelves = {"rooms": _shelf(limits), "doors": _shelf(limits)}
        self._makers: dict[Place, Share] = {}
        """Who made each room and door. The file keeps no addresses, so a restart forgets it."""
        self.rules = rules

    def may_read(self, caller: Caller, place: Place) -> bool:
        return caller.admin or self.rules.may_read(self.store, caller.uid, place, self.clock.now())

    def check_read(self, caller: Caller, place: Place) -> None:
        if not self.may_read(caller, place):
            raise denied()

    def check_write(self, caller: Caller, changes: Changes, now: int) -> None:
        if not (caller.admin or self.rules.may_write(self.store, caller.uid, changes, now)):
            raise denied()

    def is_stranger(self, caller: Caller, place: Place) -> bool:
        """Whether a caller of a public database has shown neither a host key nor a room's secret.

        Anyone on the internet can be one, so they are given nothing that could run out.
        """
        known = self.streams.is_used_by(caller) or ("hosts", caller.uid) in self.store.sizes
        return self._is_a_guess(place) and not known

    def _is_a_guess(self, place: Place) -> bool:
        return bool(self.public_url) and place[:2] not in self.store.sizes

    def server_values(self, now: int) -> ServerValue:
        def resolve(place: Place, request: object) -> Scalar:
            match request:
                case "timestamp":
                    return now
                case {"increment": int(step) | float(step)} if not isinstance(step, bool):
                    old = self.store.leaf(place)
                    return double(step) + (0 if isinstance(old, str | bool | None) else old)
            raise malformed("Invalid data; unknown server value")

        return resolve

    def commit(self, caller: Caller, base: Place, changes: Changes) -> None:
        edit = self.store.plan(changes)
        if edit.added == edit.removed:
            return
        growth = edit.growth()
        try:
            self._claim_space(caller, +growth)
            self.store.apply(edit)
            self.disk_full = False
        except sqlite3.OperationalError as error:
            # SQLite reports a spent quota as a failed write.
            if error.sqlite_errorcode in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
                self.disk_full = True
                raise disk_full() from error
            raise
        finally:
            for place in growth:
                if place in self._makers and place not in self.store.sizes:
                    self._makers.pop(place).close()
        self.audience.tell(base, changes)

    async def listen(
        self,
        transit: Share,
        place: Place,
        transport: asyncio.Transport,
        write: Callable[[bytes], Awaitable[None]],
    ) -> None:
        caller = transit.caller
        stream = Subscriber(transport, transit, lambda: self.may_read(caller, place), self.limits)
        guess = self._is_a_guess(place)
        share = self.streams.share(caller, 0 if guess else 1)
        with closing(share), self.audience.admit(place, stream):
            await stream.open((await self.reads.node(transit, place)).chunks, write)
            if guess:  # The caller has been told that nothing is there.
                stream.end()
            await stream.keep_alive()

    async def sweep(self) -> None:
        """Delete the rooms and doors whose time is up, letting moves through in between."""
        shelves: dict[str, Callable[[Place], bool]] = {
            "rooms": self._has_expired,
            "doors": self._leads_nowhere,
            "closing": lambda note: True,  # A note counts only in the write that makes it.
        }
        for shelf, is_over in shelves.items():
            for key in self.store.keys((shelf,)):
                if is_over(place := (shelf, key)):
                    self.commit(Caller("", admin=True), place, {place: None})
                await asyncio.sleep(0)

    def _has_expired(self, room: Place) -> bool:
        played, created = (self.store.leaf((*room, "meta", key)) for key in ("played", "created"))
        oldest = self.clock.now() - self.limits.room_lifetime * 1000
        return isinstance(latest := played or created, int) and latest < oldest

    def _leads_nowhere(self, door: Place) -> bool:
        room = self.store.leaf((*door, "room"))
        return isinstance(room, str) and ("rooms", room) not in self.store.sizes

    def _claim_space(self, caller: Caller, gains: Counter[Place]) -> None:
        sizes = self.store.sizes
        if any(sizes[place] + gain > self.limits.room_bytes for place, gain in gains.items()):
            raise too_large("This room is full")
        shelved = (place for place in gains if place and place[0] in self._shelves)
        newcomers = [place for place in shelved if place not in sizes]
        for shelf, count in Counter(place[:1] for place in newcomers).items():
            if count + self.store.counts[shelf] > self.limits.rooms:
                raise too_large("This database has no space for another room")
        for place in newcomers:
            self._makers[place] = self._shelves[place[0]].share(caller, 1)


def _shelf(limits: Limits) -> Quota:
    caps = limits.rooms, limits.rooms_per_address, limits.rooms_per_user
    return Quota(*caps, lambda: too_large("This user or address has opened too many rooms"))
