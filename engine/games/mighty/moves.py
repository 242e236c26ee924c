"""The moves of Mighty: how each is read, checked and listed."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import Self

from engine.games.mighty.laws import (
    ALL_POINTS,
    DECK,
    JOKER_CALL,
    NO_TRUMP,
    TRUMPS,
    Contract,
    FriendCall,
    Trick,
    denied_by,
    in_order,
    is_misdeal,
    lowest_bid,
    permitted,
    playable,
    strong_cards,
    with_trump,
)
from engine.games.mighty.state import MightyState
from engine.moves import CardMove, Move
from engine.refusal import Foul, Refusal
from engine.words import Words
from models.card import JOKER, Card, read_suit
from models.player import Seat


class Bid(Move, frozen=True):
    verb = "bid"

    trump: str
    points: int

    @classmethod
    def read(cls, words: Words) -> Self:
        if words and words.rest[0].isdecimal():
            points = words.number()
            return cls(_read_trump(words), points)
        return cls(_read_trump(words), words.number())

    def words(self) -> tuple[object, ...]:
        return self.trump, self.points

    def check(self, state: MightyState, seat: Seat) -> None:
        _require_trump(self.trump)
        least = lowest_bid(self.trump, state.deal.contract, state.deal.minimum)
        if self.points > ALL_POINTS:
            raise Refusal("bid_too_high", most=ALL_POINTS)
        if least > ALL_POINTS:
            raise Refusal("bid_no_trump_only", most=ALL_POINTS)
        if self.points < least:
            raise Refusal("bid_too_low", least=least)

    @classmethod
    def legal(cls, state: MightyState, seat: Seat) -> "tuple[Bid, ...]":
        return _bids_over(state.deal.contract, state.deal.minimum)


class Discard(CardMove, frozen=True):
    verb = "discard"
    face_up = False
    ordered = False

    def check(self, state: MightyState, seat: Seat) -> None:
        if len(self.cards) != state.deal.kitty:
            raise Refusal("discard_count", count=state.deal.kitty)

    @classmethod
    def legal(cls, state: MightyState, seat: Seat) -> Iterator[Self]:
        hand = in_order(state.hands[seat].cards_for(seat))
        return map(cls, combinations(hand, state.deal.kitty))


class Trump(Move, frozen=True):
    verb = "trump"

    trump: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(_read_trump(words))

    def words(self) -> tuple[object, ...]:
        return (self.trump,)

    def check(self, state: MightyState, seat: Seat) -> None:
        _require_trump(self.trump)
        if (points := with_trump(state.deal.agreed, self.trump).points) > ALL_POINTS:
            raise Refusal("trump_too_dear", points=points, most=ALL_POINTS)

    @classmethod
    def legal(cls, state: MightyState, seat: Seat) -> list[Self]:
        contract = state.deal.agreed
        trumps = dict.fromkeys((contract.trump, *TRUMPS))
        return [cls(trump) for trump in trumps if with_trump(contract, trump).points <= ALL_POINTS]


class Keep(Move, frozen=True):
    verb = "keep"

    @classmethod
    def legal(cls, state: MightyState, seat: Seat) -> tuple[Self]:
        return (cls(),)


class Misdeal(Move, frozen=True):
    verb = "misdeal"

    def check(self, state: MightyState, seat: Seat) -> None:
        if not self.legal(state, seat):
            raise Refusal("misdeal_too_strong")

    @classmethod
    def legal(cls, state: MightyState, seat: Seat) -> tuple[Self, ...]:
        weak = is_misdeal(state.hands[seat].cards_for(seat), state.deal.trump)
        return (cls(),) if weak else ()


class Friend(Move, frozen=True):
    verb = "friend"

    call: FriendCall

    @classmethod
    def read(cls, words: Words) -> Self:
        if words.accept("first"):
            return cls("first")
        return cls("none") if words.accept("none") or words.accept("nf") else cls(words.card())

    def words(self) -> tuple[object, ...]:
        return (self.call,)

    def check(self, state: MightyState, seat: Seat) -> None:
        if self.call not in (*DECK, "first", "none"):
            raise Refusal("not_a_card", word=self.call)

    @classmethod
    def legal(cls, state: MightyState, seat: Seat) -> "tuple[Friend, ...]":
        return _friend_calls(state.deal.agreed.trump)


class Play(CardMove, frozen=True):
    verb = "play"

    suit: str | None = None
    """What a led joker asks the others to follow."""
    call: bool = False

    @classmethod
    def read(cls, words: Words) -> Self:
        if caller := words.nicknamed():
            return cls((caller,), call=True)
        face = words.held_card()
        suit = _read_trump(words) if face is JOKER and words else None
        return cls((face,), suit=suit, call=words.accept("call") or words.accept("jc"))

    def words(self) -> tuple[object, ...]:
        return *self.cards, *filter(None, (self.suit, self.call and "call"))

    def check(self, state: MightyState, seat: Seat) -> None:
        if len(self.cards) != 1:
            raise Refusal("one_card")
        face, trick = self.cards[0], state.deal.trick
        if self.call or self.suit is not None or face is JOKER:
            self._check_announcement(face, trick)
        # Only the player's own machine knows the hand, and so can stop a revoke as it is made.
        # The others catch it later, when the card that was held back comes out.
        if face in state.deal.denied[seat]:
            raise Foul("revoke", seat, card=face)
        if face.suit == trick.suit and not trick.called:
            return
        denied = denied_by(face, trick)
        if denied and not denied.isdisjoint(hand := state.hands[seat].cards_for(seat)):
            raise _why_not(hand, trick)

    def _check_announcement(self, face: Card, trick: Trick) -> None:
        leads = not trick.cards
        if self.call and not (leads and trick.number > 1 and face is JOKER_CALL[trick.trump]):
            raise Refusal("no_joker_call", card=JOKER_CALL[trick.trump])
        if leads and face is JOKER:
            if self.suit not in TRUMPS:
                raise Refusal("joker_needs_suit")
        elif self.suit is not None:
            raise Refusal("only_led_joker")

    @classmethod
    def legal(cls, state: MightyState, seat: Seat) -> "list[Play]":
        hand, trick = state.hands[seat].cards_for(seat), state.deal.trick
        faces = permitted(hand, trick)
        plays = []
        for face in hand:
            if face in faces:
                plays.append(PLAIN[face])
        if trick.cards:
            return plays
        if trick.number > 1 and JOKER_CALL[trick.trump] in hand:
            plays.append(Play((JOKER_CALL[trick.trump],), call=True))
        if JOKER in hand:
            plays.remove(PLAIN[JOKER])
            plays += [Play((JOKER,), suit=suit) for suit in TRUMPS]
        return plays


PLAIN = {face: Play((face,)) for face in DECK}
"""Each card, played with nothing said."""


def _why_not(hand: list[Card], trick: Trick) -> Refusal:
    if not trick.cards:
        return Refusal("trump_lead")
    if trick.called and JOKER in hand:
        return Refusal("joker_called")
    return Refusal("follow_suit", cards=tuple(in_order(playable(hand, trick))))


def _read_trump(words: Words) -> str:
    word = words.next()
    trump = NO_TRUMP if word in ("n", "nt") else read_suit(word)
    if trump is None:
        raise Refusal("not_a_trump", word=word)
    return trump


def _require_trump(trump: str) -> None:
    if trump not in TRUMPS:
        raise Refusal("not_a_trump", word=trump)


@cache
def _bids_over(standing: Contract | None, minimum: int) -> tuple[Bid, ...]:
    return tuple(
        Bid(trump, points)
        for points in range(ALL_POINTS + 1)
        for trump in TRUMPS
        if points >= lowest_bid(trump, standing, minimum)
    )


@cache
def _friend_calls(trump: str) -> tuple[Friend, ...]:
    calls: tuple[FriendCall, ...] = (*strong_cards(trump), "first", "none", *DECK)
    return tuple(map(Friend, dict.fromkeys(calls)))
