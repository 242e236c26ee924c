"""Whatever a database sends, a client carries on or stops with a reason."""

import json
from functools import cache

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from client.core.plans import FrontEndOptions, Setup
from client.core.room import protocol
from client.core.room.invite import Invite
from client.core.updates import Begun
from tests.simulator.friends import Friends
from tests.simulator.world import EPOCH

ROOM = "r" + "0" * 32
NOW = 1000 * (EPOCH + 1000)
ROWS = {protocol.name_tag("Ann"): {"name": "Ann", "played": {"war": {"games": 2, "wins": 1}}}}
SEASONS = {"s1": {"all": ROWS, "tonight": ROWS, "last": {"game": "g001", "at": NOW}}}

junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.text(max_size=8)
    | st.sampled_from(["p0", "p5", "u0", "g001", "\x1b[2J"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=4,
)


@cache
def started_game():
    """As it is stored, but with the JSON inside its strings opened up, so that it is spoilt too."""
    seats = {
        "p0": protocol.occupant("u0", "Ann", "a" * 64),
        "p1": protocol.occupant("u1", "Bo", "b" * 64),
    }
    for n in (2, 3, 4):
        seats[f"p{n}"] = protocol.occupant("u0", f"Bot {n}", "a" * 64, "easy", f"Guest {n}")
    setup = Setup("mighty", {"deals": "2"})
    start = protocol.StartEntry(protocol.PROTOCOL, ROOM, "g001", setup, tuple(seats.items()), "p0")
    opening = protocol.Opening("friday@club:8765")
    changes = protocol.lobby("p0", opening, setup, seats, None) | {
        "dealt": dict.fromkeys(seats, "a" * 64),
        "handed/p1": "s00000",
        "presence/p0": {"at": NOW, "state": "here"},
        "presence/p1": {"at": 1, "state": "ready"},
        "visitors/u2": {"name": "Cy", "since": 1, "key": "c" * 64},
        "removed/u3": True,
        "invite": "friday@club:8765",
        "chat/c1": {"seat": "p1", "uid": "u1", "name": "Bo", "text": "hello", "at": 1},
        "start": start,
        "chat/c2": {"uid": "u2", "name": "Cy", "text": "ha", "reaction": True, "at": 2},
        "plan": setup,
        "steps/s00000/p1": {"by": "p0", "void": "AAAA"},
        "results/p1": "<mighty> games:p0 games:p1 wins:p1",
        "counted": "<mighty> games:p0 games:p1 wins:p1",
        "revised": 1,
        "next": {"game": "g002", "seat": "p0"},
    }
    changes["open"]["body"] = opening
    return json.loads(msgspec.json.encode(changes))


def stored(changes):
    for key, value in changes.items():
        if key == "open" and isinstance(value, dict):
            value = value | {"body": json.dumps(value.get("body"))}
        place = "rooms", ROOM, "games", "g001", *key.split("/")
        yield place, json.dumps(value) if key in ("plan", "start") else value


def spoil(data, value):
    if not (value and isinstance(value, dict | list)) or data.draw(st.integers(0, 7)) == 7:
        return data.draw(junk)
    copy = value.copy()
    key = data.draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    copy[key] = spoil(data, copy[key])
    return copy


def visit(changes, watch, seasons=SEASONS):
    """What someone is shown who comes to the lobby, and is there when the rest is written."""
    friends = Friends(checked=False)
    *_, di = friends
    database = friends.use_serve()
    listing = {"room": ROOM, "host": "u0", "protocol": protocol.PROTOCOL}
    meta = {"host": "u0", "created": NOW, "season": 1}
    room = {
        ("rooms", ROOM, key): value for key, value in {"meta": meta, "seasons": seasons}.items()
    }
    database.store({("doors", Invite("friday").door): listing} | room)
    waves = {"start": 1, "steps": 2, "results": 3, "counted": 3, "next": 3}
    for wave in range(4):
        database.store({at: v for at, v in stored(changes) if waves.get(at[4], 0) == wave})
        if not di.run:
            di.join("friday@club:8765", FrontEndOptions(attended=True), watch=watch, wait=True)
        friends.wait(1)
    return di.run


def test_the_unspoilt_game_begins():
    assert visit(started_game(), watch=True).all(Begun)


@settings(max_examples=200)
@given(st.data(), st.booleans())
def test_no_value_in_a_room_crashes_a_client(data, watch):
    key = data.draw(st.sampled_from([*["start", "open", "plan"] * 4, *started_game()]))
    run = visit(
        started_game() | {key: spoil(data, started_game()[key])}, watch, spoil(data, SEASONS)
    )
    assert "\\x1b" not in repr((run.updates, run.outcome))
