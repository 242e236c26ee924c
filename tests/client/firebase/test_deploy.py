"""`firebase deploy` against a stand-in for Google's CLI. `make emulator` tries the real one."""

import gzip
import re
import shutil
from pathlib import Path

import pytest

from client import arguments
from client.access import rules_text
from client.commands import deploy as command
from client.commands import firebase
from client.core.address import Address
from client.errors import Failure
from client.files import home, settings
from client.firebase import hosts, tool
from client.firebase.project import nearest_region
from client.web.site import runtime
from client.web.site.export import hosting_config, write_site
from client.web.site.files import Site
from tests.client.firebase.stand_in import API_KEY, CODE, EXISTS, StandIn, site_called
from tests.support.database import ROOT, room_opening
from tests.support.ruled import RuledDatabase

FRIEND = "f" * 32
SHOP = Address("https://my-shop-default-rtdb.firebaseio.com", API_KEY)
SAMPLES = ROOT / "tests/formats"


@pytest.fixture
def typed(monkeypatch):
    """The owner's next lines. A function is what they do before they press Enter."""
    lines = []

    def read_line():
        line = lines.pop(0) if lines else None
        return line() or "" if callable(line) else line

    monkeypatch.setattr("client.terminal.stdio.read_line", read_line)
    return lines


@pytest.fixture
def google(tmp_path, monkeypatch, emulate, typed):
    (runtime.folder() / "library").mkdir(parents=True)
    (runtime.folder() / "library/a.js.gz").write_bytes(gzip.compress(b"export {}"))
    tool.folder().mkdir(parents=True)
    monkeypatch.setattr(tool, "require_node", lambda: None)
    monkeypatch.setattr(command, "write_site", Path.mkdir)  # The real one takes half a second.
    monkeypatch.setattr(command, "CHECK_PAUSES", ())
    with RuledDatabase(tmp_path / "db") as database:
        emulate(database.port)
        google = StandIn(database)
        monkeypatch.setattr(tool.Tool, "run", lambda cli, *a, **_: google.run(cli.scratch, *a))
        yield google


@pytest.fixture
def shop(google):
    """The account has a project with an empty, locked database, and an empty site."""
    google.cloud_projects, google.projects = ["my-shop"], {"my-shop": "Shop"}
    google.has_database, google.site = True, site_called("my-shop")
    return google


@pytest.fixture
def deploy(google, capsys):
    """Gives the key of the host link. `deploy.said` is all that the last good run printed."""

    def run(project=None, friends=None, new_link=False):
        command.deploy(project, friends, new_link=new_link, qr=True)
        run.said = capsys.readouterr().out
        return re.search(r"#host=(\w+)@\S+\n\Z", run.said)[1]

    return run


def test_a_new_account_gets_all_that_it_needs(google, deploy, typed, monkeypatch):
    monkeypatch.setattr(command, "write_site", write_site)
    google.signed_in = google.firebase_terms = False
    typed += ["wrong", "", f"firebase login '{CODE}'", ""]
    typed.append(lambda: setattr(google, "firebase_terms", True))
    key = deploy()
    (project,) = google.cloud_projects
    place = f"{project}-default-rtdb.firebaseio.com"
    assert deploy.said.endswith(f"https://{project}.web.app/#host={key}@{place}/{API_KEY}\n")
    assert "should be AB12C.\nhttps://sign-in.test/login?session=ab12c\n" in deploy.said
    assert deploy.said.count("\nhttps://console.firebase.google.com/?forceCheckTos=true\n") == 2
    stored = settings.load()
    assert (stored.firebase.host, stored.page) == (place, f"https://{project}.web.app/")
    assert google.anonymous
    assert [*map(google.database.accepts, (key, FRIEND))] == [True, False]
    assert set(Site(exported=True).names()) <= set(google.release["files"])
    assert hosting_config().items() <= google.release["config"].items()


def test_later_runs_keep_the_rooms_the_link_and_the_friends(google, deploy):
    key = deploy(friends=[FRIEND])
    google.database.owner.patch("", room_opening("ann"))
    firebase.setup(None, None, page="cards.test")
    assert deploy() == key
    assert f"https://cards.test/#host={key}" in deploy.said
    new_key = deploy(new_link=True)
    assert [*map(google.database.accepts, (key, new_key, FRIEND))] == [False, True, True]
    firebase.forget()
    assert deploy(friends=[]) == new_key
    assert not google.database.accepts(FRIEND)
    assert google.database.owner.get(f"rooms/r{0:032x}/meta/host").value == "ann"
    assert (len(google.cloud_projects), len(google.apps)) == (1, 1)


def test_each_step_fails_in_turn_and_the_next_run_goes_on(google, deploy):
    for start, step in {
        "projects:list": "Sign in",
        "projects:create": "Find or make the project",
        "projects:addfirebase": "Find or make the project",
        "database:get": "See what",
        "init": "Make the database",
        "apps:create": "Find or make the web app",
        "hosting:sites:create": "Find or make the web app",
        "apps:sdkconfig": "Find or make the web app",
        "deploy --only auth": "Turn on anonymous",
        "deploy --only database": "Upload",
    }.items():
        google.faults[start] = "HTTP Error: 503, Not now."
        with pytest.raises(Failure, match=f"^{step}.*FAILED.*Not now.*wait a minute.*again"):
            deploy()
        assert settings.load().firebase is None
    assert google.database.accepts(deploy())
    assert (len(google.cloud_projects), len(google.apps)) == (1, 1)


def test_a_link_is_withdrawn_though_the_first_upload_fails(google, deploy):
    key = deploy()
    google.faults["deploy --only database"] = "Failed to make request to https://google.test."
    with pytest.raises(Failure, match="Check your connection"):
        deploy(new_link=True)
    assert [*map(google.database.accepts, (deploy(), key))] == [True, False]


def test_the_check_waits_for_the_rules_to_apply(google, deploy, monkeypatch):
    uploaded, publish = [], google.database.publish
    monkeypatch.setattr(google.database, "publish", uploaded.append)
    with pytest.raises(Failure, match=r"Play a move: FAILED. Open a room: .*Publish the rules"):
        deploy()
    assert settings.load().firebase is None
    monkeypatch.setattr(command, "CHECK_PAUSES", (1, 2, 3))
    monkeypatch.setattr(command, "sleep", lambda seconds: seconds == 2 and publish(uploaded[-1]))
    assert google.database.accepts(deploy())


def test_a_sign_in_that_has_run_out_is_asked_for_again(google, deploy, typed):
    google.faults["projects:list"] = "HTTP Error: 401, Invalid credentials."
    typed.append(CODE)
    deploy()
    assert f"login {CODE}" in google.asked


def test_with_nobody_to_sign_in_it_stops_and_asks_google_nothing_more(google, deploy):
    google.signed_in = False
    with pytest.raises(Failure, match="in a terminal"):
        deploy()
    assert google.asked == ["login:list", "login"]


OTHER_USES = {
    "something else": lambda shop: shop.database.owner.put("orders", 1),
    "rules would be": lambda shop: shop.database.publish('{"rules": {"rooms": {".read": true}}}'),
    "would be replaced": lambda shop: setattr(shop.database, "rules", "// Mine\n{}"),
    "other apps": lambda shop: shop.apps.append({"appId": "a", "platform": "IOS"}),
    "has a page": lambda shop: setattr(shop, "release", {"type": "DEPLOY"}),
    "another machine": lambda shop: shop.database.publish(rules_text([FRIEND])),
}


@pytest.mark.parametrize("warning", OTHER_USES)
def test_another_use_is_replaced_only_on_the_owners_word(shop, deploy, typed, warning):
    OTHER_USES[warning](shop)
    before = shop.database.rules, shop.release, False
    for answer in (None, "y"):
        typed.append(answer)
        with pytest.raises(Failure, match="my-shop was left as it is"):
            deploy("my-shop")
    assert (shop.database.rules, shop.release, shop.anonymous) == before
    typed.append("My-Shop")
    assert [*map(shop.database.accepts, (deploy("my-shop"), FRIEND))] == [True, False]
    assert warning in deploy.said


def test_a_project_that_was_set_up_by_hand_keeps_its_app_and_its_friends(shop, deploy):
    shop.apps.append({"appId": "by-hand", "displayName": "cards"})
    shop.database.publish(rules_text([hosts.host_key(SHOP), FRIEND]))
    settings.remember(firebase=SHOP)
    deploy()
    assert shop.database.accepts(FRIEND)
    assert (len(shop.cloud_projects), len(shop.apps)) == (1, 1)


def test_the_first_releases_rules_are_known_as_ours(shop, deploy):
    shop.database.publish((SAMPLES / "1/database.rules.json").read_text())
    assert shop.database.accepts(deploy("my-shop"))


def test_an_unnamed_project_is_never_one_with_another_name(shop, deploy):
    shop.faults["apps:list"] = "Stop here."
    with pytest.raises(Failure, match="See what cheat-"):
        deploy()


@pytest.mark.parametrize(
    "spelling", [" My-Shop ", "https://console.firebase.google.com/u/0/project/my-shop/overview"]
)
def test_a_project_as_it_was_typed_or_pasted(shop, deploy, spelling):
    deploy(spelling)
    assert settings.load().firebase == SHOP


def test_a_project_that_cannot_be_used_is_named(google, deploy):
    for wanted in ("", "my shop", "--force"):
        with pytest.raises(Failure, match="6 to 30"):
            deploy(wanted)
    google.cloud_projects.append("someone-elses")
    for _again in range(2):
        with pytest.raises(Failure, match="someone-elses is taken"):
            deploy("someone-elses")
    google.projects = {"cheat-one": "Cheat", "cheat-two": "Cheat"}
    with pytest.raises(Failure, match="--project: cheat-one, cheat-two"):
        deploy()
    settings.remember(firebase=SHOP)
    with pytest.raises(Failure, match="not a project of this Google account"):
        deploy()
    assert google.cloud_projects == ["someone-elses"]


def test_an_unfinished_project_is_found_though_google_does_not_list_it_yet(google, deploy):
    tool.account_folder().mkdir()
    shutil.copy(SAMPLES / "3/deploy.json", tool.account_folder())
    google.cloud_projects.append("cheat-0123abcd")
    google.faults = {"projects:addfirebase": EXISTS, "apps:list": "Stop here."}
    with pytest.raises(Failure, match="See what cheat-0123abcd"):
        deploy()
    firebase.forget()
    assert not tool.account_folder().exists()


def test_the_stored_link_key_is_the_one_in_the_link(shop, deploy):
    shutil.copy(SAMPLES / "3/host-links.json", home.config_folder())
    assert deploy("my-shop") == "b" * 32


@pytest.mark.parametrize(
    ("hours", "region"),
    [(-8, "us"), (-3, "us"), (0, "europe"), (3, "europe"), (5.5, "asia"), (12, "asia")],
)
def test_the_database_goes_near_the_owners_time_zone(hours, region):
    assert nearest_region(hours).startswith(region)


@pytest.mark.parametrize(
    "words", ["deploy --page a.test", "setup --project my-shop", "check --new-host-link"]
)
def test_a_flag_of_another_task_is_refused(words, capsys):
    with pytest.raises(SystemExit):
        arguments.parse(["firebase", *words.split()])
    assert "has no effect" in capsys.readouterr().err
