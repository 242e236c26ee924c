"""Judges reads and writes by a Firebase rules document.

A `.read` or `.write` grants all that lies below it. Every `.validate` on the way to a change, and
inside it, must hold wherever data would remain.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from client.access import rules_document
from client.lan.database.expressions import Rule, Scope, compile_rule
from client.lan.database.file import TreeFile
from client.lan.database.snapshots import Proposal, Snapshot
from client.lan.database.tree import Changes, Node, Place

KINDS = (".read", ".write", ".validate")


@dataclass
class Level:
    """One object of the rules document."""

    rules: dict[str, Rule] = field(default_factory=dict)
    named: dict[str, "Level"] = field(default_factory=dict)
    wildcard: tuple[str, "Level"] | None = None


@dataclass(slots=True)
class Position:
    """A level of the rules, met at a place in the tree with its wildcards bound."""

    level: Level
    place: Place
    scope: Scope

    def enter(self, key: str) -> "Position | None":
        place = (*self.place, key)
        if key in self.level.named:
            return Position(self.level.named[key], place, self.scope)
        if self.level.wildcard:
            name, level = self.level.wildcard
            return Position(level, place, {**self.scope, name: key})
        return None

    def down_to(self, place: Place) -> Iterator["Position"]:
        """This visit and those on the way to `place`, for as far as the rules go."""
        position: Position | None = self
        while position:
            yield position
            depth = len(position.place)
            position = position.enter(place[depth]) if depth < len(place) else None

    def inside(self, node: Node) -> Iterator["Position"]:
        if isinstance(node, dict):
            for key, child in node.items():
                if position := self.enter(key):
                    yield position
                    yield from position.inside(child)

    def says(self, kind: str, before: TreeFile, after: TreeFile | Proposal) -> bool | None:
        if (rule := self.level.rules.get(kind)) is None:
            return None
        data, new_data = Snapshot(before, self.place), Snapshot(after, self.place)
        return rule({**self.scope, "data": data, "newData": new_data})


class Rules:
    def __init__(self, document: Mapping[str, Any]) -> None:
        self._top = _compile(document["rules"], frozenset({"auth", "now", "root", "data"}))

    def may_read(self, store: TreeFile, uid: str | None, place: Place, now: int) -> bool:
        way = self._root(store, uid, now).down_to(place)
        return any(position.says(".read", store, store) for position in way)

    def may_write(self, store: TreeFile, uid: str | None, changes: Changes, now: int) -> bool:
        root, after = self._root(store, uid, now), Proposal(store, changes)

        def valid(position: Position) -> bool:
            return position.says(".validate", store, after) is not False

        for place, node in changes.items():
            way = list(root.down_to(place))
            if not any(position.says(".write", store, after) for position in way):
                return False
            if not all(valid(position) for position in way if after.exists(position.place)):
                return False
            if way[-1].place == place and not all(map(valid, way[-1].inside(node))):
                return False
        return True

    def _root(self, store: TreeFile, uid: str | None, now: int) -> Position:
        auth = None if uid is None else {"uid": uid}
        return Position(self._top, (), {"auth": auth, "now": now, "root": Snapshot(store, ())})


@cache
def shipped_rules() -> Rules:
    return Rules(rules_document())


def _compile(document: Mapping[str, Any], variables: frozenset[str]) -> Level:
    level = Level()
    for key, value in document.items():
        if key in KINDS:
            source = value if isinstance(value, str) else json.dumps(value)
            known = variables if key == ".read" else variables | {"newData"}
            level.rules[key] = compile_rule(source, known)
        elif key.startswith(".") or (key.startswith("$") and level.wildcard):
            raise ValueError(f"unexpected {key} in the rules")
        elif key.startswith("$"):
            level.wildcard = key, _compile(value, variables | {key})
        else:
            level.named[key] = _compile(value, variables)
    return level
