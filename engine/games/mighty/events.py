"""What happens in a deal of Mighty."""

from engine.game import Event
from engine.games.mighty.laws import Contract, FriendCall, Trick
from models.card import Card
from models.player import Seat


class Dealt(Event, frozen=True):
    deal: int
    deals: int


class Offered(Event, frozen=True):
    seat: Seat
    contract: Contract


class Passed(Event, frozen=True):
    seat: Seat


class Lowered(Event, frozen=True):
    """All passed, and bid again."""

    minimum: int


class PassedOut(Event, frozen=True):
    """All passed for the second time."""


class Declared(Event, frozen=True):
    seat: Seat
    contract: Contract


class PutAway(Event, frozen=True):
    seat: Seat
    count: int


class TrumpNamed(Event, frozen=True):
    seat: Seat
    contract: Contract
    changed: bool


class Misdealt(Event, frozen=True):
    seat: Seat
    cards: tuple[Card, ...]


class Abandoned(Event, frozen=True):
    """The limit on redeals is reached."""

    redeals: int


class FriendCalled(Event, frozen=True):
    seat: Seat
    call: FriendCall


class FriendFound(Event, frozen=True):
    seat: Seat
    alone: bool


class Played(Event, frozen=True, gc=False):
    seat: Seat
    card: Card
    suit: str | None
    """What a led joker names."""
    call: bool


class Won(Event, frozen=True):
    seat: Seat
    trick: Trick
    points: int


class Scored(Event, frozen=True):
    declarer: Seat
    friend: Seat
    """The declarer again, if alone."""
    contract: Contract
    points: int
    made: bool
    put_away: tuple[Card, ...]
    gains: tuple[int, ...]
