"""The rules for rooms, and for the doors that lead to them."""

import json
from collections.abc import Sequence

from client.access import games, standings
from client.access.language import (
    CREATED,
    IS_NOW,
    IS_NUMBER,
    IS_WHOLE,
    ME,
    NEW,
    OLD,
    ROOT,
    Node,
    Rules,
    both,
    each,
    either,
    fits,
    node,
    spelled,
    when,
)
from client.access.people import GAME, NAME, UID, hosts_lobby

LIFETIME_MS = 180 * 24 * 3600 * 1000
ROOM_ID = "r[0-9a-f]{32}"
NEWEST_PROTOCOL = 3
ON_A_LAN, ON_FIREBASE = games.Silences(12_000, 45_000), games.Silences(40_000, 45_000)
READABLE: Rules = {".read": "auth != null"}


def rules_text(host_keys: Sequence[str]) -> str:
    """For a Firebase project, in which only the holders of these keys open rooms."""
    return json.dumps(rules_document(host_keys), indent=2) + "\n"


def rules_document(host_keys: Sequence[str] | None = None, *, embedded: bool = False) -> Rules:
    """With no `host_keys`, anyone may open a room, as on a LAN."""
    if host_keys is None:
        return {"rules": {"doors": _doors(), "rooms": _rooms(ON_A_LAN), "closing": _closing()}}

    def listed(key: object) -> str:
        return either(*(f"{key} === '{each}'" for each in dict.fromkeys(host_keys)))

    may_host = listed(ROOT["hosts", ME])
    hosts = each("$uid", node(f"$uid === {ME}", listed(NEW)))
    doors, rooms = _doors(may_host), _rooms(ON_A_LAN if embedded else ON_FIREBASE, may_host)
    return {"rules": {"doors": doors, "rooms": rooms, "closing": _closing(), "hosts": hosts}}


def _doors(may_host: str = "") -> Rules:
    top, room = NEW.up(2), ROOT["rooms", OLD["room"]]
    same_room = f"{NEW['room']} === {OLD['room']}"
    leads_nowhere = either(top["rooms", OLD["room"]].absent, _has_expired(room))
    # The host of the latest game keeps the door up to date, though another user owns it.
    latest = room["games", NEW["game"]]
    no_older = f"{NEW['protocol']} >= {OLD['protocol']}"
    renewed = both(
        NEW["game"].exists, same_room, no_older, latest["open/host"].is_me, latest["next"].absent
    )
    valid = [
        fits("$door", "d[0-9a-f]{32}"),
        NEW.has("room", "host", "protocol", "at"),
        either(NEW["host"].is_me, both(f"{NEW['host']} === {OLD['host']}", same_room)),
        f"{NEW['at']} === now",
    ]
    if may_host:  # A guest who hosts a room may renew its door or change it, but not make another.
        valid.append(either(same_room, may_host, _succeeds(top, NEW["room"])))
    door = node(
        when(OLD.absent, NEW.exists, either(OLD["host"].is_me, leads_nowhere, renewed)),
        both(*valid),
        game=spelled(GAME),
        room=spelled(ROOM_ID),
        host=spelled(UID),
        protocol=both(IS_WHOLE, f"{NEW} > 0", f"{NEW} <= {NEWEST_PROTOCOL}"),
        at=IS_NUMBER,
    )
    return each("$door", READABLE | door)


def _rooms(silences: games.Silences, may_host: str = "") -> Rules:
    top = NEW.up(2)
    closed = both(_is_closing(top), f"{top['closing', ME, 'room']} === $room")
    room = node(
        both(OLD.exists, NEW.absent, either(_has_expired(OLD), closed)),
        # Firebase keeps a room until someone deletes it, and an old invite must not fill it up.
        both(fits("$room", ROOM_ID), NEW["meta"].exists, f"!{_has_expired(NEW)}"),
        meta=_meta(may_host),
        games=each("$game", games.game(silences)),
        seasons=standings.seasons(lambda top: _succeeds(top, "$room")),
    )
    return each("$room", READABLE | room)


def _meta(may_host: str) -> Rules:
    room, after = OLD.up(2), NEW.up(2)
    may_open = [either(may_host, _succeeds(NEW.up(3), "$room"))] if may_host else []
    # A room from an earlier release has no season, until the first to come to it gives it one.
    adopted = both(room["meta/season"].absent, after["meta/season"].exists)
    ended = after["seasons", standings.season_of(room), "ended"]
    return node(
        both(CREATED, *may_open),
        NEW.has("host", "created"),
        host=NEW.is_me,
        created=IS_NOW,
        played=node(both(NEW.exists, room["meta"].exists, f"!{_has_expired(room)}"), IS_NOW),
        server=node(both(adopted, room["meta/host"].is_me), NAME),
        season=node(
            when(OLD.absent, room["meta"].exists, both(f"{NEW} === {OLD} + 1", ended.exists)),
            both(IS_WHOLE, f"{NEW} > 0"),
        ),
    )


def _closing() -> Rules:
    """A deletion can carry nothing, so a host names the lobby that gives them the right here.

    Nobody can read this, or those who have the old link would learn of the room's `successor`.
    """
    note = node(
        both(f"$uid === {ME}", _is_closing(NEW.up(2))),
        NEW.has("room", "game"),
        room=spelled(ROOM_ID),
        game=spelled(GAME),
        successor=spelled(ROOM_ID),
    )
    return each("$uid", note)


def _is_closing(top: Node) -> str:
    """Whether this write deletes a room whose lobby the writer hosts. `top` is the tree after."""
    note = top["closing", ME]
    room = ROOT["rooms", note["room"]]
    return both(
        note.exists,
        top["rooms", note["room"]].absent,
        hosts_lobby(room["games", note["game"]]),
        either(room["meta/server"].absent, room["meta/host"].is_me),
    )


def _succeeds(top: Node, room: str | Node) -> str:
    """Whether this room takes the place of one that the same write deletes."""
    return both(f"{top['closing', ME, 'successor']} === {room}", _is_closing(top))


def _has_expired(room: Node) -> str:
    played, created = room["meta/played"], room["meta/created"]
    return f"({when(played.exists, str(played), str(created))} < now - {LIFETIME_MS})"
