"""Finished games on disk: a record of each, and the player's result for `stats`."""

from pathlib import Path
from time import strftime

import msgspec

from client.core.stored import Result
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
    home.save(path, msgspec.json.encode(record) + b"\n")
    return path


def load_record(path: Path) -> Record:
    return home.load(path, Record, LARGEST_RECORD)


def records() -> list[Path]:
    """The newest first."""
    return home.json_files(records_folder())[::-1]


def next_lead() -> int:
    """Who starts against bots goes round by one seat with each game that is finished."""
    return len(records())


def save_result(result: Result) -> None:
    home.save(results_folder() / f"{result.id}.json", msgspec.json.encode(result) + b"\n")


def results() -> tuple[list[Result], list[Failure]]:
    """The results that can be read, and what is wrong with each of the others."""
    sound, unreadable = [], []
    for path in home.json_files(results_folder()):
        try:
            sound.append(home.load(path, Result))
        except Failure as failure:
            unreadable.append(failure)
    return sound, unreadable
