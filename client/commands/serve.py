"""`serve`: the embedded database alone."""

import resource
import signal

from client.core.room.invite import DEFAULT_PORT, EVERY_INTERFACE
from client.files import home
from client.i18n import _
from client.lan.database import EmbeddedDatabase
from client.lan.interfaces import lan_addresses, url_of
from client.terminal import stdio

SOCKETS = 8192


def serve(bind: str | None, port: int | None) -> None:
    bind = bind or EVERY_INTERFACE
    path = home.data_folder() / "database.sqlite3"
    # Each player takes two sockets, and many systems start a process with a limit of 256.
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = SOCKETS if most == resource.RLIM_INFINITY else min(SOCKETS, most)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, wanted), most))
    with EmbeddedDatabase(path, bind, DEFAULT_PORT if port is None else port) as database:
        url, *others = (url_of(address, database.port) for address in lan_addresses(bind))
        print(_("The database is at {url}").format(url=url))
        if others:
            print(_("On this machine's other networks: {urls}").format(urls=", ".join(others)))
        print(f"  {stdio.program()} host ROOM --database {url}", flush=True)
        while True:
            signal.pause()
