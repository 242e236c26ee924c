"""This machine's copy of one game's part of the database. Nothing in it is trusted."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, count

from msgspec.structs import replace

from client.core.plans import Setup
from client.core.room import protocol
from client.core.room.protocol import (
    CHAIRS,
    Heartbeat,
    Occupant,
    Opening,
    Score,
    Visitor,
    printable,
)
from client.core.stored import GameKey
from client.core.tree import Change, Path
from client.core.updates import Standing
from client.errors import Failure
from client.i18n import _
from models.player import name_key

Tree = dict[str, object]
Scores = tuple[Score, ...]


class RoomState:
    """Each part is parsed when it is first read. `after` gives a state that reads it afresh."""

    def __init__(
        self, game: GameKey, tree: object = None, own_scores: Scores | None = None
    ) -> None:
        self.game = game
        self.own_scores = own_scores
        """The score as this machine counted it, if the lobby was opened with another."""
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
        return self if moves_only else RoomState(self.game, self._root["game"], self.own_scores)

    def get(self, *path: str) -> object:
        node = self._root["game"]
        for key in path:
            node = node.get(key) if isinstance(node, dict) else None
        return node

    def children(self, *path: str) -> Tree:
        node = self.get(*path)
        return {k: v for k, v in node.items() if v is not None} if isinstance(node, dict) else {}

    # The game

    @cached_property
    def opening(self) -> Opening:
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
    def old(self) -> bool:
        """Whether the lobby was opened under protocol 1."""
        return self.get("open", "seat") is None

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
        return key if key and key > self.game else None

    @property
    def ended_by_host(self) -> bool:
        return bool(self.next_game and self.get("next", "ends"))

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
    def squatters(self) -> dict[str, str]:
        """A name for each chair that is claimed in some other way, so that it is seen."""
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

    @property
    def server(self) -> str | None:
        """The uid of the person whose process holds the database, if anyone's does."""
        by_name = (uid for uid, name in self.names.items() if name == self.opening.server)
        return self.opening.server_uid or (next(by_name, "?") if self.opening.server else None)

    @property
    def on_a_players_machine(self) -> bool:
        """Unlike `server`, this can be asked of a game that is missing or cannot be read."""
        opening = protocol.unpacked(self.get("open", "body"), Opening)
        return bool(opening and opening.server)

    def heartbeat_path(self, uid: str) -> Path | None:
        """None for someone who is not in the room."""
        if chair := self.chairs.get(uid):
            return "presence", chair
        return ("visitors", uid, "presence") if uid in self.visitors else None

    def heartbeat(self, uid: str) -> Heartbeat | None:
        path = self.heartbeat_path(uid)
        return protocol.shaped(self.get(*path), Heartbeat) if path else None

    def reports(self, uid: str) -> str | None:
        """What a person's latest heartbeat in this game says."""
        return beat.state if (beat := self.heartbeat(uid)) else None

    @property
    def seen_to_end(self) -> bool:
        """Whether a player says that the game is over, which saves replaying it to find out."""
        return any(self.reports(uid) == "done" for uid in self.chairs)

    def stand_in(self, name: str) -> str | None:
        """The chair that a bot is keeping for this person."""
        kept = {name_key(w.stands_for or ""): c for c, w in self.occupants.items() if w.bot}
        return kept.get(name_key(name))

    def free_chair(self) -> str | None:
        """None if the table is full for the game that is planned."""
        free = [chair for chair in CHAIRS if self.get("seats", chair) is None]
        return free[0] if len(CHAIRS) - len(free) < self.most_seats else None

    @property
    def most_seats(self) -> int:
        game, options = self.setup.rules(sealed=True)
        return game.seats(options)[-1]

    def chair_for(self, name: str) -> str | None:
        """Where a person would sit: in their own chair, in a free one, or in place of a bot."""
        bots = (c for c, who in self.occupants.items() if who.bot and not who.stands_for)
        return self.stand_in(name) or self.free_chair() or max(bots, default=None)

    @property
    def scores(self) -> Scores:
        if self.game == protocol.FIRST_GAME:
            return ()
        return self.opening.standings if self.own_scores is None else self.own_scores

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """The score before this game, under the names that people have now."""
        scores = self.scores
        theirs = {name_key(self.names[s.uid]) for s in scores if s.uid in self.names}
        return tuple(
            Standing(self.names.get(s.uid, printable(s.name)), s.wins, s.abandoned)
            for s in scores
            if s.uid in self.names or name_key(s.name) not in theirs
        )


def _unreadable() -> Failure:
    return Failure(_("The room's data cannot be read."))
