"""What a bot has learnt of how the others lie and call."""

from collections.abc import Hashable

MEMORY = 0.9
"""How much an occasion still counts, each time that another like it has come."""
PRIOR = 3.0
"""How many occasions the first impression counts for, until it has faded to a sixth of that."""
DUEL_PRIOR = 1.2
"""The same, in a duel, which can be lost in a few plays."""

Occasion = tuple[Hashable, ...]
"""What was at issue, and then more and more about it, such as who it was and on what pile."""


class Habits:
    """How often something happens on each kind of occasion.

    A wider kind gives only the first impression of a narrower one, so what a player shows where it
    costs little buys them little where it costs much. Old occasions fade, so that a player who
    changes their ways is followed.
    """

    def __init__(self) -> None:
        self._counts: dict[Occasion, tuple[float, float]] = {}

    def rate(self, occasion: Occasion, usual: float, prior: float = PRIOR) -> float:
        for detail in range(1, len(occasion) + 1):
            times, occasions = self._counts.get(occasion[:detail], (0, 0))
            weight = len(occasion) * prior * max(1 / 6, 1 - occasions * (1 - MEMORY))
            usual = (times + weight * usual) / (occasions + weight)
        return usual

    def note(self, occasion: Occasion, happened: float, weight: float = 1) -> None:
        """Of this much of an occasion, it `happened` in so much."""
        fade = MEMORY**weight
        for detail in range(1, len(occasion) + 1):
            times, occasions = self._counts.get(occasion[:detail], (0, 0))
            self._counts[occasion[:detail]] = fade * times + happened, fade * occasions + weight
