"""Opening the next game's lobby, which carries the room's people and their score forward.

Whoever opens a lobby is its host. So this is also how a host is replaced, and how a host ends a
deal. Several may try at once, and the database lets one of them in.
"""

from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from client.core.room import protocol
from client.core.room.connection import Connection
from client.core.room.membership import Membership
from client.core.room.presence import Presence
from client.core.room.protocol import Match, Occupant, Score
from client.core.room.state import RoomState
from client.core.session import bot_name
from client.core.stored import GameKey
from client.core.updates import Standing
from models.player import name_key

STAND_IN_LEVEL = "normal"
MOST_SCORES = 12
SETTLE_SECONDS = 3.0
"""How long after a game its host waits to hear who is staying."""
HEIR_SECONDS = 1.0
"""How long each person leaves the one before them to replace a host who has left."""


@dataclass(frozen=True)
class Legacy:
    """What a game leaves to the next."""

    standings: tuple[Standing, ...]
    lead: int
    match: Match | None = None
    """After a void deal, what was being played."""
    progress: tuple[int, ...] = ()
    redeal: bool = False
    """Deal `match` again at once, with bots for those who have gone."""
    spoilers: tuple[str, ...] = ()
    """The chairs of those whose foul made the deal void. They get no second one."""
    ends_deal: bool = False

    @classmethod
    def of_lobby(cls, state: RoomState) -> "Legacy":
        """A lobby that never dealt passes on what it was given."""
        opening = state.opening
        return cls(state.standings, opening.lead, opening.match, opening.progress, state.redeal)


class Succession:
    """Says when it is this player's turn to open the next lobby, and opens it."""

    def __init__(self, member: Membership, connection: Connection, presence: Presence) -> None:
        self._member, self._connection, self._presence = member, connection, presence
        self._hostless: tuple[GameKey, float] | None = None

    def is_due_after_game(self, waited: float, *, redeal: bool) -> bool:
        """It is the host's job. If they have gone, each heir gives the one before time to do it."""
        state, me = self._connection.state, self._member.uid
        if me != state.host and self._presence.is_here(state.host):
            return False
        if not self._is_my_turn(waited, self._connection.timeouts.away):
            return False
        return redeal or waited > SETTLE_SECONDS or not self._presence.behind()

    def hostless_for(self) -> float | None:
        """Seconds since this lobby's host left. One who is only away still counts as its host."""
        state, now = self._connection.state, self._member.tasks.now()
        if state.started or self._presence.status(state.host) != "left":
            return None
        if not self._hostless or self._hostless[0] != state.game:
            self._hostless = state.game, now
        return now - self._hostless[1]

    def is_due_in_lobby(self) -> bool:
        waited = self.hostless_for()
        return waited is not None and self._is_my_turn(waited, HEIR_SECONDS)

    def _is_my_turn(self, waited: float, seconds_each: float) -> bool:
        state, me = self._connection.state, self._member.uid
        heirs = sorted(filter(self._presence.is_here, state.chairs), key=state.host.__ne__)
        return me in heirs and waited >= heirs.index(me) * seconds_each

    async def open_next(self, legacy: Legacy) -> bool:
        """False if the room changed first."""
        state, presence = self._connection.state, self._presence
        chair, redealt = state.chairs[self._member.uid], legacy.match if legacy.redeal else None
        opening = replace(
            state.opening,
            invite=state.invite,
            server_uid=state.server or "",
            start_at=len(redealt.chairs) if redealt else None,
            lead=legacy.lead,
            standings=scores_of(legacy.standings, state),
            progress=legacy.progress,
            match=legacy.match,
        )
        occupants = self._carried(redealt.chairs if redealt else (), legacy.spoilers)
        setup, lease = redealt.setup if redealt else state.setup, self._connection.timeouts.away
        lobby = protocol.lobby(chair, opening, setup, occupants, state.game, lease)
        for uid, visitor in state.visitors.items():
            if presence.is_here(uid) or visitor.key:
                lobby[f"visitors/{uid}"] = msgspec.to_builtins(visitor)
        pointer: protocol.Changes = {"game": protocol.game_after(state.game), "seat": chair}
        if legacy.ends_deal:
            pointer["ends"] = True
        if not state.started:  # The rules then refuse this if a deal has begun in the meantime.
            pointer["unplayed"] = True
        return await self._connection.change({"next": pointer}, in_next_game=lobby)

    def _carried(self, dealt_in: tuple[str, ...], spoilers: tuple[str, ...]) -> dict[str, Occupant]:
        """Everyone keeps their chair unless they have left. The new host runs the bots."""
        state, member, presence = self._connection.state, self._member, self._presence
        names = [who.name for who in state.occupants.values()] + list(state.names.values())
        occupants = {}
        for chair, who in state.occupants.items():
            left = presence.status(who.uid) == "left"
            out = chair in spoilers or not presence.is_here(who.uid)
            if who.bot:
                occupants[chair] = member.occupant(who.name, who.bot, who.stands_for)
            elif chair in dealt_in and out and who.uid not in (state.server, member.uid):
                names.append(bot_name(names))
                stands_for = None if left else who.name
                occupants[chair] = member.occupant(names[-1], STAND_IN_LEVEL, stands_for)
            elif not left:
                occupants[chair] = protocol.occupant(who.uid, who.name, who.key)
        return occupants


def scores_of(standings: tuple[Standing, ...], state: RoomState) -> tuple[Score, ...]:
    """Only so many fit in an opening. Those who have left are dropped first."""
    players = {uid: v.name for uid, v in state.visitors.items() if v.key}
    players |= {uid: state.names[uid] for uid in state.chairs}
    uids = {name_key(name): uid for uid, name in players.items()}
    expected = {name_key(who.stands_for or who.name) for who in state.occupants.values()}
    kept = sorted(standings, key=lambda each: name_key(each.name) not in {*uids, *expected})
    return tuple(
        Score(each.name, each.wins, each.abandoned, uids.get(name_key(each.name), ""))
        for each in standings
        if each in kept[:MOST_SCORES]
    )


def is_invented(state: RoomState, counted: tuple[Score, ...]) -> bool:
    """Whether a lobby was opened with a score other than the one that this machine counted."""

    def is_among(score: Score, others: tuple[Score, ...]) -> bool:
        return not (score.wins or score.abandoned) or any(
            (other.wins, other.abandoned) == (score.wins, score.abandoned)
            and (name_key(other.name) == name_key(score.name) or other.uid == score.uid != "")
            for other in others
        )

    given = state.opening.standings
    staying = (score for score in counted if score.uid in state.chairs)
    return not (
        all(is_among(s, counted) for s in given) and all(is_among(s, given) for s in staying)
    )
