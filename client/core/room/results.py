"""A game's result, in the form in which the access rules count it into a room's standings."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Final

from client.core.room.protocol import Changes, printable
from client.core.room.state import RoomState
from client.core.tree import TIMESTAMP
from client.core.updates import Standing

ONE_MORE: Final = {".sv": {"increment": 1}}
PERIODS = ("tonight", "all")


def written(kind: str, chairs: Mapping[str, Iterable[str]], *, void: bool) -> str:
    """Such as `<cheat> games:p0 games:p1 wins:p1`: the chairs whose counters go up by one."""
    marks = (f"{counter}:{chair}" for counter in chairs for chair in sorted(chairs[counter]))
    return " ".join([f"<{kind}> void" if void else f"<{kind}>", *marks])


def standings_of(result: str, state: RoomState) -> tuple[Standing, ...]:
    return tuple(
        Standing(printable(str(seat.get("name"))), _kind(result), **{counter: 1})
        for counter, seat in _marks(result, state)
    )


def counting(result: str, state: RoomState, season: int) -> Changes:
    """The write that counts a game. Its paths begin at the room."""
    kind, at = _kind(result), f"seasons/s{season}"
    changes: Changes = {
        f"games/{state.game}/counted": result,
        f"{at}/last": {"game": state.game, "kind": kind, "at": TIMESTAMP},
        "meta/played": TIMESTAMP,
    }
    for counter, seat in _marks(result, state):
        for row in (f"{at}/{period}/{seat.get('tag')}" for period in PERIODS):
            changes |= {f"{row}/name": seat.get("name"), f"{row}/played/{kind}/{counter}": ONE_MORE}
    return changes


def _kind(result: str) -> str:
    named = re.match(r"<([a-z0-9_]{1,24})>", result)
    return named[1] if named else "unknown"


def _marks(result: str, state: RoomState) -> Iterator[tuple[str, dict[str, object]]]:
    for counter, chair in re.findall(r"(games|wins|abandoned):(p[0-5])", result):
        if chair in state.occupants:
            yield counter, state.children("seats", chair)
