"""`serve`: the embedded database alone."""

import signal

from client import home
from client.i18n import _
from client.lan.database import EmbeddedDatabase
from client.room.invite import DEFAULT_PORT, url_of


def serve(bind: str, port: int | None) -> None:
    path = home.data_folder() / "database.sqlite3"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with EmbeddedDatabase(path, bind, DEFAULT_PORT if port is None else port) as database:
        url = url_of(bind, database.port)
        print(_("The database is at {url}").format(url=url))
        print(f"  python3 cheat.py host ROOM --database {url}", flush=True)
        while True:
            signal.pause()
