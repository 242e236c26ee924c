"""Every command begins by deleting the secrets of rooms that have expired."""

from contextlib import suppress
from pathlib import Path

from client.files import seats
from client.files.storage import FileStorage


def delete_expired() -> None:
    with suppress(OSError):  # A command that needs these folders will say what is wrong with them.
        seats.delete_expired(_check_database)
        FileStorage().erase_expired_notes()


def _check_database(path: Path) -> None:
    from client.lan.database.file import TreeFile

    TreeFile(path).close()
