"""A running embedded database on loopback, and a bare HTTP client for it.

from tests.support.database import database  # noqa: F401 (a fixture)
"""

import hashlib
import json
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

import pytest

from client.lan.database import EmbeddedDatabase
from client.lan.database.answers import REFRESH, SIGN_UP

PATIENCE = 20
KEY = "a" * 64
NOW = {".sv": "timestamp"}
SIGNED_IN = {"rules": {".read": "auth != null", ".write": "auth != null"}}
"""Rules for tests of the protocol rather than of the rooms."""

ROOT = Path(__file__).parents[2]
SERVE = """
import sys
from pathlib import Path
from client.lan.database import EmbeddedDatabase
from client.lan.database import Limits
{preamble}
with EmbeddedDatabase(Path({path!r}), port={port}, limits=Limits(**{limits}), admin=True) as server:
    print(server.port, flush=True)
    sys.stdin.read()
"""


@contextmanager
def running_database(path=None, **options):
    """`options` are those of EmbeddedDatabase: port, limits, admin, rules."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        EmbeddedDatabase(path or Path(folder, "rooms.sqlite"), **options) as server,
    ):
        yield server


@pytest.fixture
def database():
    """The shipped rules and limits. `Client.owner(database.port)` may see and change anything."""
    with running_database(admin=True) as server:
        yield server


@contextmanager
def database_process(path, port=0, preamble="", **limits):
    """The database in a process of its own, killed at the end. Yields the process and its port."""
    script = SERVE.format(preamble=preamble, path=str(path), port=port, limits=limits)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, text=True, **pipes) as process:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            yield process, int(line)
        finally:
            process.kill()


def wait_until(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)


def seat_claim(uid, number, name=None, **extra):
    """The PATCH on a game that takes a seat. Equal names give equal tags."""
    name = name or f"Player {number}"
    seat = {"uid": uid, "name": name, "tag": tag_of(name), "key": KEY} | extra
    return {f"seats/p{number}": seat, f"names/{seat['tag']}": f"p{number}"}


def tag_of(name):
    return "n" + hashlib.sha256(name.encode()).hexdigest()[:32]


def under(prefix, changes):
    return {f"{prefix}/{path}": value for path, value in changes.items()}


def room_opening(uid, number=0):
    """The PATCH on the root that opens a room, with its host in seat p0."""
    room = f"r{number:032x}"
    game = {"open": {"host": uid, "seat": "p0", "body": "{}"}, "plan": "{}"} | seat_claim(uid, 0)
    return {
        f"doors/d{number:032x}": {"room": room, "host": uid, "protocol": 1, "at": NOW},
        f"rooms/{room}/meta": {"host": uid, "created": NOW},
    } | under(first_game(number), game)


def dealing(seats):
    """The PATCH on a game that starts it, with so many seats."""
    return {"start": "{}", "dealt": {f"p{number}": KEY for number in range(seats)}}


def first_game(number=0):
    return f"rooms/r{number:032x}/games/g001"


class Reply(NamedTuple):
    status: int
    value: Any
    headers: Any
    body: bytes


class Client:
    """Signed out, until `sign_up`. On Linux, any `address` in 127/8 is another machine's."""

    def __init__(self, port, headers=None, address="127.0.0.1"):
        self.port, self.address = port, address
        self.headers = headers or {}
        self.uid = self.token = self.refresh_token = None

    @classmethod
    def owner(cls, port):
        return cls(port, {"Authorization": "Bearer owner"})

    def sign_up(self):
        account = self.send("POST", f"{SIGN_UP}?key=any", b'{"returnSecureToken":true}').value
        self.uid, self.token = account["localId"], account["idToken"]
        self.refresh_token = account["refreshToken"]
        return self

    def refresh(self):
        form = urlencode({"grant_type": "refresh_token", "refresh_token": self.refresh_token})
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        reply = self.send("POST", f"{REFRESH}?key=any", form, kind)
        self.token = reply.value.get("id_token", self.token)
        return reply

    def send(self, method, target, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, PATIENCE, (self.address, 0))
        try:
            connection.request(method, target, body, self.headers | (headers or {}))
            response = connection.getresponse()
            text = response.read()
        finally:
            connection.close()
        return Reply(response.status, json.loads(text or "null"), response.headers, text)

    def target(self, path, **query):
        auth = {"auth": self.token} if self.token else {}
        return f"/{quote(path)}.json?{urlencode(auth | query)}"

    def request(self, method, path, value=None, headers=None, **query):
        body = None if method in ("GET", "DELETE") else json.dumps(value).encode()
        return self.send(method, self.target(path, **query), body, headers)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def put(self, path, value, **options):
        return self.request("PUT", path, value, **options)

    def patch(self, path, value, **options):
        return self.request("PATCH", path, value, **options)

    def delete(self, path, **options):
        return self.request("DELETE", path, **options)

    def connect(self, text=""):
        """A bare connection, on which this much has been sent."""
        link = socket.create_connection(("127.0.0.1", self.port), PATIENCE, (self.address, 0))
        link.sendall(text.encode())
        return link

    def listen(self, path, accept="text/event-stream"):
        head = f"GET {self.target(path)} HTTP/1.1\r\nHost: db\r\nAccept: {accept}\r\n\r\n"
        return Listener(self.connect(head))


class Listener:
    """A stream, read straight off its socket so that the framing shows."""

    def __init__(self, link):
        self.socket = link
        self.file = self.socket.makefile("rb")
        self.status = int(self.file.readline().split()[1])
        self.head = b"".join(iter(lambda: self.file.readline().strip(b"\r\n"), b"")).lower()

    def next(self):
        """The name and data of the next event, or None once the server has closed."""
        if not (name := self.file.readline()):
            return None
        data, blank = self.file.readline(), self.file.readline()
        assert (name[:7], data[:6], blank) == (b"event: ", b"data: ", b"\n")
        name, data = name[7:].decode().strip(), data[6:].decode("ascii").strip()
        return name, data if name == "auth_revoked" else json.loads(data)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.file.close()
        self.socket.close()
