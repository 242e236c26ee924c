"""Simulated evenings, or seasons: `python -m tests.simulator [--seasons] [COUNT [FIRST_SEED]]`."""

import sys
import time
import traceback
from collections import Counter
from functools import partial
from multiprocessing import Pool

from tests.simulator.chance import toy_group
from tests.simulator.evening import play_evening
from tests.simulator.season import play_season


def attempt(play, seed):
    try:
        with toy_group():
            return play(seed).counts
    except Exception:
        print(f"Seed {seed} failed.\n{traceback.format_exc()}", flush=True)
        return Counter(failed=1)


def main(play, count=5000, first=0):
    began = time.monotonic()
    with Pool() as pool:
        outcomes = pool.imap_unordered(partial(attempt, play), range(first, first + count))
        counts = sum(outcomes, Counter())
    for what, times in counts.most_common():
        print(f"{times:8}  {what}")
    minutes = (time.monotonic() - began) / 60
    print(f"{count} played, {counts['failed']} failed, in {minutes:.1f} minutes")
    return bool(counts["failed"])


if __name__ == "__main__":
    seasons = sys.argv[1:2] == ["--seasons"]
    sys.exit(main(play_season if seasons else play_evening, *map(int, sys.argv[1 + seasons :])))
