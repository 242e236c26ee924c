"""Opening the next game's lobby, which carries the room's people forward.

Whoever opens a lobby is its host. So this is also how a host is replaced, and how a host ends a
deal. Several may try at once, and the database lets one of them in.
"""

from itertools import islice

import msgspec
from msgspec.structs import replace

from client.core.room import protocol
from client.core.room.context import Context, Part
from client.core.room.opening import CarriedOver, opening_after
from client.core.room.protocol import Changes, Occupant
from client.core.room.state import EVENING_MS
from client.core.stored import GameKey
from client.core.tree import TIMESTAMP

STAND_IN_LEVEL = "normal"
MOST_VISITORS = 50
"""Carried into a new lobby, which has to fit in one write. Any others put themselves down again."""
SETTLE_SECONDS = 3.0
"""How long after a game its host waits to hear who is staying."""
HEIR_SECONDS = 1.0
"""How long each person leaves the one before them to replace a host who has left."""


class Succession(Part):
    """Says when it is this player's turn to open the next lobby, and opens it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._hostless: tuple[GameKey, float] | None = None
        self._refused: Changes = {}

    def is_due_after_game(self, waited: float, carried: CarriedOver) -> bool:
        """It is the host's job. If they have gone, each heir gives the one before time to do it."""
        state, presence = self._state, self._presence
        if self._me != state.host:
            hosted = presence.is_here(state.host) and not state.has_yielded(state.host)
            dealt = [uid for uid, chair in state.chairs.items() if state.get("dealt", chair)]
            if hosted or any(presence.is_here(u) and state.reports(u) != "done" for u in dealt):
                return False
        if not self._is_my_turn(waited, self._connection.timeouts.away, carried):
            return False
        at_once = carried.redeal and not carried.fouled
        return at_once or waited > SETTLE_SECONDS or not presence.behind()

    def hostless_for(self) -> float | None:
        """Seconds since this lobby's host left. One who is only away still counts as its host."""
        state, now = self._state, self._tasks.now()
        if state.started or self._presence.status(state.host) != "left":
            return None
        if not self._hostless or self._hostless[0] != state.game:
            self._hostless = state.game, now
        return now - self._hostless[1]

    def is_due_in_lobby(self) -> bool:
        if (waited := self.hostless_for()) is None:
            return False
        return self._is_my_turn(waited, HEIR_SECONDS, CarriedOver.of_lobby(self._state))

    def _is_my_turn(self, waited: float, seconds_each: float, carried: CarriedOver) -> bool:
        state, presence, me = self._state, self._presence, self._me

        def may_host(uid: str) -> bool:
            chair = state.chairs[uid]
            no_part = carried.redeal and not carried.redeal_for(state.occupants[chair].key)
            return not (no_part or chair in carried.fouled)

        fit = [*filter(may_host, presence.staying())] or presence.staying()
        heirs = sorted(filter(presence.is_here, fit), key=state.host.__ne__)
        if me in state.chairs and not (heirs or carried.redeal or me == state.host):
            # Only a guest who fouled is left. Those in the queue must not wait for ever.
            return waited > self._connection.timeouts.grace
        return me in heirs and waited >= heirs.index(me) * seconds_each

    async def open_next(self, carried: CarriedOver) -> bool:
        """False if the room changed first."""
        connection, member = self._connection, self._member
        state, redealt = self._state, carried.redeal_for(member.key)
        chair, opening = state.chairs[self._me], opening_after(state, carried, member.key)
        occupants = self.occupants(redealt.chairs if redealt else (), carried.fouled)
        setup = redealt.setup if redealt else state.setup
        lobby = protocol.lobby(chair, opening, setup, occupants, state.game)
        lobby |= self._visitors() | self._unseated(occupants)
        pointer = protocol.pointer_from(state.game) | {"seat": chair}
        if carried.ends_deal:
            pointer["ends"] = True
        if not state.started:  # The rules then refuse this if a deal has begun in the meantime.
            pointer["unplayed"] = True
        if await connection.change({"next": pointer}, in_next_game=lobby):
            return True
        # The rules time a silence by their own clock, which may take a while to agree with ours.
        if lobby == self._refused and not self._state.next_game:
            await self._tasks.sleep(connection.timeouts.away)
        self._refused = lobby
        return False

    def occupants(self, dealt_in: tuple[str, ...], fouled: tuple[str, ...]) -> dict[str, Occupant]:
        """Everyone who has come tonight keeps their chair until they leave.

        The new host runs the bots.
        """
        state, member, presence = self._state, self._member, self._presence
        occupants: dict[str, Occupant] = {}
        for chair, who in state.occupants.items():
            absent = not presence.is_here(who.uid) and who.uid not in (
                member.facts.server_uid,
                self._me,
            )
            has_not_come = absent and state.is_silent(chair, self._connection.now() - EVENING_MS)
            left = has_not_come or presence.status(who.uid) == "left"
            if who.bot:
                occupants[chair] = member.occupant(who.name, who.bot, who.stands_for)
            elif chair in dealt_in and (absent or chair in fouled):
                name = state.bot_name(each.name for each in occupants.values())
                occupants[chair] = member.occupant(name, STAND_IN_LEVEL, None if left else who.name)
            elif not left:  # The rules want the name as it was written, and not as it is shown.
                occupants[chair] = replace(who, name=str(state.get("seats", chair, "name")))
        return occupants

    def _visitors(self) -> Changes:
        visitors = self._state.visitors.items()
        staying = (each for each in visitors if self._presence.is_here(each[0]) or each[1].key)
        return {
            f"visitors/{uid}": msgspec.to_builtins(visitor)
            for uid, visitor in islice(staying, MOST_VISITORS)
        }

    def _unseated(self, occupants: dict[str, Occupant]) -> Changes:
        """The rules let someone who is there lose a chair only if they yield it, or are removed."""
        state, changes = self._state, Changes()
        for chair in state.invalid_claims:
            if state.get("presence", chair):
                changes[f"removed/{state.get('seats', chair, 'uid')}"] = True
        for uid, chair in state.chairs.items():
            if chair in occupants and occupants[chair].bot and self._presence.is_here(uid):
                who = state.occupants[chair]
                if state.has_yielded(uid):  # A room closes if whoever serves it is not in it.
                    visitor = {"name": who.name, "key": who.key, "since": TIMESTAMP}
                    changes[f"visitors/{uid}"] = visitor
                else:
                    changes[f"removed/{uid}"] = True
        return changes
