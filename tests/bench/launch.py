"""How soon a solo game asks for the first card."""

import statistics
import subprocess
import sys
from time import perf_counter

from tests.support.players import CHEAT

COMMANDS = {
    "pyrebase": ([sys.executable, "-c", "import pyrebase; print('imported', flush=True)"], b"imp"),
    "--plain": ([*CHEAT, "play", "--plain"], b"Your turn"),
    "--json": ([*CHEAT, "play", "--json"], b'"prompt"'),
}


def _seconds_until(command, text):
    began = perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        next(line for line in process.stdout if text in line)
        return perf_counter() - began


def seconds(runs=15):
    """The median for each command. They take turns, so that all meet the same machine."""
    rounds = [[_seconds_until(*each) for each in COMMANDS.values()] for _ in range(runs)]
    return dict(zip(COMMANDS, map(statistics.median, zip(*rounds, strict=True)), strict=True))
