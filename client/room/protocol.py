"""What a room keeps in the database, and under which keys. docs/database.md has the table.

A *chair* is a place in the lobby, `p0` to `p5`. Chairs may have gaps between them; the start of
a game numbers those that are taken as seats.
"""

import re
from hashlib import sha256
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from client.core.plans import LONGEST_NAME, Setup
from client.core.tree import Path
from client.core.updates import Standing
from client.errors import Failure
from client.i18n import _
from engine.game import MOST_SEATS
from models.player import name_key, tidy

T = TypeVar("T")

PROTOCOL = 1
"""Machines play together only if this is equal. Any change to entries or to rules raises it."""

CHAIRS = tuple(f"p{number}" for number in range(MOST_SEATS))
FIRST_GAME, LAST_GAME = "g001", "g999"

Chair = Annotated[str, Meta(pattern=r"\Ap[0-5]\Z")]
GameKey = Annotated[str, Meta(pattern=r"\Ag[0-9]{3}\Z")]
RoomId = Annotated[str, Meta(pattern=r"\Ar[0-9a-f]{32}\Z")]
Key = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Level = Literal["random", "easy", "normal", "hard"]


class Door(Struct):
    room: RoomId
    host: str
    protocol: int


class Sitter(Struct, frozen=True, omit_defaults=True):
    """Whoever has a chair. A bot has its host's `uid` and `key`."""

    uid: str
    name: str
    tag: str
    key: Key
    bot: Level | None = None


class Opening(Struct, frozen=True):
    """What a game's lobby is opened with."""

    invite: str
    server: str = ""
    """The player whose process holds the database, if anyone's does."""
    start_at: int | None = None
    lead: int = 0
    """How many chairs round from the first the playing order begins."""
    standings: tuple[Standing, ...] = ()
    progress: tuple[int, ...] = ()
    """How far a match had got when its deal became void."""


class Start(Struct, frozen=True):
    """The entry that begins a game. All later ones are bound to its hash."""

    protocol: int
    room: str
    game: str
    setup: Setup
    roster: tuple[tuple[Chair, Sitter], ...]
    """In playing order."""
    host: Chair
    progress: tuple[int, ...] = ()


class Line(Struct):
    """A line of chat."""

    seat: Chair
    name: str
    text: str


def game_path(room: str, game: str) -> Path:
    return "rooms", room, "games", game


def game_after(game: str) -> str:
    if game == LAST_GAME:
        raise Failure(_("This room has had all the games that it can. Create another."))
    return f"g{int(game[1:]) + 1:03}"


def step_key(step: int) -> str:
    return f"s{step:05}"


def step_of(key: str) -> int | None:
    """None unless `step_key` gives this very key: each step must have one place."""
    step = int(key[1:]) if re.fullmatch(r"s[0-9]{5,7}", key) else None
    return step if step is not None and step_key(step) == key else None


def sitter(uid: str, name: str, key: str, bot: str | None = None) -> Sitter:
    tag = "n" + sha256(name_key(name).encode()).hexdigest()[:32]
    fields = {"uid": uid, "name": name, "tag": tag, "key": key, "bot": bot}
    return msgspec.convert(fields, Sitter)


def claim(chair: str, who: Sitter) -> dict[str, object]:
    """The changes to a game that take a chair and a name together."""
    return {f"seats/{chair}": msgspec.to_builtins(who), f"names/{who.tag}": chair}


def release(chair: str, who: Sitter) -> dict[str, object]:
    return dict.fromkeys((*claim(chair, who), f"presence/{chair}"))


def lobby(
    host: str, opening: Opening, setup: Setup, sitters: dict[str, Sitter], previous: str | None
) -> dict[str, object]:
    """The changes that open a game's lobby."""
    changes: dict[str, object] = {
        "open": {"host": host, "body": packed(opening), "previous": previous},
        "plan": packed(setup),
    }
    for chair, who in sitters.items():
        changes |= claim(chair, who)
    return changes


def under(path: Path, changes: dict[str, object]) -> dict[str, object]:
    return {"/".join((*path, key)): value for key, value in changes.items()}


def packed(value: Struct) -> str:
    """Stored as one string, or the database would drop empty parts and reshape lists."""
    return msgspec.json.encode(value).decode()


def unpacked(text: object, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(text, type=kind) if isinstance(text, str) else None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def shaped(value: object, kind: type[T]) -> T | None:
    """A value from the database as `kind`, or None if it is not one."""
    try:
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeError):
        return None


def shown(name: str) -> str:
    """A name from another machine, made fit to print."""
    return tidy(name)[:LONGEST_NAME] or "?"


def require_protocol(theirs: int) -> None:
    if theirs != PROTOCOL:
        message = _("That room uses protocol version {theirs} and you have {ours}. Update Cheat.")
        raise Failure(message.format(theirs=theirs, ours=PROTOCOL))
