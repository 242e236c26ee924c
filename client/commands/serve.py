"""`serve`: the embedded database alone."""

import time
from contextlib import suppress

from client.core.room.invite import DEFAULT_PORT, EVERY_INTERFACE
from client.files import home
from client.i18n import _
from client.lan.database import EmbeddedDatabase
from client.lan.interfaces import lan_addresses, url_of
from client.terminal import stdio
from client.web.site.files import Site

LOOK_SECONDS = 0.5


def serve(bind: str | None, port: int | None) -> None:
    bind = bind or EVERY_INTERFACE
    path = home.data_folder() / "database.sqlite3"
    port = DEFAULT_PORT if port is None else port
    with EmbeddedDatabase(path, bind, port, pages=Site()) as database:
        url, *others = (url_of(address, database.port) for address in lan_addresses(bind))
        print(_("The database is at {url}").format(url=url))
        if others:
            print(_("On this machine's other networks: {urls}").format(urls=", ".join(others)))
        print(f"  {stdio.program()} host ROOM --database {url}", flush=True)
        while True:
            for full, line in (
                (True, _("This machine's disk is full. Play goes on once there is space.")),
                (False, _("The disk has space again.")),
            ):
                while database.disk_full != full:
                    time.sleep(LOOK_SECONDS)
                with suppress(OSError):  # The output may go to that same disk.
                    print(line, flush=True)
