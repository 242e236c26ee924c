"""What a bot has learnt of how the others lie and call."""

from collections.abc import Hashable

MEMORY = 0.9
"""How much an occasion still counts, each time that another like it has come."""
PRIOR = 3
"""How many occasions the first impression counts for, until it has faded to a sixth of that."""


class Habits:
    """How often something happens on each kind of occasion.

    The kinds are kept apart, so that what a player shows where it costs little buys them nothing
    where it costs much. Old occasions fade, so that a player who changes their ways is followed.
    """

    def __init__(self) -> None:
        self._counts: dict[Hashable, tuple[float, float]] = {}

    def rate(self, kind: Hashable, usual: float) -> float:
        times, occasions = self._counts.get(kind, (0, 0))
        prior = PRIOR * max(1 / 6, 1 - occasions * (1 - MEMORY))
        return (times + prior * usual) / (occasions + prior)

    def note(self, kind: Hashable, happened: bool, weight: float = 1) -> None:
        times, occasions = self._counts.get(kind, (0, 0))
        fade = MEMORY**weight
        self._counts[kind] = fade * times + weight * happened, fade * occasions + weight
