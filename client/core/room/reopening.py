"""Whoever comes first to an empty room opens its next lobby, with the last one's game and bots."""

from math import inf

from client.core.room import protocol
from client.core.room.context import Context, Part
from client.core.room.invite import Invite
from client.core.room.membership import Membership
from client.core.room.opening import CarriedOver
from client.core.room.protocol import CHAIRS, Changes, Occupant, Opening
from client.core.room.state import RoomState
from client.core.stored import GameKey

RETRY_SECONDS = 30.0
"""The database refuses while it has heard from someone, whatever this machine's clock says."""


def finds_it_empty(state: RoomState, member: Membership, now: float, *, to_host: bool) -> bool:
    """Whether a player who is just coming in has nothing here to join, or to go back to."""
    if state.next_game or (member.facts.server and not member.server):
        return False
    if _has_a_deal(state, member) and not (to_host and member.had_left):
        return False
    if member.server and member.had_left:
        return True
    own_lobby = state.is_host(member.uid) and not state.started
    return state.is_deserted(now, besides="" if own_lobby else member.uid)


def _has_a_deal(state: RoomState, member: Membership) -> bool:
    chair = state.chairs.get(member.uid)
    if not chair or state.occupants[chair].key != member.key:
        return False
    if not state.started:
        return bool(CarriedOver.of_lobby(state).redeal_for(member.key))
    dealt = state.get("dealt", chair) or not state.get("dealt")  # Protocol 1 lists nobody.
    return bool(dealt) and not (state.get("results", chair) or state.pruned)


def lobby_like(
    state: RoomState, member: Membership, invite: Invite, name: str, previous: GameKey | None
) -> Changes:
    """Chairs are for one evening. Only the bots keep theirs, and the new host runs them."""
    occupants: dict[str, Occupant] = {CHAIRS[0]: member.occupant(name)}
    bots = [who for who in state.occupants.values() if who.bot and not who.stands_for]
    for chair, bot in zip(CHAIRS[1:], bots, strict=False):
        clashes = bot.tag == occupants[CHAIRS[0]].tag
        occupants[chair] = member.occupant(state.bot_name() if clashes else bot.name, bot.bot)
    opening = Opening(str(invite), lead=state.opening.lead + state.started)
    return protocol.lobby(CHAIRS[0], opening, state.setup, occupants, previous)


class Reopening(Part):
    def __init__(self, context: Context, *, to_host: bool) -> None:
        super().__init__(context)
        self._to_host, self._refused_at = to_host, -inf
        self.left_behind: GameKey | None = None
        """The game that this player has moved the room on from, or is moving it on from."""

    def is_due(self, *, newcomer: bool) -> bool:
        """A person who waits for a seat also takes the room over, when all the others have gone."""
        state, member, now = self._state, self._member, self._connection.now()
        if self._tasks.now() < self._refused_at + RETRY_SECONDS:
            return False
        waiting = self.context.attended and self._me not in state.chairs
        arriving = newcomer and self.left_behind in (None, state.game) and not member.is_founder
        return (arriving or waiting) and finds_it_empty(state, member, now, to_host=self._to_host)

    async def reopen(self, name: str) -> None:
        """Of several who come at once, the database lets one in. The others join that lobby."""
        member, game = self._member, self._state.game
        await member.renamed(name)
        await member.keep()
        if (state := self._state).game != game or state.next_game:
            return
        self.left_behind, lobby = game, lobby_like(state, member, member.invite, name, game)
        if await self._connection.change({"next": protocol.pointer_from(game)}, in_next_game=lobby):
            await member.flags_taken(None)  # The same command holds again on a new evening.
        else:
            self.left_behind, self._refused_at = None, self._tasks.now()
