import gc
from functools import cache
from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, settings

from client.files import languages
from tests.support.players import party  # noqa: F401
from tests.support.verdicts import remember_what_passes

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")
# Reading a language's catalogues takes longer than most of the tests that use them.
languages.compiled = cache(languages.compiled)


def pytest_collection_modifyitems(items):
    """The browsers' tests are the longest, and at the end they would leave a core idle."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/web/"))


def pytest_collection_finish():
    """Left alone, the garbage collector takes a sixth of the run."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 50)


@pytest.fixture(autouse=True)
def private_machine(tmp_path_factory, monkeypatch):
    """Each test has a home and a temporary folder of its own, English, and no multicast."""
    for name in ("CHEAT_HOME", "TMPDIR"):
        # pytest's own `mktemp` would list every earlier test's folders, to number this one.
        monkeypatch.setenv(name, mkdtemp(dir=tmp_path_factory.getbasetemp()))
    monkeypatch.setattr("tempfile.tempdir", None)
    monkeypatch.setenv("CHEAT_DISCOVERY", "off")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name in ("LANGUAGE", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    yield
    languages.use_language("en")


@pytest.fixture(autouse=True)
def proofs_are_checked_once(monkeypatch):
    remember_what_passes(monkeypatch)
