"""The tree on disk: one SQLite row for each leaf, so a write touches only what it changes."""

import json
import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from client.errors import Failure
from client.files import home
from client.i18n import _
from client.lan.database.clock import Clock
from client.lan.database.tree import Changes, Place, Scalar, ancestors, encode, leaves

T = TypeVar("T")

APPLICATION_ID = int.from_bytes(b"CHDB")
FORMAT = 2
"""Format 1 lacks the table `clock`, and gains it when it is opened."""
LOCK_PATIENCE = 1.0
"""Seconds to wait for a server that is still closing the file."""

Rows = dict[str, str]
"""Leaves as they are stored: JSON text by path."""


class Edit(NamedTuple):
    removed: Rows
    added: Rows

    def growth(self) -> Counter[Place]:
        """The bytes that each room or door gains. A loss is negative."""
        growth: Counter[Place] = Counter()
        for sign, rows in ((-1, self.removed), (1, self.added)):
            for path, text in rows.items():
                growth[_place(path)[:2]] += sign * (len(path) + len(text))
        return growth


class Slice(NamedTuple):
    leaves: dict[Place, str]
    """JSON text, by its place within the node that is being read."""
    size: int
    """In bytes, as a room's are counted."""
    last: bool


class FrozenNode:
    """A node as it was at one time. It keeps what is overwritten before it has been read."""

    def __init__(self, sql: sqlite3.Connection, place: Place) -> None:
        self._sql, self._depth = sql, len(place)
        self._start, self._end = _span(place)
        self._before: dict[str, str | None] = {}

    @property
    def is_past(self) -> bool:
        """Whether what is still unread has been written to since."""
        return bool(self._before)

    def note(self, edit: Edit) -> None:
        for path in (*edit.removed, *edit.added):
            if self._start <= path < self._end:
                self._before.setdefault(path, edit.removed.get(path))

    def slices(self, most: int) -> Iterator[Slice]:
        """Each ends with the leaf that takes it past `most` bytes."""
        while self._start < self._end:
            now, self._start = self._next_rows(most)
            then = {path: self._before.pop(path) for path in [*self._before] if path < self._start}
            rows = [(path, text) for path, text in sorted((now | then).items()) if text]
            found = {_place(path)[self._depth :]: text for path, text in rows}
            size = sum(len(path) + len(text) for path, text in rows)
            yield Slice(found, size, self._start == self._end)

    def _next_rows(self, most: int) -> tuple[Rows, str]:
        """Some rows as they are now, and the path at which the rest begin."""
        rows, size = Rows(), 0
        query = "SELECT path, json FROM leaves WHERE path >= ? AND path < ? ORDER BY path"
        with closing(self._sql.execute(query, (self._start, self._end))) as cursor:
            for path, text in cursor:
                if size > most:
                    return rows, path
                rows[path] = text
                size += len(path) + len(text)
        return rows, self._end


class TreeFile:
    def __init__(self, path: Path) -> None:
        """Open or create the file, and hold it against every other process until `close`."""
        self._frozen: set[FrozenNode] = set()
        with home.writing(path), suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
        try:
            self._sql = sqlite3.connect(
                path, timeout=LOCK_PATIENCE, isolation_level=None, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise _unusable(path, error) from error
        try:
            self._take_over(path)
            self.secret = self._only(path, "SELECT secret FROM signing", bytes)
            if self._pragma("user_version") != FORMAT:
                self._add_clock()
            self.clock = Clock(self._only(path, "SELECT latest FROM clock", int))
            self.sizes = self._measure()
            self.counts = Counter(place[:1] for place in self.sizes)
            """How many rooms there are, and how many doors."""
        except (sqlite3.Error, OSError) as error:
            self.close()
            raise _unusable(path, error) from error
        except Failure:
            self.close()
            raise

    def close(self) -> None:
        self._sql.close()

    def leaf(self, place: Place) -> Scalar | None:
        row = self._sql.execute("SELECT json FROM leaves WHERE path = ?", [_path(place)]).fetchone()
        return cast(Scalar, json.loads(row[0])) if row else None

    def exists(self, place: Place) -> bool:
        return self._first_path(*_span(place)) is not None

    def keys(self, place: Place) -> Iterator[str]:
        """The children's keys, leaping over whatever lies under each."""
        start, end = _span(place)
        while (path := self._first_path(start, end)) and path != _path(place):
            key = _place(path)[len(place)]
            yield key
            start = _span((*place, key))[1]

    @contextmanager
    def freeze(self, place: Place) -> Iterator[FrozenNode]:
        self._frozen.add(frozen := FrozenNode(self._sql, place))
        try:
            yield frozen
        finally:
            self._frozen.remove(frozen)

    def plan(self, changes: Changes) -> Edit:
        edit = Edit({}, {})
        for place, node in changes.items():
            edit.removed.update(self._rows(place))
            if node is not None:
                edit.removed.update(self._rows_above(place))  # A leaf gives way to children.
            edit.added.update((_path(at), encode(leaf)) for at, leaf in leaves(place, node))
        return edit

    def apply(self, edit: Edit) -> None:
        """All of it or none. Once this returns, the death of the process cannot undo it."""
        with self._sql:
            self._sql.execute("BEGIN")
            self._sql.executemany("DELETE FROM leaves WHERE path = ?", zip(edit.removed))
            self._sql.executemany("INSERT INTO leaves VALUES (?, ?)", edit.added.items())
            self._sql.execute("UPDATE clock SET latest = ?", [self.clock.now()])
        for frozen in self._frozen:
            frozen.note(edit)
        for place, growth in edit.growth().items():
            if place not in self.sizes:
                self.counts[place[:1]] += 1
            self.sizes[place] += growth
            if not self.sizes[place]:
                del self.sizes[place]
                self.counts[place[:1]] -= 1

    def _rows(self, place: Place) -> Rows:
        query = "SELECT path, json FROM leaves WHERE path >= ? AND path < ?"
        return dict(self._sql.execute(query, _span(place)))

    def _rows_above(self, place: Place) -> Rows:
        query = f"SELECT path, json FROM leaves WHERE path IN ({','.join('?' * len(place))})"
        return dict(self._sql.execute(query, [_path(above) for above in ancestors(place)]))

    def _first_path(self, start: str, end: str) -> str | None:
        query = "SELECT path FROM leaves WHERE path >= ? AND path < ? ORDER BY path LIMIT 1"
        row = self._sql.execute(query, (start, end)).fetchone()
        return str(row[0]) if row else None

    def _take_over(self, path: Path) -> None:
        """Nothing is written until the file has proved to be new, or ours and whole."""
        self._sql.execute("PRAGMA locking_mode = EXCLUSIVE")
        with self._sql:
            self._sql.execute("BEGIN EXCLUSIVE")
            identity = self._pragma("application_id"), self._pragma("user_version")
            if identity == (0, 0) and self._pragma("schema_version") == 0:
                self._create()
            elif identity not in ((APPLICATION_ID, 1), (APPLICATION_ID, FORMAT)):
                raise home.damaged(path, _("unknown format"))
            elif self._pragma("quick_check(1)") != "ok":
                raise home.damaged(path, _("failed its integrity check"))
        self._sql.execute("PRAGMA journal_mode = WAL")
        # A commit reaches the operating system at once, but no move waits for the disk itself.
        self._sql.execute("PRAGMA synchronous = NORMAL")
        self._sql.execute("PRAGMA fullfsync = ON")  # Or a power cut could damage it on macOS.
        for file in filter(Path.exists, (path, Path(f"{path}-wal"))):
            file.chmod(0o600)

    def _pragma(self, name: str) -> object:
        with closing(self._sql.execute(f"PRAGMA {name}")) as answer:
            return answer.fetchone()[0]

    def _create(self) -> None:
        self._sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self._sql.execute("PRAGMA user_version = 1")
        self._sql.execute("CREATE TABLE leaves (path TEXT PRIMARY KEY, json TEXT NOT NULL)")
        self._sql.execute("CREATE TABLE signing (secret BLOB NOT NULL)")
        self._sql.execute("INSERT INTO signing VALUES (?)", [secrets.token_bytes(32)])

    def _add_clock(self) -> None:
        with self._sql:
            self._sql.execute("BEGIN")
            self._sql.execute(f"PRAGMA user_version = {FORMAT}")
            self._sql.execute("CREATE TABLE clock (latest INTEGER NOT NULL)")
            self._sql.execute("INSERT INTO clock VALUES (0)")

    def _only(self, path: Path, query: str, kind: type[T]) -> T:
        match self._sql.execute(query).fetchall():
            case [(value,)] if isinstance(value, kind):
                return value
        raise home.damaged(path, _("failed its integrity check"))

    def _measure(self) -> Counter[Place]:
        """Bytes held by each place two keys deep, which is to say by each room and door."""
        sizes: Counter[Place] = Counter()
        query = "SELECT sum(length(path) + length(json)) FROM leaves WHERE path >= ? AND path < ?"
        start, end = _span(())
        while path := self._first_path(start, end):
            place = _place(path)[:2]
            (sizes[place],) = self._sql.execute(query, _span(place)).fetchone()
            start = _span(place)[1]
        return sizes


def _path(place: Place) -> str:
    """With a slash at each end, so that a subtree is one unbroken run in the index."""
    return "/".join(("", *place, ""))


def _place(path: str) -> Place:
    return tuple(path.split("/")[1:-1])


def _span(place: Place) -> tuple[str, str]:
    path = _path(place)
    return path, path[:-1] + "0"  # The character that follows the slash.


def _unusable(path: Path, error: Exception) -> Failure:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY:
            return Failure(_("{path} is in use by another running database.").format(path=path))
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_ERROR:
            return home.damaged(path, error)
    return Failure(_("Cannot write {path}: {reason}.").format(path=path, reason=error))
