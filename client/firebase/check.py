"""Trying a Firebase project in the ways that a game will, and naming the fix for what fails."""

import queue
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial

from msgspec import Struct

from client.core.address import Address
from client.core.plans import Setup
from client.core.room import protocol, results
from client.core.room.protocol import CHAIRS, FIRST_GAME, Changes, Occupant, Opening, StartEntry
from client.core.room.state import RoomState
from client.core.stored import GameKey, KnownRoom
from client.core.tree import TIMESTAMP, Change
from client.errors import BadKey, Denied, Failure, NoDatabase, SignInOff, Unreachable
from client.files.storage import FileStorage
from client.firebase import hosts
from client.firebase.database import Database
from client.firebase.stream import Stream
from client.i18n import N_, _

HOST, GUEST = CHAIRS[:2]
STREAM_SECONDS = 10.0


class WideOpen(Failure):
    """The rules allowed something that they must forbid."""


class OldRules(Failure):
    """The rules know of rooms, but refuse something that this release writes."""


class NotListed(Failure):
    """The rules keep the project for other hosts."""


class NoStream(Failure):
    """Requests are answered, but events do not come."""


FIXES: dict[type[Failure], str] = {
    SignInOff: N_(
        "Run firebase deploy, or enable Anonymous in the console, under Authentication > Sign-in"
        " method."
    ),
    BadKey: N_(
        "Copy the config again from Project settings > Your apps, and run firebase setup."
        " The key must not be restricted to websites or apps, and must allow the"
        " Identity Toolkit API and the Token Service API."
    ),
    NoDatabase: N_(
        "The name or the region in the URL is wrong. Copy the URL from Realtime Database > Data,"
        " and run firebase setup again."
    ),
    Denied: N_(
        "Publish the rules with firebase deploy. If they are there already, the API key belongs to"
        " another project."
    ),
    OldRules: N_("The rules are from another release of Cheat. Replace them with firebase deploy."),
    NotListed: N_(
        "Send the project's owner the host key that firebase setup prints."
        " They add it with firebase deploy --hosts."
    ),
    WideOpen: N_("The rules are too open. Replace them with firebase deploy."),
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
    with (
        closing(Database(address)) as host,
        closing(Database(address)) as guest,
        closing(TrialRoom(host, guest)) as room,
    ):
        trials: list[tuple[str, Callable[[], object]]] = [
            (_("Sign in"), host.sign_in),
            (_("Renew the sign-in"), room.renew_token),
            (_("Open a room"), room.create),
            (_("Join it"), room.join),
            (_("Stream"), room.follow),
            (_("Play"), room.play),
            (_("Count the result"), room.count),
            (_("Hand the room over"), room.hand_over),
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
    fix = FIXES.get(type(failure))
    return str(failure) + " " + _(fix) if fix else str(failure)


class TrialRoom:
    """A host and a guest, who write what an evening would, under a name that nobody knows."""

    def __init__(self, host: Database, guest: Database) -> None:
        self._host, self._guest = host, guest
        self._door, self._room = f"d{secrets.token_hex(16)}", f"r{secrets.token_hex(16)}"
        self._listing = protocol.door_path(self._door)
        self._games = protocol.games_path(self._room)
        self._game = (*self._games, FIRST_GAME)
        self._step = (*self._game, "steps", protocol.step_key(0), GUEST)
        self._seated: dict[str, Occupant] = {}
        self._note = KnownRoom(3, host.address.url, self._room, time.time())
        """A trial that fails may leave a room which only a later sweep can delete."""

    def renew_token(self) -> None:
        self._host.account.discard(self._host.token())
        self._host.sign_in()

    def create(self) -> None:
        host = self._host
        host.get(self._listing)  # The rules of every release allow this, and locked ones do not.
        self._seat(HOST, hosts.sign_in(host).uid)
        FileStorage().save_known(self._note)
        room = protocol.new_room(self._door, self._room, _uid(host), self._lobby(HOST, None))
        if not _is_allowed(lambda: host.patch((), room)):
            meta = {f"rooms/{self._room}/meta": {"host": _uid(host), "created": TIMESTAMP}}
            kind = OldRules if _is_allowed(lambda: host.patch((), meta)) else NotListed
            raise kind(_("The database does not let this machine open a room."))

    def join(self) -> None:
        self._seat(GUEST, _uid(self._guest))
        with _blaming_the_rules():
            self._guest.get(self._listing)
            self._guest.get(self._games, shallow=True)
            self._guest.patch(self._game, protocol.claim(GUEST, self._seated[GUEST]))

    def follow(self) -> None:
        heard: queue.SimpleQueue[list[Change] | Failure] = queue.SimpleQueue()
        stream = Stream(self._host, self._game, heard.put, lambda up: None, heard.put)
        with closing(stream), _blaming_the_rules():
            _expect_event(heard)
            self._guest.put((*self._game, "presence", GUEST), protocol.heartbeat("here"))
            _expect_event(heard)

    def play(self) -> None:
        roster = tuple(self._seated.items())
        start = StartEntry(protocol.PROTOCOL, self._room, FIRST_GAME, Setup(), roster, HOST)
        line = {"uid": _uid(self._guest), "seat": GUEST, "name": GUEST, "text": "", "at": TIMESTAMP}
        with _blaming_the_rules():
            self._host.patch(self._game, protocol.start(start))
            self._guest.put(self._step, "first")
            self._guest.put((*self._game, "chat", "c" + "0" * 21), line)

    def count(self) -> None:
        result = results.written("cheat", {"games": self._seated, "wins": [GUEST]}, void=False)
        state = RoomState(FIRST_GAME, {"seats": self._guest.get((*self._game, "seats"))})
        with _blaming_the_rules():
            self._host.put((*self._game, "results", HOST), result)
            self._guest.put((*self._game, "results", GUEST), result)
            self._guest.patch(protocol.room_path(self._room), results.counting(result, state, 1))

    def hand_over(self) -> None:
        game = protocol.game_after(FIRST_GAME)
        pointer: Changes = {
            f"{FIRST_GAME}/next": protocol.pointer_from(FIRST_GAME) | {"seat": GUEST}
        }
        lobby = protocol.under((game,), self._lobby(GUEST, FIRST_GAME))
        with _blaming_the_rules():
            self._host.put((*self._game, "presence", HOST), protocol.heartbeat("away"))
            self._guest.put((*self._game, "presence", GUEST), protocol.heartbeat("done"))
            self._guest.patch(self._games, pointer | lobby)
            self._guest.put(self._listing, protocol.listing(self._room, _uid(self._host), game))

    def tamper(self) -> None:
        attempts = (
            lambda: self._guest.put(self._step, "second"),
            lambda: self._guest.delete(self._step),
            lambda: self._guest.delete(("rooms", self._room)),
        )
        if any(map(_is_allowed, attempts)):
            raise WideOpen(_("A move could be changed or deleted after it was made."))

    def snoop(self) -> None:
        for shelf in ("doors", "rooms"):
            if _is_allowed(partial(self._guest.get, (shelf,), shallow=True)):
                raise WideOpen(_("Anyone could list the rooms, private ones included."))

    def close(self) -> None:
        """Delete all that the rules allow, and then both users."""
        if self._seated:
            with suppress(Failure):
                for path in (self._listing, ("hosts", _uid(self._host))):
                    _is_allowed(partial(self._host.delete, path))
                gone = protocol.deletion(
                    self._room, protocol.game_after(FIRST_GAME), _uid(self._guest)
                )
                if _is_allowed(partial(self._guest.patch, (), gone)):
                    FileStorage().forget_known(self._note)
        for user in (self._host, self._guest):
            if user.account.identity:
                with suppress(Failure):
                    user.delete_user()

    def _seat(self, chair: str, uid: str) -> None:
        self._seated[chair] = protocol.occupant(uid, chair, secrets.token_hex(32))

    def _lobby(self, host: str, previous: GameKey | None) -> Changes:
        return protocol.lobby(host, Opening(""), Setup(), self._seated, previous)


def _uid(player: Database) -> str:
    return player.sign_in().uid


@contextmanager
def _blaming_the_rules() -> Iterator[None]:
    """Once a room has opened, a denial can only mean rules that differ from ours."""
    try:
        yield
    except Denied as denial:
        raise OldRules(str(denial)) from None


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
