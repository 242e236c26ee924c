"""The core's Outbox over the real Store, through a relay that spoils the link."""

import threading
import time
from contextlib import closing

import pytest

from client.core.address import Address
from client.core.retry import LONGEST_PAUSE, pause
from client.core.room.outbox import Outbox
from client.desktop.loop import Loop
from client.errors import Denied, Failure, Unreachable
from client.firebase.store import FirebaseStore
from tests.support.database import wait_until

STEP = ("once", "s1")


@pytest.fixture
def loop():
    return Loop()


@pytest.fixture
def store(loop, relay):
    with closing(FirebaseStore(Address(relay.url), None, loop.post)) as store:
        outcome(loop, store.sign_in())
        yield store


@pytest.fixture
def links():
    return []


@pytest.fixture
def outbox(loop, links):
    def note_a_change():
        if outbox.up != (links[-1] if links else True):
            links.append(outbox.up)

    outbox = Outbox(loop, lambda f: isinstance(f, Unreachable), note_a_change)
    return outbox


def outcome(loop, pending):
    outcomes = []
    pending.then(outcomes.append)
    loop.run(until=lambda: outcomes)
    return outcomes[0]


@pytest.mark.parametrize(
    ("fault", "reported"),
    [
        (lambda relay: relay.lose_next_reply(), []),
        (lambda relay: relay.swallow_next_write(), []),
        (lambda relay: relay.refuse_next(3, status=429), []),
        (lambda relay: relay.refuse_next(3), [False, True]),
    ],
    ids=["lost reply", "swallowed", "429", "503"],
)
def test_a_move_lands_despite_a_fault(loop, store, outbox, links, bo, relay, fault, reported):
    fault(relay)
    outcome(loop, outbox.send(lambda: store.put(STEP, "move")))
    assert (bo.get(STEP), links, relay.armed) == ("move", reported, 0)


def test_requests_wait_out_a_dead_link_and_keep_their_order(loop, store, outbox, links, bo, relay):
    relay.go_down()
    ended = []
    for n in range(5):
        outbox.send(lambda n=n: store.put(("open",), n)).then(lambda _, n=n: ended.append(n))
    loop.run(until=lambda: links)
    assert not ended
    relay.come_up()
    outcome(loop, outbox.flushed())
    assert (ended, bo.get(("open",)), links) == ([0, 1, 2, 3, 4], 4, [False, True])


def test_a_final_failure_is_handed_over_and_holds_up_nothing(loop, store, outbox):
    sent = [
        outbox.send(lambda: store.put(("elsewhere",), 1)),
        outbox.send(lambda: store.put(STEP, object())),
        outbox.send(lambda: store.get(STEP)),
    ]
    assert [type(outcome(loop, each)) for each in sent] == [Denied, Failure, type(None)]


def test_heartbeats_go_on_while_the_core_is_busy(store, bo):
    """Nothing runs the loop here, as during a long proof."""
    store.repeat(("open",), {".sv": "timestamp"}, 0.01)
    beats = set()
    wait_until(lambda: beats.add(bo.get(("open",))) or len(beats) > 3)
    assert len(beats) > 3


def test_a_closed_store_leaves_no_thread_behind(loop, relay):
    before = set(threading.enumerate())
    store = FirebaseStore(Address(relay.url), None, loop.post)
    lanes = set(threading.enumerate()) - before
    store.close()
    wait_until(lambda: not any(thread.is_alive() for thread in lanes))
    assert lanes


def test_pauses_grow_to_a_cap_and_differ():
    assert pause(1) == 0 < pause(2) < pause(4) < pause(10_000) <= LONGEST_PAUSE
    assert len({pause(9) for _ in range(5)}) > 1


def test_the_relay_delays_both_ways_and_counts(ann, relay):
    relay.delay_ms = 50
    began = time.monotonic()
    ann.put(STEP, "x" * 1000)
    assert time.monotonic() - began >= 0.1
    assert relay.requests == [("PUT", "/once/s1.json")]
    assert min(relay.bytes_up, relay.bytes_down) > 1000
