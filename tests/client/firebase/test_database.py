import logging
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from client.core.address import Address, Identity
from client.core.tree import TIMESTAMP, is_stored_as
from client.errors import Busy, Denied, Failure, Forgotten, NoDatabase, Unreachable
from client.firebase.database import Database
from client.lan.database.limits import Limits
from tests.support.database import wait_until
from tests.support.relay import Relay

STEP = ("once", "s1")


def methods(relay):
    return [method for method, _path in relay.requests]


def test_values_are_written_and_read(ann):
    ann.put(("open",), {"a": {"x": "小明 ♠"}, "list": [7, 7, 8]})
    ann.patch(("open",), {"a/y": 2, "at": TIMESTAMP})
    assert ann.get(("open", "a")) == {"x": "小明 ♠", "y": 2}
    assert ann.get(("open", "list")) == [7, 7, 8]
    assert ann.get(("open", "at")) > 10**12
    assert ann.get(("open",), shallow=True) == {"a": True, "list": True, "at": True}
    ann.delete(("open", "a"))
    assert ann.get(("open", "a")) is ann.get(("open", "a"), shallow=True) is None


@pytest.mark.parametrize("key", ["a b", "a?auth=x", "%2e%2e", "a%2Fb", "小明", "a+b&c"])
def test_an_odd_key_stays_one_key(ann, key):
    ann.put(("open", key), 1)
    assert ann.get(("open",)) == {key: 1}


@pytest.mark.parametrize("key", ["", "..", "a/b/", "a#", "$a", "[", "a\n", "\ud800", "x" * 800])
def test_a_forbidden_key_is_never_sent(ann, relay, key):
    with pytest.raises(Failure, match="name"):
        ann.delete(("open", key))
    with pytest.raises(Failure, match="name"):
        ann.patch(("open",), {key: 1})
    assert relay.requests == []


def test_a_move_is_one_request_on_the_same_connection(ann, relay):
    for n in range(5):
        ann.put(("once", f"s{n}"), "move")
    assert (methods(relay), relay.connections) == (["PUT"] * 5, 0)


def test_threads_do_not_cross_their_paths_or_sign_up_twice(connect, relay):
    database = connect(relay)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: database.put(("open", f"k{n}"), n), range(60)))
    assert database.get(("open",)) == {f"k{n}": n for n in range(60)}
    assert methods(relay).count("POST") == 1


def test_a_write_whose_reply_was_lost_is_known_for_ours(ann, relay):
    value = {"at": TIMESTAMP, "cards": ("a", "b"), "one": 1, "gone": None, "empty": {}}
    relay.lose_next_reply()
    with pytest.raises(Unreachable):
        ann.put(STEP, value)
    assert methods(relay) == ["PUT"]
    assert is_stored_as(value, ann.get(STEP))
    assert not is_stored_as(value | {"one": True}, ann.get(STEP))


@pytest.mark.parametrize(("young", "requests"), [(1000, ["PUT"]), (0, ["PUT", "POST", "PUT"])])
def test_a_denial_is_retried_once_unless_the_token_is_new(ann, relay, monkeypatch, young, requests):
    monkeypatch.setattr("client.firebase.account.JUST_ISSUED_SECONDS", young)
    with pytest.raises(Denied):
        ann.put(("elsewhere",), 1)
    assert methods(relay) == requests


def test_a_rejected_token_is_replaced(ann, relay):
    relay.refuse_next(status=401)
    ann.put(STEP, 1)
    assert methods(relay) == ["PUT", "POST", "PUT"]


def test_a_token_is_renewed_without_being_refused_first(serve, connect):
    with Relay(serve(limits=Limits(token_lifetime=1)).port) as relay:
        database = connect(relay)
        identity, token = database.sign_in(), database.token()
        wait_until(lambda: database.token() != token)
        assert database.sign_in() == identity
        assert methods(relay) == ["POST", "POST"]


def test_an_identity_brings_the_same_player_back(connect, server):
    identity = connect(server).sign_in()
    assert connect(server, identity).sign_in() == identity
    assert identity.refresh_token not in repr(identity)


def test_a_changed_refresh_token_is_handed_over(canned, connect):
    grant = {"user_id": "u", "id_token": "t", "refresh_token": "new", "expires_in": "3600"}
    assert connect(canned(200, grant), Identity("u", "old")).sign_in() == Identity("u", "new")


def test_an_unknown_identity_is_not_swapped_for_a_new_one(connect, server):
    with pytest.raises(Forgotten):
        connect(server, Identity("u", "from-another-database")).sign_in()


@pytest.mark.parametrize(
    ("status", "kind"),
    [(429, Busy), (500, Unreachable), (503, Unreachable), (404, NoDatabase), (413, Failure)],
)
def test_each_status_has_its_meaning_and_nothing_is_retried_unseen(ann, relay, status, kind):
    relay.refuse_next(status=status)
    with pytest.raises(Failure) as caught:
        ann.put(STEP, 1)
    assert (caught.type, methods(relay)) == (kind, ["PUT"])


def test_a_request_that_is_never_answered_times_out(connect, relay):
    relay.swallow_next_write(hang=True)
    with pytest.raises(Unreachable):
        connect(relay, timeout=0.2).put(STEP, 1)


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ((200, b"<p>Welcome</p>", "text/html"), NoDatabase),
        ((200, {"hello": 1}), NoDatabase),
        ((200, b'{"localId": "u'), Unreachable),
        ((200, b"[" * 100_000), Unreachable),
        ((400, {"error": ["\x1b[2J\n" * 500]}), Failure),
    ],
)
def test_a_server_of_another_kind_gives_one_clean_line(canned, connect, answer, kind):
    with pytest.raises(Failure) as caught:
        connect(canned(*answer)).sign_in()
    assert caught.type is kind
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 300


def test_no_token_shows_in_an_error_or_a_log(canned, emulate, server, dead_port, caplog):
    caplog.set_level(logging.DEBUG)
    echo = canned(400, lambda target: {"error": target.replace("auth=", "")})
    for port in (echo.port, dead_port, server.port):
        with closing(Database(emulate(port, auth=server.port))) as database:
            with pytest.raises(Failure) as caught:
                database.put(("elsewhere",), 1)
            shown = "".join(traceback.format_exception(caught.value)) + caplog.text
            assert database.token()[-20:] not in shown


def test_the_emulator_is_told_which_database_is_meant(canned, emulate, server):
    emulator = canned(200, 1)
    with closing(Database(emulate(emulator.port, auth=server.port))) as database:
        database.put(STEP, 1)
    assert "ns=friday-default-rtdb" in emulator.asked[0]


def test_an_embedded_database_is_reached_past_proxies_and_emulators(server, dead_port, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{dead_port}")
    monkeypatch.setenv("no_proxy", "")
    with closing(Database(Address(server.url))) as database:
        database.put(STEP, 1)
        assert database.get(STEP) == 1
