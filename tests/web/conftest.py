import os

import pytest

from client.lan.database import EmbeddedDatabase
from client.web.site.files import Site
from tests.web.browser import HEADLESS_SHELL, RUNTIME, Friend, by_name, chromium, give_runtime


@pytest.fixture
def runtime():
    """This test's own home has the page's runtime."""
    if not RUNTIME.exists():
        pytest.skip("the page's runtime has not been fetched: it needs npm, and make test")
    give_runtime(os.environ["CHEAT_HOME"])


@pytest.fixture
def program():
    """A test of what only a whole browser does has CHROMIUM as this parameter."""
    return HEADLESS_SHELL


@pytest.fixture
def friend(runtime, program):
    """Makes friends, each with a browser profile. No page of theirs may log an error."""
    if not program:
        pytest.skip("there is no chromium on PATH")
    friends = []
    # Optimising Python's WebAssembly takes longer than it saves in a test.
    with chromium("--js-flags=--liftoff-only", program=program) as browser:

        def new_friend(*args, **options):
            friends.append(Friend(browser, *args, **options))
            return friends[-1]

        yield new_friend
    errors = [error for each in friends for error in each.errors]
    assert not errors, "\n".join(errors)


@pytest.fixture
def database(runtime, tmp_path):
    """It serves the page, at `page`."""
    with EmbeddedDatabase(tmp_path / "database.sqlite3", pages=Site()) as database:
        database.page = by_name(database.url) + "/"
        yield database


@pytest.fixture
def host(party, runtime):
    """Opens a room in a terminal. The process has the room's `link`."""
    party.defaults = {}  # A page has the real timeouts, so the terminals must beat as it expects.

    def open_room(*flags, **options):
        give_runtime(party.home("Ann"))
        process = party.host("Ann", *flags, **options)
        process.link = by_name(process.expect("room")["link"])
        return process

    return open_room
