"""Real `cheat.py` processes, followed through their JSON lines.

Most are forked from a server that has done the imports, which saves each a second of CPU.
"""

import json
import multiprocessing
import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CHEAT = [sys.executable, str(ROOT / "cheat.py")]
PATIENCE = 60

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.support.preload"])
_reaping = threading.Lock()
"""Starting a fork polls all the others, and of two threads that poll one, the later reads 255."""


def _run(argv, environment, pipes, patience, file_limit):
    from client import cli
    from client.access import rooms
    from client.access.games import Silences
    from client.core.room import protocol
    from client.core.room.connection import Timeouts
    from client.lan.database import clock

    for descriptor, pipe in enumerate(pipes):
        os.dup2(pipe.fileno(), descriptor)
        pipe.close()
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stderr = open(2, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    protocol.PROTOCOL = int(environment.get("PRETEND_PROTOCOL", protocol.PROTOCOL))
    if days := int(environment.get("PRETEND_DAYS_AGO", 0)):
        real_ns, back = time.time_ns, days * 24 * 3600
        time.time = lambda: real_ns() / 10**9 - back
        clock.time_ns = lambda: real_ns() - back * 10**9
    if patience:
        Timeouts.at = lambda address: Timeouts(*patience)
        rooms.ON_A_LAN = Silences(2000, 500)  # No more than the hastiest player waits.
    if file_limit is not None:
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_limit, resource.RLIM_INFINITY))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.argv = ["cheat.py", *argv]
    sys.exit(cli.main())


class Process:
    """`prefix`, even if empty, runs `cheat.py` afresh after that command rather than forking it.

    `patience` is the fields of `connection.Timeouts`, and `file_limit` stands in for a full disk.
    """

    def __init__(self, argv, home, prefix=None, patience=None, file_limit=None, **environment):
        self.argv, self.home = [str(word) for word in argv], Path(home)
        self.lines, self.stderr = [], ""
        self._news, self._read, self._open = threading.Condition(), 0, 2
        environment = os.environ | {"CHEAT_HOME": str(home)} | environment
        (stdin, keys), (out, stdout), (err, stderr) = (_forks.Pipe(False) for _ in range(3))
        theirs = (stdin, stdout, stderr)
        if prefix is None:
            arguments = (self.argv, environment, theirs, patience, file_limit)
            self._child = _forks.Process(target=_run, args=arguments, daemon=True)
            with _reaping:
                self._child.start()
        else:
            streams = dict(zip(("stdin", "stdout", "stderr"), theirs, strict=True))
            self._child = subprocess.Popen(
                [*prefix, *CHEAT, *self.argv], env=environment, **streams
            )
        self.pid = self._child.pid
        for pipe in theirs:
            pipe.close()
        self._keys = keys
        for pipe, take in ((out, self._take_line), (err, self._take_error)):
            threading.Thread(target=self._follow, args=(pipe, take), daemon=True).start()

    def _follow(self, pipe, take):
        with pipe, os.fdopen(pipe.fileno(), encoding="utf-8", closefd=False) as lines:
            for line in lines:
                with self._news:
                    take(line)
                    self._news.notify_all()
        with self._news:
            self._open -= 1
            self._news.notify_all()

    def _take_line(self, line):
        if line.endswith("\n"):  # Or it was killed while printing.
            self.lines.append(json.loads(line) if "--json" in self.argv else {"text": line.strip()})

    def _take_error(self, line):
        self.stderr += line

    @property
    def running(self):
        return self._open > 0

    def type(self, text):
        with suppress(BrokenPipeError):
            os.write(self._keys.fileno(), f"{text}\n".encode())

    def end_input(self):
        self._keys.close()

    def signal(self, number):
        if self.running:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def limit_files(self, size=resource.RLIM_INFINITY):
        """Its disk is full at this size of file, or has space again. This works on Linux alone."""
        if not hasattr(resource, "prlimit"):
            pytest.skip("this system cannot change the limits of a running process")
        resource.prlimit(self.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def kill(self):
        self.signal(signal.SIGKILL)
        return self.wait()

    def wait(self):
        """The exit status."""
        with self._news:
            assert self._news.wait_for(lambda: not self.running, PATIENCE), self._story()
        if isinstance(self._child, subprocess.Popen):
            return self._child.wait()
        with _reaping:
            self._child.join()
            return self._child.exitcode

    def until(self, condition, timeout=PATIENCE):
        """Wait for a condition on what it has printed. False if it exits or time runs out first."""
        with self._news:
            self._news.wait_for(lambda: condition() or not self.running, timeout)
            return condition()

    def expect(self, *kinds, where=lambda line: True, **fields):
        """The next line whose type or event is one of `kinds`, and that has these fields."""

        def fits(line):
            kind = line.get("event", line.get("type"))
            wanted = (not kinds or kind in kinds) and fields.items() <= line.items()
            return wanted and where(line)

        def found():
            while self._read < len(self.lines) and not fits(self.lines[self._read]):
                self._read += 1
            return self._read < len(self.lines)

        assert self.until(found), f"no {kinds} {fields}: {self._story()}"
        self._read += 1
        return self.lines[self._read - 1]

    def says(self, text):
        return self.expect(where=lambda line: text in (line.get("text") or line.get("cause") or ""))

    def all(self, kind):
        return [line for line in self.lines if line.get("event", line.get("type")) == kind]

    def refusal(self):
        """The one line that it failed with."""
        assert self.wait() == 1, self._story()
        assert self.stderr.count("\n") == 1, self.stderr
        return self.stderr

    def result(self):
        """Its `over` line, once it has exited cleanly."""
        status = self.wait()
        assert (status, self.stderr) == (0, ""), f"exit status {status}: {self._story()}"
        return self.all("over")[-1]

    def play_on(self):
        """Answer every prompt with its last listed move, which in Cheat never calls."""

        def answer():
            with suppress(AssertionError):
                while (line := self.expect("prompt", "over"))["type"] == "prompt":
                    self.type(line["moves"][-1])

        threading.Thread(target=answer, daemon=True).start()

    def _story(self):
        return f"{self.argv}\n{self.stderr}\n" + "\n".join(str(x)[:300] for x in self.lines[-8:])


class Party:
    """Starts processes, each person with a home of their own, and kills them at the end."""

    QUICK = (0.5, 30, 120, 30, 120)
    """Heartbeats come often, and nobody is given up on however slow the machine is."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.processes = []
        self.defaults = {"patience": self.QUICK}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.processes:
            process.kill()

    def run(self, *argv, home="home", **options):
        process = Process(argv, self.folder / home, **self.defaults | options)
        self.processes.append(process)
        return process

    def home(self, name):
        return self.folder / name.encode().hex()

    def seat(self, command, room, name, *flags, auto=False, **options):
        flags = ("--name", name, "--json", *flags, *(("--autoplay", "easy") if auto else ()))
        options.setdefault("home", self.home(name))
        return self.run(command, room, *flags, **options)

    def host(self, name, *flags, room="friday", **options):
        local = () if {"--database", "--bind"} & {*flags} else ("--bind", "127.0.0.1", "--port", 0)
        return self.seat("host", room, name, *local, *flags, **options)

    def join(self, name, *flags, room="friday", **options):
        return self.seat("join", room, name, *flags, **options)

    def serve(self, port=0, **options):
        """The database alone. The process has its `url` and `port`."""
        server = self.run("serve", "--bind", "127.0.0.1", "--port", port, home="server", **options)
        server.url = server.says("http://")["text"].split()[-1]
        server.port = int(server.url.rpartition(":")[2])
        return server


@pytest.fixture
def party(tmp_path):
    with Party(tmp_path) as party:
        yield party


def assert_same_game(*processes):
    results = [process.result() for process in processes]
    assert len({(over["digest"], *over["winners"]) for over in results}) == 1
    assert results[0]["reason"] != "void"
    return results[0]


def spare_port():
    """A port that stays free after its server is killed: below those the system hands out."""
    for _ in range(100):
        port = 12000 + int.from_bytes(os.urandom(2)) % 18000
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("no free port")
