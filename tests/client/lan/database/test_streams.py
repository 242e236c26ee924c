"""What listeners are told, and how their streams end."""

import pytest

from client.lan.database import Limits
from tests.support.database import NOW, SIGNED_IN, Client, running_database, wait_until


@pytest.fixture
def server():
    with running_database(rules=SIGNED_IN) as server:
        yield server


def event(name, path, data):
    return name, {"path": path, "data": data}


def test_a_stream_is_unchunked_and_opens_with_everything(server):
    client = Client(server.port).sign_up()
    client.put("game", {"name": "小明"})
    with client.listen("game") as stream:
        assert b"text/event-stream" in stream.head
        assert b"transfer-encoding" not in stream.head
        assert stream.next() == event("put", "/", {"name": "小明"})
        assert server.streams == 1
    wait_until(lambda: server.streams == 0)


@pytest.mark.parametrize(
    ("method", "path", "value", "expected"),
    [
        ("PUT", "room/game/a/b", 1, event("put", "/a/b", 1)),
        ("PUT", "room/game", [1], event("put", "/", [1])),
        ("PUT", "room", {"game": {"a": 1}, "other": 2}, event("put", "/", {"a": 1})),
        ("DELETE", "room/game/old", None, event("put", "/old", None)),
        ("DELETE", "room", None, event("put", "/", None)),
        ("PATCH", "room/game", {"a/b": 1, "c": None}, event("patch", "/", {"a/b": 1, "c": None})),
        ("PATCH", "room/game/a", {"b": 1}, event("patch", "/a", {"b": 1})),
        ("PATCH", "", {"room/game/a/b": 1, "door": 2}, event("patch", "/", {"a/b": 1})),
        ("PATCH", "room", {"game": {"a": 1}, "other": 2}, event("put", "/", {"a": 1})),
        ("PUT", "room/game2", 1, None),
        ("PUT", "room/game/old", 0, None),
    ],
)  # fmt: skip
def test_a_write_is_at_most_one_event(server, method, path, value, expected):
    client = Client(server.port).sign_up()
    client.put("room/game/old", 0)
    with client.listen("room/game") as stream:
        stream.next()
        client.request(method, path, value)
        client.put("room/game/end", True)
        assert list(iter(stream.next, event("put", "/end", True))) == [expected] * bool(expected)


def test_events_carry_resolved_timestamps(server):
    client = Client(server.port).sign_up()
    with client.listen("x") as stream:
        stream.next()
        stamp = client.put("x/at", NOW).value
        assert stream.next() == event("put", "/at", stamp)


def test_a_stream_needs_the_right_to_read(server):
    with Client(server.port).listen("x") as stream:
        assert (stream.status, server.streams) == (401, 0)


def test_a_quiet_stream_is_kept_alive():
    with (
        running_database(rules=SIGNED_IN, limits=Limits(keep_alive=0.01)) as server,
        Client(server.port).sign_up().listen("x") as stream,
    ):
        assert [stream.next() for _ in range(3)][1:] == [("keep-alive", None)] * 2


def test_a_stream_ends_with_its_token():
    with running_database(rules=SIGNED_IN, limits=Limits(token_lifetime=1.5)) as server:
        client = Client(server.port).sign_up()
        with client.listen("x") as stream:
            *_, last = iter(stream.next, None)
        assert last == ("auth_revoked", "credential is no longer valid")
        assert client.get("x")[:2] == (401, {"error": "Auth token is expired"})
        client.refresh()
        assert client.get("x").status == 200


def test_a_stream_is_cancelled_rather_than_shown_what_it_may_not_read():
    rules = {"rules": {".read": "!root.hasChild('closed')", ".write": True}}
    with running_database(rules=rules) as server, Client(server.port).listen("x") as stream:
        stream.next()
        Client(server.port).patch("", {"closed": True, "x": "secret"})
        assert list(iter(stream.next, None)) == [("cancel", "Permission denied")]


def test_a_stalled_reader_is_cut_off_and_the_others_miss_nothing():
    with running_database(rules=SIGNED_IN, limits=Limits(backlog_bytes=2**20)) as server:
        client = Client(server.port).sign_up()
        with client.listen("x"), client.listen("x") as lively:
            lively.next()
            for number in range(400):
                entry = str(number) + "." * 300_000
                client.put("x", entry, print="silent")
                assert lively.next() == event("put", "/", entry)
                if server.streams == 1:
                    break
            assert server.streams == 1


def fill(client):
    """More than the sockets' own buffers hold."""
    for number in range(8):
        client.put(f"x/k{number}", "." * 2_000_000, print="silent")


def test_a_reader_that_stalls_inside_its_snapshot_is_cut_off():
    with running_database(rules=SIGNED_IN, limits=Limits(keep_alive=0.05)) as server:
        client = Client(server.port).sign_up()
        fill(client)
        with client.listen("x") as stalled:
            wait_until(lambda: server.streams == 0)
            assert stalled.status == 200


def test_a_snapshot_larger_than_the_backlog_still_arrives():
    with running_database(rules=SIGNED_IN, limits=Limits(backlog_bytes=1000)) as server:
        client = Client(server.port).sign_up()
        fill(client)
        with client.listen("x") as stream:
            client.put("x/late", 1)
            assert len(stream.next()[1]["data"]) == 8
            assert stream.next() == event("put", "/late", 1)
