"""What happens in Durak. Everyone hears all of it."""

from engine.game import Event
from models.card import Card
from models.player import Seat


class Dealt(Event, frozen=True):
    trump: str
    card: Card | None
    """The one turned up. A deal with no stock has none."""


class ShowedTrump(Event, frozen=True):
    """The whole deck was dealt, and its last card names the trump."""

    seat: Seat
    card: Card


class Chosen(Event, frozen=True):
    """Who attacks first, and the lowest trump, if anyone had one to show."""

    seat: Seat
    card: Card | None


class Attacked(Event, frozen=True):
    seat: Seat
    defender: Seat
    cards: tuple[Card, ...]


class Covered(Event, frozen=True):
    seat: Seat
    attack: Card
    defence: Card
    uncovered: int
    """How many attack cards are still to be beaten."""


class Transferred(Event, frozen=True):
    seat: Seat
    defender: Seat
    cards: tuple[Card, ...]


class Thrown(Event, frozen=True):
    seat: Seat
    cards: tuple[Card, ...]


class Passed(Event, frozen=True):
    seat: Seat


class GaveUp(Event, frozen=True):
    seat: Seat


class PickedUp(Event, frozen=True):
    seat: Seat
    cards: tuple[Card, ...]


class BeatenOff(Event, frozen=True):
    """The defender has held, and these cards are discarded."""

    seat: Seat
    cards: tuple[Card, ...]


class Drew(Event, frozen=True):
    seat: Seat
    count: int
    trump_card: Card | None
    """The card from under the stock, if it was one of them."""


class WentOut(Event, frozen=True):
    seat: Seat


class Fooled(Event, frozen=True):
    seat: Seat
