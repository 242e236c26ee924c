"""This machine's copy of one game's part of the database. Nothing in it is trusted."""

from collections.abc import Iterator

from msgspec.structs import replace

from client.core.plans import Setup
from client.core.tree import Path
from client.room import protocol
from client.room.protocol import CHAIRS, GameKey, Line, Opening, Sitter

Tree = dict[str, object]


class Mirror:
    def __init__(self, tree: object = None) -> None:
        self._root: Tree = {"game": tree}

    def apply(self, path: Path, value: object) -> None:
        *parents, leaf = "game", *path
        node = self._root
        for key in parents:
            child = node.get(key)
            if not isinstance(child, dict):
                child = node[key] = {}
            node = child
        node[leaf] = value

    def get(self, *path: str) -> object:
        node = self._root["game"]
        for key in path:
            node = node.get(key) if isinstance(node, dict) else None
        return node

    def children(self, *path: str) -> Tree:
        node = self.get(*path)
        return {k: v for k, v in node.items() if v is not None} if isinstance(node, dict) else {}

    @property
    def opening(self) -> Opening | None:
        return protocol.unpacked(self.get("open", "body"), Opening)

    @property
    def setup(self) -> Setup | None:
        return protocol.unpacked(self.get("plan"), Setup)

    @property
    def started(self) -> bool:
        return self.get("start") is not None

    @property
    def next_game(self) -> str | None:
        return protocol.shaped(self.get("next", "game"), GameKey)

    @property
    def sitters(self) -> dict[str, Sitter]:
        found = {chair: protocol.shaped(self.get("seats", chair), Sitter) for chair in CHAIRS}
        return {c: replace(who, name=protocol.shown(who.name)) for c, who in found.items() if who}

    def free_chairs(self) -> list[str]:
        return [chair for chair in CHAIRS if self.get("seats", chair) is None]

    def chair_of(self, uid: object) -> str | None:
        people = (chair for chair, who in self.sitters.items() if who.uid == uid and not who.bot)
        return next(people, None)

    @property
    def host_chair(self) -> str | None:
        return self.chair_of(self.get("open", "host"))

    def chat(self, path: Path) -> Iterator[tuple[str, Line]]:
        """The lines that a change at `path` may have brought, oldest first."""
        for key in path[1:2] or sorted(self.children("chat")):
            if line := protocol.shaped(self.get("chat", key), Line):
                yield key, line

    def entries(self, path: Path) -> Iterator[tuple[int, str, object]]:
        """The step, chair and content of each entry that a change at `path` may have brought."""
        for key in path[1:2] or self.children("steps"):
            if (step := protocol.step_of(key)) is not None:
                for chair, entry in self.children("steps", key).items():
                    if chair in (path[2:3] or CHAIRS):
                        yield step, chair, entry
