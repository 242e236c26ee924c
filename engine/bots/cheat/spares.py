"""Which cards a rival is taken to lay when they lie."""

from collections import Counter
from collections.abc import Callable, Sequence

from engine.bots.cheat.guess import BLANK, WILD

SpareFirst = Callable[[list[str]], list[str]]
"""Puts a hand in the order in which its cards would be given up."""


def odd_first(claim: str) -> SpareFirst:
    """Where there is a choice of rank, sets and true cards are worth keeping."""

    def order(hand: list[str]) -> list[str]:
        sizes = Counter(hand)
        sizes[BLANK] = 1
        return sorted(hand, key=lambda rank: (rank in (claim, WILD), sizes[rank]))

    return order


def latest_first(claim: str, ranks: Sequence[str], seats: int, most: int) -> SpareFirst:
    """Where ranks rise, those that fall due last go first. So do cards too many for one play."""
    start, turns = ranks.index(claim), range(len(ranks), 0, -1)
    waits = {ranks[(start + seats * turn) % len(ranks)]: turn for turn in turns}
    lap = len(waits)
    waits |= {WILD: 0, BLANK: lap * 3 // 4}

    def order(hand: list[str]) -> list[str]:
        seen: Counter[str] = Counter()
        timed = []
        for rank in hand:
            laps = 0 if rank in (BLANK, WILD) else seen[rank] // most
            seen[rank] += 1
            timed.append((waits.get(rank, len(ranks)) + laps * lap, rank))
        return [rank for _wait, rank in sorted(timed, key=lambda each: -each[0])]

    return order
