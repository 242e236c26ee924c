"""Google's own SDK, pointed at the embedded database, as an outside referee."""

import threading
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

import firebase_admin
import pytest
from firebase_admin import credentials, db, exceptions
from google.auth.credentials import AnonymousCredentials

from tests.support.database import NOW, PATIENCE, running_database


class NoCredential(credentials.Base):
    """With this and a project id, the SDK has no reason to look for real credentials."""

    def get_credential(self):
        return AnonymousCredentials()


@pytest.fixture
def server():
    with running_database(admin=True) as server:
        yield server


@pytest.fixture
def table(server, monkeypatch):
    monkeypatch.setenv("FIREBASE_DATABASE_EMULATOR_HOST", f"127.0.0.1:{server.port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    options = {"projectId": "referee", "databaseURL": f"{server.url}?ns=referee"}
    app = firebase_admin.initialize_app(NoCredential(), options, name="referee")
    yield db.reference("table", app)
    firebase_admin.delete_app(app)


def test_set_get_update_delete(table):
    assert table.get() is None
    table.set({"names": ["Ann", "小明"], "pile": {"size": 3}})
    table.update({"pile/rank": "7", "names/1": None})
    assert table.get() == {"names": ["Ann"], "pile": {"size": 3, "rank": "7"}}
    assert table.get(shallow=True) == {"names": True, "pile": True}
    table.child("pile").delete()
    assert table.get() == {"names": ["Ann"]}


def test_push_and_query(table):
    keys = [table.push(number).key for number in range(4)]
    assert table.order_by_key().start_at(keys[1]).limit_to_first(2).get() == {
        keys[1]: 1,
        keys[2]: 2,
    }


def test_etags(table):
    _, empty = table.get(etag=True)
    won, _, tag = table.set_if_unchanged(empty, "first")
    assert won
    assert table.set_if_unchanged(empty, "second") == (False, "first", tag)
    assert table.get_if_changed(tag) == (False, None, None)
    assert table.get_if_changed(empty) == (True, "first", tag)


def test_racing_transactions_all_count(table):
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda _: table.transaction(lambda count: (count or 0) + 1), range(20))
    assert sorted(counts) == list(range(1, 21))
    assert table.get() == 20


def test_errors_are_understood(table):
    with pytest.raises(exceptions.InvalidArgumentError, match="Invalid key"):
        table.set({"a.b": 1})


def test_listen(table):
    events = Queue()
    table.set({"turn": 1})
    listener = table.listen(lambda event: events.put((event.event_type, event.path, event.data)))
    try:
        assert events.get(timeout=PATIENCE) == ("put", "/", {"turn": 1})
        table.child("at").set(NOW)
        table.update({"turn": 2, "pile/size": 1})
        assert events.get(timeout=PATIENCE) == ("put", "/at", table.child("at").get())
        assert events.get(timeout=PATIENCE) == ("patch", "/", {"turn": 2, "pile/size": 1})
    finally:
        # The SDK's close() blocks on a quiet stream, so keep this one talking until it returns.
        closer = threading.Thread(target=listener.close)
        closer.start()
        while closer.is_alive():
            table.child("nudge").push()
            closer.join(0.02)
