"""The notes of the rooms that a player has opened or been in, as they grow old."""

from collections.abc import Iterable

from client.core.ports import Storage
from client.core.stored import KnownRoom


def erase_expired(storage: Storage, notes: Iterable[KnownRoom]) -> None:
    """Whoever opened a room has yet to delete it, but for that their note needs no secret."""
    for note in (each for each in notes if each.has_expired(storage.date())):
        if note.identity:
            storage.save_known(KnownRoom(3, note.url, note.room, note.created))
        elif note.invite:
            storage.forget_known(note)
