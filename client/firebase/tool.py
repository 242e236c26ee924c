"""Google's Firebase CLI: fetched once at a pinned version, and run with a sign-in of its own."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from threading import Timer
from typing import Any, TypeVar

import msgspec

from client.errors import Failure
from client.files import home
from client.i18n import _

T = TypeVar("T")

VERSION = "15.38.1"
OLDEST_NODE = 20
FETCH_SECONDS, RUN_SECONDS = 1800, 900
LONGEST_CAUSE = 500
PACKAGE = Path("node_modules", "firebase-tools")

SWITCHES = {"CI": "1", "NO_UPDATE_NOTIFIER": "1", "NO_COLOR": "1"}
"""With these it fetches no news, looks for no newer version, and prints plain text."""
WITHHELD = ("DEBUG", "FIREBASE_TOKEN", "FIREBASE_DATABASE_EMULATOR_HOST")
"""These would spoil its answers, or have it answer for another account or database."""


class ToolFailure(Failure):
    """The text is the cause, in Google's own words where there are any."""


def folder() -> Path:
    return home.data_folder() / "firebase" / VERSION


def account_folder() -> Path:
    """The CLI's settings and sign-in. It reports no usage unless its settings have a consent."""
    return home.data_folder() / "firebase" / "account"


def require_node() -> None:
    advice = _("Install Node.js {version} or later from https://nodejs.org/, and try again.")
    advice = advice.format(version=OLDEST_NODE)
    if not (shutil.which("node") and shutil.which("npm")):
        raise Failure(_("Google's Firebase CLI needs Node.js and npm.") + " " + advice)
    version = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout.strip()
    major = re.match(r"v(\d+)", version)
    if not major or int(major[1]) < OLDEST_NODE:
        message = _("Node.js {version} is too old for Google's Firebase CLI.")
        raise Failure(message.format(version=version) + " " + advice)


def fetch() -> None:
    """The folder appears whole or not at all."""
    target = folder()
    with home.writing(target), tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        (draft := Path(scratch, "draft")).mkdir()
        command = ["npm", "install", "--prefix", str(draft), "--ignore-scripts", "--no-audit"]
        command += ["--loglevel=error", f"firebase-tools@{VERSION}"]
        try:
            done = subprocess.run(
                command, cwd=draft, capture_output=True, errors="replace", timeout=FETCH_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise ToolFailure(_("No answer.")) from None
        if done.returncode:
            raise ToolFailure(_one_line(done.stderr))
        with suppress(OSError):  # Another terminal has just done the same.
            draft.rename(target)


class Tool:
    """The CLI works in `scratch`, and leaves its files there."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.configure({})  # Without a firebase.json it would use one from a folder above.

    def configure(self, config: Mapping[str, object]) -> None:
        home.save_json(self.scratch / "firebase.json", config)

    def ask(self, kind: type[T], *arguments: str) -> T:
        """The result of a command. One that has nothing to list gives an empty `kind`."""
        said = self.run(arguments[0], "--json", *arguments[1:])
        try:
            result = json.loads(said).get("result")
            return msgspec.convert(kind() if result is None else result, kind)
        except (ValueError, TypeError, msgspec.ValidationError):
            raise ToolFailure(_("The Firebase CLI's answer was not understood.")) from None

    def run(self, *arguments: str, answers: Mapping[str, str] | None = None) -> str:
        """What a command prints. `answers` has the keys to press, by a part of each question."""
        command = ["node", str(folder() / PACKAGE / "lib/bin/firebase.js")]
        command += ["--interactive" if answers else "--non-interactive", *arguments]
        log_path = self.scratch / "firebase-debug.log"
        variables = {name: value for name, value in os.environ.items() if name not in WITHHELD}
        variables |= {"XDG_CONFIG_HOME": str(account_folder()), **SWITCHES}
        variables["FIREBASE_DEBUG_PATH"] = str(log_path)
        # The CLI deletes its log as it exits, so the log is read through a file that stays open.
        with log_path.open("a+", encoding="utf-8", errors="replace") as log:
            log.truncate(0)
            pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            with subprocess.Popen(
                command, bufsize=0, cwd=self.scratch, env=variables, stderr=log, **pipes
            ) as process:
                said = _converse(process, dict(answers or {}))
            if process.returncode:
                log.seek(0)
                raise ToolFailure(_cause(log.read()))
        return said


def _converse(process: "subprocess.Popen[bytes]", answers: dict[str, str]) -> str:
    assert process.stdin and process.stdout
    said, deadline = b"", Timer(RUN_SECONDS, process.kill)
    deadline.start()
    try:
        while more := process.stdout.read(4096):
            said += more
            for question in [each for each in answers if each.encode() in said]:
                with suppress(BrokenPipeError):
                    process.stdin.write(answers.pop(question).encode())
        process.wait()
    finally:
        deadline.cancel()
        process.kill()
    return said.decode(errors="replace")


def _cause(log: str) -> str:
    """The CLI's last error often only points to its log, which has the error behind that one."""
    summaries = re.findall(r"(?ms)^\[error\] Error: (.*?)(?=^\[|\Z)", log)
    if not summaries:  # It crashed, or was stopped for taking too long.
        crash = re.search(r"(?m)^\w*Error\b.*", log)
        return _one_line(crash[0]) if crash else _("No answer.")
    summary = re.sub(r"See firebase-debug\.log for more \w+\.", "", summaries[-1])
    behind = re.findall(r"(?m)^\[debug\] \[\S+\] \w*Error: (.*)", log)[-1:]
    cause = " ".join([summary, *(each for each in behind if each not in summary)])
    return _one_line(re.sub(r"Request to \S+ had ", "", cause))


def _one_line(text: str) -> str:
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return line[:LONGEST_CAUSE].rstrip(". ") + "."
