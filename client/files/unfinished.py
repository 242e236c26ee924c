"""Games against bots that are not over, one file each."""

from contextlib import suppress
from pathlib import Path

from client.core.stored import SavedGame
from client.errors import Failure
from client.files import home
from client.files.archive import LARGEST_RECORD


def folder() -> Path:
    return home.data_folder() / "unfinished"


def save(game: SavedGame, over: float | None) -> bool:
    path = folder() / f"{game.id}.json"
    with home.locked(path):
        if unchanged := _has_date(path, over):
            home.save_json(path, game)
    return unchanged


def forget(id: str, date: float | None = None) -> None:
    path = folder() / f"{id}.json"
    with suppress(Failure), home.locked(path):
        if date is None or _has_date(path, date):
            path.unlink()


def games() -> tuple[list[SavedGame], list[Failure]]:
    """Those that can be read, the latest first, and what is wrong with each of the others."""
    sound, unreadable = home.load_all(folder(), SavedGame, LARGEST_RECORD)
    return sorted(sound, key=lambda game: -game.date), unreadable


def _has_date(path: Path, date: float | None) -> bool:
    with suppress(Failure):
        return home.load(path, SavedGame, LARGEST_RECORD).date == date
    return date is None and not path.exists()
