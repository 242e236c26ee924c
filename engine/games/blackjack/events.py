"""What happens at a blackjack table."""

from typing import Literal

from engine.game import Event
from models.card import Card
from models.player import Seat


class RoundBegan(Event, frozen=True):
    number: int
    rounds: int
    dealer: Seat | None
    """None in the casino."""


class Dealt(Event, frozen=True):
    """The face-up cards of each seat, and of the house."""

    cards: tuple[tuple[Card, ...], ...]
    house: Card | None


class Drew(Event, frozen=True):
    seat: Seat
    card: Card
    total: int | None
    """None while the hand has a hole card."""


class Stood(Event, frozen=True):
    seat: Seat


class WentOut(Event, frozen=True):
    seat: Seat


# The pot game


class Raised(Event, frozen=True):
    seat: Seat
    stake: int
    opening: bool


class Called(Event, frozen=True):
    seat: Seat
    paid: int


class Folded(Event, frozen=True):
    seat: Seat


class Showed(Event, frozen=True):
    seat: Seat
    cards: tuple[Card, ...]
    total: int


Claim = Literal["best", "unseen", "tie", "all_bust", "share"]
"""By what right a pot is taken."""


class TookPot(Event, frozen=True):
    seat: Seat
    chips: int
    claim: Claim


# The casino game


class Shuffled(Event, frozen=True):
    discards: bool
    """Only the discards, because the shoe ran out within a round."""


class Staked(Event, frozen=True):
    seat: Seat
    bet: int


class Insured(Event, frozen=True):
    seat: Seat
    cost: int


class Doubled(Event, frozen=True):
    seat: Seat
    bet: int


class SplitPair(Event, frozen=True):
    seat: Seat


class Surrendered(Event, frozen=True):
    seat: Seat


class HouseDrew(Event, frozen=True):
    card: Card
    total: int
    blackjack: bool


class Settled(Event, frozen=True):
    seat: Seat
    gain: int
    """Over the whole round: every hand, and the insurance."""
    blackjack: bool
