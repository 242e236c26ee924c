"""One user, or one address, cannot take what the others need."""

import sys
from contextlib import ExitStack

import pytest

from client.lan.database import Limits
from client.lan.database.limits import MIB
from tests.support.database import SIGNED_IN, Client, room_opening, running_database, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs several loopback addresses")


@pytest.fixture
def hold():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def club(hold):
    """Start a database. Ann and Bo share an address, and Cy has another."""

    def start(rules=SIGNED_IN, **limits):
        server = hold(running_database(rules=rules, limits=Limits(**limits), admin=True))
        return [Client(server.port, address=f"127.0.0.{n}").sign_up() for n in (2, 2, 3)]

    return start


def fill(client):
    """16 MB, which is more than the sockets' own buffers hold."""
    for number in range(8):
        client.put(f"x/k{number}", "." * 2_000_000, print="silent")


def test_rooms(club):
    ann, bo, cy = club(rules=None, rooms_per_user=2, rooms_per_address=3)

    def opens(host, *numbers):
        return [host.patch("", room_opening(host.uid, number)).status for number in numbers]

    assert opens(ann, 0, 1, 2) == [200, 200, 413]
    assert opens(bo, 3, 4) == [200, 413]
    assert opens(cy, 5) == [200]
    Client.owner(ann.port).patch("", dict.fromkeys(room_opening(ann.uid, 0)))
    assert opens(ann, 2, 6) == [200, 413]


def test_doors_with_no_room_behind_them(club):
    ann, bo, _cy = club(rooms_per_user=2)
    assert ann.patch("doors", dict.fromkeys("abc", 1)).status == 413
    assert ann.patch("doors", dict.fromkeys("ab", 1)).status == 200
    assert bo.put("doors/c", 1).status == 200


def test_streams(club, hold):
    ann, bo, cy = club(streams_per_address=2)
    assert [hold(who.listen("x")).status for who in (ann, ann, bo, cy)] == [200, 200, 429, 200]


def test_a_connection_that_asks_nothing_is_closed(club, hold):
    ann, _bo, _cy = club(silence_timeout=2)
    stream = hold(ann.listen("x"))
    silent = [hold(ann.connect(sent)) for sent in ("", "GET /x.json HTTP/1.1\r\nHost: d")]
    assert [link.recv(1) for link in silent] == [b"", b""]
    ann.put("x", 1)
    assert [stream.next()[1]["data"] for _ in range(2)] == [None, 1]


def test_an_idle_connection_is_closed(club, hold):
    ann, _bo, _cy = club(idle_timeout=0.05, silence_timeout=3600)
    assert hold(ann.listen("x", accept="*/*")).file.read() == b"null"


@pytest.mark.parametrize("limit", ["connections", "connections_per_address"])
def test_silent_connections_make_way(club, hold, limit):
    ann, bo, _cy = club(**{limit: 5}, silence_timeout=100)
    stream = hold(bo.listen("x"))
    silent = [hold(ann.connect()) for _ in range(20)]
    assert bo.put("x", 1).status == 200
    assert all(b" 429 " in link.recv(100) for link in silent[:16])
    assert [stream.next()[1]["data"] for _ in range(2)] == [None, 1]


def test_busy_connections_do_not_make_way(club, hold):
    ann, bo, cy = club(connections_per_address=2)
    assert [hold(ann.listen("x")).status for _ in range(2)] == [200, 200]
    assert b"Too many connections" in hold(bo.connect()).recv(1000)
    assert cy.put("x", 1).status == 200


@pytest.mark.parametrize("accept", ["text/event-stream", "application/json"])
def test_answers_that_are_not_taken(club, hold, accept):
    ann, bo, cy = club(transit_bytes_per_user=20 * MIB, transit_bytes_per_address=40 * MIB)
    di = Client(ann.port, address=ann.address).sign_up()
    fill(cy)
    with ann.listen("x", accept) as first:
        later = [hold(who.listen("x", accept)).status for who in (ann, bo, di, cy)]
        assert [first.status, *later] == [200, 429, 200, 429, 200]
        assert (ann.put("y", "move").status, ann.get("y").value) == (200, "move")
    wait_until(lambda: di.get("x").status == 200)


def test_an_answer_that_is_never_taken_is_given_up_on(club, hold):
    ann, _bo, _cy = club(transit_bytes_per_user=20 * MIB, body_timeout=1, read_burst_bytes=2**40)
    fill(ann)
    assert hold(ann.listen("x", "application/json")).status == 200
    wait_until(lambda: hold(ann.listen("x", "application/json")).status == 200)


def test_streams_that_fall_behind_together_are_cut_off(club, hold):
    ann, _bo, cy = club(transit_bytes_per_user=3 * MIB, backlog_bytes=100 * MIB)
    stalled = hold(ann.listen("x"))
    fill(cy)
    assert len(stalled.file.read()) < 16_000_000


def test_bodies_that_are_slow_to_come(club, hold):
    ann, bo, _cy = club(transit_bytes_per_user=MIB)
    head = f"PUT {ann.target('x')} HTTP/1.1\r\nHost: db\r\nContent-Length: {MIB}\r\n\r\n"
    hold(ann.connect(head))
    assert bo.put("x", "." * 300_000).status == 200
    assert ann.put("x", "." * 300_000).status == 429
    assert ann.put("x", "move").status == 200


def test_large_reads_are_slowed_by_address(club):
    ann, bo, cy = club(read_bytes_per_second=1, read_burst_bytes=150_000)
    ann.patch("", {"x": "." * 100_000, "y": 1})
    assert [who.get("x").status for who in (ann, ann, bo, cy)] == [200, 200, 429, 200]
    assert bo.get("y").value == 1
