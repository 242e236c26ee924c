"""What the plain and JSON front ends share: deciding what a line of input means, and when."""

import os
from abc import abstractmethod
from collections import deque
from time import monotonic

from client.core.actions import Dismiss, Leave, StepAway
from client.core.plans import FrontEndOptions, Plan
from client.core.session import Show
from client.core.settings import Settings
from client.core.updates import Ask
from client.desktop.device import DesktopDevice
from client.desktop.loop import Loop
from client.desktop.runner import Runner
from client.errors import Failure
from client.i18n import _
from client.model.app import App
from client.model.device import Ended, Medium, Send
from client.model.shell import Shell
from client.model.visit import Visit
from client.terminal import stdio
from client.terminal.lines.orders import ORDERS, obey

LAST_ORDERS = 0.4
"""Seconds for which a room goes on after the end of input, so that a last move can be sent."""

_OWN_WORDS = ("help", "?", "quit", "exit", "rules", "table")


class LineFront(DesktopDevice):
    """Lines from a pipe wait for their question. At a keyboard, an early line answers nothing."""

    def __init__(self, medium: Medium, settings: Settings, autoplay: str | None) -> None:
        self.medium, self.loop = medium, Loop()
        super().__init__(self.loop.post)
        self.scheduler, self.program = self.loop, stdio.program()
        self.model = App(Shell(self, settings, autoplay))
        self.keyboard = os.isatty(0)
        self._asked = (0, 0.0)
        """The id of the latest question, and when it came."""
        self._lines: deque[str | None] = deque()
        self._woken = False

    @property
    def visit(self) -> Visit:
        assert self.model.visit
        return self.model.visit

    @property
    def ask(self) -> Ask | None:
        return self.visit.table.picking.ask if self.visit.table else None

    def start(self, plan: Plan, options: FrontEndOptions, show: Show, ended: Ended) -> Send:
        self._runner, self._show, self._ended = Runner(plan, options, self.loop), show, ended
        return self._runner.send

    def run(self, plan: Plan | None) -> None:
        """With no plan, the menu asks for one. Raises Failure if the session cannot go on."""
        if plan:
            self.model.sit(plan)
        else:
            from client.terminal.lines.menu import PlainMenu

            if not PlainMenu(self.model, self.loop).choose():
                return
        if not self.model.shell.autoplay:
            stdio.listen(lambda line, at: self.post(lambda: self._typed(line, at)))
        self._runner.run(self.tap(self._show))
        while self.visit.sequel:  # Unless it was left for another, the process ends with a session.
            self._ended(None)
            self._runner.run(self.tap(self._show))

    def tap(self, show: Show) -> Show:
        """Gives what the session is to send its updates to, which must pass them on to `show`."""
        return show

    def changed(self) -> None:
        if self.model.visit and (ask := self.ask) and ask.id != self._asked[0]:
            self._asked = ask.id, monotonic()
            stdio.discard_typing()
        self._wake()

    @abstractmethod
    def complain(self, text: str) -> None: ...

    @abstractmethod
    def inform(self, topic: str) -> None:
        """Answer `help`, `?`, `rules` or `table`."""

    @abstractmethod
    def prompt(self) -> None:
        """Ask the open question again."""

    def leave(self, rest: str) -> None:
        self.visit.go(Leave(bot=rest.lower() == "bot"))

    def _typed(self, line: str | None, at: float) -> None:
        if line is None and self.keyboard and not os.isatty(0):
            self.visit.send(StepAway())  # The terminal has closed, which is no choice to leave.
        elif line is None or not self.keyboard:
            self._lines.append(line)
        elif is_order(line) or at >= self._asked[1] or not self.ask:
            self.take(line)
        self._wake()

    def _wake(self) -> None:
        """Take one line a turn of the loop, so that each sees what the one before it did."""
        if self._lines and not self._woken:
            self._woken = True
            self.post(self._take_waiting_line)

    def _take_waiting_line(self) -> None:
        self._woken, line, visit = False, self._lines[0], self.visit
        if not (self.keyboard or visit.room or visit.table):
            return  # Or the end of a script could hide why a room refused the player.
        # With no one else to keep waiting, a script is read at its prompts and nowhere else.
        scripted = not (self.keyboard or visit.in_room)
        if self.ask or not (scripted or (line is not None and not is_order(line))):
            self._lines.popleft()
            if line is not None:
                self.take(line)
                self._wake()
            elif self.keyboard or visit.onlookers.role != "watching":  # A watcher needs no input.
                seconds = LAST_ORDERS if visit.table and visit.in_room else 0
                self.loop.later(seconds, lambda: visit.send(Leave()))

    def take(self, line: str) -> None:
        (word, rest), table = _split(line), self.visit.table
        if word in ("quit", "exit"):
            self.leave(rest)
        elif word in _OWN_WORDS:
            self.inform(word)
            self.prompt()
        elif word in ORDERS:
            try:
                obey(self.visit, word, rest)
            except Failure as failure:
                self.complain(str(failure))
                self.prompt()
        elif table and self.ask:
            table.picking.answer(line)
        elif not line:
            self.visit.send(Dismiss())
        elif table and not table.over:
            self.complain(_("It is not your move yet. Type help to see what you can do."))
        else:
            self.complain(_("That is not a command. Type help to see what you can do."))


def _split(line: str) -> tuple[str, str]:
    word, *rest = line.split() or [""]
    return word.lower(), " ".join(rest)


def is_order(line: str) -> bool:
    word, _rest = _split(line)
    return word in ORDERS or word in _OWN_WORDS
