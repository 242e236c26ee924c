"""The core's Storage, in the player's folders. A local file is written on the spot."""

import time
from contextlib import suppress
from pathlib import Path

from client.core.known_rooms import erase_expired
from client.core.ports import SeatFile
from client.core.stored import HOUR, FinishedGame, KnownRoom, Result, SavedGame, SavedSeat
from client.core.tasks import Pending
from client.errors import Failure
from client.files import archive, home, seats, settings, unfinished
from engine.record import Record


class FileStorage:
    def date(self) -> float:
        return time.time()

    def remember(self, **changes: object) -> None:
        settings.remember(**changes)

    def seats(self, door: str | None) -> Pending[list[SeatFile]]:
        return Pending.of(lambda: [*seats.load_all(door)])

    def new_seat(self, door: str, saved: SavedSeat) -> Pending[SeatFile]:
        return Pending[SeatFile].of(lambda: seats.create(door, saved))

    def known_rooms(self) -> Pending[list[KnownRoom]]:
        return Pending.of(_known_rooms)

    def save_known(self, room: KnownRoom) -> Pending[None]:
        return Pending.of(lambda: home.save_json(_hosted() / f"{room.room}.json", room))

    def forget_known(self, room: KnownRoom) -> None:
        with suppress(OSError):
            (_hosted() / f"{room.room}.json").unlink()

    def erase_expired_notes(self) -> None:
        home.delete_drafts(_hosted(), older_than=HOUR)
        erase_expired(self, _known_rooms())

    def save_game(self, id: str, record: Record, result: Result | None) -> Pending[str]:
        def save() -> str:
            path = archive.save_record(record, id)
            if result:
                archive.save_result(result)
            return str(path)

        return Pending.of(save)

    def finished_games(self) -> Pending[list[FinishedGame]]:
        return Pending.of(archive.finished_games)

    def record(self, place: str) -> Pending[Record]:
        return Pending.of(lambda: archive.load_record(Path(place)))

    def results(self) -> Pending[tuple[list[Result], list[Failure]]]:
        return Pending.of(archive.results)

    def unfinished_games(self) -> Pending[tuple[list[SavedGame], list[Failure]]]:
        return Pending.of(unfinished.games)

    def save_unfinished(self, game: SavedGame, over: float | None) -> Pending[bool]:
        return Pending.of(lambda: unfinished.save(game, over))

    def forget_unfinished(self, id: str, date: float | None = None) -> None:
        unfinished.forget(id, date)


def _known_rooms() -> list[KnownRoom]:
    """A damaged note, or a folder that cannot be read, must not keep the player from hosting."""
    with suppress(Failure):
        return home.load_all(_hosted(), KnownRoom)[0]
    return []


def _hosted() -> Path:
    return home.data_folder() / "hosted"
