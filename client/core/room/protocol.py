"""What a room keeps in the database, and under which keys. docs/database.md has the table.

A room is a chain of games, and each game begins as a lobby. A *chair* is a place in the lobby,
`p0` to `p5`, which its occupant keeps from game to game. The start of a game numbers the chairs
that are dealt in as seats. A *visitor* is in the room without a chair, to watch or to wait for one.
"""

import re
from hashlib import sha256
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from client.core.plans import LONGEST_NAME, Setup
from client.core.stored import GameKey, Key, RoomId
from client.core.tree import TIMESTAMP, Path
from client.errors import Failure
from client.i18n import _
from engine.game import MOST_SEATS
from models.player import name_key, tidy

T = TypeVar("T")

PROTOCOL = 3
"""Machines play together only if this is equal. Any change to entries or to rules raises it."""
PLAYED_ALIKE = (2, 3)
"""Their entries are the same, so a deal that was saved under either is finished by this code."""

CHAIRS = tuple(f"p{number}" for number in range(MOST_SEATS))
FIRST_GAME = "g001"
UID = r"\A[A-Za-z0-9_-]{1,128}\Z"

Chair = Annotated[str, Meta(pattern=r"\Ap[0-5]\Z")]
Uid = Annotated[str, Meta(pattern=UID)]
Level = Literal["random", "easy", "normal", "hard"]
Report = Literal["here", "ready", "bot", "done", "out", "full", "away", "left", "seated"]
"""What a heartbeat says. `ready` is for the next game, and `done` means having seen the end.

`out` is `done` from one who was out for a foul, and gives up hosting and any second deal.
`seated` is written by a host, for someone who has yet to be heard from.
`full` comes from the machine that holds the database, while its disk has no space for its seat.
"""
Changes = dict[str, object]
"""One write that succeeds or fails whole: new values by their slashed paths."""


class RoomListing(Struct):
    """Leads from a room's name to the room. It is stored under `doors`."""

    room: RoomId
    host: Uid
    """The user who owns the name."""
    protocol: int
    at: int = 0


class RoomFacts(Struct, frozen=True):
    """What outlasts a room's games. It is stored under `meta`."""

    host: Uid
    """The user who opened the room."""
    created: int
    played: int = 0
    season: int = 0
    """From 1. A room from an earlier release has none until it is adopted."""
    server: str = ""
    """If that user's process holds the database, their name."""

    @property
    def server_uid(self) -> str | None:
        return self.host if self.server else None


class Occupant(Struct, frozen=True, omit_defaults=True):
    """Whoever has a chair. A bot has its host's `uid` and `key`."""

    uid: Uid
    name: str
    tag: Annotated[str, Meta(pattern=r"\An[0-9a-f]{32}\Z")]
    key: Key
    bot: Level | None = None
    stands_for: str | None = None
    """The name of the person whose chair this bot is keeping."""


class Visitor(Struct, frozen=True, omit_defaults=True):
    name: str
    since: int
    key: Key | None = None
    """Only one who is waiting for a chair has a key."""


class Heartbeat(Struct, frozen=True):
    at: int
    state: str
    browser: bool = False


class Match(Struct, frozen=True):
    """What was being played, and from which chairs, when a deal became void."""

    setup: Setup
    chairs: tuple[Chair, ...]
    keys: tuple[Key, ...] = ()
    """Of the machines that may go on with it. They saw it, and so can check its `progress`."""


class Opening(Struct, frozen=True):
    """What a game's lobby is opened with."""

    invite: str
    start_at: int | None = None
    """Deal as soon as this many chairs are taken."""
    lead: int = 0
    """How many chairs round from the first the playing order begins."""
    progress: tuple[int, ...] = ()
    """How far `match` had got."""
    match: Match | None = None


class StartEntry(Struct, frozen=True):
    """The entry that begins a game. All later ones are bound to its hash."""

    protocol: int
    room: str
    game: str
    setup: Setup
    roster: tuple[tuple[Chair, Occupant], ...]
    """In playing order."""
    host: Chair
    progress: tuple[int, ...] = ()


class ChatLine(Struct):
    name: str
    text: str
    at: int = 0
    seat: Chair | None = None
    """None for a visitor."""
    uid: str | None = None
    """None under protocol 1."""
    reaction: bool = False
    """The text names a reaction."""


def door_path(door: str) -> Path:
    return "doors", door


def room_path(room: str, *keys: str) -> Path:
    return "rooms", room, *keys


def games_path(room: str) -> Path:
    return room_path(room, "games")


def game_number(game: GameKey) -> int:
    return int(game[1:])


def game_after(game: GameKey) -> GameKey:
    return f"g{game_number(game) + 1:03}"


def game_before(game: GameKey) -> GameKey | None:
    return None if game_number(game) <= 1 else f"g{game_number(game) - 1:03}"


def game_keys(listed: object) -> list[GameKey]:
    """From a shallow read of a room's games, the earliest first."""
    return sorted(shaped(listed, dict[GameKey, object]) or (), key=game_number)


def is_before(game: GameKey, other: GameKey) -> bool:
    return game_number(game) < game_number(other)


def pointer_from(game: GameKey) -> Changes:
    """The `next` of a game. The access rules need the number to see that none is skipped."""
    return {"game": game_after(game), "number": game_number(game) + 1}


def step_key(step: int, for_chair: str = "") -> str:
    """A machine answers for a seat that it has taken over under a key that ends with its chair."""
    return f"s{step:05}{for_chair}"


def step_of(key: str) -> tuple[int, str] | None:
    """None unless `step_key` gives this very key: each step must have one place."""
    parts = re.fullmatch(r"s([0-9]{5,7})(p[0-5]|)", key)
    step = (int(parts[1]), parts[2]) if parts else None
    return step if step and step_key(*step) == key else None


def start(entry: StartEntry) -> Changes:
    """By `dealt` the access rules know who may play, and refuse a start if a chair has changed."""
    return {"start": packed(entry), "dealt": {chair: who.key for chair, who in entry.roster}}


def listing(room: str, owner: str, game: GameKey) -> object:
    """`game` lets that game's host look after the listing, though another user owns the name."""
    return {"room": room, "host": owner, "protocol": PROTOCOL, "game": game, "at": TIMESTAMP}


def heartbeat(report: Report, *, browser: bool = False) -> object:
    return {"at": TIMESTAMP, "state": report} | ({"browser": True} if browser else {})


def name_tag(name: str) -> str:
    return "n" + sha256(name_key(name).encode()).hexdigest()[:32]


def occupant(
    uid: str, name: str, key: str, bot: str | None = None, stands_for: str | None = None
) -> Occupant:
    fields = {"uid": uid, "name": name, "tag": name_tag(name), "key": key}
    return msgspec.convert(fields | {"bot": bot, "stands_for": stands_for}, Occupant)


def claim(chair: str, who: Occupant, instead_of: Occupant | None = None) -> Changes:
    """Take a chair and a name together, so that no name is seated twice."""
    taken = {f"seats/{chair}": msgspec.to_builtins(who), f"names/{who.tag}": chair}
    if instead_of and instead_of.tag != who.tag:
        taken[f"names/{instead_of.tag}"] = None
    return taken


def give(chair: str, who: Occupant, instead_of: Occupant | None = None) -> Changes:
    """Seat another. The rules count a person's silence from this first heartbeat."""
    first: Changes = {} if who.bot else {f"presence/{chair}": heartbeat("seated")}
    return claim(chair, who, instead_of) | first


def release(chair: str, tag: object) -> Changes:
    return dict.fromkeys((f"seats/{chair}", f"names/{tag}", f"presence/{chair}"))


def lobby(
    host: str,
    opening: Opening,
    setup: Setup,
    occupants: dict[str, Occupant],
    previous: GameKey | None,
) -> Changes:
    """Open a game's lobby."""
    opened = {"host": occupants[host].uid, "seat": host}
    changes: Changes = {
        "open": opened | {"body": packed(opening), "previous": previous},
        "plan": packed(setup),
    }
    for chair, who in occupants.items():
        changes |= give(chair, who)
    return changes | {f"presence/{host}": heartbeat("here")}


def new_room(
    door: str,
    room: str,
    host: str,
    first_lobby: Changes,
    game: GameKey = FIRST_GAME,
    **facts: object,
) -> Changes:
    """Create a room, with its listing and its first lobby. The paths begin at the root."""
    return under((*games_path(room), game), first_lobby) | {
        f"doors/{door}": listing(room, host, game),
        f"rooms/{room}/meta": {"host": host, "created": TIMESTAMP, "season": 1} | facts,
    }


def deletion(room: str, lobby: GameKey, host: str, successor: str | None = None) -> Changes:
    """Delete a room, as the host of its latest lobby. The paths begin at the root."""
    note = {"room": room, "game": lobby, "successor": successor}
    return {f"closing/{host}": note, f"rooms/{room}": None}


def under(path: Path, changes: Changes) -> Changes:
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
        return None if value is None else msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeError):
        return None


def printable(name: str) -> str:
    """A name from another machine, made fit to print."""
    return tidy(name)[:LONGEST_NAME] or "?"


def checked(setup: Setup) -> Setup:
    """A setup from another machine, spelled as this one would spell it."""
    game, options = setup.rules(sealed=True)
    return msgspec.structs.replace(setup, game=game.name, options=options.changed())


def require_protocol(theirs: int) -> None:
    if theirs > PROTOCOL:
        message = _("That room uses protocol version {theirs} and you have {ours}. Update Cheat.")
    elif theirs < PROTOCOL:
        message = _(
            "That room uses protocol version {theirs} and you have {ours}. "
            "Its host needs to update Cheat."
        )
    else:
        return
    raise Failure(message.format(theirs=theirs, ours=PROTOCOL))


def old_rules() -> Failure:
    return Failure(
        _(
            "The database refuses what this version of Cheat writes. Its owner needs to run "
            "firebase deploy, or to update Cheat where serve runs."
        )
    )
