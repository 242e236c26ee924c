"""The dealer that replays a room's game from what one player saw of it."""

from collections.abc import Iterable, Mapping, Sequence

from engine.dealing.dealer import Dealer
from engine.dealing.open import read_face, require_within
from engine.refusal import Refusal
from engine.steps import HALT, Script
from models.card import Card
from models.card_group import CardGroup, Slot
from models.player import Seat


class WitnessDealer(Dealer):
    """`faces` maps slot numbers to cards, and `finds` holds the result of each search."""

    def __init__(
        self, faces: Mapping[str, str], finds: Sequence[int | None], withheld: Sequence[int] = ()
    ) -> None:
        super().__init__()
        self._withheld = withheld
        self._faces = {id: read_face(text) for id, text in faces.items()}
        self._finds = list(reversed(finds))
        self._deck: Sequence[Card] = ()

    def new_deck(
        self, cards: Sequence[Card], hands: Sequence[CardGroup], stock: CardGroup
    ) -> Script[str | None]:
        yield from ()
        self._deck = cards
        stock.extend(self._renumber(cards))
        return None

    def shuffle(self, slots: Sequence[Slot]) -> Script[list[Slot]]:
        yield from ()
        return self._renumber(slots)

    def mix(self, hands: Mapping[Seat, Sequence[Slot]]) -> Script[dict[Seat, list[Slot]]]:
        yield from ()
        return {seat: self._renumber(hand) for seat, hand in hands.items()}

    def give(self, wanted: Mapping[Seat, Sequence[Slot]]) -> Script[None]:
        yield from ()

    def open(self, slots: Sequence[Slot]) -> Script[None]:
        while any(slot.known_face is None for slot in slots):
            yield HALT

    def open_laid(self, slots: Sequence[Slot]) -> Script[bool]:
        return slots[0].id not in self._withheld and (yield from super().open_laid(slots))

    def search(self, face: Card, hands: Sequence[CardGroup]) -> Script[Slot | None]:
        while not self._finds:
            yield HALT
        if (id := self._finds.pop()) is None:
            return None
        for hand in hands:
            if (slot := hand.get(id)) and slot.known_face is face:
                return slot
        raise Refusal("deal_card", card=face)

    def _renumber(self, cards: Iterable[Card | Slot]) -> list[Slot]:
        slots = self.mint(None for _ in cards)
        for slot in slots:
            slot.learn(self._faces.get(str(slot.id)))
        require_within([slot.known_face for slot in slots if slot.known_face], self._deck)
        return slots
