"""Sharing a series of games among the machine's cores."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain

from client.core.plans import Setup
from engine.simulation import Result, Seater, Simulation


def usable() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def shared_out(
    setup: Setup, series: Simulation, numbers: range, jobs: int, most: int
) -> Iterator[Iterator[Result]]:
    """The results of these games, from `jobs` processes that take at most `most` at a time."""
    from multiprocessing import Pool  # A short run starts sooner without this.

    size = min(most, max(1, len(numbers) // jobs))
    batches = (numbers[start : start + size] for start in range(0, len(numbers), size))
    play = partial(_play, setup, series.levels, series.seed)
    with Pool(min(jobs, len(numbers)), _leave_signals_to_parent) as pool:
        yield chain.from_iterable(pool.imap_unordered(play, batches))


def _play(setup: Setup, levels: list[str | Seater], seed: int, numbers: range) -> list[Result]:
    series = Simulation(*setup.rules(), levels, seed)
    return [*map(series.result, numbers)]


def _leave_signals_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
