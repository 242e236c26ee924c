import json

import pytest

from client.access import rules_document
from client.commands import firebase
from client.errors import Failure
from client.files import home, settings
from client.firebase.check import check
from tests.support.database import ROOT, SIGNED_IN, Client
from tests.support.relay import Relay


def failure_of(address):
    *passed, last = check(address)
    assert all(finding.ok for finding in passed)
    assert not last.ok
    return f"{last.title}: {last.fix}"


def test_a_project_with_the_printed_rules_passes_and_keeps_no_room(serve, emulate, capsys):
    server = serve(rules_document(), admin=True)
    settings.remember(firebase=emulate(server.port))
    assert firebase.check() == 0
    assert capsys.readouterr().out.count(": ok") == 10
    assert not any((home.data_folder() / "hosted").iterdir())
    assert [*Client.owner(server.port).get("").value] == ["closing"]


def test_both_trial_users_are_deleted(serve, emulate):
    with Relay(serve(rules_document()).port) as relay:
        list(check(emulate(relay.port)))
    paths = [path for _method, path in relay.requests]
    assert [sum(call in path for path in paths) for call in (":signUp", ":delete")] == [2, 2]


def test_the_command_fails_with_one_line(emulate, dead_port, capsys):
    with pytest.raises(Failure, match="firebase deploy"):
        firebase.check()
    settings.remember(firebase=emulate(dead_port))
    assert firebase.check() == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "Check your connection" in line


@pytest.mark.parametrize(
    ("status", "message", "fix"),
    [
        (400, "OPERATION_NOT_ALLOWED", "enable Anonymous"),
        (400, "ADMIN_ONLY_OPERATION", "enable Anonymous"),
        (400, "CONFIGURATION_NOT_FOUND", "enable Anonymous"),
        (400, "API key not valid.", "Copy the config again"),
        (403, "Requests from referer <empty> are blocked.", "restricted"),
        (400, "TOO_MANY_ATTEMPTS_TRY_LATER", "Try again later"),
    ],
)
def test_a_refused_sign_in(canned, emulate, status, message, fix):
    auth = canned(status, {"error": {"code": status, "message": message}})
    found = failure_of(emulate(auth.port))
    assert found.startswith("Sign in:")
    assert fix in found


def test_a_wrong_region_passes_on_the_servers_hint(canned, emulate, server):
    right = "https://friday-default-rtdb.europe-west1.firebasedatabase.app"
    elsewhere = canned(404, {"error": f"Moved to {right}"})
    found = failure_of(emulate(elsewhere.port, auth=server.port))
    assert found.startswith("Open a room:")
    assert right in found
    assert "region" in found


def test_a_key_that_may_sign_in_but_not_renew(canned, emulate):
    grant = {"localId": "u", "idToken": "t", "refreshToken": "r", "expiresIn": "3600"}
    blocked = {"error": {"message": "Requests to this API securetoken.googleapis.com are blocked."}}
    auth = canned(
        lambda path: 200 if "signUp" in path else 403,
        lambda path: grant if "signUp" in path else blocked,
    )
    found = failure_of(emulate(auth.port))
    assert found.startswith("Renew the sign-in:")
    assert "Token Service API" in found


@pytest.mark.parametrize(
    ("status", "error", "cause"),
    [
        (401, "Missing appcheck token", "App Check > APIs"),
        (402, "Quota exceeded", "spent its quota"),
        (423, "The database has been disabled", "is locked"),
    ],
)
def test_a_project_that_is_shut_is_not_blamed_on_its_rules(
    canned, emulate, server, status, error, cause
):
    found = failure_of(emulate(canned(status, {"error": error}).port, auth=server.port))
    assert cause in found
    assert "rules" not in found


def test_the_first_releases_rules(serve, emulate):
    rules = json.loads((ROOT / "tests/formats/1/database.rules.json").read_text())
    assert "another release" in failure_of(emulate(serve(rules).port))


@pytest.mark.parametrize(
    ("part", "trial"), [("steps", "Play"), ("chat", "Play"), ("next", "Hand the room over")]
)
def test_rules_that_lack_a_part_of_a_game(serve, emulate, part, trial):
    rules = rules_document()
    del rules["rules"]["rooms"]["$room"]["games"]["$game"][part]
    found = failure_of(emulate(serve(rules).port))
    assert found.startswith(f"{trial}:")
    assert "another release" in found


def test_missing_rules(serve, emulate):
    found = failure_of(emulate(serve({"rules": {".read": False, ".write": False}}).port))
    assert found.startswith("Open a room:")
    assert "Publish the rules" in found


def test_wide_open_rules_and_nothing_left_in_them(serve, emulate):
    server = serve(SIGNED_IN, admin=True)
    found = failure_of(emulate(server.port))
    assert found.startswith("Write once:")
    assert "too open" in found
    assert [*Client.owner(server.port).get("").value] == ["closing"]


def test_rules_that_let_rooms_be_listed(serve, emulate):
    rules = rules_document()
    rules["rules"][".read"] = True
    assert "list the rooms" in failure_of(emulate(serve(rules).port))


def test_a_stream_that_is_held_back(serve, emulate, monkeypatch):
    monkeypatch.setattr("client.firebase.check.STREAM_SECONDS", 0.2)
    with Relay(serve(SIGNED_IN).port) as relay:
        relay.rewrite = lambda event: b""
        found = failure_of(emulate(relay.port))
    assert found.startswith("Stream:")
    assert "proxy" in found
