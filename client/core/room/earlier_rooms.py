"""Adopting a room that an earlier release stored, which kept its score in each lobby's opening."""

from collections import defaultdict
from itertools import pairwise

import msgspec
from msgspec import Struct

from client.core.room import protocol
from client.core.room.connection import allowed
from client.core.room.membership import Membership
from client.core.room.protocol import Changes, StartEntry
from client.core.room.seasons import Counters, SeasonRow
from client.core.room.state import RoomState
from client.core.tree import TIMESTAMP

TRIES = 5
PAUSE_SECONDS = 0.5


class OldScore(Struct, frozen=True):
    name: str
    wins: int = 0
    abandoned: int = 0
    uid: str = ""
    """It let a score follow a person who changed their name."""


class OldOpening(Struct, frozen=True):
    server: str = ""
    lead: int = 0
    standings: tuple[OldScore, ...] = ()


async def adopt(member: Membership) -> None:
    """Make the room's games so far its first season, unless someone has done that."""
    for _try in range(TRIES):
        if member.facts.season:
            return
        room = member.saved.id
        games = [
            await member.read_game(room, ("open", "start", "next"), game)
            for game in await member.games(room)
        ]
        changes: Changes = {"meta/season": 1, "meta/played": TIMESTAMP}
        changes |= {"meta/server": server} if (server := _opening(games[0]).server) else {}
        changes |= {"seasons/s1/all": msgspec.to_builtins(rows)} if (rows := _rows(games)) else {}
        if not await allowed(member.patch(protocol.room_path(room), changes)):
            # Only the player who serves a room may say so, and they may be about to.
            await member.tasks.sleep(PAUSE_SECONDS)
        await member.read_facts()
    if not member.facts.season:
        raise protocol.old_rules()


def _opening(state: RoomState) -> OldOpening:
    return protocol.unpacked(state.get("open", "body"), OldOpening) or OldOpening()


def _rows(games: list[RoomState]) -> dict[str, SeasonRow]:
    """What each game added to the score is told by the lobby that followed it."""
    latest_names = {score.uid: score.name for score in _opening(games[-1]).standings if score.uid}
    rows: dict[str, SeasonRow] = {}

    def tag_of(name: str, uid: str) -> str:
        name = protocol.printable(latest_names.get(uid, name))
        rows.setdefault(tag := protocol.name_tag(name), SeasonRow(name, defaultdict(Counters)))
        return tag

    for state, following in pairwise(games):
        if not (start := protocol.unpacked(state.get("start"), StartEntry)):
            continue
        before, after = _opening(state), _opening(following)
        finished = after.lead != before.lead and not state.get("next", "ends")
        dealt = {tag_of(who.name, "" if who.bot else who.uid) for _chair, who in start.roster}
        was = {tag_of(score.name, score.uid): score for score in before.standings}
        for score in after.standings:
            earlier = was.get(tag := tag_of(score.name, score.uid), OldScore(""))
            won, left = score.wins > earlier.wins, score.abandoned > earlier.abandoned
            if won or left or (finished and tag in dealt):
                counters = rows[tag].played[start.setup.game]
                counters.games += 1
                counters.wins += won
                counters.abandoned += left
    return {tag: row for tag, row in rows.items() if row.played}
