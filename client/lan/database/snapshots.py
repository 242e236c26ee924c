"""What a rule sees: the tree before a write and after it, neither of them copied."""

from dataclasses import dataclass
from typing import Protocol

from client.lan.database.file import TreeFile
from client.lan.database.tree import Changes, Place, Scalar, ancestors, dig, lineage

BRANCH = object()
"""The `val()` of a node with children. As in Firebase, a rule cannot look inside it."""


class RuleError(Exception):
    """A rule met a value of the wrong kind, which makes the whole rule false."""


class Tree(Protocol):
    def leaf(self, place: Place) -> Scalar | None: ...

    def exists(self, place: Place) -> bool: ...


class Proposal:
    """The tree as it would be after some changes."""

    def __init__(self, store: TreeFile, changes: Changes) -> None:
        self._store = store
        self._changes = changes
        self._grown: set[Place] = set()
        self._pruned: set[Place] = set()
        for place, node in changes.items():
            (self._pruned if node is None else self._grown).update(ancestors(place))

    def leaf(self, place: Place) -> Scalar | None:
        if (changed := self._change_over(place)) is not None:
            node = dig(self._changes[changed], place[len(changed) :])
            return None if isinstance(node, dict) else node
        return None if place in self._grown else self._store.leaf(place)

    def exists(self, place: Place) -> bool:
        if place in self._grown:
            return True
        if (changed := self._change_over(place)) is not None:
            return dig(self._changes[changed], place[len(changed) :]) is not None
        if place in self._pruned and self._store.leaf(place) is None:
            return any(self.exists((*place, key)) for key in self._store.keys(place))
        return self._store.exists(place)

    def _change_over(self, place: Place) -> Place | None:
        return next((above for above in lineage(place) if above in self._changes), None)


@dataclass(slots=True)
class Snapshot:
    """`root`, `data` or `newData` in a rule."""

    tree: Tree
    place: Place

    def child(self, path: object) -> "Snapshot":
        if not isinstance(path, str) or not path.isprintable() or not path.strip("/"):
            raise RuleError
        return Snapshot(self.tree, (*self.place, *filter(None, path.split("/"))))

    def parent(self) -> "Snapshot":
        if not self.place:
            raise RuleError
        return Snapshot(self.tree, self.place[:-1])

    def val(self) -> object:
        leaf = self.tree.leaf(self.place)
        return BRANCH if leaf is None and self.exists() else leaf

    def exists(self) -> bool:
        return self.tree.exists(self.place)

    def has_child(self, path: object) -> bool:
        return self.child(path).exists()

    def has_children(self, paths: list[object] | None = None) -> bool:
        return self.val() is BRANCH if paths is None else all(map(self.has_child, paths))

    def is_string(self) -> bool:
        return isinstance(self.tree.leaf(self.place), str)

    def is_number(self) -> bool:
        return type(self.tree.leaf(self.place)) in (int, float)
