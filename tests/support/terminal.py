"""The product in a pseudo-terminal, with what a person would see on it."""

import os
import signal
import sys
import termios
import time
from pathlib import Path
from typing import ClassVar

import pexpect
import pyte

ENTRY = Path(__file__).parents[2] / "cheat.py"
ENTER, ESCAPE, TAB, CTRL_C, CTRL_Z = "\r", "\x1b", "\t", "\x03", "\x1a"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PATIENCE = 30


class Terminal:
    """`with Terminal("play", "--seed", "1") as terminal: terminal.wait_for("Your turn")`."""

    _open: ClassVar[list] = []

    def __init__(self, *args, size=(80, 24), env=None, program=(sys.executable, ENTRY)):
        columns, lines = size
        self.screen = pyte.Screen(columns, lines)
        self._stream = pyte.Stream(self.screen)
        self.output = ""
        """All that was written, escape codes included."""
        self.child = pexpect.spawn(
            program[0],
            [*map(str, (*program[1:], *args))],
            env={**os.environ, "TERM": "xterm-256color", **(env or {})},
            dimensions=(lines, columns),
            encoding="utf-8",
            codec_errors="replace",
            # Tests that run in a shell's background ignore Ctrl-C, and their children would too.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        self._open.append(self)
        return self

    def __exit__(self, *exception):
        self._open.remove(self)
        if self.child.isalive():  # pexpect would give it only a tenth of a second to die.
            self.child.kill(signal.SIGKILL)
            self.child.wait()
        self.child.close()

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def cooked(self):
        """Whether the terminal echoes and takes whole lines, as a shell expects to find it."""
        wanted = termios.ECHO | termios.ICANON
        return termios.tcgetattr(self.child.child_fd)[3] & wanted == wanted

    def read(self, seconds=0.05):
        """Take in what has been written. False once the program has ended."""
        try:
            data = self.child.read_nonblocking(1 << 16, seconds)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.output += data
        self._stream.feed(data)
        return True

    def wait_for(self, *texts, patience=PATIENCE):
        """The first of `texts` to be on the screen."""
        return self.wait_until(lambda: next((t for t in texts if t in self.text), None), patience)

    def wait_until(self, condition, patience=PATIENCE):
        deadline = time.monotonic() + patience
        while not (result := condition()):
            # A real window is always read. One that is not would hold its program up once its
            # buffer was full, and then show frames that are long out of date.
            for other in self._open:
                if other is not self and not other.child.closed:
                    other.read(0)
            assert time.monotonic() < deadline, f"still waiting, at:\n{self.text}"
            assert self.read() or condition(), f"the program ended, at:\n{self.text}"
        return result

    def linger(self, seconds):
        """Keep reading for at least this long, as a person does before pressing a key."""
        end = time.monotonic() + seconds
        self.wait_until(lambda: time.monotonic() > end)

    def hang_up(self, patience=PATIENCE):
        """Close the terminal's window, and give the exit status."""
        self.child.ptyproc.fileobj.close()
        deadline = time.monotonic() + patience
        while self.child.isalive():
            assert time.monotonic() < deadline, "it is still running"
            time.sleep(0.02)
        return self.child.status

    def send(self, keys):
        os.write(self.child.child_fd, keys if isinstance(keys, bytes) else keys.encode())

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self.child.setwinsize(lines, columns)

    def wait_for_exit(self, patience=PATIENCE):
        """The exit status."""
        self.wait_until(lambda: not self.read(), patience)
        return self.child.wait()
