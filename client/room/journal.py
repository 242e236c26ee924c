"""A seat's Memory on disk: a line for each entry that it signed, and for each that it accepted."""

import os
from pathlib import Path
from typing import Literal

import msgspec

from client.files import home
from engine.entry import Place
from engine.ledger import Memory


class Heading(msgspec.Struct, frozen=True):
    """The first line."""

    format: Literal[1]
    game: str
    table: str


Note = tuple[Literal["sent", "seen"], int, int, str]


class Journal(Memory):
    """It covers one game. The next game's heading replaces it."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self.heading: Heading | None = None
        self._length = 0
        if path.exists():
            self._read()

    def begin(self, heading: Heading) -> None:
        if heading != self.heading:
            line = msgspec.json.encode(heading) + b"\n"
            home.save(self._path, line)
            self.heading, self._length = heading, len(line)
            self.sent, self.seen = {}, {}

    def note_sent(self, place: Place, entry: str) -> None:
        # On disk before it is sent: after a crash, a different entry here would be a fork.
        self._append(("sent", *place, entry), durable=True)
        super().note_sent(place, entry)

    def note_seen(self, place: Place, mark: str) -> None:
        self._append(("seen", *place, mark), durable=False)
        super().note_seen(place, mark)

    def _append(self, note: Note, *, durable: bool) -> None:
        line = msgspec.json.encode(note) + b"\n"
        with home.writing(self._path), self._path.open("r+b") as file:
            file.truncate(self._length)
            file.seek(self._length)
            file.write(line)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        self._length += len(line)

    def _read(self) -> None:
        # A last line with no end was cut short by a crash, before its entry could be sent.
        whole, newline, _torn = home.read(self._path).rpartition(b"\n")
        self._length = len(whole + newline)
        first, *rest = whole.split(b"\n")
        try:
            self.heading = msgspec.json.decode(first, type=Heading)
            for line in rest:
                kind, step, seat, text = msgspec.json.decode(line, type=Note)
                (self.sent if kind == "sent" else self.seen)[Place(step, seat)] = text
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise home.damaged(self._path, error) from None
