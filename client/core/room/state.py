"""This machine's copy of one game's part of the database. Nothing in it is trusted."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, count

from msgspec.structs import replace

from client.core.plans import Setup
from client.core.room import protocol
from client.core.room.protocol import CHAIRS, Heartbeat, Occupant, Opening, Visitor, printable
from client.core.session import bot_name
from client.core.stored import GameKey
from client.core.tree import Change, Path
from client.errors import Failure
from client.i18n import _
from models.player import name_key

Tree = dict[str, object]
DESERTED_MS = 10 * 60 * 1000
EVENING_MS = 6 * 3600 * 1000
"""As in the access rules, the silences after which a room is empty, and an evening is over."""


class RoomState:
    """Each part is parsed when it is first read. `after` gives a state that reads it afresh."""

    def __init__(self, game: GameKey, tree: object = None, corrected: Tree | None = None) -> None:
        self.game = game
        self.corrected = corrected or {}
        """The true values of those fields that the lobby was opened with falsely."""
        self._root: Tree = {"game": tree}

    def after(self, changes: list[Change]) -> "RoomState":
        for path, value in changes:
            *parents, leaf = "game", *path
            node = self._root
            for key in parents:
                child = node.get(key)
                if not isinstance(child, dict):
                    child = node[key] = {}
                node = child
            node[leaf] = value
        # Most changes are moves, which alter nothing that has been parsed.
        moves_only = all(path[:1] == ("steps",) for path, _value in changes)
        return self if moves_only else RoomState(self.game, self._root["game"], self.corrected)

    def get(self, *path: str) -> object:
        node = self._root["game"]
        for key in path:
            node = node.get(key) if isinstance(node, dict) else None
        return node

    def children(self, *path: str) -> Tree:
        node = self.get(*path)
        return {k: v for k, v in node.items() if v is not None} if isinstance(node, dict) else {}

    # The game

    @property
    def opening(self) -> Opening:
        return replace(self._opening_as_written, **self.corrected)

    @cached_property
    def _opening_as_written(self) -> Opening:
        if opening := protocol.unpacked(self.get("open", "body"), Opening):
            return opening
        raise _unreadable()

    @cached_property
    def setup(self) -> Setup:
        if setup := protocol.unpacked(self.get("plan"), Setup):
            return protocol.checked(setup)
        raise _unreadable()

    @property
    def invite(self) -> str:
        """A host whose address changes writes a new one."""
        moved = self.get("invite")
        return moved if isinstance(moved, str) else self.opening.invite

    @property
    def started(self) -> bool:
        return self.get("start") is not None

    @property
    def redeal(self) -> bool:
        """Whether this game takes the place of a void deal, and starts by itself."""
        return bool(self.opening.match and self.opening.start_at)

    @property
    def next_game(self) -> GameKey | None:
        key = protocol.shaped(self.get("next", "game"), GameKey)
        return key if key and protocol.game_before(key) == self.game else None

    @property
    def ended_by_host(self) -> bool:
        return bool(self.next_game and self.get("next", "ends"))

    @property
    def pruned(self) -> bool:
        """The game is over, and the last of its players to leave has deleted its steps."""
        return bool(self.get("counted")) and not self.get("steps")

    def entries(self, path: Path) -> Iterator[tuple[int, str, str, object]]:
        """Each entry that a change at `path` may have brought.

        It comes with its step, its chair, and the chair that it answers for if that is another.
        """
        for key in path[1:2] or self.children("steps"):
            if step := protocol.step_of(key):
                for chair, entry in self.children("steps", key).items():
                    if chair in (path[2:3] or CHAIRS):
                        yield step[0], chair, step[1], entry

    # Its people

    @cached_property
    def occupants(self) -> dict[str, Occupant]:
        """Those who can be dealt in. Each has a name of their own, and a person has one chair."""
        found: dict[str, Occupant] = {}
        for chair in CHAIRS:
            if who := protocol.shaped(self.get("seats", chair), Occupant):
                who = replace(who, name=printable(who.name))
                again = not who.bot and any(o.uid == who.uid and not o.bot for o in found.values())
                if who.tag == protocol.name_tag(who.name) and not again:
                    found[chair] = who
        return found

    @property
    def invalid_claims(self) -> dict[str, str]:
        """A name for each chair whose claim makes no occupant, so that it is seen."""
        claimed = (chair for chair in CHAIRS if self.get("seats", chair) is not None)
        return {c: f"?{CHAIRS.index(c) + 1}" for c in claimed if c not in self.occupants}

    @cached_property
    def chairs(self) -> dict[str, str]:
        """The chair of each person who has one, by uid."""
        return {who.uid: chair for chair, who in self.occupants.items() if not who.bot}

    @cached_property
    def visitors(self) -> dict[str, Visitor]:
        """By uid, in the order that they came."""
        found = {
            uid: replace(visitor, name=printable(visitor.name))
            for uid, value in self.children("visitors").items()
            if (visitor := protocol.shaped(value, Visitor))
            and re.match(protocol.UID, uid)
            and uid not in self.chairs
        }
        return dict(sorted(found.items(), key=lambda item: (item[1].since, item[0])))

    @cached_property
    def names(self) -> dict[str, str]:
        """The name of each person in the room, by uid."""
        names = {uid: self.occupants[chair].name for uid, chair in self.chairs.items()}
        for uid, visitor in self.visitors.items():
            names[uid] = self.distinct(visitor.name, names.values())
        return names

    def distinct(self, name: str, others: Iterable[str]) -> str:
        """A visitor can give any name, so one that is in use here gets a number."""
        taken = {*map(name_key, others), *(name_key(who.name) for who in self.occupants.values())}
        numbered = (f"{name} {number}" for number in count(2))
        return next(each for each in chain([name], numbered) if name_key(each) not in taken)

    @property
    def host(self) -> str:
        return str(self.get("open", "host"))

    def is_host(self, uid: str) -> bool:
        return uid == self.host and uid in self.chairs

    def heartbeat_path(self, uid: str) -> Path | None:
        """None for someone who is not in the room."""
        if chair := self.chairs.get(uid):
            return "presence", chair
        return ("visitors", uid, "presence") if uid in self.visitors else None

    def heartbeat(self, uid: str) -> Heartbeat | None:
        path = self.heartbeat_path(uid)
        beat = protocol.shaped(self.get(*path), Heartbeat) if path else None
        return beat if beat and beat.state != "seated" else None

    def reports(self, uid: str) -> str | None:
        """What a person's latest heartbeat in this game says."""
        said = beat.state if (beat := self.heartbeat(uid)) else None
        return "done" if said == "out" else said

    def is_silent(self, chair: str, since: float) -> bool:
        """Whether a chair's person has left, or has been silent since that time, in ms."""
        beat = protocol.shaped(self.get("presence", chair), Heartbeat)
        return not beat or beat.state == "left" or beat.at < since

    def is_deserted(self, now: float, besides: str = "", ms: int = DESERTED_MS) -> bool:
        seats = {chair: self.children("seats", chair) for chair in CHAIRS}
        others = (
            c
            for c, seat in seats.items()
            if seat and "bot" not in seat and seat.get("uid") != besides
        )
        return all(self.is_silent(chair, now - ms) for chair in others)

    def has_yielded(self, uid: str) -> bool:
        """Whether someone who was out for a foul says so, which lets the room do without them."""
        beat = self.heartbeat(uid)
        return bool(beat and beat.state == "out")

    @property
    def seen_to_end(self) -> bool:
        """Whether a player says that the game is over, which saves replaying it to find out."""
        return any(self.reports(uid) == "done" for uid in self.chairs)

    def stand_in(self, name: str) -> str | None:
        """The chair that a bot is keeping for this person."""
        kept = {name_key(w.stands_for or ""): c for c, w in self.occupants.items() if w.bot}
        return kept.get(name_key(name))

    def is_claimed(self, name: str) -> bool:
        """A chair that is claimed in some other way can hold a name that it does not show."""
        return self.get("names", protocol.name_tag(name)) is not None

    def bot_name(self, besides: Iterable[str] = ()) -> str:
        taken = [*besides, *self.names.values(), *(who.name for who in self.occupants.values())]
        while self.is_claimed(name := bot_name(taken)):
            taken.append(name)
        return name

    def in_playing_order(self, chairs: Sequence[str]) -> list[str]:
        lead = self.opening.lead % len(chairs)
        return [*chairs[lead:], *chairs[:lead]]

    def free_chair(self) -> str | None:
        """None if the table is full for the game that is planned."""
        free = [chair for chair in CHAIRS if self.get("seats", chair) is None]
        return free[0] if len(CHAIRS) - len(free) < self.most_seats else None

    @property
    def most_seats(self) -> int:
        game, options = self.setup.rules(sealed=True)
        return game.seats(options)[-1]

    @property
    def spare_chairs(self) -> int:
        """How many newcomers the next game can seat, in free chairs and in place of bots."""
        kept = [who for who in self.occupants.values() if who.bot and who.stands_for]
        staying = [uid for uid in self.chairs if self.reports(uid) != "left"]
        return self.most_seats - len(kept) - len(staying) - len(self.invalid_claims)

    def chair_for(self, name: str) -> str | None:
        """Where a person would sit: in their own chair, in a free one, or in place of a bot."""
        bots = (c for c, who in self.occupants.items() if who.bot and not who.stands_for)
        return self.stand_in(name) or self.free_chair() or max(bots, default=None)


def _unreadable() -> Failure:
    return Failure(_("The room's data cannot be read."))
