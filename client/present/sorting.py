"""The order in which a player's hand is shown."""

from collections.abc import Sequence
from typing import Literal

from client.present.zones import Held
from models.card import HIDDEN, by_rank, by_suit

Order = Literal["auto", "rank", "suit"]
"""`auto` is the game's own."""


def sortable(hand: Sequence[Held]) -> bool:
    """Cards that are named by their places have to stay in them."""
    return len(hand) > 1 and all(held.word == str(held.card) for held in hand)


def in_order(hand: list[Held], order: Order) -> list[Held]:
    if order == "auto" or not sortable(hand):
        return hand
    if order == "rank":
        return sorted(hand, key=lambda held: by_rank(held.card or HIDDEN))
    return sorted(hand, key=lambda held: by_suit(held.card or HIDDEN))
