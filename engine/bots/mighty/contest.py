"""Finding the best of a few choices, by trying them all on the same guesses."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from engine.bots.mighty.worlds import Layout

WORK = 18_000
"""About how many cards are played in thought for one move."""
ROUNDS = 3
"""After each round the worse half of the choices is dropped."""
MOST_GUESSES = 60
"""In one round."""


class Choice(Protocol):
    @property
    def gain(self) -> float:
        """Its mean score so far."""

    def try_on(self, layout: Layout) -> None: ...


C = TypeVar("C", bound=Choice)


def best_choice(choices: Iterable[C], guess: Callable[[], Layout], cards: int) -> C:
    """`cards` is how many are played in one try."""
    left = list(choices)
    for _round in range(ROUNDS):
        for _guess in range(min(MOST_GUESSES, WORK // (ROUNDS * len(left) * cards) or 1)):
            layout = guess()
            for choice in left:
                choice.try_on(layout)
        left.sort(key=lambda choice: -choice.gain)
        del left[max(2, (len(left) + 1) // 2) :]
    return left[0]
