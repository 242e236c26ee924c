"""Fetching and running Google's CLI, with shell scripts in place of node and npm."""

import os
import shutil

import pytest

from client.errors import Failure
from client.firebase import tool

HIDDEN_CAUSE = """
[debug] [2026-01-01T00:00:00.000Z] Error: an earlier one, which it got over
[debug] [2026-01-01T00:00:00.000Z] FirebaseError: Request to https://a.test had HTTP Error: 403, No
    at responseToError (responseToError.js:52:12)
[error] Error: Failed to create project. See firebase-debug.log for more info.
"""


@pytest.fixture
def script(tmp_path, monkeypatch):
    (programs := tmp_path / "bin").mkdir()
    (programs / "rm").symlink_to(shutil.which("rm"))
    monkeypatch.setenv("PATH", str(programs))

    def write(name, text):
        (programs / name).write_text(f"#!/bin/sh\n{text}\n")
        (programs / name).chmod(0o755)

    return write


@pytest.fixture
def cli(tmp_path):
    return tool.Tool(tmp_path)


def test_node_is_missing_or_old(script):
    script("npm", "")
    with pytest.raises(Failure, match=r"needs Node.js and npm. Install Node.js 20"):
        tool.require_node()
    script("node", "echo v18.19.0")
    with pytest.raises(Failure, match=r"v18.19.0 is too old.* Install Node.js 20"):
        tool.require_node()
    script("node", "echo v100.0.0")
    tool.require_node()


def test_a_fetch_that_fails_leaves_nothing_and_the_next_is_pinned(script):
    script("npm", "echo > half; echo 'npm error network is down' >&2; exit 1")
    with pytest.raises(tool.ToolFailure, match="network is down"):
        tool.fetch()
    assert [*tool.folder().parent.iterdir()] == []
    script("npm", 'echo "$@" > asked')
    tool.fetch()
    asked = (tool.folder() / "asked").read_text().split()
    assert {"--ignore-scripts", f"firebase-tools@{tool.VERSION}"} <= set(asked)


def test_it_runs_in_its_own_folder_with_its_own_account(script, cli, monkeypatch):
    monkeypatch.setenv("FIREBASE_TOKEN", "another account's")
    script(
        "node", 'echo "$PWD|$XDG_CONFIG_HOME|$CI|$FIREBASE_TOKEN$FIREBASE_DATABASE_EMULATOR_HOST"'
    )
    assert cli.run("login") == f"{cli.scratch}|{tool.account_folder()}|1|\n"
    assert str(tool.account_folder()).startswith(os.environ["CHEAT_HOME"])


def test_each_question_gets_its_answer(script, cli):
    script("node", 'printf "Skills? "; read a; printf "Where? "; read b; echo "$a $b"')
    said = cli.run("init", answers={"Where": "here\n", "Unasked": "y\n", "Skills": "n\n"})
    assert said.endswith("n here\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            f'echo "{HIDDEN_CAUSE}" >> "$FIREBASE_DEBUG_PATH"; rm "$FIREBASE_DEBUG_PATH"; exit 1',
            "Failed to create project. HTTP Error: 403, No.",
        ),
        ("echo 'Error: Cannot find module' >&2; exit 1", "Error: Cannot find module."),
        ("echo 'Welcome!'", "The Firebase CLI's answer was not understood."),
    ],
    ids=["in its log", "a crash", "no JSON"],
)
def test_a_failure_has_its_cause(script, cli, text, cause):
    script("node", text)
    with pytest.raises(tool.ToolFailure) as caught:
        cli.ask(dict, "projects:create")
    assert str(caught.value) == cause


def test_a_question_that_has_no_answer_is_not_waited_on_for_ever(script, cli, monkeypatch):
    monkeypatch.setattr(tool, "RUN_SECONDS", 0.05)
    script("node", "read never")
    with pytest.raises(tool.ToolFailure, match="No answer"):
        cli.run("init")
