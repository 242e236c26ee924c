"""Each stated limit, and the sweeping of what has expired."""

import time

from client.lan.database import Limits
from client.lan.database.answers import SIGN_UP
from client.lan.database.file import TreeFile
from client.lan.database.rules import shipped_rules
from tests.support.database import (
    SIGNED_IN,
    Client,
    dealing,
    first_game,
    room_opening,
    running_database,
    wait_until,
)


def limited(path=None, **limits):
    return running_database(path, rules=SIGNED_IN, limits=Limits(**limits))


def test_a_large_body_is_refused_before_it_is_sent():
    with limited(body_bytes=100) as server:
        client = Client(server.port).sign_up()
        assert client.put("x", "." * 90).status == 200
        assert client.put("x", None, headers={"Content-Length": str(2**40)}).status == 413


def test_a_large_body_of_unstated_length_is_refused():
    with limited(body_bytes=100) as server:
        client = Client(server.port).sign_up()
        assert client.send("PUT", client.target("x"), iter([b'"', b"." * 200, b'"'])).status == 413


def test_values_in_one_write():
    with limited(values_per_write=5) as server:
        client = Client(server.port).sign_up()
        assert client.put("x", {"a": [1, 2, 3]}).status == 200
        assert client.put("x", {"a": [1, 2, 3, 4]}).status == 413
        assert client.patch("x", dict.fromkeys("abcdef")).status == 413


def test_a_body_that_never_comes_is_given_up_on():
    with limited(body_timeout=0.05) as server:
        assert Client(server.port).put("x", 1, headers={"Content-Length": "9"}).status == 408


def test_the_longest_entry_fits_however_it_is_escaped():
    with limited() as server:
        assert Client(server.port).sign_up().put("x", "\0" * 300_000).status == 200


def test_one_hasty_writer_does_not_slow_another():
    with limited(writes_per_second=0.01, write_burst=3) as server:
        hasty, other = Client(server.port).sign_up(), Client(server.port).sign_up()
        replies = [hasty.put("x", number) for number in range(4)]
        assert [reply.status for reply in replies] == [200, 200, 200, 429]
        assert 1 <= int(replies[-1].headers["Retry-After"]) <= 100
        assert hasty.get("x").value == 2
        assert other.put("x", 9).status == 200


def test_a_hasty_writer_is_only_slowed():
    with limited(writes_per_second=5, write_burst=1) as server:
        client = Client(server.port).sign_up()
        wait_until(lambda: client.put("x", 1).status == 429)
        wait_until(lambda: client.put("x", 2).status == 200)


def test_sign_ups():
    with limited(sign_ups_per_hour=2) as server:
        replies = [Client(server.port).send("POST", SIGN_UP, b"{}") for _ in range(3)]
    assert [reply.status for reply in replies] == [200, 200, 429]
    assert replies[-1].value["error"]["message"] == "TOO_MANY_ATTEMPTS_TRY_LATER"
    assert "Retry-After" in replies[-1].headers


def test_streams():
    with limited(streams=3, streams_per_user=2) as server:
        ann, bo = Client(server.port).sign_up(), Client(server.port).sign_up()
        with ann.listen("x"), ann.listen("y"), ann.listen("z") as third:
            assert third.status == 429
            with bo.listen("x") as last, bo.listen("x") as extra:
                assert (last.status, extra.status) == (200, 429)
        wait_until(lambda: server.streams == 0)
        with ann.listen("x") as again:
            assert again.status == 200


def test_rooms():
    with running_database(limits=Limits(rooms=2), admin=True) as server:
        host = Client(server.port).sign_up()
        statuses = [host.patch("", room_opening(host.uid, n)).status for n in range(3)]
        assert statuses == [200, 200, 413]
        assert host.patch(first_game(1), dealing(1)).status == 200
        Client.owner(server.port).patch("", dict.fromkeys(room_opening(host.uid, 0)))
        assert host.patch("", room_opening(host.uid, 2)).status == 200


def test_a_room_fills_up_and_stays_full_after_a_restart(tmp_path):
    with limited(tmp_path / "db", room_bytes=1000) as server:
        client = Client(server.port).sign_up()
        assert [client.put("rooms/a/x", sign * 600).status for sign in "123"] == [200] * 3
        assert client.put("rooms/a/y", "." * 600).status == 413
        assert client.put("rooms/b/y", "." * 600).status == 200
    with limited(tmp_path / "db", room_bytes=1000) as server:
        client.port = server.port
        assert client.put("rooms/a/y", "." * 600).status == 413
        client.delete("rooms/a/x")
        assert client.put("rooms/a/y", "." * 600).status == 200


def test_a_room_is_swept_180_days_after_its_latest_game_and_its_door_with_it():
    def days_ago(days):
        return int((time.time() - days * 24 * 3600) * 1000)

    def doors(rooms):
        return {key: {"room": key, "at": days_ago(400)} for key in rooms}

    young = {
        "a": {"meta": {"created": days_ago(179.9)}},
        "b": {"meta": {"created": days_ago(400), "played": days_ago(179.9)}},
    }
    old = {
        "c": {"meta": {"created": days_ago(180.1)}},
        "d": {"meta": {"created": days_ago(400), "played": days_ago(180.1)}, "games": "x"},
    }
    kept = {"rooms": young, "doors": doors(young)}
    with limited(sweep_period=0.01) as server:
        client = Client(server.port).sign_up()
        with client.listen("rooms/d/games") as stream:
            stale = {"rooms": young | old, "doors": kept["doors"] | doors("cde")}
            client.put("", stale | {"closing": {"ann": {"room": "e"}}})
            assert [stream.next()[1]["data"] for _ in range(3)] == [None, "x", None]
        wait_until(lambda: client.get("").value == kept)


def test_a_move_costs_the_same_in_a_long_game(tmp_path):
    """Counted in SQLite's own instructions, which a busy machine cannot skew."""
    store, game = TreeFile(tmp_path / "db"), tuple(first_game().split("/"))
    table = {"open": {"host": "ann"}, "seats": {"p0": {"uid": "ann"}}, "start": "{}"}
    store.apply(store.plan({game: table, (*game[:2], "meta"): {"host": "ann", "created": 0}}))
    instructions = []
    store._sql.set_progress_handler(lambda: instructions.append(1), 1)

    def cost(step):
        instructions.clear()
        move = {(*game, "steps", f"s{step:05}", "p0"): "move"}
        assert shipped_rules().may_write(store, "ann", move, now=0)
        store.apply(store.plan(move))
        return len(instructions)

    costs = [cost(step) for step in range(500)]
    store.close()
    assert 0 < costs[-1] <= costs[5]
