"""Simulated evenings: `python -m tests.simulator [EVENINGS [FIRST_SEED]]`."""

import sys
import time
import traceback
from collections import Counter
from multiprocessing import Pool

from tests.simulator.chance import toy_group
from tests.simulator.evening import play_evening


def try_evening(seed):
    try:
        with toy_group():
            return play_evening(seed).counts
    except Exception:
        print(f"Seed {seed} failed.\n{traceback.format_exc()}", flush=True)
        return Counter(failed=1)


def main(evenings=5000, first=0):
    began = time.monotonic()
    with Pool() as pool:
        counts = sum(pool.imap_unordered(try_evening, range(first, first + evenings)), Counter())
    for what, count in counts.most_common():
        print(f"{count:8}  {what}")
    minutes = (time.monotonic() - began) / 60
    print(f"{evenings} evenings, {counts['failed']} failed, in {minutes:.1f} minutes")
    return bool(counts["failed"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
