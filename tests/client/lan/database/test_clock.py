"""The machine's clock is set back, and the database's time goes on."""

import time

import pytest

from client.lan.database import Limits
from tests.support.database import NOW, SIGNED_IN, Client, running_database, wait_until

HOUR = 3600


@pytest.fixture
def shift(monkeypatch):
    """Moves the machine's clock by so many seconds from the true time."""
    true_time = time.time_ns

    def move(seconds):
        for name in ("time.time_ns", "client.lan.database.clock.time_ns"):
            monkeypatch.setattr(name, lambda: true_time() + seconds * 10**9)
        monkeypatch.setattr("time.time", lambda: time.time_ns() / 10**9)

    return move


def stamp(client):
    return client.put("stamp", NOW).value


def test_timestamps_neither_go_back_nor_stand_still_even_after_a_restart(shift, tmp_path):
    with running_database(tmp_path / "db", rules=SIGNED_IN) as server:
        client = Client(server.port).sign_up()
        first = stamp(client)
        shift(-HOUR)
        assert stamp(client) >= first
        wait_until(lambda: stamp(client) > first + 50)
        last = stamp(client)
    with running_database(tmp_path / "db", rules=SIGNED_IN) as server:
        client.port = server.port
        assert last < stamp(client) < last + HOUR * 1000 / 2


def test_a_clock_that_is_set_forward_is_followed(shift):
    with running_database(rules=SIGNED_IN) as server:
        first = stamp(Client(server.port).sign_up())
        shift(HOUR)
        assert stamp(Client(server.port).sign_up()) >= first + HOUR * 1000 - 1


def test_a_token_and_its_stream_end_on_time(shift):
    with running_database(rules=SIGNED_IN, limits=Limits(token_lifetime=2)) as server:
        client = Client(server.port).sign_up()
        with client.listen("stamp") as stream:
            shift(-HOUR)
            assert [stream.next()[0] for _ in range(2)] == ["put", "auth_revoked"]
        wait_until(lambda: client.get("stamp").status == 401)
        assert Client(server.port).sign_up().get("stamp").status == 200
