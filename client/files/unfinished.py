"""Games against bots that are not over, one file each."""

from contextlib import suppress
from pathlib import Path

import msgspec

from client.core.stored import SavedGame
from client.errors import Failure
from client.files import home
from client.files.archive import LARGEST_RECORD


def folder() -> Path:
    return home.data_folder() / "unfinished"


def save(game: SavedGame) -> None:
    home.save(folder() / f"{game.id}.json", msgspec.json.encode(game) + b"\n")


def forget(id: str) -> None:
    with suppress(OSError):
        (folder() / f"{id}.json").unlink()


def games() -> tuple[list[SavedGame], list[Failure]]:
    """Those that can be read, the latest first, and what is wrong with each of the others."""
    sound, unreadable = [], []
    for path in home.json_files(folder()):
        try:
            sound.append(home.load(path, SavedGame, LARGEST_RECORD))
        except Failure as failure:
            unreadable.append(failure)
    return sorted(sound, key=lambda game: -game.date), unreadable
