"""How a player who counts the cards picks one. Quick enough to play whole deals out."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from engine.games.mighty.laws import (
    DECK,
    JOKER_CALL,
    MIGHTY,
    NO_TRUMP,
    PLAYERS,
    POINT_CARDS,
    Trick,
    playable,
    points_in,
    strengths,
)
from engine.games.mighty.moves import PLAIN, Play
from models.card import JOKER, SUITS, Card
from models.player import Seat


@cache
def worth(trump: str) -> Mapping[Card, int]:
    """How sorry one is to part with each card. No two are equal."""
    cards = sorted(
        DECK, key=lambda face: (face is MIGHTY[trump], face is JOKER, face.suit == trump, face.rank)
    )
    return {face: place for place, face in enumerate(cards)}


class Tactician:
    def __init__(self, trump: str, unplayed: Iterable[Card], attackers: Sequence[Seat]) -> None:
        """`unplayed` is in order, low ranks first. `attackers` are the declarer's side."""
        self.trump, self.mighty, self.attackers = trump, MIGHTY[trump], attackers
        self._worth = worth(trump).__getitem__
        self._live: dict[str, list[Card]] = {suit: [] for suit in (*SUITS, JOKER.suit, NO_TRUMP)}
        for face in unplayed:
            if face is not self.mighty:
                self._live[face.suit].append(face)

    def gather(self, trick: Trick) -> None:
        """Count off the cards of a finished trick."""
        for face in trick.cards:
            if face is not self.mighty:
                self._live[face.suit].remove(face)

    def sort(self, hand: Iterable[Card]) -> list[Card]:
        return sorted(hand, key=self._worth)

    def play(self, hand: Sequence[Card], trick: Trick) -> Play:
        """`hand` is as `sort` leaves it."""
        return PLAIN[self.follow(hand, trick)] if trick.cards else self.lead(hand, trick)

    def lead(self, hand: Sequence[Card], trick: Trick) -> Play:
        cards = playable(hand, trick)
        trump, attacking = self.trump, trick.leader in self.attackers
        trumps = [face for face in cards if face.suit == trump]
        drawing = attacking and len(self._live[trump]) > len(trumps)
        if JOKER in cards and trick.joker_wins and (drawing or len(hand) <= 3):
            return Play((JOKER,), suit=trump if attacking else cards[0].suit or NO_TRUMP)
        if trumps and drawing and self._is_master(trumps[-1], hand):
            return PLAIN[trumps[-1]]
        caller = JOKER_CALL[trump]
        joker_out = self._live[JOKER.suit] and JOKER not in hand
        if caller in cards and joker_out and trick.joker_wins and not attacking:
            return Play((caller,), call=True)
        if trumps and drawing and len(trumps) > 1:
            return PLAIN[trumps[0]]
        for face in reversed(cards):
            if face.suit not in (trump, JOKER.suit) and self._is_master(face, hand):
                return PLAIN[face]
        return Play((JOKER,), suit=trump) if cards[0] is JOKER else PLAIN[cards[0]]

    def follow(self, hand: Sequence[Card], trick: Trick) -> Card:
        cards = playable(hand, trick)
        if len(cards) == 1:
            return cards[0]
        strength = strengths(self.trump, trick.suit, trick.joker_wins)
        if JOKER in cards and (not strength[JOKER] if trick.called else len(hand) == 2):
            return JOKER  # It would be worth nothing in the last trick.
        attackers, leader, place = self.attackers, trick.leader, len(trick.cards)
        side = (leader + place) % PLAYERS in attackers
        best = max(trick.cards, key=strength.__getitem__)
        ours = ((leader + trick.cards.index(best)) % PLAYERS in attackers) == side
        exposed = False
        for later in range(leader + place + 1, leader + PLAYERS):
            exposed |= (later % PLAYERS in attackers) != side
        if ours and (not exposed or self._holds(best, hand, trick)):
            return self._gift(cards, hand)

        winners = [face for face in cards if strength[face] > strength[best]]
        for face in winners:
            if face is JOKER or face is self.mighty:
                if points_in(trick.cards) >= (1 if side else 2) + ours or len(hand) <= 3:
                    return face
            elif not exposed or self._holds(face, hand, trick):
                return face
        for face in cards:
            if face not in POINT_CARDS and face is not JOKER:
                return face
        return cards[0]

    def _is_master(self, face: Card, hand: Sequence[Card]) -> bool:
        """Whether nobody else has a higher card of its suit, the mighty aside."""
        for other in reversed(self._live[face.suit]):
            if other is face:
                return True
            if other not in hand:
                break
        return False

    def _holds(self, face: Card, hand: Sequence[Card], trick: Trick) -> bool:
        """Whether a card that is taking the trick is likely to keep it."""
        if face is self.mighty or face is JOKER:
            return True
        return face.suit == self.trump != trick.suit or self._is_master(face, hand)

    def _gift(self, cards: Sequence[Card], hand: Sequence[Card]) -> Card:
        """A point card for a partner's trick, if one can be spared."""
        for face in cards:
            if face in POINT_CARDS and face is not self.mighty and not self._is_master(face, hand):
                return face
        return cards[0]
