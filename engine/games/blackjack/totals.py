"""What cards add up to."""

from collections.abc import Iterable

from models.card import ACE, RANKS, Card

BEST = 21
ACE_BONUS = 10
"""What an ace adds by counting 11 rather than 1."""

PIPS = {rank: 1 if rank == ACE else min(rank, 10) for rank in RANKS}
"""What each rank counts at the least."""


def count(cards: Iterable[Card]) -> tuple[int, bool]:
    """The total, and whether it is soft: an ace in it counts 11."""
    low, ace = 0, False
    for card in cards:
        low += PIPS[card.rank]
        ace = ace or card.rank == ACE
    return (low + ACE_BONUS, True) if ace and low + ACE_BONUS <= BEST else (low, False)


def total(cards: Iterable[Card]) -> int:
    return count(cards)[0]
