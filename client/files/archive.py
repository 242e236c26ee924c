"""Finished games on disk: a record of each, and the player's result for `stats`."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from time import strftime

from client.core.stored import FinishedGame, Result
from client.errors import Failure
from client.files import home
from engine.record import Record

LARGEST_RECORD = 50_000_000


def records_folder() -> Path:
    return home.data_folder() / "records"


def results_folder() -> Path:
    return home.data_folder() / "results"


def save_record(record: Record, id: str) -> Path:
    """Saving under the same `id` again, as a rejoin does, replaces the same file."""
    fresh = records_folder() / f"{strftime('%Y%m%d-%H%M%S')}-{record.game}-{id}.json"
    path = next(records_folder().glob(f"*-{id}.json"), fresh)
    home.save_json(path, record)
    return path


def load_record(path: Path) -> Record:
    return home.load(path, Record, LARGEST_RECORD)


def records() -> list[Path]:
    """The newest first."""
    return home.json_files(records_folder())[::-1]


def finished_games() -> list[FinishedGame]:
    return sorted(map(_listed, records()), key=lambda game: -game.date)


def _listed(path: Path) -> FinishedGame:
    with suppress(ValueError):
        day, time, game, _id = path.stem.split("-", 3)
        return FinishedGame(1, str(path), game, datetime.fromisoformat(f"{day}T{time}").timestamp())
    with home.reading(path):
        return FinishedGame(1, str(path), "", path.lstat().st_mtime)


def save_result(result: Result) -> None:
    path = results_folder() / f"{result.id}.json"
    with home.locked(path):
        if not path.exists():
            home.save_json(path, result)


def results() -> tuple[list[Result], list[Failure]]:
    return home.load_all(results_folder(), Result)
