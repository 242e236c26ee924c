"""The rules for rooms, and for the doors that lead to them."""

import json
from collections.abc import Sequence

from client.access import games, people
from client.access.language import (
    CREATED,
    IS_NOW,
    IS_NUMBER,
    ME,
    NEW,
    OLD,
    ROOT,
    Rules,
    both,
    each,
    either,
    fits,
    node,
    spelled,
    when,
)

DAY_MS = 24 * 3600 * 1000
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
        return {"rules": {"doors": _doors(), "rooms": _rooms(ON_A_LAN)}}

    def listed(key: object) -> str:
        return either(*(f"{key} === '{each}'" for each in dict.fromkeys(host_keys)))

    may_host = listed(ROOT["hosts", ME])
    hosts = each("$uid", node(f"$uid === {ME}", listed(NEW)))
    doors, rooms = _doors(may_host), _rooms(ON_A_LAN if embedded else ON_FIREBASE, may_host)
    return {"rules": {"doors": doors, "rooms": rooms, "hosts": hosts}}


def _doors(may_host: str = "") -> Rules:
    room = ROOT["rooms", OLD["room"], "games"]
    game = room[OLD["game"]]
    same_room = f"{NEW['room']} === {OLD['room']}"
    expired = either(OLD.absent, f"{OLD['at']} < now - {DAY_MS}")
    # The host of the latest game keeps the door leading to the room, though another user owns it.
    latest = room[NEW["game"]]
    no_older = f"{NEW['protocol']} >= {OLD['protocol']}"
    renewed = both(
        NEW["game"].exists, same_room, no_older, latest["open/host"].is_me, latest["next"].absent
    )
    # A lobby whose host has left gives up the room's name.
    deserted = both(game["open/seat"].exists, game["next"].absent, people.host_has_left(game))
    by_game = when(NEW.exists, either(renewed, deserted), game["open/host"].is_me)
    valid = [
        fits("$door", "d[0-9a-f]{32}"),
        NEW.has("room", "host", "protocol", "at"),
        either(NEW["host"].is_me, both(f"{NEW['host']} === {OLD['host']}", same_room)),
        f"{NEW['at']} === now",
    ]
    if may_host:  # A guest who has taken a room over may renew its door, but not make another.
        valid.append(either(same_room, may_host))
    door = node(
        either(OLD["host"].is_me, both(NEW.exists, expired), both(OLD["game"].exists, by_game)),
        both(*valid),
        game=spelled(games.GAME),
        room=spelled(ROOM_ID),
        host=spelled(people.UID),
        protocol=both(IS_NUMBER, f"{NEW} % 1 === 0", f"{NEW} > 0", f"{NEW} <= {NEWEST_PROTOCOL}"),
        at=IS_NUMBER,
    )
    return each("$door", READABLE | door)


def _rooms(silences: games.Silences, may_host: str = "") -> Rules:
    week_ago = f"now - {7 * DAY_MS}"
    valid = [fits("$room", ROOM_ID), NEW["meta"].exists]
    valid_meta = [NEW.has("host", "created")]
    if may_host:
        valid_meta.append(may_host)
        # Firebase keeps a room until its host next sweeps, and an old invite must not fill it up.
        valid.append(f"{NEW['meta/created']} > {week_ago}")
    room = node(
        both(OLD.exists, NEW.absent, f"{OLD['meta/created']} < {week_ago}"),
        both(*valid),
        meta=node(CREATED, both(*valid_meta), host=NEW.is_me, created=IS_NOW),
        games=each("$game", games.game(silences)),
    )
    return each("$room", READABLE | room)
