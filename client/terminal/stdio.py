"""Standard input and output, for everything but the full screen."""

import os
import sys
import termios
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from io import TextIOWrapper
from pathlib import Path
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING, TextIO

from client.errors import Failure
from client.i18n import _

if TYPE_CHECKING:
    from rich.console import Console

    from client.model.screen import LobbyBody

LONGEST_LINE = 4096


@contextmanager
def checked_streams() -> Iterator[None]:
    """Raise an error here for output that is closed or full, and not as Python exits."""
    # The next file to be opened would otherwise take a closed stream's number, and its traffic.
    sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    if not isinstance(sys.stdout, TextIOWrapper):
        raise Failure(_("Standard output is closed."))
    sys.stdout.reconfigure(errors="replace")
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python will try to flush once more.
            raise


def program() -> str:
    """How to start this copy of Cheat, for the commands that it suggests."""
    return "cheat-cards" if Path(sys.argv[0]).name == "cheat-cards" else "python3 cheat.py"


def page_advice(lobby: "LobbyBody") -> str:
    """For the host of a room that has no link, how to get one."""
    if lobby.link or not lobby.hosting:
        return ""
    if lobby.serving:
        line = _("To let phones join, first run: {command}")
        return line.format(command=f"{program()} web setup")
    return _("For phones, the database's owner runs firebase deploy, or web setup beside serve.")


def is_interactive() -> bool:
    return os.isatty(0) and os.isatty(1)


def forget_stale_size() -> None:
    """Let a real window give its own size, which Rich and Textual would take from these instead."""
    if os.isatty(1):
        for name in ("COLUMNS", "LINES"):
            os.environ.pop(name, None)


def console(*, stderr: bool = False) -> "Console":
    """A console that never reads a string as markup, so names and chat stay text."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def discard_typing() -> None:
    if os.isatty(0):
        termios.tcflush(0, termios.TCIFLUSH)


def read_line() -> str | None:
    """The next line, cut to LONGEST_LINE. None at the end of input."""
    try:
        line = rest = _input().readline(LONGEST_LINE)
        while len(rest) == LONGEST_LINE and not rest.endswith("\n"):
            rest = _input().readline(LONGEST_LINE)
    except OSError:  # The terminal was closed.
        return None
    return line.strip() if line else None


def listen(typed: Callable[[str | None, float], object]) -> None:
    """From another thread, pass on each line with the time it came, and None at the end."""

    def read() -> None:
        while (line := read_line()) is not None:
            typed(line, monotonic())
        typed(None, monotonic())

    discard_typing()
    Thread(target=read, daemon=True).start()


@cache
def _input() -> TextIO:
    # Not sys.stdin, whose lock a blocked reader would still hold when Python exits.
    # A stray byte from a keyboard is dropped. One from a program spoils its line, and is reported.
    errors = "ignore" if os.isatty(0) else "replace"
    return open(0, encoding="utf-8-sig", errors=errors, closefd=False)
