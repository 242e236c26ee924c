import threading
import time
from contextlib import closing

import pytest
from client.firebase.outbox import Outbox
from client.firebase.retry import LONGEST_PAUSE, pause

from client.errors import Denied, Failure
from tests.support.database import PATIENCE, wait_until

STEP = ("once", "s1")


@pytest.fixture
def links():
    return []


@pytest.fixture
def outbox(links):
    with closing(Outbox(links.append)) as outbox:
        yield outbox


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
def test_a_move_lands_once_despite_a_fault(outbox, links, ann, bo, relay, inbox, fault, reported):
    fault(relay)
    outbox.send(lambda: ann.put_once(STEP, "move"), inbox.put)
    assert inbox.next() is True
    assert (bo.get(STEP), links, relay.armed) == ("move", reported, 0)


def test_jobs_wait_out_a_dead_link_and_keep_their_order(outbox, links, ann, bo, relay):
    relay.go_down()
    ended = []
    for n in range(5):
        outbox.send(lambda n=n: ann.put(("open",), n) or n, ended.append)
    wait_until(lambda: links)
    assert not outbox.idle
    assert not outbox.flush(0.01)
    relay.come_up()
    assert outbox.flush(PATIENCE)
    assert (ended, bo.get(("open",)), links) == ([0, 1, 2, 3, 4], 4, [False, True])


def test_a_final_failure_is_handed_over_and_holds_up_nothing(outbox, ann, inbox):
    outbox.send(lambda: ann.put(("elsewhere",), 1), inbox.put)
    outbox.send(lambda: ann.put(STEP, object()), inbox.put)
    outbox.send(lambda: "next", inbox.put)
    assert [type(inbox.next()) for _ in range(3)] == [Denied, Failure, str]


def test_closing_does_not_wait_for_a_job_and_drops_the_rest():
    before = set(threading.enumerate())
    outbox, release, ran = Outbox(print), threading.Event(), []
    [thread] = set(threading.enumerate()) - before
    outbox.send(release.wait, ran.append)
    outbox.send(lambda: ran.append("second"))
    outbox.close()
    assert not outbox.flush(PATIENCE)
    release.set()
    thread.join(PATIENCE)
    assert (ran, thread.is_alive()) == ([], False)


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
