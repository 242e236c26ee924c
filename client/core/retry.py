"""When to try a request or a stream again."""

import random

FIRST_PAUSE = 0.1
LONGEST_PAUSE = 3.0


def pause(failures: int) -> float:
    """Seconds to wait after so many failures in a row.

    One failure is often just a stale connection. After more, the jitter keeps a whole table from
    coming back at the same instant.
    """
    if failures <= 1:
        return 0
    ceiling = min(LONGEST_PAUSE, FIRST_PAUSE * 2.0 ** min(failures - 2, 16))
    return random.uniform(ceiling / 2, ceiling)
