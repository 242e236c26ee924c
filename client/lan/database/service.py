"""The database behind the HTTP: a write is judged, measured, stored and then announced.

One event loop runs it all and nothing here awaits in mid-write, so writes happen one at a time.
"""

import asyncio
import time
from collections import Counter

from client.lan.database.accounts import Accounts, Caller
from client.lan.database.errors import denied, malformed, too_large
from client.lan.database.file import TreeFile
from client.lan.database.limits import Limits, Throttle
from client.lan.database.rules import Rules
from client.lan.database.streams import Audience, Subscriber
from client.lan.database.tree import Changes, Place, Scalar, ServerValue, double


def clock() -> int:
    """Milliseconds since the epoch: the `now` of rules and server timestamps."""
    return time.time_ns() // 1_000_000


class Service:
    def __init__(self, store: TreeFile, rules: Rules, limits: Limits) -> None:
        self.store = store
        self.limits = limits
        self.accounts = Accounts(store.secret, limits)
        self.audience = Audience(limits)
        self.writes = Throttle(limits.writes_per_second, limits.write_burst, "Too many writes")
        self._rules = rules

    def may_read(self, caller: Caller, place: Place) -> bool:
        return caller.admin or self._rules.may_read(self.store, caller.uid, place, clock())

    def check_read(self, caller: Caller, place: Place) -> None:
        if not self.may_read(caller, place):
            raise denied()

    def check_write(self, caller: Caller, changes: Changes, now: int) -> None:
        if not (caller.admin or self._rules.may_write(self.store, caller.uid, changes, now)):
            raise denied()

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

    def commit(self, base: Place, changes: Changes) -> None:
        edit = self.store.plan(changes)
        if edit.added != edit.removed:
            self._check_space(edit.growth())
            self.store.apply(edit)
            self.audience.tell(base, changes)

    async def listen(self, caller: Caller, place: Place, transport: asyncio.Transport) -> None:
        stream = Subscriber(transport, caller, lambda: self.may_read(caller, place), self.limits)
        with self.audience.admit(place, stream):
            stream.open(self.store.read(place))
            await stream.keep_alive()

    async def sweep(self) -> None:
        """Delete the rooms and doors whose time is up, letting moves through in between."""
        self.writes.forget_idle()
        self.accounts.sign_ups.forget_idle()
        for shelf, stamp, lifetime in (
            ("doors", ("at",), self.limits.door_lifetime),
            ("rooms", ("meta", "created"), self.limits.room_lifetime),
        ):
            for key in list(self.store.keys((shelf,))):
                made = self.store.leaf((shelf, key, *stamp))
                if isinstance(made, int) and made < clock() - lifetime * 1000:
                    self.commit((shelf, key), {(shelf, key): None})
                    await asyncio.sleep(0)

    def _check_space(self, growth: Counter[Place]) -> None:
        sizes, gains = self.store.sizes, +growth
        if any(sizes[place] + gain > self.limits.room_bytes for place, gain in gains.items()):
            raise too_large("This room is full")
        newcomers = Counter(place[:1] for place in gains if place not in sizes)
        for shelf, count in newcomers.items():
            if count + sum(place[:1] == shelf for place in sizes) > self.limits.rooms:
                raise too_large("This database has no space for another room")
