"""Durak's moves. Each is judged by public cards alone."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Self

from engine.games.durak.state import DurakState, beats, ranks_in, uncovered
from engine.moves import CardMove, Move
from engine.refusal import Refusal
from engine.words import Words
from models.card import Card, rank_name
from models.player import Seat


class Attack(CardMove, frozen=True):
    verb = "attack"

    def check(self, state: DurakState, seat: Seat) -> None:
        if len({face.rank for face in self.cards}) != 1:
            raise Refusal("mixed_ranks")
        _require_room(state, self.cards)

    @classmethod
    def legal(cls, state: DurakState, seat: Seat) -> Iterator[Self]:
        hand = state.hand_of(seat)
        yield from (cls((face,)) for face in hand)
        for rank in sorted({face.rank for face in hand}):
            alike = [face for face in hand if face.rank == rank]
            yield from map(cls, _selections(alike, 2, state.room))


class Beat(CardMove, frozen=True):
    """`cards` is the defender's card alone."""

    verb = "beat"

    attack: Card | None = None
    """May be left out when the card beats only one."""

    @classmethod
    def read(cls, words: Words) -> Self:
        attack = words.card() if len(words.rest) > 1 else None
        return cls((words.held_card(),), attack=attack)

    def words(self) -> tuple[Card, ...]:
        return (self.attack, *self.cards) if self.attack else self.cards

    def check(self, state: DurakState, seat: Seat) -> None:
        self.target(state)

    def target(self, state: DurakState) -> Card:
        """The attack card that this move covers."""
        (defence,) = self.cards
        waiting = uncovered(state.pairs)
        if self.attack and self.attack not in waiting:
            raise Refusal("not_uncovered", card=self.attack, cards=tuple(waiting))
        meant = [self.attack] if self.attack else waiting
        beaten = [attack for attack in meant if beats(defence, attack, state.trump)]
        if not beaten:
            raise Refusal("does_not_beat", card=defence, cards=tuple(meant))
        if len(beaten) > 1:
            moves = tuple(str(Beat(self.cards, attack=attack)) for attack in beaten)
            raise Refusal("ambiguous", moves=moves)
        return beaten[0]

    @classmethod
    def legal(cls, state: DurakState, seat: Seat) -> Iterator[Self]:
        waiting = uncovered(state.pairs)
        for face in state.hand_of(seat):
            yield from (
                cls((face,), attack=attack)
                for attack in waiting
                if beats(face, attack, state.trump)
            )


class Transfer(CardMove, frozen=True):
    verb = "transfer"

    def check(self, state: DurakState, seat: Seat) -> None:
        if any(pair.defence for pair in state.pairs):
            raise Refusal("transfer_too_late")
        rank = state.pairs[0].attack.rank
        if {face.rank for face in self.cards} != {rank}:
            raise Refusal("transfer_rank", rank=rank_name(rank))
        victim = state.player_for(state.attacked + 1)
        if len(state.hands[victim]) < len(state.pairs) + len(self.cards):
            raise Refusal("transfer_too_many", seat=victim)

    @classmethod
    def legal(cls, state: DurakState, seat: Seat) -> Iterator[Self]:
        alike = [face for face in state.hand_of(seat) if face.rank == state.pairs[0].attack.rank]
        moves = map(cls, _selections(alike, 1, len(alike)))
        return (move for move in moves if move.allowed(state, seat))


class Take(Move, frozen=True):
    verb = "take"


class Throw(CardMove, frozen=True):
    verb = "throw"

    def check(self, state: DurakState, seat: Seat) -> None:
        ranks = ranks_in(state.pairs)
        if not self.cards or any(face.rank not in ranks for face in self.cards):
            raise Refusal("throw_rank", ranks=tuple(map(rank_name, ranks)))
        _require_room(state, self.cards)

    @classmethod
    def legal(cls, state: DurakState, seat: Seat) -> Iterator[Self]:
        ranks = ranks_in(state.pairs)
        matching = [face for face in state.hand_of(seat) if face.rank in ranks]
        return map(cls, _selections(matching, 1, state.room))


def _require_room(state: DurakState, cards: Sequence[Card]) -> None:
    if len(cards) > state.room:
        raise Refusal("past_the_cap", room=state.room)


def _selections(cards: Sequence[Card], least: int, most: int) -> Iterator[tuple[Card, ...]]:
    for count in range(least, most + 1):
        yield from combinations(cards, count)
