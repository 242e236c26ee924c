"""What every dealer does. Rules reach one only through their Table."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from engine.steps import Script
from models.card import Card
from models.card_group import CardGroup, Slot
from models.player import Seat


class Dealer(ABC):
    """Decides faces and tells them to this machine. Which *seats* saw them is the Table's job."""

    def __init__(self) -> None:
        self._ids = count()

    def mint(self, faces: Iterable[Card | None]) -> list[Slot]:
        """New slots, numbered alike by every dealer on every machine."""
        return [Slot(next(self._ids), face) for face in faces]

    @abstractmethod
    def new_deck(
        self, cards: Sequence[Card], hands: Sequence[CardGroup], stock: CardGroup
    ) -> Script[str | None]:
        """Fill `stock` with shuffled cards. A record may fill `hands` too, and name a trump."""

    def dealt(self, hands: Sequence[CardGroup], stock: CardGroup) -> None:  # noqa: B027
        """The new deck has been dealt out like this."""

    @abstractmethod
    def shuffle(self, slots: Sequence[Slot]) -> Script[list[Slot]]:
        """The same cards in new slots, in an order that nobody knows."""

    @abstractmethod
    def mix(self, hands: Mapping[Seat, Sequence[Slot]]) -> Script[dict[Seat, list[Slot]]]:
        """Give each seat its cards in new slots, which only that seat can tie to the old ones."""

    @abstractmethod
    def give(self, wanted: Mapping[Seat, Sequence[Slot]]) -> Script[None]:
        """Let each seat's machine learn these faces."""

    @abstractmethod
    def open(self, slots: Sequence[Slot]) -> Script[None]:
        """Let every machine learn these faces."""

    def open_laid(self, slots: Sequence[Slot]) -> Script[bool]:
        """Open cards that a seat laid face down. False if they were lost with its machine."""
        yield from self.open(slots)
        return True

    @abstractmethod
    def search(self, face: Card, hands: Sequence[CardGroup]) -> Script[Slot | None]:
        """Open the slot in which a hand holds `face`, and disclose nothing else."""
