"""A table as plain data: what lies on it, and before whom, but not where or how large.

Every front end draws from this, so a game describes its table once. Texts are already translated.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, structs

from models.card import Card
from models.player import Seat

Tone = Literal["plain", "muted", "strong", "good", "bad", "urgent"]
Emphasis = Literal["plain", "dim", "marked"]


class Piece(Struct, frozen=True):
    """One card on the table."""

    id: str
    """The same from scene to scene, even if the card is turned over. It must not betray a face."""
    face: Card | None = None
    """None lies face down."""
    emphasis: Emphasis = "plain"
    label: str = ""
    """What a face-down card is called, such as the number of its slot."""


class Zone(Struct, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    label: str = ""
    owner: Seat | None = None
    """It lies in front of this seat. With None it lies in the middle."""
    tone: Tone = "plain"
    optional: bool = False
    """It is left out of a cramped table, and of the sentences for plain prompts."""


class CardZone(Zone, frozen=True, kw_only=True):
    id: str
    """The same from scene to scene, and different from that of any other zone or card."""
    places: int = 1
    """Room is kept for so many cards, so that the table holds still as they come."""


class Stack(CardZone, frozen=True, kw_only=True):
    """A pile. Its count is shown beside its label."""

    count: int
    showing: tuple[Piece, ...] = ()
    """Those of its cards that are fanned out on top, the uppermost last."""
    across: Piece | None = None
    """Its bottom card, lying crosswise so that it can be read."""


class Row(CardZone, frozen=True, kw_only=True):
    cards: tuple[Piece | None, ...]
    """None is an empty place."""
    spread: Literal["apart", "fanned", "heaped"] = "fanned"
    """Only in a heap may the earlier cards be hidden by the later."""
    lingers: bool = False
    """Once it is emptied, its last cards stay in sight until others come."""


class Pairs(CardZone, frozen=True, kw_only=True):
    """Cards to be beaten, each with the card that covers it, if any does."""

    pairs: tuple[tuple[Piece, Piece | None], ...]


class Banner(Zone, frozen=True, kw_only=True):
    """The news of the moment. With an owner, it is what that player has said or scored."""


class Note(Zone, frozen=True, kw_only=True):
    """A fact in a few words."""


class Meter(Zone, frozen=True, kw_only=True):
    """Two sides' shares of a total, and the share that the first side needs."""

    value: int
    against: int
    goal: int
    total: int


class Scale(Zone, frozen=True, kw_only=True):
    """Things in their order, of which some are picked out."""

    steps: tuple[str, ...]
    lit: tuple[str, ...]


class Tableau(Struct, frozen=True):
    """All that is on the table at one moment."""

    zones: tuple[Zone, ...]
    hands_laid_out: bool = False
    """The cards that players hold are among the zones, so nothing more is drawn for them."""
    last_trick: tuple[Zone, ...] = ()
    """What a player sees instead when they ask to look back."""


class Badge(Struct, frozen=True):
    """What a seat shows beside its player's name."""

    cards: int
    note: str = ""
    """A word or two, such as a role."""
    score: str = ""
    out: bool = False


class Held(Struct, frozen=True):
    """A card in the row that a player chooses from."""

    card: Card | None
    """None is drawn face down."""
    word: str
    """What to type for it. Empty for a place that has no card."""
    label: str = ""
    """A character or two drawn under it."""
    meaning: str = ""
    """What the label stands for, unless it is plain to see."""
    apt: bool = False
    """The obvious choice, on which the cursor starts."""
    marked: bool = False
    """Something has just been done to it."""


def face_up(face: Card, emphasis: Emphasis = "plain") -> Piece:
    """A card that everyone can see, in a game with one deck, so that its face identifies it."""
    return Piece(str(face), face, emphasis)


def fan(id: str, faces: Iterable[Card | None], label: str = "", owner: Seat | None = None) -> Row:
    """A row in which a card is identified by its position."""
    cards = tuple(Piece(f"{id}.{at}", face) for at, face in enumerate(faces))
    return Row(id=id, cards=cards, label=label, owner=owner)


def pieces(zone: Zone) -> list[Piece]:
    """The cards of a zone that can be told apart."""
    match zone:
        case Stack():
            return [*filter(None, (zone.across, *zone.showing))]
        case Row():
            return [*filter(None, zone.cards)]
        case Pairs():
            return [piece for pair in zone.pairs for piece in pair if piece]
    return []


def lingering(before: Tableau, after: Tableau) -> Tableau:
    """`after` as it is to be drawn, when `before` is what was drawn last."""
    earlier = {zone.id: zone for zone in before.zones if isinstance(zone, Row) and zone.lingers}
    if any(isinstance(zone, Row) and zone.lingers and zone.cards for zone in after.zones):
        return after
    zones = (earlier.get(zone.id, zone) if isinstance(zone, Row) else zone for zone in after.zones)
    return structs.replace(after, zones=tuple(zones))
