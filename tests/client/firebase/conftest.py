import json
import queue
import socket
import threading
from contextlib import ExitStack, closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from client.core.address import Address
from client.firebase.database import Database
from tests.support.database import PATIENCE, running_database
from tests.support.relay import Relay

RULES = {
    "rules": {
        "open": {".read": "auth != null", ".write": "auth != null"},
        "once": {".read": "auth != null", "$key": {".write": "auth != null && !data.exists()"}},
        "shy": {".read": "!root.hasChild('open/closed')"},
    }
}


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(autouse=True)
def dead_port(monkeypatch):
    """A port of ours where nothing listens. The emulators point at it, never at Google."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        for service in ("DATABASE", "AUTH"):
            monkeypatch.setenv(f"FIREBASE_{service}_EMULATOR_HOST", f"127.0.0.1:{port}")
        yield port


@pytest.fixture
def emulate(monkeypatch):
    def point(database, auth=None):
        monkeypatch.setenv("FIREBASE_DATABASE_EMULATOR_HOST", f"127.0.0.1:{database}")
        monkeypatch.setenv("FIREBASE_AUTH_EMULATOR_HOST", f"127.0.0.1:{auth or database}")
        return Address("https://friday-default-rtdb.firebaseio.com", "the-key")

    return point


@pytest.fixture
def serve(stack):
    return lambda rules=RULES, **options: stack.enter_context(
        running_database(rules=rules, **options)
    )


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def relay(server):
    with Relay(server.port) as relay:
        yield relay


@pytest.fixture
def connect(stack):
    return lambda to, *arguments, **options: stack.enter_context(
        closing(Database(Address(to.url), *arguments, **options))
    )


@pytest.fixture
def ann(connect, relay):
    """Signed in through the relay, whose counters start afresh."""
    database = connect(relay)
    database.sign_in()
    relay.reset_counters()
    return database


@pytest.fixture
def bo(connect, server):
    """Goes straight to the database."""
    return connect(server)


class Inbox(queue.SimpleQueue):
    def next(self):
        return self.get(timeout=PATIENCE)


@pytest.fixture
def inbox():
    return Inbox()


@pytest.fixture
def canned(stack):
    """Start a server that gives one answer to everything, and notes what it was asked."""

    def start(status, body, kind="application/json"):
        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                self.rfile.read(int(self.headers.get("Content-Length", 0)))
                server.asked.append(self.path)
                self.send_response(status(self.path) if callable(status) else status)
                self.send_header("Content-Type", kind)
                self.end_headers()
                content = body(self.path) if callable(body) else body
                self.wfile.write(
                    content if type(content) is bytes else json.dumps(content).encode()
                )

            do_GET = do_PUT = do_POST = do_DELETE = answer

            def log_message(self, *arguments):
                pass

        server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        server.asked, server.port = [], server.server_port
        server.url = f"http://127.0.0.1:{server.port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(server.shutdown)
        return server

    return start
