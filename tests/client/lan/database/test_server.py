"""Starting, stopping and dying, and the file that outlasts all three."""

import itertools
import socket
import sqlite3
import threading
from contextlib import closing, suppress
from http.client import HTTPException

import pytest

from client.errors import Failure, PortBusy
from client.lan.database import EmbeddedDatabase
from tests.support.database import (
    SIGNED_IN,
    Client,
    database_process,
    dealing,
    first_game,
    room_opening,
    running_database,
    wait_until,
)

GAME = first_game()
NOBODYS_ADDRESS = "192.0.2.77"
"""Reserved for documentation, so binding to it fails on the spot."""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "rooms.sqlite"


def playing(port):
    host = Client(port).sign_up()
    host.patch("", room_opening(host.uid))
    assert host.patch(GAME, dealing(1)).status == 200
    return host


def test_stopping_ends_streams_and_frees_the_port_and_the_file(path):
    with EmbeddedDatabase(path) as first:
        assert first.url == f"http://127.0.0.1:{first.port}"
        host = playing(first.port)
        with host.listen(GAME) as stream:
            stream.next()
            first.stop()
            assert stream.next() is None
    with EmbeddedDatabase(path, port=first.port):
        assert host.get(f"{GAME}/start").value == "{}"


def test_a_busy_port_can_be_traded_for_another(path):
    with running_database() as other:
        with pytest.raises(PortBusy, match=str(other.port)):
            EmbeddedDatabase(path, port=other.port).start()
        with EmbeddedDatabase(path) as server:
            assert server.port != other.port


@pytest.mark.parametrize(("bind", "port"), [(NOBODYS_ADDRESS, 0), ("127.0.0.1", 70_000)])
def test_an_unusable_address(path, bind, port):
    with pytest.raises(Failure, match="Cannot listen on") as refusal:
        EmbeddedDatabase(path, bind, port).start()
    assert not isinstance(refusal.value, PortBusy)


def test_admin_is_never_offered_to_a_network(path):
    with pytest.raises(ValueError, match="loopback"):
        EmbeddedDatabase(path, NOBODYS_ADDRESS, admin=True).start()


def test_only_the_owner_can_read_the_files(path):
    with EmbeddedDatabase(path) as server:
        playing(server.port)
        modes = {file.name: file.stat().st_mode & 0o777 for file in path.parent.iterdir()}
    assert modes == {"rooms.sqlite": 0o600, "rooms.sqlite-wal": 0o600}


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def scribble(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xff" * 4096 + content[8192:])


def replace_with_a_stranger(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)")


DAMAGE = {
    "text": lambda path: path.write_text("not a database at all\n" * 20),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "scribbled on": scribble,
    "newer": lambda path: run_sql(path, "PRAGMA user_version = 3"),
    "no secret": lambda path: run_sql(path, "DELETE FROM signing"),
    "no clock": lambda path: run_sql(path, "DELETE FROM clock"),
    "another program's": replace_with_a_stranger,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_file_is_named_and_left_alone(path, damage):
    with EmbeddedDatabase(path) as server:
        playing(server.port)
    wait_until(lambda: list(path.parent.iterdir()) == [path])
    DAMAGE[damage](path)
    before = path.read_bytes()
    with pytest.raises(Failure, match=r"rooms\.sqlite is damaged or from a newer version"):
        EmbeddedDatabase(path).start()
    assert path.read_bytes() == before


def test_a_folder_is_not_a_file(tmp_path):
    with pytest.raises(Failure, match="Cannot write"):
        EmbeddedDatabase(tmp_path).start()


def test_a_kill_in_mid_play_loses_nothing_that_was_acknowledged(path):
    acknowledged = {}

    def play():
        with suppress(OSError, HTTPException):
            for step in map("s{:05}".format, itertools.count()):
                if host.put(f"{GAME}/steps/{step}/p0", step).status == 200:
                    acknowledged[step] = {"p0": step}

    with database_process(path) as (_, port):
        host = playing(port)
        with pytest.raises(Failure, match="in use by another"):
            EmbeddedDatabase(path).start()
        player = threading.Thread(target=play)
        player.start()
        wait_until(lambda: len(acknowledged) > 50)
    player.join()
    with EmbeddedDatabase(path, port=port):
        assert host.get(f"{GAME}/steps").value.items() >= acknowledged.items()
        assert host.refresh().value["user_id"] == host.uid


def test_a_full_disk_refuses_the_write_and_nothing_reaches_the_terminal(path):
    small_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))"
    with database_process(path, preamble=small_disk) as (process, port):
        host = playing(port)
        with host.listen(f"{GAME}/steps") as stream:
            refused = host.put(f"{GAME}/steps/s00000/p0", "." * 300_000)
            assert refused.status == 507
            assert "disk is full" in refused.value["error"]
            assert host.put(f"{GAME}/steps/s00000/p0", "small").status == 200
            assert [stream.next()[1]["data"] for _ in range(2)] == [None, "small"]
            with socket.create_connection(("127.0.0.1", port)) as garbled:
                garbled.sendall(f"GET /x.json?auth={host.token} HTTP/9 oops\r\n\r\n".encode())
                assert b" 400 " in garbled.recv(100)
            assert process.communicate(timeout=20) == ("", "")
    with running_database(path, rules=SIGNED_IN) as server:
        host.port = server.port
        assert host.get(f"{GAME}/steps").value == {"s00000": {"p0": "small"}}
