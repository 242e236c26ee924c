"""Firebase deletes nothing by itself, so each host clears away the rooms that it once opened."""

import time
from contextlib import suppress
from typing import Literal

import msgspec

from client.errors import Denied, Failure
from client.files import home
from client.files.seats import KEPT
from client.firebase.database import Database
from client.room.protocol import RoomId

CLOCK_ERROR = 24 * 3600
"""The rules judge a room's age by the server's clock, which may differ from ours."""


class Hosted(msgspec.Struct, frozen=True):
    format: Literal[1]
    url: str
    room: RoomId
    created: float


def note_and_sweep(database: Database, room: str) -> None:
    """Remember a new room, and delete those that have expired. A failure leaves it to next time."""
    folder, url = home.data_folder() / "hosted", database.address.url
    with suppress(Failure):
        home.save(folder / f"{room}.json", msgspec.json.encode(Hosted(1, url, room, time.time())))
        for path in folder.glob("*.json"):
            old = home.load(path, Hosted)
            if old.url == url and time.time() - old.created > KEPT + CLOCK_ERROR:
                with suppress(Denied):  # Someone has deleted it already.
                    database.delete(("rooms", old.room))
                path.unlink(missing_ok=True)
