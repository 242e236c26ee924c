"""`firebase deploy` with Google's real CLI, against a mock of Google. `make emulator` runs this.

All of it runs in a network namespace that leads nowhere, which takes root.
"""

import ctypes
import gzip
import json
import os
import re
import sys
from pathlib import Path

import pexpect
import pytest

from client.files import settings
from client.firebase import tool
from client.lan.database.rules import Rules
from client.web.site.files import Site
from tests.support.database import ROOT, room_opening
from tests.support.namespaces import network  # noqa: F401
from tests.support.ruled import RuledDatabase
from tests.trials.google import API_KEY, CODE, EMAIL, Google, Refusal
from tests.web.browser import give_runtime

FRIEND = "f" * 32
MODULES = Path(__file__).with_name("node_modules")


@pytest.fixture
def cut_off(network):  # noqa: F811
    """Moves this thread into the namespace, and with it each thread and process that it starts."""
    (machine,) = network(1).machines
    enter = ctypes.CDLL(None).setns
    with (
        Path("/proc/thread-self/ns/net").open() as outside,
        Path("/run/netns", machine.namespace).open() as inside,
    ):
        assert enter(inside.fileno(), 0) == 0
        yield
        assert enter(outside.fileno(), 0) == 0


@pytest.fixture
def google(cut_off, tmp_path, monkeypatch):
    """The CLI and the page's runtime have been fetched. Nothing may be left outside CHEAT_HOME."""
    give_runtime(os.environ["CHEAT_HOME"])
    tool.folder().mkdir(parents=True)
    (tool.folder() / "node_modules").symlink_to(MODULES)
    (desk := tmp_path / "desk").mkdir()
    monkeypatch.chdir(desk)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with RuledDatabase(tmp_path / "db") as database, Google(database).serving() as google:
        for name, value in (google.variables | {"HOME": str(desk), "TZ": "CET-1"}).items():
            monkeypatch.setenv(name, value)
        yield google
    assert google.unknown == []
    assert [*desk.iterdir(), *Path(os.environ["TMPDIR"]).iterdir()] == []


@pytest.fixture
def allowed_writes(monkeypatch):
    """The check deletes its room, so its move shows only in what the rules let through."""
    allowed, may_write = [], Rules.may_write

    def note(rules, store, uid, changes, now):
        if verdict := may_write(rules, store, uid, changes, now):
            allowed.append(repr(changes))
        return verdict

    monkeypatch.setattr(Rules, "may_write", note)
    return allowed


class Run:
    """The command, on a terminal."""

    def __init__(self, *flags):
        command = [str(ROOT / "cheat.py"), "firebase", "deploy", *flags]
        self.terminal = pexpect.spawn(sys.executable, command, timeout=900, encoding="utf-8")
        self.terminal.logfile_read = sys.stdout

    def answer(self, prompt, text, first=lambda: None):
        self.terminal.expect(prompt)
        first()
        self.terminal.sendline(text)
        return self

    def sign_in(self, code=CODE):
        return self.answer(
            r"(?s)ID should be \w{5}\.\s+http\S+/login\?code_challenge=.*shows:", code
        )

    def ending(self, status):
        said = self.terminal.read()
        assert self.terminal.wait() == status
        assert "Traceback" not in said
        return said

    def link(self):
        *_before, link = (said := self.ending(0)).split()
        assert "█" in said
        return link

    def failure(self):
        return self.ending(1).splitlines()[-1]


def key_of(link):
    return re.search(r"#host=(\w+)@", link)[1]


def test_the_trial_has_the_version_that_players_get():
    assert (
        json.loads((MODULES / "firebase-tools/package.json").read_text())["version"] == tool.VERSION
    )


def test_a_new_account_and_then_two_more_runs(google, allowed_writes):
    google.cloud_terms = google.firebase_terms = False
    run = Run("--hosts", FRIEND).sign_in("mistyped").sign_in(f" firebase login {CODE} ")
    run.answer(r"console.cloud.google.com/\s+Press.*have.", "", accept(google, "cloud_terms"))
    run.answer(r"forceCheckTos=true\s+Press.*have.", "", accept(google, "firebase_terms"))
    link = run.link()

    (project,) = google.cloud_projects
    place = f"{project}-default-rtdb.europe-west1.firebasedatabase.app"
    assert link == f"https://{project}.web.app/#host={key_of(link)}@{place}/{API_KEY}"
    assert settings.load().firebase.url == f"https://{place}"
    assert all(map(google.database.accepts, (key_of(link), FRIEND)))
    assert any("steps" in write for write in allowed_writes)
    site = Site(exported=True)
    assert google.page == {f"/{n}": gzip.decompress(site.file(n).gzipped) for n in site.names()}
    always, *_others = google.release["version"]["config"]["headers"]
    assert always["regex"] == "^/.*$"
    assert always["headers"]["Content-Security-Policy"].endswith("frame-ancestors 'none'")
    chosen = json.loads((tool.account_folder() / "configstore/firebase-tools.json").read_text())
    assert chosen["user"]["email"] == EMAIL
    assert not {"usage", "gemini", "analytics-uuid", "motd"} & set(chosen)

    google.database.owner.patch("", room_opening("ann"))
    google.uploads.clear()
    assert Run().link() == link
    assert google.uploads == []

    google.signed_in = False
    new_link = Run("--new-host-link").sign_in().link()
    keys = key_of(link), key_of(new_link), FRIEND
    assert [*map(google.database.accepts, keys)] == [False, True, True]
    assert google.database.owner.get(f"rooms/r{0:032x}/meta/host").value == "ann"
    assert (len(google.cloud_projects), len(google.apps)) == (1, 1)


def accept(google, terms):
    return lambda: setattr(google, terms, True)


FAILURES = [
    ("POST /attest", "Sign in", 503, "busy"),
    ("GET /v1beta1/projects$", "Sign in", 500, "busy"),
    ("POST /v1/projects$", "Find or make the project", 429, "Delete a project"),
    (":addFirebase", "Find or make the project", 403, "accepted the terms"),
    (":searchApps", "See what", 403, "must own"),
    ("POST .*/instances", "Make the database", 403, "must own"),
    ("POST .*/webApps", "Find or make the web app", 403, "must own"),
    ("POST /v1beta1/projects/cheat.*/sites", "Find or make the web app", 403, "must own"),
    ("/config", "Find or make the web app", 403, "must own"),
    (":provisionFirebaseApp", "Turn on anonymous", 403, "must own"),
    (":populateFiles", "Upload", 403, "must own"),
    ("/releases", "Upload", 403, "must own"),
    ("accounts:signUp", "Play a move", 403, "must not be restricted"),
]


def test_each_step_fails_in_turn_and_the_next_run_goes_on(google):
    for request, step, status, advice in FAILURES:
        cause = "You have exceeded your project quota" if status == 429 else "It was refused"
        google.refusing = request, Refusal(status, cause)
        run = Run()
        if request == FAILURES[1][0]:
            run.sign_in()
        assert re.match(f"{step}.*FAILED.*{cause}.*{advice}.*again", run.failure())
        assert settings.load().firebase is None
    google.refusing = None
    assert google.database.accepts(key_of(Run().link()))
    assert (len(google.cloud_projects), len(google.apps)) == (1, 1)


def test_google_is_out_of_reach(google, monkeypatch):
    monkeypatch.setenv("FIREBASE_AUTHPROXY_URL", "http://127.0.0.1:8")
    assert "Check your connection." in Run().failure()


def test_a_project_with_another_use_is_changed_only_on_the_owners_word(google):
    google.cloud_projects, google.projects = {"my-shop": "Shop"}, ["my-shop"]
    google.apps = [{"appId": "1:7:web:0", "displayName": "Shop", "platform": "WEB"}]
    google.region, google.site, google.release = "us-central1", "my-shop", {"type": "DEPLOY"}
    google.database.owner.put("orders", 1)
    before = google.database.rules
    warnings = r"(?s)something else.*other apps.*my-shop.web.app has a page.*press Enter\."
    assert "left as it is" in Run("--project", "my-shop").sign_in().answer(warnings, "").failure()
    assert (google.database.rules, google.release) == (before, {"type": "DEPLOY"})
    assert not google.anonymous
    assert Run("--project", "my-shop").answer(warnings, "my-shop").link()
    assert "/index.html" in google.page
