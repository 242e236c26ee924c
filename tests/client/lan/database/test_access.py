"""One table of who may do what, judged by the embedded database and again by targaryen.

Each judges it twice: by the rules for a LAN, and by those that are printed for Firebase.
"""

import json
import shutil
import subprocess
import time
from typing import Any, NamedTuple
from unittest.mock import patch

import pytest

from client.access import rooms, rules_document
from client.core.address import Address
from client.core.room.connection import Timeouts
from client.core.room.protocol import PROTOCOL
from tests.support.database import (
    KEY,
    NOW,
    ROOT,
    Client,
    dealing,
    first_game,
    room_opening,
    running_database,
    seat_claim,
    tag_of,
    under,
)

# Stand-ins for uids, which the embedded database chooses for itself.
HOST, GUEST, STRANGER = USERS = ("the-host", "the-guest", "the-stranger")
NOBODY = None

MOMENT = int(time.time() * 1000)
HOUR, SECOND = 3_600_000, 1 / 3600
HOST_KEY = "b" * 32
FORMS = {"lan": rules_document(), "firebase": rules_document([HOST_KEY])}
DOOR, ROOM, GAME = "doors/d" + "0" * 32, "rooms/r" + "0" * 32, first_game()
GAMES, STEP = f"{ROOM}/games", f"{GAME}/steps/s00001"
LINE = f"{GAME}/chat/c1700000000000abcdef01"
OLD_LINE = f"{GAME}/chat/c1600000000000abcdef01"


def tree(flat, hours_old=0):
    """Slashed paths as nested data, with every timestamp filled in."""
    top = {}
    stamped = json.dumps(flat).replace(json.dumps(NOW), str(round(MOMENT - hours_old * HOUR) - 1))
    for path, value in json.loads(stamped).items():
        *branches, key = path.split("/")
        parent = top
        for branch in branches:
            parent = parent.setdefault(branch, {})
        parent[key] = value
    return top


def door(host, **extra):
    return {"room": "r" + "1" * 32, "host": host, "protocol": 1, "at": NOW} | extra


def line(seat, **extra):
    return {"seat": seat, "name": "Ann", "text": "hello", "at": NOW} | extra


def here(**extra):
    return {"at": NOW, "state": "here"} | extra


def visitor(**extra):
    return {"name": "Cy", "since": NOW, "presence": here()} | extra


def aside(uid):
    return {"uid": uid, "name": "Cy", "text": "hello", "at": NOW}


def renaming(uid, number, **extra):
    old_name = f"names/{tag_of(f'Player {number}')}"
    return seat_claim(uid, number, "Cy", **extra) | {old_name: None}


def listing(host, game):
    return door(host, game=game, room="r" + "0" * 32)


def marker(by):
    return {"by": by, "void": "x"}


def leaving(number):
    return dict.fromkeys([*seat_claim(None, number), f"presence/p{number}"])


def removing(number, uid):
    return leaving(number) | {f"removed/{uid}": True}


def opening(host, **extra):
    return {"host": host, "seat": "p0", "body": "{}", "previous": "g001"} | extra


def giving(uid, number):
    return seat_claim(uid, number) | {f"presence/p{number}": here(state="seated")}


def lobby(host, seat):
    """With everyone who has a seat in the scenes below."""
    game = {"open": opening(host, seat=seat), "plan": "{}"} | seat_claim(host, 2, bot="easy")
    return game | giving(HOST, 0) | giving(GUEST, 1) | {f"presence/{seat}": here()}


def rematch(host, seat, changes=(), game="g002", **pointer):
    """A change to None leaves that path out."""
    opened = {path: v for path, v in (lobby(host, seat) | dict(changes)).items() if v is not None}
    pointer = {"game": game, "number": int(game[1:]), "seat": seat} | pointer
    return {"g001/next": pointer} | under(game, opened)


def reopening(uid, before="g001", game="g002"):
    """By someone who has no seat in the game before."""
    opened = {"open": opening(uid, previous=before), "plan": "{}"} | seat_claim(uid, 0)
    return {f"{before}/next": {"game": game, "number": int(game[1:])}} | under(game, opened)


def rows(games=1, wins=1):
    """The standings after RESULT, by their paths in a season."""
    counters = {0: {"games": games}, 1: {"games": games, "wins": wins}, 2: {"games": games}}
    return {
        f"{period}/{tag_of(f'Player {seat}')}/{key}": value
        for period in ("tonight", "all")
        for seat in counters
        for key, value in {"name": f"Player {seat}", "played/cheat": counters[seat]}.items()
    }


def counting(changes=(), result=None, game="g001", season="s1"):
    """A change to None leaves that path out."""
    sheet = rows() | {"last": {"game": game, "kind": "cheat", "at": NOW}} | dict(changes)
    sheet = {path: value for path, value in sheet.items() if value is not None}
    return {f"games/{game}/counted": result or RESULT} | under(f"seasons/{season}", sheet)


def closing(uid, game="g001", **more):
    return {f"closing/{uid}": {"room": ROOM[6:], "game": game} | more, ROOM: None, DOOR: None}


def relinking(uid, seasons=None):
    successor = "r" + "0" * 31 + "1"
    copy = under(f"rooms/{successor}/seasons/s1", seasons or rows())
    return closing(uid, successor=successor) | room_opening(uid, 1) | copy


def new_season(number=2):
    return {"meta/season": number, "seasons/s1/ended": {"game": "g001", "at": NOW}}


def opened_as(**fields):
    return rematch(HOST, "p0", {"open": opening(HOST, **fields)})


def opening_with(changes):
    merged = room_opening(HOST) | changes
    return {path: value for path, value in merged.items() if value is not None}


# The scenes that begin from SEATED are as protocol 1 stored them, and from HOSTED as 2 did.
SEATED = room_opening(HOST) | under(
    GAME, seat_claim(GUEST, 1) | seat_claim(HOST, 2, bot="easy") | {"presence/p1": here()}
)
SEATED[f"{GAME}/open"] = {"host": HOST, "body": "{}"}
STARTED = SEATED | {
    f"{GAME}/start": "{}",
    f"{STEP}/p0": "a move",
    f"{STEP}/p2": {"by": "p1", "void": "gone"},
    OLD_LINE: line("p1"),
}
HOSTED = SEATED | {
    DOOR: door(HOST, game="g001", room="r" + "0" * 32),
    f"{GAME}/open": {"host": HOST, "body": "{}", "seat": "p0", "lease": 0},
    f"{GAME}/presence/p0": here(),
}
DEALT = HOSTED | under(
    GAME, seat_claim(STRANGER, 3) | {"start": "{}", "dealt": dict.fromkeys(("p0", "p1", "p2"), KEY)}
)
VISITOR, REMOVED = f"{GAME}/visitors/{STRANGER}", f"{GAME}/removed/{STRANGER}"
VISITED = STARTED | {VISITOR: visitor(), REMOVED: True}
HOSTLESS = {path: v for path, v in HOSTED.items() if "p0" not in (path[-2:], v)}
G002 = under(f"{GAMES}/g002", {"open": opening(GUEST, seat="p1")} | seat_claim(GUEST, 1))
NEXT_HOST = G002 | {f"{GAME}/next": {"game": "g002", "seat": "p1"}}
PLAYED_OUT = under(GAME, {"presence/p0": here(state="out"), "presence/p1": here(state="done")})
FIRST_BEAT = here(state="seated")
RESULT = "<cheat> games:p0 games:p1 games:p2 wins:p1"
LIE = "<cheat> games:p0 games:p1 games:p2 wins:p0"
SEASON, ROW = f"{ROOM}/seasons/s1", f"all/{tag_of('Player 1')}"
LASTING = {f"{ROOM}/meta/season": 1}
RANKED = LASTING | under(SEASON, rows() | {"last": {"game": "g000", "kind": "cheat", "at": NOW}})
ONE_SAYS = DEALT | LASTING | {f"{GAME}/results/p1": RESULT}
AGREED = ONE_SAYS | {f"{GAME}/results/p0": RESULT}
THIRD = under(GAME, {"dealt/p3": KEY, "presence/p3": here(), "results/p3": LIE})
COUNTED = AGREED | RANKED | {f"{GAME}/counted": RESULT, f"{STEP}/p1": "a move"}
ALL_LEFT = under(GAME, {f"presence/p{seat}": here(state="left") for seat in (0, 1, 3)})
SERVED = {f"{ROOM}/meta/server": "Ann"}
G999 = {path.replace("g001", "g999"): value for path, value in HOSTED.items()}
SCENES = {
    "9 minutes on": tree(DEALT, 9 / 60),
    "served and silent": tree(DEALT | SERVED, 1),
    "served": tree(DEALT | SERVED),
    "999 games": tree(G999, 1),
    "one says": tree(ONE_SAYS),
    "one says, 46 s on": tree(ONE_SAYS, 46 * SECOND),
    "two differ": tree(ONE_SAYS | {f"{GAME}/results/p0": LIE}, 1),
    "two agree": tree(AGREED),
    "two against one": tree(AGREED | THIRD),
    "two agree again": tree(AGREED | RANKED),
    "counted": tree(COUNTED),
    "all left": tree(COUNTED | ALL_LEFT),
    "all left a deal": tree(DEALT | ALL_LEFT | {f"{STEP}/p1": "a move"}),
    "seen": tree(COUNTED | NEXT_HOST),
    "seen to be void": tree(COUNTED | NEXT_HOST | {f"{GAME}/counted": "<cheat> void"}),
    "unseen": tree(ONE_SAYS | NEXT_HOST | {f"{GAME}/counted": RESULT}, 5),
    "uncounted": tree(AGREED | NEXT_HOST, 5),
    "last evening's": tree(DEALT | NEXT_HOST, 7),
    "ranked": tree(HOSTED | RANKED, 5),
    "ranked yesterday": tree(HOSTED | RANKED, 7),
    "played lately": tree(STARTED | {f"{ROOM}/meta/played": MOMENT - HOUR}, 181 * 24),
    "hosted": tree(HOSTED),
    "host away": tree(HOSTED | {f"{GAME}/presence/p0": here(state="away")}),
    "host silent": tree(HOSTED, 1),
    "host left": tree(HOSTLESS),
    "second host": tree(HOSTED | NEXT_HOST),
    "dealt": tree(DEALT),
    "all silent": tree(DEALT, 1),
    "guest away": tree(DEALT | {f"{GAME}/presence/p1": here(state="away")}),
    "guest left": tree(DEALT | {f"{GAME}/presence/p1": here(state="left")}),
    "host napping": tree(DEALT | {f"{GAME}/presence/p0": here(state="away")}),
    "host fouled": tree(DEALT | PLAYED_OUT),
    "guest fouled": tree(DEALT | {f"{GAME}/presence/p1": here(state="out")}),
    "guest just seated": tree(DEALT | {f"{GAME}/presence/p1": here(state="seated")}),
    "moved": tree(DEALT | {f"{STEP}/p1": "a move", f"{GAME}/handed/p0": "s00005"}),
    "20 s on": tree(DEALT, 20 * SECOND),
    "44 s on": tree(DEALT, 44 * SECOND),
    "46 s on": tree(DEALT, 46 * SECOND),
    "watched": tree(HOSTED | {VISITOR: visitor()}, 1),
    "newest door": tree(HOSTED | NEXT_HOST | {DOOR: listing(HOST, "g001") | {"protocol": 3}}),
    "visited": tree(VISITED),
    "ended": tree(VISITED | {f"{GAME}/next": {"game": "g002", "seat": "p0", "ends": True}}),
    "empty": None,
    "lobby": tree(SEATED),
    "play": tree(STARTED),
    "old and silent": tree(STARTED, 1),
    "agreed": tree(STARTED | {f"{GAME}/next": {"game": "g002", "seat": "p1"}}),
    "179 days on": tree(STARTED, 179 * 24),
    "181 days on": tree(STARTED, 181 * 24),
}


class Case(NamedTuple):
    allowed: bool
    scene: str
    uid: str | None
    method: str
    path: str
    value: Any = None
    lan_only: bool = False
    """Firebase's rules deny it."""


def allow(*case):
    return Case(True, *case)


def deny(*case):
    return Case(False, *case)


# fmt: off
CASES = {
    "read a door": allow("lobby", STRANGER, "GET", DOOR),
    "read an unknown door": allow("empty", STRANGER, "GET", DOOR),
    "read a room": allow("play", STRANGER, "GET", ROOM),
    "read its games": allow("play", STRANGER, "GET", GAMES),
    "read the root": deny("play", HOST, "GET", ""),
    "list doors": deny("play", HOST, "GET", "doors"),
    "list rooms": deny("play", HOST, "GET", "rooms"),
    "read a door signed out": deny("play", NOBODY, "GET", DOOR),
    "read a game signed out": deny("play", NOBODY, "GET", GAME),
    "write outside the layout": deny("empty", HOST, "PUT", "notes", "x"),
    "wipe the root": deny("play", HOST, "DELETE", ""),
    "wipe the rooms": deny("181 days on", HOST, "DELETE", "rooms"),

    "make a door": allow("empty", HOST, "PUT", DOOR, door(HOST)),
    "door signed out": deny("empty", NOBODY, "PUT", DOOR, door(HOST)),
    "delete an absent door signed out": deny("empty", NOBODY, "DELETE", DOOR),
    "door in another's name": deny("empty", HOST, "PUT", DOOR, door(GUEST)),
    "door with a bad key": deny("empty", HOST, "PUT", "doors/friday", door(HOST)),
    "door to a bad room": deny("empty", HOST, "PUT", DOOR, door(HOST, room="r1")),
    "room id and a newline": deny("empty", HOST, "PUT", DOOR, door(HOST, room=f"r{0:032}\n")),
    "door dated ahead": deny("empty", HOST, "PUT", DOOR, door(HOST, at=MOMENT + HOUR)),
    "fractional protocol": deny("empty", HOST, "PUT", DOOR, door(HOST, protocol=1.5)),
    "protocol in words": deny("empty", HOST, "PUT", DOOR, door(HOST, protocol="1")),
    "protocol as a truth": deny("empty", HOST, "PUT", DOOR, door(HOST, protocol=True)),
    "door with an extra": deny("empty", HOST, "PUT", DOOR, door(HOST, extra=1)),
    "rewrite one's door": allow("lobby", HOST, "PUT", DOOR, door(HOST)),
    "delete one's door": allow("lobby", HOST, "DELETE", DOOR),
    "delete part of one's door": deny("lobby", HOST, "DELETE", f"{DOOR}/room"),
    "delete another's door": deny("179 days on", GUEST, "DELETE", DOOR),
    "take a live door": deny("179 days on", GUEST, "PUT", DOOR, door(GUEST)),
    "take a stale door": allow("181 days on", GUEST, "PUT", DOOR, door(GUEST)),
    "redirect a stale door": deny("181 days on", GUEST, "PUT", f"{DOOR}/room", "r" + "1" * 32),

    "open a room": allow("empty", HOST, "PATCH", "", room_opening(HOST)),
    "open a room signed out": deny("empty", NOBODY, "PATCH", "", room_opening(HOST)),
    "open a room for another": deny("empty", GUEST, "PATCH", "", room_opening(HOST)),
    "open a room twice": deny("lobby", HOST, "PATCH", "", room_opening(HOST)),
    "open behind a taken door": deny(
        "lobby", GUEST, "PATCH", "", room_opening(GUEST, 1) | {DOOR: door(GUEST)}),
    "open without meta": deny("empty", HOST, "PATCH", "", opening_with({f"{ROOM}/meta": None})),
    "open without open": deny("empty", HOST, "PATCH", "", opening_with({f"{GAME}/open": None})),
    "open with a long body": deny("empty", HOST, "PATCH", "", opening_with(
        {f"{GAME}/open": {"host": HOST, "body": "x" * 4001}})),
    "open dated ahead": deny("empty", HOST, "PATCH", "", opening_with(
        {f"{ROOM}/meta": {"host": HOST, "created": MOMENT + HOUR}})),
    "bad room id": deny("empty", HOST, "PUT", "rooms/x/meta", {"host": HOST, "created": NOW}),
    "change meta": deny("lobby", HOST, "PUT", f"{ROOM}/meta", {"host": HOST, "created": NOW}),
    "delete meta": deny("181 days on", HOST, "DELETE", f"{ROOM}/meta"),
    "unknown child of a room": deny("lobby", HOST, "PUT", f"{ROOM}/notes", "x"),
    "unknown child of a game": deny("lobby", HOST, "PUT", f"{GAME}/notes", "x"),
    "delete a young room": deny("179 days on", HOST, "DELETE", ROOM),
    "delete an old room": allow("181 days on", STRANGER, "DELETE", ROOM),
    "delete an old room signed out": deny("181 days on", NOBODY, "DELETE", ROOM),
    "delete part of an old room": deny("181 days on", HOST, "DELETE", GAME),
    "replace an old room": deny(
        "181 days on", GUEST, "PUT", ROOM, {"meta": {"host": GUEST, "created": NOW}}),
    "change open": deny("lobby", HOST, "PUT", f"{GAME}/open/body", "x"),

    "replan": allow("lobby", HOST, "PUT", f"{GAME}/plan", "x" * 2000),
    "long plan": deny("lobby", HOST, "PUT", f"{GAME}/plan", "x" * 2001),
    "guest's plan": deny("lobby", GUEST, "PUT", f"{GAME}/plan", "x"),
    "replan in play": deny("play", HOST, "PUT", f"{GAME}/plan", "x"),
    "delete the plan": deny("lobby", HOST, "DELETE", f"{GAME}/plan"),

    "sit down": allow("lobby", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 3)),
    "sit down and be present": allow(
        "lobby", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 5) | {"presence/p5": here()}),
    "longest name": allow("lobby", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 3, "明" * 96)),
    "long name": deny("lobby", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 3, "x" * 97)),
    "emoji count twice": deny("lobby", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 3, "😀" * 49)),
    "long key": deny("lobby", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 3, key="a" * 65)),
    "bad tag": deny("lobby", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 3, tag="ann")),
    "seat with an extra": deny("lobby", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 3, extra=1)),
    "sit signed out": deny("lobby", NOBODY, "PATCH", GAME, seat_claim(STRANGER, 3)),
    "seventh seat": deny("lobby", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 6)),
    "taken seat": deny("lobby", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 1, "Cy")),
    "taken name": deny("lobby", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 3, "Player 1")),
    "borrow a name": deny(
        "lobby", STRANGER, "PUT", f"{GAME}/seats/p3", seat_claim(STRANGER, 1)["seats/p1"]),
    "seat without a name": deny(
        "lobby", STRANGER, "PUT", f"{GAME}/seats/p3", seat_claim(STRANGER, 3)["seats/p3"]),
    "name without a seat": deny("lobby", STRANGER, "PUT", f"{GAME}/names/{tag_of('Cy')}", "p3"),
    "second name": deny("lobby", GUEST, "PUT", f"{GAME}/names/{tag_of('Cy')}", "p1"),
    "sit in play": deny("play", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 3)),
    "sit at no game": deny("lobby", STRANGER, "PATCH", f"{GAMES}/g002", seat_claim(STRANGER, 3)),
    "guest seats another": deny("lobby", GUEST, "PATCH", GAME, giving(STRANGER, 3)),
    "host seats another": allow("lobby", HOST, "PATCH", GAME, giving(STRANGER, 3)),
    "seat another unheard of": deny("hosted", HOST, "PATCH", GAME, seat_claim(STRANGER, 3)),
    "seat another as gone": deny(
        "hosted", HOST, "PATCH", GAME, giving(STRANGER, 3) | {"presence/p3": here(state="left")}),
    "seat another as a bot": deny(
        "hosted", HOST, "PATCH", GAME, giving(STRANGER, 3) | seat_claim(STRANGER, 3, bot="easy")),
    "key that is no key": deny("hosted", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 3, key="z")),
    "uid that is no key": deny("hosted", HOST, "PATCH", GAME, giving("a.b", 3)),
    "unknown level": deny("hosted", HOST, "PATCH", GAME, seat_claim(HOST, 3, bot="x")),
    "host seats a bot": allow("lobby", HOST, "PATCH", GAME, seat_claim(HOST, 3, bot="hard")),
    "long bot": deny("lobby", HOST, "PATCH", GAME, seat_claim(HOST, 3, bot="x" * 17)),
    "guest seats a bot": deny("lobby", GUEST, "PATCH", GAME, seat_claim(GUEST, 3, bot="hard")),
    "change one's key": deny("lobby", GUEST, "PUT", f"{GAME}/seats/p1/key", "x"),
    "host makes a guest a bot": deny("lobby", HOST, "PUT", f"{GAME}/seats/p1/bot", "easy"),
    "host unmarks a bot": deny("lobby", HOST, "DELETE", f"{GAME}/seats/p2/bot"),
    "leave": allow("lobby", GUEST, "PATCH", GAME, leaving(1)),
    "remove a guest unseen": deny("lobby", HOST, "PATCH", GAME, leaving(1)),
    "remove a bot, never present": allow("lobby", HOST, "PATCH", GAME, leaving(2)),
    "remove, with the mark": allow("hosted", HOST, "PATCH", GAME, removing(1, GUEST)),
    "repeat a removal on a newcomer": deny("hosted", HOST, "PATCH", GAME, removing(1, STRANGER)),
    "remove the host's own bot": allow("hosted", HOST, "PATCH", GAME, leaving(2)),
    "guest removes the host": deny("lobby", GUEST, "PATCH", GAME, leaving(0)),
    "leave in play": deny("play", GUEST, "PATCH", GAME, leaving(1)),
    "remove in play": deny("play", HOST, "PATCH", GAME, leaving(1)),
    "leave the name behind": deny("lobby", GUEST, "DELETE", f"{GAME}/seats/p1"),
    "free a seated name": deny("lobby", GUEST, "DELETE", f"{GAME}/names/{tag_of('Player 1')}"),

    "start": allow("lobby", HOST, "PATCH", GAME, dealing(2) | {"start": "x" * 8000}),
    "long start": deny("lobby", HOST, "PATCH", GAME, dealing(2) | {"start": "x" * 8001}),
    "start as an object": deny("lobby", HOST, "PATCH", GAME, dealing(2) | {"start": {"a": "x"}}),
    "guest starts": deny("lobby", GUEST, "PATCH", GAME, dealing(2)),
    "start again": deny("play", HOST, "PUT", f"{GAME}/start", "x"),
    "unstart": deny("play", HOST, "DELETE", f"{GAME}/start"),

    "move": allow("play", GUEST, "PUT", f"{STEP}/p1", "x" * 300_000),
    "move for one's bot": allow("play", HOST, "PUT", f"{GAME}/steps/s1234567/p2", "x"),
    "long move": deny("play", GUEST, "PUT", f"{STEP}/p1", "x" * 300_001),
    "a number for a move": deny("play", GUEST, "PUT", f"{STEP}/p1", 7),
    "move in the lobby": deny("lobby", GUEST, "PUT", f"{STEP}/p1", "x"),
    "another's move": deny("play", HOST, "PUT", f"{STEP}/p1", "x"),
    "empty seat's move signed out": deny("play", NOBODY, "PUT", f"{STEP}/p4", "x"),
    "short step key": deny("play", GUEST, "PUT", f"{GAME}/steps/s1/p1", "x"),
    "long step key": deny("play", GUEST, "PUT", f"{GAME}/steps/s12345678/p1", "x"),
    "a whole step": deny("play", GUEST, "PUT", f"{GAME}/steps/s00002", {"p1": "x"}),
    "the same move again": deny("play", HOST, "PUT", f"{STEP}/p0", "a move"),
    "delete a move": deny("play", HOST, "DELETE", f"{STEP}/p0"),
    "write under a move": deny("play", HOST, "PATCH", f"{STEP}/p0", {"by": "p0", "void": "x"}),
    "give up": allow(
        "old and silent", HOST, "PUT", f"{STEP}/p1", {"by": "p0", "void": "x" * 1000}),
    "give up on an old game's player": deny("play", HOST, "PUT", f"{STEP}/p1", marker("p0")),
    "long give-up": deny(
        "old and silent", HOST, "PUT", f"{STEP}/p1", {"by": "p0", "void": "x" * 1001}),
    "give up as another": deny("all silent", HOST, "PUT", f"{STEP}/p1", marker("p1")),
    "stranger gives up": deny("old and silent", STRANGER, "PUT", f"{STEP}/p1", marker("p4")),
    "half a give-up": deny("all silent", HOST, "PUT", f"{STEP}/p1", {"by": "p0"}),
    "padded give-up": deny("all silent", HOST, "PUT", f"{STEP}/p1", marker("p0") | {"a": 1}),
    "give up on a seventh": deny("play", HOST, "PUT", f"{STEP}/p6", {"by": "p0", "void": "x"}),
    "give up too late": deny("play", GUEST, "PUT", f"{STEP}/p0", {"by": "p1", "void": "x"}),
    "answer too late": deny("play", HOST, "PUT", f"{STEP}/p2", "x"),

    "heartbeat": allow("play", GUEST, "PUT", f"{GAME}/presence/p1", here()),
    "another's heartbeat": deny("play", HOST, "PUT", f"{GAME}/presence/p1", here()),
    "heartbeat dated ahead": deny("play", GUEST, "PUT", f"{GAME}/presence/p1", here(at=MOMENT * 2)),
    "long state": deny("play", GUEST, "PUT", f"{GAME}/presence/p1", here(state="x" * 17)),
    "clear a seated presence": deny("lobby", GUEST, "DELETE", f"{GAME}/presence/p1"),
    "stranger clears presence": deny("lobby", STRANGER, "DELETE", f"{GAME}/presence/p1"),
    "host clears a presence": deny("hosted", HOST, "DELETE", f"{GAME}/presence/p1"),
    "host seats someone again": deny(
        "hosted", HOST, "PUT", f"{GAME}/presence/p1", here(state="seated")),
    "unknown state": deny("play", GUEST, "PUT", f"{GAME}/presence/p1", here(state="?")),
    "clear presence in play": deny("play", HOST, "DELETE", f"{GAME}/presence/p1"),

    "chat in the lobby": allow("lobby", GUEST, "PUT", LINE, line("p1")),
    "chat in play": allow("play", GUEST, "PUT", LINE, line("p1", text="x" * 800)),
    "long chat": deny("play", GUEST, "PUT", LINE, line("p1", text="x" * 801)),
    "long chat name": deny("play", GUEST, "PUT", LINE, line("p1", name="x" * 97)),
    "chat as another": deny("play", GUEST, "PUT", LINE, line("p0")),
    "chat unseated": deny("play", STRANGER, "PUT", LINE, line("p4")),
    "backdated chat": deny("play", GUEST, "PUT", LINE, line("p1", at=1)),
    "bad chat key": deny("play", GUEST, "PUT", f"{GAME}/chat/c1", line("p1")),
    "edit chat": deny("play", GUEST, "PUT", OLD_LINE, line("p1")),
    "delete chat": deny("play", GUEST, "DELETE", OLD_LINE),

    "host's rematch": allow("play", HOST, "PATCH", GAMES, rematch(HOST, "p0")),
    "guest's rematch": allow("play", GUEST, "PATCH", GAMES, rematch(GUEST, "p1")),
    "rematch from another's seat": deny("play", GUEST, "PATCH", GAMES, rematch(GUEST, "p0")),
    "stranger's rematch": deny("play", STRANGER, "PATCH", GAMES, rematch(STRANGER, "p4")),
    "rematch before the start": deny("lobby", HOST, "PATCH", GAMES, rematch(HOST, "p0")),
    "rival rematch": deny("agreed", HOST, "PATCH", GAMES, rematch(HOST, "p0")),
    "next in a circle": deny("play", HOST, "PUT", f"{GAME}/next", {"game": "g001", "seat": "p0"}),
    "next with a bad key": deny("play", HOST, "PATCH", GAMES, rematch(HOST, "p0", game="g2")),
    "next to nowhere": deny("dealt", HOST, "PUT", f"{GAME}/next", {"game": "g002", "seat": "p0"}),
    "skip a game": deny("dealt", HOST, "PATCH", GAMES, rematch(HOST, "p0", game="g003")),
    "skip to the last": deny("dealt", HOST, "PATCH", GAMES, rematch(HOST, "p0", game="g999")),
    "open the next lobby": allow("dealt", HOST, "PATCH", GAMES, opened_as()),
    "open it as protocol 1": deny("dealt", HOST, "PATCH", GAMES, opened_as(seat=None)),
    "open it from a guest's seat": deny("dealt", HOST, "PATCH", GAMES, opened_as(seat="p1")),
    "open it from a bot's seat": deny("dealt", HOST, "PATCH", GAMES, opened_as(seat="p2")),
    "open it with no plan": deny(
        "dealt", HOST, "PATCH", GAMES, rematch(HOST, "p0", {"plan": None})),
    **{f"a lease of {lease}": deny("dealt", HOST, "PATCH", GAMES, opened_as(lease=lease))
       for lease in (0, -1, 1e300)},
    "leave a guest behind": deny("dealt", HOST, "PATCH", GAMES, rematch(HOST, "p0", leaving(1))),
    "remove one on the way": allow(
        "dealt", HOST, "PATCH", GAMES, rematch(HOST, "p0", removing(1, GUEST))),
    **{f"drop a {scene}": allow(scene, HOST, "PATCH", GAMES, rematch(HOST, "p0", leaving(1)))
       for scene in ("guest away", "guest left", "guest fouled")},
    "carry a guest with another key": deny(
        "dealt", HOST, "PATCH", GAMES, rematch(HOST, "p0", seat_claim(GUEST, 1, key="b" * 64))),
    "carry a guest unheard of": deny(
        "dealt", HOST, "PATCH", GAMES, rematch(HOST, "p0", {"presence/p1": None})),
    "carry the queue": allow("dealt", HOST, "PATCH", GAMES, rematch(
        HOST, "p0", {f"visitors/{STRANGER}": visitor(since=1, presence=None)})),
    "carry an endless wait": deny("dealt", HOST, "PATCH", GAMES, rematch(
        HOST, "p0", {f"visitors/{STRANGER}": visitor(since=1e300, presence=None)})),
    "delete next": deny("agreed", GUEST, "DELETE", f"{GAME}/next"),
    "open a game again": deny("agreed", GUEST, "PATCH", f"{GAMES}/g002", lobby(GUEST, "p1")),
    "open it for another": deny("agreed", GUEST, "PATCH", f"{GAMES}/g002", lobby(HOST, "p0")),
    "open it from another seat": deny("agreed", HOST, "PATCH", f"{GAMES}/g002", lobby(HOST, "p0")),
    "open a different game": deny("agreed", GUEST, "PATCH", f"{GAMES}/g003", lobby(GUEST, "p1")),
    "open with no next": deny("play", HOST, "PATCH", f"{GAMES}/g002", lobby(HOST, "p0")),
    "open with no previous": deny("play", HOST, "PATCH", GAMES, opened_as(previous=None)),

    "take over from a host who is here": deny(
        "hosted", GUEST, "PATCH", GAMES, rematch(GUEST, "p1")),
    "take over from one who is away": allow(
        "host away", GUEST, "PATCH", GAMES, rematch(GUEST, "p1")),
    "take over from a silent one": allow(
        "host silent", GUEST, "PATCH", GAMES, rematch(GUEST, "p1")),
    "take over from one who left": allow("host left", GUEST, "PATCH", GAMES, rematch(GUEST, "p1")),
    "take over a lobby that has dealt": deny(
        "all silent", GUEST, "PATCH", GAMES, rematch(GUEST, "p1", unplayed=True)),
    "take over during a deal": deny("host napping", GUEST, "PATCH", GAMES, rematch(GUEST, "p1")),
    "take over from one who fouled": allow(
        "host fouled", GUEST, "PATCH", GAMES, rematch(GUEST, "p1")),
    "take over after a LAN's silence": allow(
        "20 s on", GUEST, "PATCH", GAMES, rematch(GUEST, "p1"), True),
    "take over after Firebase's": allow("44 s on", GUEST, "PATCH", GAMES, rematch(GUEST, "p1")),
    "stranger takes over": deny("host left", STRANGER, "PATCH", GAMES, rematch(STRANGER, "p1")),
    "start a lobby that was taken over": deny("second host", HOST, "PATCH", GAME, dealing(2)),
    "sit in one": deny("second host", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 3)),
    "new host renews the door": allow("second host", GUEST, "PUT", DOOR, listing(HOST, "g002")),
    "new host makes the room look older": deny(
        "newest door", GUEST, "PUT", DOOR, listing(HOST, "g002")),
    "new host makes it look newer": deny(
        "second host", GUEST, "PUT", DOOR, listing(HOST, "g002") | {"protocol": PROTOCOL + 1}),
    "guest renews the door": deny("hosted", GUEST, "PUT", DOOR, listing(HOST, "g001")),
    "new host redirects the door": deny("second host", GUEST, "PUT", DOOR, door(HOST, game="g002")),
    "take the door of a hosted room": deny("hosted", STRANGER, "PUT", DOOR, door(STRANGER)),
    "take the door of a hostless one": deny("host left", STRANGER, "PUT", DOOR, door(STRANGER)),

    "come first": allow("all silent", STRANGER, "PATCH", GAMES, reopening(STRANGER)),
    "come first to a deal that all have left": allow(
        "all left a deal", STRANGER, "PATCH", GAMES, reopening(STRANGER)),
    "come first too soon": deny("9 minutes on", STRANGER, "PATCH", GAMES, reopening(STRANGER)),
    "come first, and skip a game": deny(
        "all silent", STRANGER, "PATCH", GAMES, reopening(STRANGER, game="g003")),
    "come first to another's machine": deny(
        "served and silent", GUEST, "PATCH", GAMES, reopening(GUEST)),
    "restart one's own machine": allow("served", HOST, "PATCH", GAMES, reopening(HOST)),
    "the thousandth game": allow(
        "999 games", STRANGER, "PATCH", GAMES, reopening(STRANGER, "g999", "g1000")),
    "come first to an expired room": deny(
        "181 days on", STRANGER, "PATCH", GAMES, reopening(STRANGER)),
    "keep a room": allow("179 days on", STRANGER, "PUT", f"{ROOM}/meta/played", NOW),
    "keep it for ever": deny("play", HOST, "PUT", f"{ROOM}/meta/played", MOMENT + HOUR),
    "revive it": deny("181 days on", HOST, "PUT", f"{ROOM}/meta/played", NOW),
    "delete a room that was played in lately": deny("played lately", STRANGER, "DELETE", ROOM),

    "give a result": allow("dealt", GUEST, "PUT", f"{GAME}/results/p1", RESULT),
    "give another's": deny("dealt", GUEST, "PUT", f"{GAME}/results/p0", RESULT),
    "give one without playing": deny("dealt", STRANGER, "PUT", f"{GAME}/results/p3", RESULT),
    "change one's result": deny("one says", GUEST, "PUT", f"{GAME}/results/p1", LIE),
    "count": allow("two agree", GUEST, "PATCH", ROOM, counting()),
    "count a second game": allow("two agree again", GUEST, "PATCH", ROOM, counting(rows(2, 2))),
    "count over the standings": deny("two agree again", GUEST, "PATCH", ROOM, counting()),
    "count twice": deny("counted", GUEST, "PATCH", ROOM, counting(rows(2, 2))),
    "count on one's own word": deny("one says", GUEST, "PATCH", ROOM, counting()),
    "count when the other has gone": allow("one says, 46 s on", GUEST, "PATCH", ROOM, counting()),
    "count a dispute": deny("two differ", GUEST, "PATCH", ROOM, counting()),
    "count what most say": allow("two against one", HOST, "PATCH", ROOM, counting()),
    "count what one says": deny("two against one", STRANGER, "PATCH", ROOM, counting(result=LIE)),
    "count two wins": deny("two agree", GUEST, "PATCH", ROOM, counting(rows(wins=2))),
    "count no win": deny(
        "two agree", HOST, "PATCH", ROOM, counting({f"{ROW}/played/cheat": {"games": 1}})),
    "count without the winner": deny("two agree", HOST, "PATCH", ROOM, counting(
        {f"{ROW}/played/cheat": None, f"{ROW}/name": None})),
    "count as another game too": deny("two agree", GUEST, "PATCH", ROOM, counting(
        {f"{ROW}/played/war": {"games": 1, "wins": 1}})),
    "count under another name": deny(
        "two agree", HOST, "PATCH", ROOM, counting({f"{ROW}/name": "Player 0"})),
    "count into another season": deny("two agree", GUEST, "PATCH", ROOM, counting(season="s2")),
    "write a win": deny("counted", GUEST, "PUT", f"{SEASON}/{ROW}/played/cheat/wins", 2),
    "delete a rival's row": deny("ranked", HOST, "DELETE", f"{SEASON}/{ROW}"),
    "delete a rival's wins": deny("ranked", HOST, "DELETE", f"{SEASON}/{ROW}/played/cheat/wins"),
    "delete the seasons": deny("ranked", HOST, "DELETE", f"{ROOM}/seasons"),
    "clear tonight": deny("ranked", HOST, "DELETE", f"{SEASON}/tonight"),
    "clear last night": allow("ranked yesterday", GUEST, "DELETE", f"{SEASON}/tonight"),
    "adopt an old room": allow(
        "hosted", GUEST, "PATCH", ROOM, {"meta/season": 1} | under("seasons/s1", rows(5, 3))),
    "adopt it twice": deny(
        "ranked", GUEST, "PATCH", ROOM, {"meta/season": 1} | under("seasons/s1", rows(5, 3))),
    "adopt it as served": deny(
        "hosted", GUEST, "PATCH", f"{ROOM}/meta", {"season": 1, "server": "Bo"}),
    "new season": allow("ranked", HOST, "PATCH", ROOM, new_season()),
    "guest's new season": deny("ranked", GUEST, "PATCH", ROOM, new_season()),
    "skip a season": deny("ranked", HOST, "PATCH", ROOM, new_season(3)),

    "delete a game that all have seen": allow("seen", GUEST, "DELETE", GAME),
    "delete the latest game": deny("counted", HOST, "DELETE", GAME),
    "delete a game that one has yet to see": deny("unseen", GUEST, "DELETE", GAME),
    "delete a game to keep it from being counted": deny("uncounted", GUEST, "DELETE", GAME),
    "delete a deal that is being made again": deny("seen to be void", GUEST, "DELETE", GAME),
    "delete last evening's game": allow("last evening's", GUEST, "DELETE", GAME),
    "delete the steps, as the last out": allow("all left", GUEST, "DELETE", f"{GAME}/steps"),
    "delete them too soon": deny("counted", GUEST, "DELETE", f"{GAME}/steps"),
    "delete those of a deal": deny("all left a deal", GUEST, "DELETE", f"{GAME}/steps"),

    "delete the room": allow("hosted", HOST, "PATCH", "", closing(HOST)),
    "guest deletes the room": deny("hosted", GUEST, "PATCH", "", closing(GUEST)),
    "earlier host deletes it": deny("second host", HOST, "PATCH", "", closing(HOST)),
    "later host deletes it": allow("second host", GUEST, "PATCH", "", closing(GUEST, "g002")),
    "delete it during a deal": deny("dealt", HOST, "PATCH", "", closing(HOST)),
    "read where it has gone": deny("hosted", GUEST, "GET", f"closing/{HOST}"),
    "new link": allow("ranked", HOST, "PATCH", "", relinking(HOST)),
    "new link, with more wins": deny("ranked", HOST, "PATCH", "", relinking(HOST, rows(wins=2))),
    "open a room with standings": deny(
        "empty", HOST, "PATCH", "", room_opening(HOST) | under(SEASON, rows())),
    "end the deal": allow("play", HOST, "PATCH", GAMES, rematch(HOST, "p0", ends=True)),
    "guest ends the deal": deny("play", GUEST, "PATCH", GAMES, rematch(GUEST, "p1", ends=True)),
    "move in an ended deal": deny("ended", GUEST, "PUT", f"{STEP}/p1", "x"),
    "new invite": allow("play", HOST, "PUT", f"{GAME}/invite", "x" * 600),
    "long invite": deny("play", HOST, "PUT", f"{GAME}/invite", "x" * 601),
    "guest's invite": deny("play", GUEST, "PUT", f"{GAME}/invite", "x"),

    "deal": allow("hosted", HOST, "PATCH", GAME, {"start": "x", "dealt": {"p0": KEY}}),
    "deal to one who has gone": deny(
        "hosted", HOST, "PATCH", GAME, {"start": "x", "dealt": {"p0": KEY, "p1": "old"}}),
    "dealt as a string": deny("hosted", HOST, "PATCH", GAME, {"start": "x", "dealt": "x" * 9999}),
    **{f"{branch} as a string": deny("dealt", HOST, "PUT", f"{GAME}/{branch}", "x")
       for branch in ("seats", "names", "steps", "steps/s00001", "presence", "visitors", "chat",
                      "removed", "handed", "next", "presence/p0", f"visitors/{HOST}")},
    "games as a string": deny("dealt", HOST, "PUT", GAMES, "x"),
    "a game as a string": deny("dealt", HOST, "PUT", f"{GAMES}/g002", "x"),
    "deal to nobody": deny("hosted", HOST, "PUT", f"{GAME}/start", "x"),
    "deal a seat in later": deny("dealt", HOST, "PUT", f"{GAME}/dealt/p3", KEY),
    "move from a seat that is dealt in": allow("dealt", GUEST, "PUT", f"{STEP}/p1", "x"),
    "move from one that is not": deny("dealt", STRANGER, "PUT", f"{STEP}/p3", "x"),
    "move for a stand-in": allow("dealt", GUEST, "PUT", f"{STEP}p0/p1", "x"),
    "move for another's stand-in": deny("dealt", GUEST, "PUT", f"{STEP}p1/p0", "x"),
    "give up on one who is here": deny("dealt", HOST, "PUT", f"{STEP}/p1", marker("p0")),
    "give up on the bot of one who is": deny("dealt", GUEST, "PUT", f"{STEP}/p2", marker("p1")),
    "give up on one who is just away": deny("guest away", HOST, "PUT", f"{STEP}/p1", marker("p0")),
    "give up on one just seated": deny(
        "guest just seated", HOST, "PUT", f"{STEP}/p1", marker("p0")),
    "give up before the countdown": deny("44 s on", HOST, "PUT", f"{STEP}/p1", marker("p0")),
    "give up after it": allow("46 s on", HOST, "PUT", f"{STEP}/p1", marker("p0")),
    "give up on one who left": allow("guest left", HOST, "PUT", f"{STEP}/p1", marker("p0")),
    "a second key for one step": deny("dealt", GUEST, "PUT", f"{GAME}/steps/s000001/p1", "x"),
    "hand over": allow("moved", GUEST, "PUT", f"{GAME}/handed/p1", "s00002"),
    "hand over after the move": deny("moved", GUEST, "PUT", f"{GAME}/handed/p1", "s00001"),
    "hand over another's seat": deny("moved", HOST, "PUT", f"{GAME}/handed/p1", "s00002"),
    "hand over twice": deny("moved", HOST, "PUT", f"{GAME}/handed/p0", "s00006"),
    "hand over at no step": deny("moved", GUEST, "PUT", f"{GAME}/handed/p1", "x"),
    "give up on a silent one's bot": allow("all silent", GUEST, "PUT", f"{STEP}/p2", marker("p1")),
    "give up, not dealt in": deny("all silent", STRANGER, "PUT", f"{STEP}/p1", marker("p3")),
    "guest opens the next lobby": deny("dealt", GUEST, "PATCH", GAMES, rematch(GUEST, "p1")),
    "guest opens it for a silent host": allow(
        "all silent", GUEST, "PATCH", GAMES, rematch(GUEST, "p1")),

    "rename": allow("lobby", GUEST, "PATCH", GAME, renaming(GUEST, 1)),
    "rename in play": deny("play", GUEST, "PATCH", GAME, renaming(GUEST, 1)),
    "rename another": deny("lobby", HOST, "PATCH", GAME, renaming(GUEST, 1)),
    "rename and keep the old name": deny("lobby", GUEST, "PATCH", GAME, seat_claim(GUEST, 1, "Cy")),
    "host gives a bot's seat away": allow(
        "lobby", HOST, "PATCH", GAME, renaming(STRANGER, 2) | {"presence/p2": FIRST_BEAT}),
    "take a bot's seat": deny("lobby", STRANGER, "PATCH", GAME, renaming(STRANGER, 2)),
    "a bot stands in": allow(
        "lobby", HOST, "PATCH", GAME, seat_claim(HOST, 3, bot="easy", stands_for="Cy")),
    "a person stands in": deny(
        "lobby", STRANGER, "PATCH", GAME, seat_claim(STRANGER, 3, stands_for="Cy")),

    "visit": allow("play", STRANGER, "PUT", VISITOR, visitor(key=KEY)),
    "visit as another": deny("play", GUEST, "PUT", VISITOR, visitor()),
    "jump the queue": deny("play", STRANGER, "PUT", VISITOR, visitor(since=1)),
    "visit a game that is over": deny("agreed", STRANGER, "PUT", VISITOR, visitor()),
    "visitor's heartbeat": allow("visited", STRANGER, "PUT", f"{VISITOR}/presence", here()),
    "heartbeat without a visit": deny("play", STRANGER, "PUT", f"{VISITOR}/presence", here()),
    "host removes a visitor": allow("visited", HOST, "DELETE", VISITOR),
    "guest removes a visitor": deny("visited", GUEST, "DELETE", VISITOR),
    "host forges a visitor's leaving": deny(
        "visited", HOST, "PUT", f"{VISITOR}/presence", here(state="left")),
    "watcher keeps an early place": deny("watched", STRANGER, "PUT", f"{VISITOR}/key", KEY),
    "watcher joins the queue": allow("watched", STRANGER, "PUT", VISITOR, visitor(key=KEY)),
    "mark as removed": allow("hosted", HOST, "PUT", REMOVED, True),
    "remove from a deal": deny("dealt", HOST, "PUT", f"{GAME}/removed/{GUEST}", True),
    "guest marks as removed": deny("hosted", GUEST, "PUT", REMOVED, True),
    "come again": allow("visited", STRANGER, "DELETE", REMOVED),
    "visitor chats": allow("visited", STRANGER, "PUT", LINE, aside(STRANGER)),
    "visitor chats as another": deny("visited", STRANGER, "PUT", LINE, aside(GUEST)),
    "visitor chats under another name": deny(
        "visited", STRANGER, "PUT", LINE, aside(STRANGER) | {"name": "Ann"}),
    "chat under one's name": allow(
        "dealt", GUEST, "PUT", LINE, line("p1", uid=GUEST, name="Player 1")),
    "chat under another's": deny("dealt", GUEST, "PUT", LINE, line("p1", uid=GUEST)),
    "chat with no user": deny("dealt", GUEST, "PUT", LINE, line("p1", name="Player 1")),
    "react": allow("visited", STRANGER, "PUT", LINE, aside(STRANGER) | {"reaction": True}),
    "chat without a visit": deny("play", STRANGER, "PUT", LINE, aside(STRANGER)),
    "chat in a game that is over": deny("agreed", GUEST, "PUT", LINE, line("p1")),
}
# fmt: on


def is_allowed(case, form):
    return case.allowed and not (case.lan_only and form == "firebase")


def scene_of(case):
    """Everyone may host, so that one table holds for both forms. test_hosts.py has the rest."""
    return (SCENES[case.scene] or {}) | {"hosts": dict.fromkeys(USERS, HOST_KEY)}


@pytest.fixture(scope="module", params=FORMS)
def form(request):
    return request.param


@pytest.fixture(scope="module")
def clients(form):
    """The database's clock stands still, so the scenes do not age."""
    with (
        patch("client.lan.database.clock.Clock.now", lambda clock: MOMENT),
        running_database(admin=True, rules=FORMS[form]) as server,
    ):
        users = {uid: Client(server.port).sign_up() for uid in USERS}
        yield users | {NOBODY: Client(server.port), "owner": Client.owner(server.port)}


@pytest.mark.parametrize("name", CASES)
def test_the_embedded_database(name, form, clients):
    def with_real_uids(value):
        text = json.dumps(value)
        for uid in USERS:
            text = text.replace(uid, clients[uid].uid)
        return json.loads(text)

    case, owner = CASES[name], clients["owner"]
    before, allowed = owner.put("", with_real_uids(scene_of(case))).value, is_allowed(case, form)
    reply = clients[case.uid].request(case.method, *with_real_uids([case.path, case.value]))
    assert reply.status == (200 if allowed else 401)
    assert (owner.get("").value != before) == (allowed and case.method != "GET")


def test_targaryen(form):
    referee = ROOT / "tests/rules"
    if not (shutil.which("node") and (referee / "node_modules").is_dir()):
        pytest.skip("needs Node, and `npm install --no-package-lock --prefix tests/rules`")
    trial = {
        "rules": FORMS[form],
        "now": MOMENT,
        "cases": [case._asdict() | {"data": scene_of(case)} for case in CASES.values()],
    }
    run = subprocess.run(
        ["node", referee / "judge.js"], input=json.dumps(trial), capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    verdicts = dict(zip(CASES, json.loads(run.stdout), strict=True))
    assert verdicts == {name: is_allowed(case, form) for name, case in CASES.items()}


def test_the_rules_wait_as_long_as_the_clients_do():
    for silences, api_key in ((rooms.ON_A_LAN, ""), (rooms.ON_FIREBASE, "key")):
        timeouts = Timeouts.at(Address("https://cards.firebaseio.com", api_key))
        assert silences == (1000 * timeouts.away, 1000 * timeouts.grace)
