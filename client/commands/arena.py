"""Outside programs at `sim`'s table. They are told what `--json` prints, and answer with moves."""

import os
import selectors
import signal
from collections.abc import Sequence
from contextlib import suppress
from subprocess import PIPE, Popen, TimeoutExpired
from time import monotonic
from typing import Any, Self

from client.core.plans import Setup
from client.core.updates import Begun, Over
from client.errors import Failure
from client.i18n import _
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.refusals import explain
from client.terminal.lines import json_lines
from engine.bots.bot import Bot, Turn
from engine.engine import Engine
from engine.game import Event
from engine.moves import Move
from engine.refusal import Refusal
from models.player import Seat, tidy

MOST_REFUSALS = 20
"""For one prompt."""
LONGEST_LINE = 4096
TIME_TO_EXIT = 2.0


class Program:
    """A running program. Lines for it are held back until it is waited for."""

    def __init__(self, name: str, command: Sequence[str], seconds: int) -> None:
        self.name, self._seconds = name, seconds
        self._unsent, self._unread = bytearray(), b""
        try:
            # With a session of its own, it can be stopped together with all that it has started.
            self._process = Popen(command, 0, stdin=PIPE, stdout=PIPE, start_new_session=True)
        except OSError as error:
            line = _("The bot {name} could not be started: {reason}.")
            reason = f"{error.strerror} ({tidy(command[0])})"
            raise Failure(line.format(name=name, reason=reason)) from None
        assert self._process.stdin
        assert self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        os.set_blocking(self._input.fileno(), False)

    def tell(self, line: object) -> None:
        self._unsent += f"{json_lines.encode(line)}\n".encode()

    def flush(self) -> None:
        deadline = monotonic() + self._seconds
        while self._unsent:
            self._wait_for(self._input.fileno(), selectors.EVENT_WRITE, deadline)
            try:
                del self._unsent[: self._input.write(self._unsent) or 0]
            except BrokenPipeError:
                self._unsent.clear()  # That it has gone matters only once it owes an answer.

    def answer(self) -> str:
        self.flush()
        deadline = monotonic() + self._seconds
        while b"\n" not in self._unread:
            self._wait_for(self._output.fileno(), selectors.EVENT_READ, deadline)
            if not (more := self._output.read(LONGEST_LINE)):
                self.close()
                text = _("The bot {name} stopped before the last game ended, with status {status}.")
                raise Failure(text.format(name=self.name, status=self._process.returncode))
            self._unread = self._unread[:LONGEST_LINE] + more
        line, _newline, self._unread = self._unread.partition(b"\n")
        return line.decode(errors="replace")

    def close(self) -> None:
        """End its input, and stop it if that does not."""
        if self._input.closed:
            return
        self._input.close()
        try:
            with suppress(TimeoutExpired):
                self._process.wait(TIME_TO_EXIT)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._output.close()

    def _wait_for(self, pipe: int, readiness: int, deadline: float) -> None:
        with selectors.DefaultSelector() as selector:
            selector.register(pipe, readiness)
            left = deadline - monotonic()
            if not self._seconds:
                selector.select()
            elif left <= 0 or not selector.select(left):
                line = _(
                    "The bot {name} kept the table waiting for {seconds} s. It must read every "
                    "line, and flush each move."
                )
                raise Failure(line.format(name=self.name, seconds=self._seconds))


class Guest(Bot[Any, Any]):
    """A program as a player. Unlike our own bots, it stays for game after game."""

    def __init__(self, program: Program, setup: Setup) -> None:
        self._program, self._setup = program, setup
        self._presenter = find_presenter(setup.game)

    def sit(self, engine: Engine, seat: Seat) -> Self:
        self._engine, self.seat = engine, seat
        self._look = Look([player.name for player in engine.players], seat, ascii=True)
        self._program.tell(json_lines.begun_line(Begun(self._setup, engine.players, seat)))
        return self

    def observe(self, event: Event) -> None:
        self._program.tell(json_lines.event_line(event))

    def choose(self, turn: Turn[Any]) -> Move:
        program, prompt = self._program, json_lines.prompt_line(self.seat, turn.view, turn.moves)
        for _try in range(MOST_REFUSALS):
            program.tell(prompt)
            text = program.answer()
            try:
                move = self._engine.read(self.seat, text)
                self._engine.prepare(self.seat, move)
            except Refusal as refusal:
                reason = explain(refusal, self._presenter, self._look.names)
                program.tell(json_lines.error_line(reason))
            else:
                return move
        line = _("The bot {name} keeps making illegal moves. The last was '{move}': {reason}")
        raise Failure(line.format(name=program.name, move=tidy(text)[:60], reason=reason))

    def finish(self) -> None:
        engine = self._engine
        assert engine.outcome
        view = engine.view(self.seat)
        verdict = self._presenter.verdict(engine.outcome, view, self._look)
        over = Over(engine.outcome, view, verdict, engine.digest(), None)
        self._program.tell(json_lines.over_line(over))
        self._program.flush()
