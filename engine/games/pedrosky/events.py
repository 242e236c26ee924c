"""What happens in Pedrosky. A `slot` here is a place in a hand, numbered from 1."""

from engine.game import Event
from models.card import Card
from models.player import Seat


class Dealt(Event, frozen=True):
    round: int
    starter: Seat
    counts: tuple[int, ...]
    table: Card | None


class Peeked(Event, frozen=True):
    seat: Seat
    slots: tuple[int, ...]


class Saw(Event, frozen=True):
    """For one player alone, and only for a moment: what they peeked, looked or spied at."""

    owner: Seat
    slots: tuple[int, ...]
    cards: tuple[Card, ...]


class Drew(Event, frozen=True):
    seat: Seat


class Drawn(Event, frozen=True):
    """For the player alone: the card that they drew."""

    card: Card


class Swapped(Event, frozen=True):
    seat: Seat
    slot: int
    laid: Card
    taken: Card | None
    """The table card, or None if it was a drawn card that took the slot."""


class Dropped(Event, frozen=True):
    seat: Seat
    card: Card


class Burned(Event, frozen=True):
    seat: Seat
    slots: tuple[int, ...]
    cards: tuple[Card, ...]
    drawn: Card | None
    """The drawn card that they were matched with, which lies under them."""
    kept: Card | None
    """The old table card, if the whole hand went. It takes the lowest of the slots."""


class Missed(Event, frozen=True):
    """A wrong burn or match. The cards go back to their slots."""

    seat: Seat
    slots: tuple[int, ...]
    cards: tuple[Card, ...]


class Penalised(Event, frozen=True):
    seat: Seat
    slot: int
    card: Card | None
    """The table card, or None for an unseen card from the stock."""


class Looked(Event, frozen=True):
    """A 7 or an 8 was used on a slot of `owner`."""

    seat: Seat
    power: Card
    owner: Seat
    slot: int


class Traded(Event, frozen=True):
    seat: Seat
    power: Card
    slot: int
    other: Seat
    other_slot: int


class Restocked(Event, frozen=True):
    table: Card


class Called(Event, frozen=True):
    seat: Seat | None
    """None when the round has run out of turns."""


class Shown(Event, frozen=True):
    """A hand at the showdown."""

    seat: Seat
    cards: tuple[Card, ...]
    sum: int


class Scored(Event, frozen=True):
    caller: Seat | None
    lowest: tuple[Seat, ...]
    changes: tuple[int | None, ...]
    """What each score moves by: None for a player who was out, and for all in practice."""


class Left(Event, frozen=True):
    seat: Seat
    score: int


class Stopped(Event, frozen=True):
    seats: tuple[Seat, ...]
