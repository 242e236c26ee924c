"""What outbids what, what may be played, what takes a trick and who pays. All of it is pure."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Literal

from msgspec import Struct

from models.card import ACE, JOKER, KING, QUEEN, SUITS, Card, by_suit, card, rank_name
from models.decks import FRENCH
from models.player import Seat

PLAYERS, HAND, KITTY = 5, 10, 3
ALL_POINTS = 20
MOST_GAIN = 4 * 8 * ALL_POINTS
"""The most that changes hands in a deal: a lone declarer 20 short, doubled three times."""
NO_TRUMP = "N"
TRUMPS = (*SUITS, NO_TRUMP)

DECK = (*FRENCH, JOKER)
POINT_CARDS = frozenset(face for face in FRENCH if face.rank >= 10)
MIGHTY = {trump: card("DA" if trump == "S" else "SA") for trump in TRUMPS}
JOKER_CALL = {trump: card("S3" if trump == "C" else "C3") for trump in TRUMPS}

_PLACE = {face: place for place, face in enumerate(sorted(DECK, key=by_suit))}
_SUITED = {suit: frozenset(face for face in FRENCH if face.suit == suit) for suit in TRUMPS}
_ANYTHING = frozenset(DECK)
_NOT_TRUMPS = {trump: _ANYTHING - _SUITED[trump] for trump in TRUMPS}
_FOLLOWING = {
    trump: {led: _SUITED[led] | {MIGHTY[trump], JOKER} for led in TRUMPS} for trump in TRUMPS
}
_NOTHING: frozenset[Card] = frozenset()

FriendCall = Card | Literal["first", "none"]


class Contract(Struct, frozen=True):
    trump: str
    points: int


class Trick(Struct, frozen=True, gc=False):
    trump: str
    number: int
    last: bool
    leader: Seat
    cards: tuple[Card, ...] = ()
    suit: str = NO_TRUMP
    """The suit to follow. `N` asks for none."""
    called: bool = False
    """The lead called the joker."""

    @property
    def joker_wins(self) -> bool:
        return not (self.number == 1 or self.last or self.called)

    def seat_of(self, place: int) -> Seat:
        return (self.leader + place) % PLAYERS

    def led(self, face: Card, suit: str | None = None, call: bool = False) -> "Trick":
        suit = suit or face.suit
        return Trick(self.trump, self.number, self.last, self.leader, (face,), suit, call)

    def followed(self, face: Card) -> "Trick":
        cards = (*self.cards, face)
        return Trick(self.trump, self.number, self.last, self.leader, cards, self.suit, self.called)


def in_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=_PLACE.__getitem__)


def points_in(cards: Iterable[Card]) -> int:
    return len(POINT_CARDS.intersection(cards))


def lowest_bid(trump: str, standing: Contract | None, minimum: int) -> int:
    """No trump may open one lower than a suit, and may equal a suit bid."""
    if standing is None:
        return minimum - (trump == NO_TRUMP)
    return standing.points + (trump != NO_TRUMP or standing.trump == NO_TRUMP)


def with_trump(contract: Contract, trump: str) -> Contract:
    """The contract after the declarer names this trump. It may pass ALL_POINTS."""
    if trump == contract.trump:
        return contract
    return Contract(trump, contract.points + (1 if trump == NO_TRUMP else 2))


def is_misdeal(hand: Iterable[Card], trump: str) -> bool:
    return len(POINT_CARDS.intersection(hand) - {MIGHTY[trump]}) <= 1


@cache
def strong_cards(trump: str) -> tuple[Card, ...]:
    """The cards that a declarer usually calls for, the best first."""
    honours = [(trump, rank) for rank in (ACE, KING, QUEEN) if trump != NO_TRUMP]
    honours += [(suit, rank) for rank in (ACE, KING) for suit in SUITS]
    faces = (card(suit + rank_name(rank)) for suit, rank in honours)
    return tuple(dict.fromkeys((MIGHTY[trump], JOKER, *faces)))


def permitted(hand: Collection[Card], trick: Trick) -> frozenset[Card]:
    """The cards that may go to the trick, if this hand has them."""
    if not trick.cards:
        spares_trumps = trick.number == 1 and not _SUITED[trick.trump].issuperset(hand)
        return _NOT_TRUMPS[trick.trump] if spares_trumps else _ANYTHING
    if trick.called and JOKER in hand:
        return frozenset((JOKER, MIGHTY[trick.trump]))
    if _SUITED[trick.suit].isdisjoint(hand):
        return _ANYTHING
    return _FOLLOWING[trick.trump][trick.suit]


def playable(hand: Collection[Card], trick: Trick) -> list[Card]:
    faces = permitted(hand, trick)
    return [face for face in hand if face in faces]


def denied_by(face: Card, trick: Trick) -> frozenset[Card]:
    """`permitted` from the other side: the cards that whoever plays this one cannot be holding."""
    if not trick.cards:
        opens_with_trump = trick.number == 1 and face.suit == trick.trump
        return _NOT_TRUMPS[trick.trump] if opens_with_trump else _NOTHING
    if face is JOKER or face is MIGHTY[trick.trump]:
        return _NOTHING
    denied = _NOTHING if face.suit == trick.suit else _SUITED[trick.suit]
    return denied | {JOKER} if trick.called else denied


@cache
def strengths(trump: str, led: str, joker_wins: bool) -> Mapping[Card, int]:
    """A number for each card: the highest in a trick takes it."""
    # The order of the plain suits counts only when a powerless joker was led and not followed.
    suits = [*reversed(SUITS), led, trump]
    tier = {suit: place for place, suit in enumerate(suits)}
    strength = {face: tier[face.suit] * ACE + face.rank for face in FRENCH}
    top = max(strength.values())
    return strength | {JOKER: top + 1 if joker_wins else 0, MIGHTY[trump]: top + 2}


def trick_winner(trick: Trick) -> Seat:
    """Who takes the trick, or is taking it so far."""
    strength = strengths(trick.trump, trick.suit, trick.joker_wins)
    best = trick.cards[0]
    for face in trick.cards:
        if strength[face] > strength[best]:
            best = face
    return trick.seat_of(trick.cards.index(best))


def unit(contract: Contract, points: int, minimum: int, no_friend: bool) -> int:
    """What each defender pays. It is negative when the contract fails."""
    amount = points - contract.points
    if amount >= 0:
        amount += 2 * max(0, contract.points - minimum)
    doublings = (contract.trump == NO_TRUMP, no_friend, points == ALL_POINTS, points < 10)
    return amount << sum(doublings)


def shares(declarer: Seat, friend: Seat) -> list[int]:
    """How many units each seat gains. A declarer who is alone is their own friend."""
    gains = [-1] * PLAYERS
    gains[friend] = 1
    gains[declarer] = 4 if friend == declarer else 2
    return gains
