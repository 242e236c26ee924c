"""Trying a Firebase project in the ways that a game will, and naming the fix for what fails."""

import queue
import secrets
from collections.abc import Callable, Iterator
from contextlib import closing, suppress

from msgspec import Struct

from client.core.address import Address
from client.core.tree import TIMESTAMP, Change
from client.errors import BadKey, Denied, Failure, NoDatabase, SignInOff, Unreachable
from client.firebase.database import Database
from client.firebase.stream import Stream
from client.i18n import N_, _

STREAM_SECONDS = 10.0


class WideOpen(Failure):
    """The rules allowed something that they must forbid."""


class NoStream(Failure):
    """Requests are answered, but events do not come."""


FIXES: dict[type[Failure], str] = {
    SignInOff: N_("In the console, open Authentication > Sign-in method and enable Anonymous."),
    BadKey: N_(
        "Copy the config again from Project settings > Your apps, and run firebase setup."
        " The key must not be restricted to websites or apps."
    ),
    NoDatabase: N_(
        "The name or the region in the URL is wrong. Copy the URL from Realtime Database > Data,"
        " and run firebase setup again."
    ),
    Denied: N_(
        "Publish the rules that firebase setup prints, under Realtime Database > Rules."
        " If they are there already, the API key belongs to another project."
    ),
    WideOpen: N_(
        "The rules are too open. Replace them with those that firebase setup prints,"
        " under Realtime Database > Rules."
    ),
    NoStream: N_("A proxy or a virus scanner may be holding streams back. Try another network."),
    Unreachable: N_("Check your connection, and the name and the region in the database URL."),
}


class Finding(Struct, frozen=True):
    title: str
    ok: bool
    fix: str = ""
    """What went wrong, and what to do about it."""


def check(address: Address) -> Iterator[Finding]:
    """Each trial builds on those before it, so the first failure is the last finding."""
    with closing(Database(address)) as database:
        room = TrialRoom(database)
        trials: list[tuple[str, Callable[[], object]]] = [
            (_("Sign in"), database.sign_in),
            (_("Write"), room.create),
            (_("Stream"), room.follow),
            (_("Write once"), room.tamper),
            (_("Hide the list of rooms"), room.snoop),
        ]
        for title, trial in trials:
            try:
                trial()
            except Failure as failure:
                yield Finding(title, ok=False, fix=_advice(failure))
                return
            yield Finding(title, ok=True)


def _advice(failure: Failure) -> str:
    fixes = [_(fix) for kind, fix in FIXES.items() if isinstance(failure, kind)]
    return " ".join([str(failure), *fixes])


class TrialRoom:
    """A room with no door and no players. Sound rules keep even its maker from deleting it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._path = ("rooms", f"r{secrets.token_hex(16)}")
        self._entry = (*self._path, "games", "g001", "open")

    def create(self) -> None:
        meta = {"host": self._database.sign_in().uid, "created": TIMESTAMP}
        self._database.put((*self._path, "meta"), meta)

    def follow(self) -> None:
        heard: queue.SimpleQueue[list[Change] | Failure] = queue.SimpleQueue()
        with closing(Stream(self._database, self._path, heard.put, lambda up: None, heard.put)):
            _expect_event(heard)
            self._write_entry("first")
            _expect_event(heard)

    def tamper(self) -> None:
        attempts = (
            lambda: self._write_entry("second"),
            lambda: self._database.delete(self._entry),
            lambda: self._database.delete(self._path),
        )
        # All are tried, so that rules which are wide open leave nothing of the trial behind.
        allowed = list(map(_is_allowed, attempts))
        if any(allowed):
            raise WideOpen(_("A move could be changed or deleted after it was made."))

    def snoop(self) -> None:
        if _is_allowed(lambda: self._database.get(("rooms",), shallow=True)):
            raise WideOpen(_("Anyone could list the rooms, private ones included."))

    def _write_entry(self, body: str) -> None:
        self._database.put(self._entry, {"host": self._database.sign_in().uid, "body": body})


def _expect_event(heard: queue.SimpleQueue[list[Change] | Failure]) -> None:
    try:
        news = heard.get(timeout=STREAM_SECONDS)
    except queue.Empty:
        raise NoStream(_("The stream brought no event.")) from None
    if isinstance(news, Failure):
        raise news


def _is_allowed(request: Callable[[], object]) -> bool:
    with suppress(Denied):
        request()
        return True
    return False
