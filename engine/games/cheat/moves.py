"""The moves of Cheat."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import ClassVar, Self

from engine.games.cheat.state import CheatState
from engine.moves import CardMove, Move, Reaction
from engine.refusal import Refusal
from engine.words import Words
from models.card import SUITS, by_rank, card, rank_name, read_rank
from models.player import Seat


class Play(CardMove, frozen=True):
    verb = "play"
    face_up = False

    claim: int | None = None
    """May be left out when only one rank can be claimed."""

    @classmethod
    def read(cls, words: Words) -> Self:
        # `as` is also the ace of spades: it is the word only between a card and a last rank.
        rest, claim = words.rest, None
        if len(rest) > 2 and rest[-2] == "as" and (claim := read_rank(rest[-1])):
            rest.pop()
            rest.pop()
        return cls(words.held_cards(any_suit=True), claim=claim)

    def words(self) -> tuple[object, ...]:
        return (*self.cards, "as", rank_name(self.claim)) if self.claim else self.cards

    def check(self, state: CheatState, seat: Seat) -> None:
        claims = state.claims
        if not 1 <= len(self.cards) <= state.options.cards:
            raise Refusal("too_many_cards", most=state.options.cards)
        if self.claim is None and len(claims) > 1:
            raise Refusal("claim_missing", rank=rank_name(claims[0]))
        if self.claim is not None and self.claim not in claims:
            raise Refusal("claim_wrong", ranks=tuple(map(rank_name, claims)))

    @classmethod
    def legal(cls, state: CheatState, seat: Seat) -> Iterator[Self]:
        hand = sorted(state.hands[seat].cards_for(seat), key=by_rank)
        claims = (None,) if state.options.ranks == "up" else state.claims
        listed = set()
        for count in range(1, state.options.cards + 1):
            for cards in combinations(hand, count):
                if cards not in listed:
                    listed.add(cards)
                    yield from (cls(cards, claim=claim) for claim in claims)


class Skip(Move, frozen=True):
    verb = "skip"

    def check(self, state: CheatState, seat: Seat) -> None:
        if not state.following:
            raise Refusal("leader_skips")


class Discard(CardMove, frozen=True):
    """Every card of one rank. The move names the rank alone."""

    verb = "discard"
    implied = False
    decks: ClassVar[int] = 1

    @classmethod
    def of(cls, rank: int) -> Self:
        return cls(tuple(card(suit + rank_name(rank)) for suit in SUITS) * cls.decks)

    @classmethod
    def read(cls, words: Words) -> Self:
        move = cls.of(words.rank())
        if not words.could_hold(move.cards):
            raise Refusal("discard_short", count=len(move.cards), rank=move.cards[0].index)
        return move

    def words(self) -> tuple[str]:
        return (self.cards[0].index,)

    @classmethod
    def legal(cls, state: CheatState, seat: Seat) -> Iterator[Self]:
        held = Counter(face.rank for face in state.hands[seat].cards_for(seat))
        return (cls.of(rank) for rank in state.ranks if held[rank] == state.options.copies)


class DoubleDiscard(Discard, frozen=True):
    """With two decks, a rank has eight cards."""

    decks = 2


class Call(Move, frozen=True):
    verb = "call"


class Shout(Reaction, frozen=True):
    """A call at a table where only the quickest counts."""

    verb = "call"
