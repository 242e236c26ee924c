"""What the plain and JSON front ends share: deciding what a line of input means, and when."""

import os
from abc import ABC, abstractmethod
from collections import deque
from time import monotonic

from client.core.actions import Action, Answer, Configure, Dismiss, Leave, StepAway
from client.core.plans import Joining, Setup
from client.core.updates import Answered, Ask, Begun, Closed, Lobby, Onlookers, Over, Scene, Update
from client.desktop.runner import Runner
from client.errors import Failure
from client.i18n import _
from client.terminal import stdio
from client.terminal.lines.orders import ORDERS

LAST_ORDERS = 0.4
"""Seconds for which a room goes on after the end of input, so that a last move can be sent."""
_OWN_WORDS = ("help", "?", "quit", "exit", "rules", "table")


class LineFront(ABC):
    """Lines from a pipe wait for their question. At a keyboard, an early line answers nothing."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.keyboard = os.isatty(0)
        self.setup = Setup()
        self.lobby: Lobby | None = None
        self.begun: Begun | None = None
        self.scene: Scene | None = None
        self.ask: Ask | None = None
        self.over: Over | None = None
        self.watching = isinstance(runner.plan, Joining) and runner.plan.watch
        self._asked_at = 0.0
        self._lines: deque[str | None] = deque()
        self._woken = False

    def run(self) -> None:
        if not self.runner.options.autoplay:
            stdio.listen(lambda line, at: self.runner.loop.post(lambda: self._typed(line, at)))
        self.runner.run(self._update)

    @abstractmethod
    def show(self, update: Update) -> None: ...

    @abstractmethod
    def complain(self, text: str) -> None: ...

    @abstractmethod
    def inform(self, topic: str) -> None:
        """Answer `help`, `?`, `rules` or `table`."""

    @abstractmethod
    def prompt(self) -> None:
        """Ask the open question again."""

    def quit(self, rest: str) -> None:
        self.runner.send(Leave(bot=rest.lower() == "bot"))

    def _update(self, update: Update) -> None:
        match update:
            case Lobby():
                # Only the host changes the setup, and their latest may still be on its way.
                if not (self.lobby and self.lobby.hosting):
                    self.setup = update.setup
                self.lobby = update
                self.begun = self.scene = self.over = None
            case Begun():
                self.begun, self.setup = update, update.setup
                self.lobby = self.scene = self.over = None
            case Scene():
                self.scene = update
            case Ask() if self.ask and self.ask.id == update.id:
                self.ask = update  # Only its bar is new, so a half-typed answer stands.
            case Ask():
                if self.keyboard:
                    stdio.discard_typing()
                self.ask, self._asked_at = update, monotonic()
            case Answered():
                self.ask = None
            case Over():
                self.over = update
            case Closed():
                self.lobby = None
            case Onlookers():
                self.watching = update.role == "watching"
        self.show(update)
        self._wake()

    def _typed(self, line: str | None, at: float) -> None:
        if line is None and self.keyboard and not os.isatty(0):
            self.runner.send(StepAway())  # The terminal has closed, which is no choice to leave.
        elif line is None:
            self._lines.append(None)
        elif not self.keyboard:
            self._lines.append(line)
        elif _is_order(line) or at >= self._asked_at or not self.ask:
            self.take(line)
        self._wake()

    def _wake(self) -> None:
        """Take one line a turn of the loop, so that each sees what the one before it did."""
        if self._lines and not self._woken:
            self._woken = True
            self.runner.loop.post(self._take_waiting_line)

    def _take_waiting_line(self) -> None:
        self._woken, line = False, self._lines[0]
        if not (self.keyboard or self.lobby or self.begun):
            return  # Or the end of a script could hide why a room refused the player.
        # With no one else to keep waiting, a script is read at its prompts and nowhere else.
        scripted = not self.keyboard and self.begun and not self.begun.room
        if self.ask or not (scripted or (line is not None and not _is_order(line))):
            self._lines.popleft()
            if line is not None:
                self.take(line)
                self._wake()
            elif self.keyboard or not self.watching:  # A program may watch with no input at all.
                seconds = LAST_ORDERS if self.begun and self.begun.room else 0
                self.runner.loop.later(seconds, lambda: self.runner.send(Leave()))

    def take(self, line: str) -> None:
        word, rest = _split(line)
        if word in ("quit", "exit"):
            self.quit(rest)
        elif word in _OWN_WORDS:
            self.inform(word)
            self.prompt()
        elif word in ORDERS:
            try:
                self._order(ORDERS[word].action(rest, self.setup))
            except Failure as failure:
                self.complain(str(failure))
                self.prompt()
        elif ask := self.ask:
            self.ask = None
            self.runner.send(Answer(ask.id, line))
        elif not line:
            self.runner.send(Dismiss())
        elif self.begun and not self.over:
            self.complain(_("It is not your move yet. Type help to see what you can do."))
        else:
            self.complain(_("That is not a command. Type help to see what you can do."))

    def _order(self, action: Action) -> None:
        if isinstance(action, Configure) and self.lobby and self.lobby.hosting:
            action.setup.rules(sealed=True)
            self.setup = action.setup  # The next line may build on it before the room answers.
        self.runner.send(action)


def _split(line: str) -> tuple[str, str]:
    word, *rest = line.split() or [""]
    return word.lower(), " ".join(rest)


def _is_order(line: str) -> bool:
    word, _rest = _split(line)
    return word in ORDERS or word in _OWN_WORDS
