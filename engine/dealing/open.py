"""The open dealer knows every face. It deals solo games, simulations and replays."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from msgspec import Struct

from engine.dealing.dealer import Dealer
from engine.refusal import Refusal
from engine.steps import HALT, Script
from models.card import Card, read_card
from models.card_group import CardGroup, Slot
from models.player import Seat


class Layout(Struct, omit_defaults=True):
    """A deal as a record lists it, top cards first."""

    hands: list[list[str]]
    stock: list[str] | None = None
    trump: str | None = None


class OpenDealer(Dealer):
    """Shuffles with `rng`, and keeps each order for the record."""

    def __init__(self, rng: Random) -> None:
        super().__init__()
        self._rng = rng
        self._deals: list[list[list[Slot]]] = []
        self._shuffles: list[list[Slot]] = []

    def layouts(self) -> list[Layout]:
        return [Layout([*map(_written, deal[:-1])], _written(deal[-1])) for deal in self._deals]

    def orders(self) -> list[list[str]]:
        return [_written(order) for order in self._shuffles]

    def new_deck(
        self, cards: Sequence[Card], hands: Sequence[CardGroup], stock: CardGroup
    ) -> Script[str | None]:
        stock.extend(self._shuffled(list(cards)))
        yield from ()
        return None

    def dealt(self, hands: Sequence[CardGroup], stock: CardGroup) -> None:
        self._deals.append([list(group) for group in (*hands, stock)])

    def shuffle(self, slots: Sequence[Slot]) -> Script[list[Slot]]:
        self._shuffles.append(self._shuffled([slot.known_face for slot in slots]))
        yield from ()
        return self._shuffles[-1]

    def mix(self, hands: Mapping[Seat, Sequence[Slot]]) -> Script[dict[Seat, list[Slot]]]:
        # No view shows slots, so here there is no order to hide.
        yield from ()
        return {seat: self.mint(slot.known_face for slot in hand) for seat, hand in hands.items()}

    def give(self, wanted: Mapping[Seat, Sequence[Slot]]) -> Script[None]:
        yield from ()

    def open(self, slots: Sequence[Slot]) -> Script[None]:
        yield from ()

    def search(self, face: Card, hands: Sequence[CardGroup]) -> Script[Slot | None]:
        yield from ()
        held = (slot for seat, hand in enumerate(hands) for slot in hand.find(face, seat))
        return next(held, None)

    def _shuffled(self, faces: list[Card | None]) -> list[Slot]:
        self._rng.shuffle(faces)
        return self.mint(faces)


class StackedDealer(OpenDealer):
    """Deals what a record lists, and halts the game when the record lists no more."""

    def __init__(self, layouts: Sequence[Layout], orders: Sequence[Sequence[str]] = ()) -> None:
        super().__init__(Random(0))
        self._layouts = iter(layouts)
        self._orders = iter(orders)
        self._stacked = True

    def go_on(self, rng: Random) -> None:
        """From now on shuffle with `rng`, whatever else the record lists."""
        self._rng, self._stacked = rng, False

    def new_deck(
        self, cards: Sequence[Card], hands: Sequence[CardGroup], stock: CardGroup
    ) -> Script[str | None]:
        if not self._stacked:
            return (yield from super().new_deck(cards, hands, stock))
        while (layout := next(self._layouts, None)) is None:
            yield HALT
        if len(layout.hands) != len(hands):
            raise Refusal("deal_hands", hands=len(layout.hands), players=len(hands))
        parts = [_faces(part) for part in (*layout.hands, layout.stock or ())]
        require_within([face for part in parts for face in part], cards)
        for group, part in zip((*hands, stock), parts, strict=True):
            group.extend(self.mint(part))
        return layout.trump

    def shuffle(self, slots: Sequence[Slot]) -> Script[list[Slot]]:
        if not self._stacked:
            return (yield from super().shuffle(slots))
        while (order := next(self._orders, None)) is None:
            yield HALT
        faces = _faces(order)
        if Counter(faces) != Counter(slot.known_face for slot in slots):
            raise Refusal("shuffle_differs")
        self._shuffles.append(self.mint(faces))
        return self._shuffles[-1]


def read_face(text: str) -> Card:
    if (face := read_card(text)) is None:
        raise Refusal("not_a_card", word=text)
    return face


def _faces(texts: Sequence[str]) -> list[Card]:
    return [read_face(text) for text in texts]


def _written(slots: Sequence[Slot]) -> list[str]:
    return [str(slot.known_face) for slot in slots]


def require_within(faces: Sequence[Card], deck: Sequence[Card]) -> None:
    for face in Counter(faces) - Counter(deck):
        raise Refusal("deal_card", card=face)
