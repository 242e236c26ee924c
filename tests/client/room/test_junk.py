"""Whatever a database sends, a client carries on or stops with a reason."""

import json
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

from client.room.sitting import Sitting
from client.room.visit import Visit
from hypothesis import given, settings
from hypothesis import strategies as st

from client.core.plans import FrontEndOptions, Joining, Setup
from client.core.room import protocol
from client.core.room.connection import Timeouts
from client.core.room.invite import Invite
from client.core.updates import Begun
from client.desktop.runner import open_session
from client.errors import Failure
from client.terminal.lines.json_lines import JsonFront

ROOM = "r" + "0" * 32

junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.text(max_size=8)
    | st.sampled_from(["p0", "p5", "\x1b[2J"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=4,
)


@cache
def started_game():
    """As it is stored, but with the JSON inside its strings opened up, so that it is spoilt too."""
    sitters = {
        "p0": protocol.sitter("u0", "Ann", "a" * 64),
        "p1": protocol.sitter("u1", "Bo", "b" * 64),
    }
    setup = Setup("mighty", {"deals": "2"})
    sitters |= {f"p{n}": protocol.sitter("u0", f"Bot {n}", "a" * 64, "easy") for n in (2, 3, 4)}
    start = protocol.Start(protocol.PROTOCOL, ROOM, "g001", setup, tuple(sitters.items()), "p0")
    opening = protocol.Opening("friday@127.0.0.1:1", standings=(protocol.Standing("Ann", 1),))
    changes = protocol.lobby("u0", opening, setup, sitters, None) | {
        "start": protocol.packed(start)
    }
    changes |= {
        "presence/p1": {"at": 1, "state": "here"},
        "chat/c1": {"seat": "p1", "name": "Bo", "text": "hello"},
        "next": {"game": "g002", "seat": "p0"},
        "steps/s00000/p1": {"by": "p0", "void": "AAAA"},
    }
    changes["open"]["body"] = json.loads(changes["open"]["body"])
    return changes | {key: json.loads(changes[key]) for key in ("plan", "start")}


def stored(changes):
    for key, value in changes.items():
        if key == "open" and isinstance(value, dict):
            value = value | {"body": json.dumps(value.get("body"))}
        yield tuple(key.split("/")), json.dumps(value) if key in ("plan", "start") else value


def spoil(data, value):
    if not (value and isinstance(value, dict | list)) or data.draw(st.integers(0, 7)) == 7:
        return data.draw(junk)
    copy = value.copy()
    key = data.draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    copy[key] = spoil(data, copy[key])
    return copy


def watch(changes):
    """What an onlooker is shown, who was in the lobby before the rest came."""
    session, shown = open_session(Joining(None, "friday", watch=True), FrontEndOptions()), []
    front = JsonFront(session)
    session.show = lambda update: (shown.append(update), front.show(update))
    visit = Visit(Invite("friday"))
    visit.room = ROOM
    wire = SimpleNamespace(patience=Timeouts(1, 9, 9, 9, 9), chair=None, up=True, report=print)
    sitting = Sitting(session, visit, wire, print, first=True)
    changes = list(stored(changes))
    sitting.change([change for change in changes if change[0][0] not in ("start", "steps")])
    sitting.change(changes)
    sitting.tick()
    return shown


def test_the_unspoilt_game_begins():
    assert any(isinstance(update, Begun) for update in watch(started_game()))


@settings(max_examples=400)
@given(st.data())
def test_no_value_in_a_room_crashes_a_client(data):
    key = data.draw(st.sampled_from([*["start", "open", "plan"] * 4, *started_game()]))
    with suppress(Failure):
        shown = watch(started_game() | {key: spoil(data, started_game()[key])})
        assert "\\x1b" not in repr(shown)
