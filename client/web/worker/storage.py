"""The core's Storage, in IndexedDB. docs/files.md lists the keys.

Whichever tab took a seat last holds it, since the tab before may be frozen for good. The browser
refuses a write from any other, and an entry that was not saved is never sent.
"""

from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from time import time
from typing import Any, Literal, TypeVar

import msgspec

from client.core.known_rooms import erase_expired
from client.core.ports import SeatFile
from client.core.settings import Settings, read_settings
from client.core.stored import (
    FinishedGame,
    Heading,
    JournalLine,
    KnownRoom,
    Result,
    SavedGame,
    SavedSeat,
    has_expired,
)
from client.core.tasks import Pending
from client.errors import Failure
from client.i18n import _
from client.web.worker.bridge import Bridge
from engine.record import Record

T = TypeVar("T")
Dated = TypeVar("Dated", FinishedGame, SavedGame)
_OLD_VALUES = {"four_colour=on": True, "four_colour=off": False, "call_bar=0": "ask"}


class StoredSeat(msgspec.Struct, frozen=True):
    format: Literal[1]
    written: float
    seat: SavedSeat


class BrowserStorage:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self.saved_game = ""
        """The id of the unfinished game that this tab is playing."""
        self._swept = bridge.start(self._delete_expired())

    async def _delete_expired(self) -> None:
        """A seat stays whole if it or its journal is damaged or newer."""
        for seat in await self._seats(None):
            with suppress(Failure):
                if has_expired(seat.saved, seat.age):
                    await seat.read_journal()  # It raises if the journal is damaged or newer.
                    seat.erase()
        erase_expired(self, await self.known_rooms())

    def date(self) -> float:
        return time()

    def open_settings(self, stored: dict[str, object]) -> Settings:
        """A value that this version does not know gives way to its default, and the others stay."""
        known, old = dict[str, object](), stored.get("format") == 1
        for key, value in stored.items():
            # Format 1 has a text for every value.
            value = _OLD_VALUES.get(f"{key}={value}", value) if old else value
            with suppress(msgspec.ValidationError):
                read_settings({key: value})
                known[key] = value
        settings = read_settings(known)
        if old:
            now = {key: getattr(settings, key) for key in known}
            self.remember(**{key: value for key, value in now.items() if value != stored[key]})
        return settings

    def remember(self, **changes: object) -> None:
        self._bridge.tell("remember", changes)

    def seats(self, door: str | None) -> Pending[list[SeatFile]]:
        async def offered() -> list[SeatFile]:
            with suppress(Failure):
                await self._swept
            return [seat for seat in await self._seats(door) if seat.age < seat.saved.lifetime]

        return self._bridge.start(offered())

    def _seats(self, door: str | None) -> Pending[list["BrowserSeat"]]:
        def read(rows: list[list[str]]) -> list[BrowserSeat]:
            seats = []
            for key, text in rows:
                id = key.removeprefix("seat/")
                try:
                    stored = _decoded(text, StoredSeat)
                except Failure:
                    if door and id.startswith(door):
                        raise
                    continue
                seats.append(BrowserSeat(self._bridge, id, stored.seat, time() - stored.written))
            return sorted(seats, key=lambda seat: seat.age)

        return _using(self._bridge.ask("read", "seat/"), read)

    def new_seat(self, door: str, saved: SavedSeat) -> Pending[SeatFile]:
        seat = BrowserSeat(self._bridge, f"{door}-{token_hex(4)}", saved, 0)

        async def create() -> SeatFile:
            await seat.hold()
            await seat.save(saved)
            return seat

        return self._bridge.start(create())

    def known_rooms(self) -> Pending[list[KnownRoom]]:
        async def readable() -> list[KnownRoom]:
            with suppress(Failure):  # Saving a seat will say what is wrong with the storage.
                rows = await _using(self._bridge.ask("read", "room/"), list)
                return _games(rows, KnownRoom)[0]
            return []

        return self._bridge.start(readable())

    def save_known(self, room: KnownRoom) -> Pending[None]:
        return _using(self._bridge.ask("put", [(f"room/{room.room}", _encoded(room))]), _nothing)

    def forget_known(self, room: KnownRoom) -> None:
        self._bridge.tell("erase", [f"room/{room.room}"])

    def save_game(self, id: str, record: Record, result: Result | None) -> Pending[str]:
        listed = FinishedGame(1, f"record/{id}", record.game, time())

        async def save() -> str:
            rows = [(listed.place, _encoded(record)), (f"finished/{id}", _encoded(listed))]
            await _using(self._bridge.ask("put", rows), _nothing)
            if result:
                await self._swap(f"result/{result.id}", None, result)
            return listed.place

        return self._bridge.start(save())

    def finished_games(self) -> Pending[list[FinishedGame]]:
        return _using(
            self._bridge.ask("read", "finished/"), lambda rows: _latest_first(rows, FinishedGame)[0]
        )

    def record(self, place: str) -> Pending[Record]:
        return _using(
            self._bridge.ask("read", place), lambda rows: _game(dict(rows).get(place, ""), Record)
        )

    def results(self) -> Pending[tuple[list[Result], list[Failure]]]:
        return _using(self._bridge.ask("read", "result/"), lambda rows: _games(rows, Result))

    def unfinished_games(self) -> Pending[tuple[list[SavedGame], list[Failure]]]:
        return _using(
            self._bridge.ask("read", "game/"), lambda rows: _latest_first(rows, SavedGame)
        )

    def save_unfinished(self, game: SavedGame, over: float | None) -> Pending[bool]:
        self.saved_game = game.id
        return self._swap(f"game/{game.id}", over, game)

    def forget_unfinished(self, id: str, date: float | None = None) -> None:
        if date is None:
            self._bridge.tell("erase", [f"game/{id}"])
        else:
            self._bridge.tell("swap", f"game/{id}", date, None)

    def _swap(self, key: str, date: float | None, value: object) -> Pending[bool]:
        return _using(self._bridge.ask("swap", key, date, _encoded(value)), bool)


class BrowserSeat:
    def __init__(self, bridge: Bridge, id: str, saved: SavedSeat, age: float) -> None:
        self.saved, self.age = saved, age
        self._bridge, self._id = bridge, id
        self._journal, self._lines = f"journal/{id}/", 0

    def in_use(self) -> bool:
        return False

    def hold(self) -> Pending[tuple[Heading | None, list[JournalLine]]]:
        return _using(self._bridge.ask("hold", self._id, self._journal), self._read_lines)

    def read_journal(self) -> Pending[tuple[Heading | None, list[JournalLine]]]:
        """Unlike `hold`, this takes the seat from no other tab."""
        return _using(self._bridge.ask("read", self._journal), self._read_lines)

    def _read_lines(self, rows: list[list[str]]) -> tuple[Heading | None, list[JournalLine]]:
        self._lines = len(rows)
        notes = [_decoded(text, JournalLine) for _key, text in rows[1:]]
        return _decoded(rows[0][1], Heading) if rows else None, notes

    def save(self, saved: SavedSeat) -> Pending[None]:
        self.saved = saved
        return self._write(f"seat/{self._id}", StoredSeat(1, time(), saved), durable=True)

    def begin_journal(self, heading: Heading) -> Pending[None]:
        self._lines = 0
        return self._add_line(heading, durable=True, instead_of=self._journal)

    def add_note(self, note: JournalLine, *, durable: bool) -> Pending[None]:
        return self._add_line(note, durable=durable)

    def release(self) -> None:
        self._bridge.tell("release")

    def discard(self) -> None:
        self.release()
        self.erase()

    def erase(self) -> None:
        self._bridge.tell("erase", [f"seat/{self._id}", f"holder/{self._id}", self._journal])

    def _add_line(self, line: object, *, durable: bool, instead_of: str = "") -> Pending[None]:
        key, self._lines = f"{self._journal}{self._lines:07}", self._lines + 1
        return self._write(key, line, durable=durable, instead_of=instead_of)

    def _write(
        self, key: str, value: object, *, durable: bool, instead_of: str = ""
    ) -> Pending[None]:
        text = _encoded(value)
        return _using(self._bridge.ask("write", self._id, key, text, durable, instead_of), _nothing)


def _using(request: Pending[Any], use: Callable[[Any], T]) -> Pending[T]:
    """The browser answers with what was asked for, or else with the name of an error."""
    outcome = Pending[T]()

    def read(answer: Any) -> T:
        if answer == "QuotaExceededError":
            raise Failure(_("This browser's storage is full. Free some space, and try again."))
        if isinstance(answer, str):
            line = _(
                "This browser does not let the page store your seat ({reason}). "
                "Allow cookies and site data, and try again."
            )
            raise Failure(line.format(reason=answer))
        return use(answer)

    request.then(lambda answer: Pending.of(lambda: read(answer)).then(outcome.finish))
    return outcome


def _latest_first(rows: list[list[str]], kind: type[Dated]) -> tuple[list[Dated], list[Failure]]:
    games, unreadable = _games(rows, kind)
    return sorted(games, key=lambda game: -game.date), unreadable


def _nothing(_answer: object) -> None:
    pass


def _games(rows: list[list[str]], kind: type[T]) -> tuple[list[T], list[Failure]]:
    sound, unreadable = [], []
    for _key, text in rows:
        try:
            sound.append(_game(text, kind))
        except Failure as failure:
            unreadable.append(failure)
    return sound, unreadable


def _game(text: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as fault:
        raise Failure(_("That saved game is damaged. {fault}").format(fault=fault)) from None


def _encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _decoded(text: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError:
        raise Failure(_("Your saved seat is damaged, or from a newer version.")) from None
