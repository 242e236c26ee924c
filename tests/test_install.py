import os
import shutil
import subprocess
import sys
import venv

import pytest

from tests.support.players import ROOT

SHIPPED = ["pyproject.toml", "requirements.txt", "README.md", "client", "engine", "models"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def installed(tmp_path):
    """The folder that pip installs into from a git URL, by way of a wheel."""
    source, target = tmp_path / "source", tmp_path / "installed"
    source.mkdir()
    for name in SHIPPED:
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, source / name)
    shutil.copy(ROOT / ".gitignore", source)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "All"]):
        run(*git, *step, cwd=source)
    run(*git, "clean", "--force", "-X", cwd=source)  # `make lint` leaves a file of its own there.
    pip = (
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
    )
    run(*pip, "--target", target, f"git+{source.as_uri()}", cwd=tmp_path)
    return target


def test_the_installed_command_has_all_its_files_and_plays_outside_the_checkout(
    installed, tmp_path, monkeypatch
):
    def files(root):
        paths = (path for package in SHIPPED[3:] for path in (root / package).rglob("*.*"))
        return {path.relative_to(root) for path in paths if path.suffix != ".pyc"}

    assert files(installed) == files(tmp_path / "source")
    monkeypatch.setenv("PYTHONPATH", str(installed))
    room = (
        "host",
        "friday",
        "--bind",
        "127.0.0.1",
        "--port",
        "0",
        "--bots",
        "1",
        "--start-at",
        "2",
    )
    flags = ("--option", "limit=2", "--autoplay", "easy", "--lang", "ru", "--name", "Ann")
    printed = run(installed / "bin/cheat-cards", *room, *flags, cwd=installed)
    assert "cheat-cards join friday@127.0.0.1" in printed


def test_cheat_py_runs_on_the_venv_beside_it_or_says_in_one_line_what_to_run(tmp_path):
    shutil.copy(ROOT / "cheat.py", tmp_path)
    for package in SHIPPED[3:]:
        (tmp_path / package).symlink_to(ROOT / package)
    venv.create(tmp_path / "bare", symlinks=True)
    command = [tmp_path / "bare/bin/python", "cheat.py", "rules", "war"]
    bare = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    (line,) = bare.stderr.splitlines()
    assert (bare.returncode, "make run" in line) == (1, True)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    assert "Players: 2-6" in run(*command, cwd=tmp_path)


FAKE_PYTHON = """#!/bin/sh
case "$*" in
"-m venv .venv") mkdir -p .venv/bin && cp "$0" .venv/bin/python && touch .venv/bin/pip ;;
"-m pip "*) echo "pip's log"; exit $PIP_STATUS ;;
"cheat.py web setup") echo Fetching ;;
cheat.py) echo Playing ;;
esac
"""


@pytest.mark.skipif(not shutil.which("make"), reason="there is no make on PATH")
def test_make_run_sets_up_in_one_line_and_shows_the_log_only_of_a_failure(tmp_path):
    for name in ("Makefile", "requirements.txt", "client"):
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / "python").write_text(FAKE_PYTHON)
    (tmp_path / "python").chmod(0o700)

    def make_run(pip_status):
        command = ["make", "run", "PYTHON=./python", f"PIP_STATUS={pip_status}"]
        env = {"PATH": os.environ["PATH"]}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        return done.stdout, done.stderr.splitlines()

    printed, (progress, log, _error) = make_run(1)
    assert (printed, log) == ("", "pip's log")
    shutil.rmtree(tmp_path / ".venv")
    assert make_run(0) == ("Playing\n", [progress])
    assert make_run(0) == ("Playing\n", [])
