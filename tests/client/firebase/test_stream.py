import logging
import threading
from contextlib import closing

import pytest

from client.errors import Denied, Failure, NoDatabase
from client.firebase.database import Database
from client.firebase.follower import Follower
from client.firebase.stream import Stream
from client.lan.database.limits import Limits
from tests.support.database import PATIENCE, wait_until
from tests.support.relay import Relay

OPEN = ("open",)


@pytest.fixture
def follow(stack, inbox):
    """Start a stream whose changes, link reports and failure all go to the inbox, in order."""

    def start(database, path=OPEN, **options):
        stream = Stream(database, path, inbox.put, inbox.put, inbox.put, **options)
        return stack.enter_context(closing(stream))

    return start


@pytest.fixture
def stream(follow, ann, bo, relay, inbox):
    bo.put(OPEN, {"a": 1})
    stream = follow(ann)
    assert [inbox.next(), inbox.next()] == [[((), {"a": 1})], True]
    relay.wait_for_streams()
    return stream


def take(inbox, count):
    return [inbox.next() for _ in range(count)]


def test_each_write_is_one_call(stream, bo, inbox):
    bo.put((*OPEN, "b", "c"), "小明\u2028♠")
    bo.patch((*OPEN, "b"), {"c": None, "d/e": 2})
    bo.delete(OPEN)
    assert take(inbox, 3) == [
        [(("b", "c"), "小明\u2028♠")],
        [(("b", "c"), None), (("b", "d", "e"), 2)],
        [((), None)],
    ]


BREAKS = {
    "cut": Relay.cut_streams,
    "cancel": Relay.cancel_streams,
    "cancel with a reason": lambda relay: relay.inject("cancel", '"Permission denied"'),
    "not JSON": lambda relay: relay.inject("put", "{"),
    "no path": lambda relay: relay.inject("put", '{"path": 1, "data": 1}'),
    "patch of a number": lambda relay: relay.inject("patch", '{"path": "/", "data": 1}'),
    "too deep": lambda relay: relay.inject("put", "[" * 100_000),
    "503": lambda relay: (relay.refuse_next(2), relay.cut_streams()),
    "redirect": lambda relay: (relay.redirect_next_stream(), relay.cut_streams()),
}


@pytest.mark.parametrize("fault", BREAKS.values(), ids=BREAKS)
def test_a_broken_stream_is_reported_and_starts_over(stream, relay, bo, inbox, fault):
    fault(relay)
    assert take(inbox, 3) == [False, [((), {"a": 1})], True]
    bo.put((*OPEN, "b"), 2)
    assert (inbox.next(), relay.armed) == ([(("b",), 2)], 0)


def test_half_an_event_is_never_delivered(stream, relay, bo, inbox):
    relay.stop_inside_event()
    bo.put((*OPEN, "b"), 2)
    assert take(inbox, 3) == [False, [((), {"a": 1, "b": 2})], True]


@pytest.mark.parametrize("fault", [Relay.silence_streams, lambda r: r.stop_inside_event(hang=True)])
def test_silence_is_noticed(follow, ann, bo, relay, inbox, fault):
    follow(ann, silence=0.3)
    wait_until(lambda: relay.streams and fault(relay) is None)
    bo.put(OPEN, 2)
    seen = list(iter(inbox.next, [((), 2)]))
    assert inbox.next() is True
    assert False in seen


def test_keep_alives_and_unknown_events_change_nothing(stream, relay, bo, inbox):
    relay.inject("keep-alive")
    relay.inject("novelty", "?")
    bo.put(OPEN, 2)
    assert inbox.next() == [((), 2)]


def test_a_revoked_token_is_replaced_without_alarm(stream, relay, bo, inbox):
    relay.revoke_streams()
    assert inbox.next() == [((), {"a": 1})]
    assert [method for method, _path in relay.requests] == ["GET", "POST", "GET"]


def test_a_stream_outlives_its_token(serve, connect, follow, inbox):
    database = connect(serve(limits=Limits(token_lifetime=1)))
    follow(database)
    assert take(inbox, 3) == [[((), None)], True, [((), None)]]


def test_what_happened_while_the_link_was_down_arrives(stream, relay, bo, inbox):
    relay.go_down()
    assert inbox.next() is False
    bo.put(OPEN, 2)
    wait_until(lambda: relay.connections >= 3)
    relay.come_up()
    assert take(inbox, 2) == [[((), 2)], True]


def test_reconnect_leaves_a_silent_stream(stream, relay, bo, inbox):
    relay.silence_streams()
    bo.put(OPEN, 2)
    stream.reconnect()
    assert inbox.next() == [((), 2)]


def test_close_ends_the_thread_and_the_connection(stream, server, inbox):
    threads = [thread for thread in threading.enumerate() if thread.name == "stream"]
    stream.close()
    for thread in threads:
        thread.join(PATIENCE)
    wait_until(lambda: server.streams == 0)
    assert not any(thread.is_alive() for thread in threads)
    assert inbox.empty()


def test_a_huge_event_is_dropped_but_a_huge_tree_is_final(stream, relay, bo, inbox, monkeypatch):
    monkeypatch.setattr("client.firebase.stream.MAX_EVENT_BYTES", 100_000)
    relay.inject("put", '{"path": "/b", "data": "%s"}' % ("x" * 300_000))
    assert take(inbox, 3) == [False, [((), {"a": 1})], True]
    bo.put(OPEN, "x" * 300_000)
    lost, failure = take(inbox, 2)
    assert (lost, type(failure)) == (False, Failure)


def test_a_connection_must_begin_with_the_whole_tree(follow, ann, relay, inbox):
    relay.rewrite = lambda event: event.replace(b'"/"', b'"/part"')
    follow(ann)
    assert inbox.next() is False
    relay.rewrite = None
    assert take(inbox, 2) == [[((), None)], True]


def test_connections_that_end_as_soon_as_they_begin_are_spaced_out(monkeypatch):
    def pause_after_a_tree():
        follower.hear("put", '{"path": "/", "data": 1}')
        return follower.hang_up(orderly=False)

    follower = Follower(list, bool)
    monkeypatch.setattr("client.firebase.follower.STEADY_SECONDS", 1000)
    assert pause_after_a_tree() == 0 < pause_after_a_tree()
    monkeypatch.setattr("client.firebase.follower.STEADY_SECONDS", -1)
    assert pause_after_a_tree() == 0


def test_losing_the_right_to_read_is_final(follow, ann, bo, inbox, caplog):
    caplog.set_level(logging.DEBUG)
    stream = follow(ann, ("shy",))
    assert take(inbox, 2) == [[((), None)], True]
    bo.put((*OPEN, "closed"), True)
    stream.reconnect()
    failure = inbox.next()
    assert type(failure) is Denied
    assert ann.token() not in f"{failure} {caplog.text}"


@pytest.mark.parametrize("answer", [(404, {"error": "no"}), (200, b"<p>", "text/html")])
def test_an_address_with_no_database_is_final(follow, canned, emulate, server, inbox, answer):
    elsewhere = canned(*answer)
    with closing(Database(emulate(elsewhere.port, auth=server.port))) as database:
        follow(database)
        assert type(inbox.next()) is NoDatabase
    assert "ns=friday-default-rtdb" in elsewhere.asked[0]


def test_plain_http_loads_no_certificates_and_uses_no_proxy(
    follow, ann, inbox, dead_port, monkeypatch
):
    monkeypatch.delattr("ssl.create_default_context")
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{dead_port}")
    monkeypatch.setenv("no_proxy", "")
    follow(ann)
    assert inbox.next() == [((), None)]
