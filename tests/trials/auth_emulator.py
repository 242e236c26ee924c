"""Sign-in against Google's own Auth emulator. `make emulator` installs it and runs this."""

import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from client.core.address import Address, Identity
from client.errors import Forgotten
from client.firebase.database import Database


@pytest.fixture(scope="module")
def emulator():
    command = ["node", Path(__file__).with_suffix(".js")]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as node:
        try:
            yield f"127.0.0.1:{int(node.stdout.readline())}"
        finally:
            node.kill()


@pytest.fixture
def connect(emulator, monkeypatch):
    for service in ("AUTH", "DATABASE"):
        monkeypatch.setenv(f"FIREBASE_{service}_EMULATOR_HOST", emulator)
    address = Address("https://demo-cheat-default-rtdb.firebaseio.com", "any-key")
    with ExitStack() as stack:
        yield lambda identity=None: stack.enter_context(closing(Database(address, identity)))


def test_each_sign_up_is_a_new_user(connect):
    assert connect().sign_in().uid != connect().sign_in().uid


def test_a_refresh_token_brings_the_same_user_back_again_and_again(connect):
    first = connect().sign_in()
    second = connect(first).sign_in()
    assert connect(second).sign_in().uid == second.uid == first.uid


def test_an_unknown_refresh_token_is_not_swapped_for_a_new_user(connect):
    with pytest.raises(Forgotten):
        connect(Identity("ann", "from-another-project")).sign_in()


def test_a_deleted_user_is_forgotten(connect):
    database = connect()
    identity = database.sign_in()
    database.delete_user()
    with pytest.raises(Forgotten):
        connect(identity).sign_in()
