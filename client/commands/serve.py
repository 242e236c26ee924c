"""`serve`: the embedded database alone, on a LAN or on the internet behind a proxy."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NoReturn

from client.access import rules_document
from client.core.address import Address, parse_address, public_address
from client.core.room.host_link import HostLink
from client.core.room.invite import DEFAULT_PORT, EVERY_INTERFACE
from client.files import home
from client.firebase import hosts
from client.i18n import _
from client.lan.database import EmbeddedDatabase
from client.lan.interfaces import LOOPBACK, lan_addresses, url_of
from client.terminal import stdio
from client.web.site import runtime
from client.web.site.files import Site

FILE = "database.sqlite3"
LOOK_SECONDS = 0.5


def serve(bind: str | None, port: int | None) -> NoReturn:
    bind, port = bind or EVERY_INTERFACE, DEFAULT_PORT if port is None else port
    with EmbeddedDatabase(home.data_folder() / FILE, bind, port, pages=Site()) as database:
        url, *others = (url_of(address, database.port) for address in lan_addresses(bind))
        print(_("The database is at {url}").format(url=url))
        if others:
            print(_("On this machine's other networks: {urls}").format(urls=", ".join(others)))
        print(f"  {stdio.program()} host ROOM --database {url}", flush=True)
        _watch_the_disk(database)


def serve_in_public(
    url: str, bind: str | None, port: int | None, friends: Sequence[str] | None, *, new_link: bool
) -> NoReturn:
    """Only this machine, the host link and `friends` may open rooms. None: the same as before."""
    public, named = public_address(url), None if friends is None else hosts.read_keys(friends)
    with EmbeddedDatabase(
        home.data_folder() / FILE,
        bind or LOOPBACK,
        DEFAULT_PORT if port is None else port,
        pages=Site(),
        rules=rules_document([hosts.host_key(public)], embedded=True),
        public_url=public.url,
    ) as database:
        # Only now is the port known, and is it sure that no other `serve` has the old keys.
        link = HostLink(hosts.link_key(public, new=new_link), public)
        others = hosts.friends_at(public, named)
        keys = [*map(hosts.host_key, _addresses(public, database)), link.key, *others]
        database.enforce(rules_document(keys, embedded=True))

        print(_("The database is at {url}").format(url=database.url))
        print(_("Have your proxy pass {url} on to it.").format(url=f"{public.url}/"))
        print(_("Whoever has the host link can open rooms, so give it only to those you trust:"))
        print(f"  {link.link(f'{public.url}/')}")
        if not runtime.files():
            print(_("Links will work in a browser once you have run web setup."))
        line = _("This machine can open rooms too. Friends listed with --hosts: {count}.")
        print(line.format(count=len(others)))
        print(f"  {stdio.program()} host ROOM --database {database.url}", flush=True)
        _watch_the_disk(database)


def _addresses(public: Address, database: EmbeddedDatabase) -> Iterable[Address]:
    """Those that the owner may dial. A terminal shows another host key at each."""
    return public, *map(parse_address, (database.url, url_of("localhost", database.port)))


def _watch_the_disk(database: EmbeddedDatabase) -> NoReturn:
    while True:
        for full, line in (
            (True, _("This machine's disk is full. Play goes on once there is space.")),
            (False, _("The disk has space again.")),
        ):
            while database.disk_full != full:
                time.sleep(LOOK_SECONDS)
            with suppress(OSError):  # The output may go to that same disk.
                print(line, flush=True)
