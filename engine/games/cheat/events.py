"""What happens in a game of Cheat."""

from engine.game import Event
from models.card import Card
from models.player import Seat


class Dealt(Event, frozen=True):
    counts: tuple[int, ...]


class Played(Event, frozen=True):
    seat: Seat
    count: int
    claim: str


class Laid(Event, frozen=True):
    """For the player alone: what the cards really were."""

    seat: Seat
    cards: tuple[Card, ...]
    claim: str


class Passed(Event, frozen=True):
    """Nobody called."""

    seat: Seat


class Called(Event, frozen=True):
    seat: Seat
    callers: tuple[Seat, ...]


class CalledOff(Event, frozen=True):
    """The cards went with the player's machine, so there is nothing to judge."""

    seat: Seat


class Revealed(Event, frozen=True):
    seat: Seat
    callers: tuple[Seat, ...]
    cards: tuple[Card, ...]
    claim: str
    lied: bool


class PickedUp(Event, frozen=True):
    seat: Seat
    count: int


class Found(Event, frozen=True):
    """For the taker alone: who laid each card that they picked up, and as what."""

    seat: Seat
    plays: tuple[Laid, ...]
    """Oldest first. Of a pile that was shared, each holds only the cards that this seat took."""


class Discarded(Event, frozen=True):
    """Every card of a rank was shown, and has left the game."""

    seat: Seat
    rank: str


class Skipped(Event, frozen=True):
    seat: Seat


class Cleared(Event, frozen=True):
    """Everyone skipped, so the pile has left the game unseen."""

    count: int


class WentOut(Event, frozen=True):
    """A player has no cards left, in a game that is played for places."""

    seat: Seat
    place: int
