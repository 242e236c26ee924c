"""How things are drawn for one viewer: their seat, their terminal and their preferences."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from rich.text import Text

from client.i18n import _
from engine.game import Event
from models.card import HIDDEN, JOKER, Card
from models.player import Seat

# Mid tones, which read on a light terminal, a dark one and the white of a card.
RED, BLUE, GREEN, GOLD = "#d7303a", "#2b7bd6", "#1f9248", "#b07d00"


@dataclass(frozen=True)
class Suit:
    symbol: str
    """One cell wide. In ASCII the suit's letter is drawn instead."""
    colour: str = ""
    """Empty for black."""
    fourth_colour: str = ""
    """What the four-colour deck changes it to."""


FRENCH_SUITS = {
    "S": Suit("♠"),
    "H": Suit("♥", RED),
    "D": Suit("♦", RED, BLUE),
    "C": Suit("♣", "", GREEN),
}


@dataclass(frozen=True)
class Look:
    names: Sequence[str] = ()
    seat: Seat | None = None
    width: int = 46
    height: int = 8
    """The room that the middle of the table has. These defaults are the least it ever gets."""
    ascii: bool = False
    four_colour: bool = False
    suits: Mapping[str, Suit] = field(default_factory=lambda: FRENCH_SUITS)
    glimpse: Event | None = None
    """A fleeting event, for as long as its cards may be drawn."""

    def glyph(self, fancy: str, plain: str) -> str:
        return plain if self.ascii else fancy

    def suit(self, suit: str) -> str:
        return self.glyph(self.suits[suit].symbol, suit)

    def colour(self, face: Card) -> str:
        if not face.suit:
            return GOLD if face is JOKER else ""
        suit = self.suits[face.suit]
        return (self.four_colour and suit.fourth_colour) or suit.colour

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

    def clip(self, line: Text, cells: int) -> Text:
        clipped = line.copy()
        clipped.truncate(cells, overflow="crop" if self.ascii else "ellipsis")
        return clipped

    def name(self, seat: Seat, cells: int) -> str:
        return self.clip(Text(self.names[seat]), cells).plain

    def text(self, sentence: str, style: str = "") -> Text:
        """A sentence with its cards in colour. Never read as markup, so names are safe in it."""
        text = Text(sentence, style)
        for letter, suit in self.suits.items():
            colour = (self.four_colour and suit.fourth_colour) or suit.colour
            text.highlight_regex(_card_pattern(self.suit(letter)), f"bold {colour}")
        return text


@cache
def _card_pattern(symbol: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:1[012]|[1-9JQKA]){re.escape(symbol)}(?!\w)")
