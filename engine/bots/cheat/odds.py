"""What a claim says about the cards behind it."""

from collections.abc import Iterable
from math import comb, fsum

from engine.games.cheat import CheatOptions, Played

NERVE = {"up": 1.0, "adjacent": 0.4, "free": 0.1, "same": 0.5}
"""How readily a claim is made without the cards. The more choice there is, the less."""


def mean(values: Iterable[float]) -> float:
    """As `statistics.fmean`, whose import would delay the first deal."""
    listed = list(values)
    return fsum(listed) / len(listed)


def nerve(options: CheatOptions, played: Played) -> float:
    """Nobody is ever made to lie about several cards, so each one more makes a lie rarer."""
    return NERVE[options.ranks] / 3.0 ** (played.count - 1)


def fewer_than(count: int, true: int, held: int, unseen: int) -> float:
    """The chance of fewer than `count` true cards in a hand, drawn from the `unseen` cards."""
    ways = (comb(true, n) * comb(unseen - true, held - n) for n in range(min(count, held + 1)))
    return sum(ways) / comb(unseen, held)


def weigh(chance: float, evidence: float) -> float:
    """A chance, after its odds have been multiplied by `evidence`."""
    return chance * evidence / (chance * evidence + 1 - chance)
