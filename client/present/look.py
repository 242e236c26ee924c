"""How things are drawn for one viewer: their seat, their character set and their preferences."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import asdict

from client.i18n import N_, _
from engine.game import Event
from models.card import HIDDEN, JOKER, Card
from models.player import Seat

Ink = Literal["black", "red", "blue", "green", "gold"]


@dataclass(frozen=True)
class Suit:
    name: str
    """Marked with `N_`."""
    symbol: str
    """One character. In ASCII the suit's letter is drawn instead."""
    ink: Ink
    fourth_ink: Ink | None = None
    """What the four-colour deck changes it to."""


FRENCH_SUITS = {
    "S": Suit(N_("spades"), "♠", "black"),
    "H": Suit(N_("hearts"), "♥", "red"),
    "D": Suit(N_("diamonds"), "♦", "red", "blue"),
    "C": Suit(N_("clubs"), "♣", "black", "green"),
}


@dataclass(frozen=True)
class Look:
    names: Sequence[str] = ()
    seat: Seat | None = None
    ascii: bool = False
    four_colour: bool = False
    suits: Mapping[str, Suit] = field(default_factory=lambda: FRENCH_SUITS)
    glimpse: Event | None = None
    """A fleeting event, for as long as its cards may be drawn."""
    recent: Sequence[Event] = ()
    """The latest events, for a table that shows more of them than its view does."""
    typed: bool = False
    """The viewer types their moves, and has to be told how."""

    def glyph(self, fancy: str, plain: str) -> str:
        return plain if self.ascii else fancy

    def suit(self, suit: str) -> str:
        return self.glyph(self.suits[suit].symbol, suit)

    def suit_name(self, suit: str) -> str:
        """`♥ hearts`."""
        return f"{self.suit(suit)} {_(self.suits[suit].name)}"

    def ink(self, suit: str) -> Ink:
        """A joker, which has no suit, is gold."""
        if not suit:
            return "gold"
        return (self.four_colour and self.suits[suit].fourth_ink) or self.suits[suit].ink

    def card(self, face: Card) -> str:
        """A card within a sentence: `9♥`."""
        if face is HIDDEN:
            return face.index
        return _("Joker") if face is JOKER else face.index + self.suit(face.suit)

    def cards(self, faces: Iterable[Card]) -> str:
        return " ".join(map(self.card, faces))

    def players(self, seats: Iterable[Seat]) -> str:
        """`Ann`, `Ann and Bo`, or `Ann, Bo and Cy`."""
        names = [self.names[seat] for seat in seats]
        if len(names) < 2:
            return "".join(names)
        return _("{first} and {last}").format(first=", ".join(names[:-1]), last=names[-1])

    def tell(self, event: Event, line: str, **more: object) -> str:
        """Fill a line in from the event's fields and `more`. `{name}` is the player at `seat`."""
        fields = asdict(event) | more
        if isinstance(seat := fields.get("seat"), int):
            fields["name"] = self.names[seat]
        return line.format_map({key: self._spoken(value) for key, value in fields.items()})

    def _spoken(self, value: object) -> object:
        if isinstance(value, tuple) and all(isinstance(each, Card) for each in value):
            return self.cards(value)
        return self.card(value) if isinstance(value, Card) else value
