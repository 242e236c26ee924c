"""Rules of thumb for all that comes before the first lead."""

from collections.abc import Sequence

from engine.games.mighty.laws import (
    ALL_POINTS,
    JOKER_CALL,
    MIGHTY,
    NO_TRUMP,
    POINT_CARDS,
    Contract,
    FriendCall,
    strong_cards,
    with_trump,
)
from models.card import ACE, JOKER, KING, QUEEN, SUITS, Card

_TRUMP_HONOURS = {ACE: 1.0, KING: 0.7, QUEEN: 0.4}
_SIDE_HONOURS = {ACE: 0.7, KING: 0.3}
_NO_TRUMP_HONOURS = {ACE: 1.3, KING: 0.8, QUEEN: 0.4}


def estimate(hand: Sequence[Card], trump: str) -> float:
    """The point cards that ten cards should bring in, with the kitty and a friend to come."""
    total = 7.6
    for face in hand:
        if face is MIGHTY[trump] or face is JOKER:
            total += 1.3
        elif face.suit == trump:
            total += 0.9 + _TRUMP_HONOURS.get(face.rank, 0)
        else:
            total += (_NO_TRUMP_HONOURS if trump == NO_TRUMP else _SIDE_HONOURS).get(face.rank, 0)
    return total


def best_suit(hand: Sequence[Card]) -> str:
    return max(SUITS, key=lambda suit: estimate(hand, suit))


def final_trump(hand: Sequence[Card], contract: Contract) -> str:
    """The trump that was bid, unless the kitty made another worth the higher contract."""

    def margin(trump: str) -> float:
        points = with_trump(contract, trump).points
        return estimate(hand, trump) - points if points <= ALL_POINTS else -ALL_POINTS

    return max((contract.trump, *SUITS), key=margin)


def least_useful(hand: Sequence[Card], trump: str) -> list[Card]:
    """The hand, best discards first. Short suits go, and point cards are safe once put away."""

    def use(face: Card) -> float:
        if face is MIGHTY[trump] or face is JOKER:
            return 100
        if face.suit == trump:
            return 50 + face.rank
        suited = [other for other in hand if other.suit == face.suit]
        above = sum(other.rank > face.rank for other in suited)
        if face.rank + above == ACE:
            return 20 + face.rank
        draws_joker = face is JOKER_CALL[trump] and JOKER not in hand
        return len(suited) + draws_joker - 1.5 * (face in POINT_CARDS) + face.rank / 100

    return sorted(hand, key=use)


def missing_cards(own: Sequence[Card], trump: str) -> list[Card]:
    """The strong cards that a friend could bring, the best first."""
    return [face for face in strong_cards(trump) if face not in own]


def usual_call(own: Sequence[Card], trump: str) -> FriendCall:
    missing = missing_cards(own, trump)
    return missing[0] if missing else "none"
