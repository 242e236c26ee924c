"""Guesses at the hidden cards, and what becomes of a deal if a guess is right."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from engine.bots.mighty.tactics import Tactician
from engine.games.mighty import laws
from engine.games.mighty.laws import MIGHTY, PLAYERS, FriendCall, Trick
from engine.games.mighty.moves import Play
from engine.games.mighty.state import MightyView
from models.card import ACE, JOKER, Card
from models.player import Seat

PUT_AWAY = PLAYERS
"""Where a guess keeps the declarer's discards: after the five hands."""

ATTEMPTS = 5

Layout = Sequence[Sequence[Card]]


@dataclass(frozen=True, slots=True)
class World:
    """A deal in play, with every card known."""

    hands: Layout
    trick: Trick
    declarer: Seat
    friend: Seat | None
    """None while it hangs on the first trick."""
    points: Sequence[int]
    """By seat, with those put away counted to the declarer."""
    unplayed: Sequence[Card]

    def play_out(self, first: Play | None = None) -> tuple[int, Seat]:
        """The points of the declarer's side, and the friend, once tacticians play on from here."""
        trick, declarer, friend = self.trick, self.declarer, self.friend
        side = [declarer] if friend is None else [declarer, friend]
        tactician = Tactician(trick.trump, self.unplayed, side)
        hands, points = [*map(tactician.sort, self.hands)], list(self.points)
        while True:
            for place in range(len(trick.cards), PLAYERS):
                hand = hands[(trick.leader + place) % PLAYERS]
                play, first = first or tactician.play(hand, trick), None
                hand.remove(face := play.cards[0])
                trick = trick.followed(face) if place else trick.led(face, play.suit, play.call)
            winner = laws.trick_winner(trick)
            points[winner] += laws.points_in(trick.cards)
            if friend is None:
                side.append(friend := winner)
            if trick.last:
                return points[declarer] + (friend != declarer) * points[friend], friend
            tactician.gather(trick)
            trick = Trick(trick.trump, trick.number + 1, min(map(len, hands)) == 1, winner)


def friend_in(hands: Layout, call: FriendCall, declarer: Seat) -> Seat | None:
    if call == "first":
        return None
    return next((seat for seat in range(PLAYERS) if call in hands[seat]), declarer)


class Guesser:
    """Deals the cards that one seat has not seen, in keeping with the bids and the play."""

    def __init__(self, view: MightyView, seat: Seat, tricks: Sequence[Trick]) -> None:
        """`tricks` are those of this deal so far, the open one included."""
        denied: list[set[Card]] = [set() for _ in range(PLAYERS + 1)]
        for trick in tricks:
            for place, face in enumerate(trick.cards):
                before = Trick(trick.trump, trick.number, trick.last, trick.leader)
                denied[trick.seat_of(place)] |= laws.denied_by(face, trick if place else before)
        seen = {*view.hand, *view.put_away, *(face for trick in tricks for face in trick.cards)}
        self._known: list[Sequence[Card]] = [()] * PLAYERS + [view.put_away]
        self._known[seat] = view.hand
        self._room = [*view.counts, 0]
        self._room[seat] = 0
        unseen = [face for face in laws.DECK if face not in seen]
        self._room[PUT_AWAY] = len(unseen) - sum(self._room)
        self._odds = {
            face: [(face not in lacks) * _odds(view, face, at) for at, lacks in enumerate(denied)]
            for face in unseen
        }
        # The cards that have the fewest places to go are placed while there is still room.
        self._unseen = sorted(unseen, key=lambda face: -self._odds[face].count(0))

    def guess(self, rng: Random) -> list[list[Card]]:
        """Five hands and the cards put away. After a few dead ends, a near miss will do."""
        for _attempt in range(ATTEMPTS):
            hands, exact = self._deal(rng)
            if exact:
                break
        return hands

    def _deal(self, rng: Random) -> tuple[list[list[Card]], bool]:
        hands, room, exact = [list(known) for known in self._known], list(self._room), True
        places = range(len(room))
        for face in self._unseen:
            weights = [odds * left for odds, left in zip(self._odds[face], room, strict=True)]
            fits = any(weights)
            exact &= fits
            (place,) = rng.choices(places, weights if fits else room)
            hands[place].append(face)
            room[place] -= 1
        return hands, exact


def _odds(view: MightyView, face: Card, place: int) -> float:
    """How much likelier than chance a card is to lie in a place, going by the bidding."""
    if view.declarer is not None and view.contract:
        trump = view.contract.trump
        strong = face.suit == trump or face is JOKER or face is MIGHTY[trump]
        if place == PUT_AWAY:
            return 0.01 if strong or face.rank == ACE or face is view.call else 1
        if place == view.declarer:
            if face is view.call:
                return 0.03
            if face is MIGHTY[trump] and isinstance(view.call, Card):
                return 20  # Without it, the declarer would have called for it.
            return 3.5 if strong else 1
    bid = view.bids[place] if place < PLAYERS else None
    return 2.5 if bid and bid.trump == face.suit else 1
