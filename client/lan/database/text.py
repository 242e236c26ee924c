"""A node's JSON, put together leaf by leaf, so that a large one need never be handled whole."""

import hashlib
from itertools import chain

from client.lan.database.tree import INDEX, Place, array_length, encode, etag_of

SHORT_CHUNK = 32 * 1024
"""A chunk of fewer bytes is not worth a write of its own."""


class Text:
    """Gives what `encode(present(node))` does, from the node's leaves in the file's order."""

    def __init__(self, *, arrays: bool = True) -> None:
        self.chunks: list[bytes] = []
        self._arrays = arrays
        self._pieces: list[str] = []
        """What has been written since the last chunk."""
        self._open: list[_Branch] = []
        self._latest: Place | None = None
        self._digest = hashlib.sha256()

    @property
    def etag(self) -> str:
        return etag_of(None if self._latest is None else self._digest.digest())

    def add(self, leaves: dict[Place, str]) -> None:
        for place, text in leaves.items():
            self._enter(place).append(text)
        self._cut()

    def finish(self) -> None:
        self._close_to(0)
        if self._latest is None:
            self._pieces.append("null")
        self._cut()

    def _enter(self, place: Place) -> list[str]:
        """Leave the branches that this leaf is not in, and begin those that it is the first of."""
        pieces, depth = self._pieces, 0
        if self._latest:
            while place[depth] == self._latest[depth]:
                depth += 1
            self._close_to(depth + 1)
            pieces = self._open[depth].enter(place[depth])
            depth += 1
        for key in place[depth:]:
            may_be_array = self._arrays and INDEX.fullmatch(key)
            self._open.append(_Numbered(pieces) if may_be_array else _Branch(pieces))
            pieces = self._open[-1].enter(key)
        self._latest = place
        return pieces

    def _close_to(self, depth: int) -> None:
        while len(self._open) > depth:
            self._open.pop().close()

    def _cut(self) -> None:
        chunk = "".join(self._pieces).encode()
        self._pieces.clear()
        self._digest.update(chunk)
        if self.chunks and len(self.chunks[-1]) < SHORT_CHUNK:
            chunk = self.chunks.pop() + chunk
        self.chunks.append(chunk)


class _Branch:
    """An object that is being written into `pieces`."""

    def __init__(self, pieces: list[str]) -> None:
        self._pieces, self._separator = pieces, "{"

    def enter(self, key: str) -> list[str]:
        """Begin a child. Gives the list that its value goes into."""
        self._pieces.append(f"{self._separator}{encode(key)}:")
        self._separator = ","
        return self._pieces

    def close(self) -> None:
        self._pieces.append("}")


class _Numbered(_Branch):
    """A branch whose first key is a number. Only its last key shows whether it is an array."""

    def __init__(self, pieces: list[str]) -> None:
        super().__init__(pieces)
        self._children: dict[str, list[str]] = {}

    def enter(self, key: str) -> list[str]:
        return self._children.setdefault(key, [])

    def close(self) -> None:
        if length := array_length(self._children):
            for index in range(length):
                child = self._children.get(str(index), ["null"])
                self._pieces.extend(chain("," if index else "[", child))
            self._pieces.append("]")
        else:
            for key, child in self._children.items():
                super().enter(key).extend(child)
            super().close()
