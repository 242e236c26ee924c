"""Pedrosky's moves. They name slots by number and never cards, which the player may not know."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, groupby
from typing import ClassVar, Self

from engine.games.pedrosky.judge import LOOK, SPY, TRADE
from engine.games.pedrosky.state import LARGEST_HAND, MOST_DECKS, PedroskyState, Place
from engine.moves import LONGEST_MOVE, Move
from engine.refusal import Refusal
from engine.words import Words
from models.player import Seat

LONGEST_LIST = 32
"""A move with more slots than this is written in runs, or it could grow too long to read back."""


class Bunch(Move, frozen=True):
    """A move made with any number of the player's slots: `1 2`, or a run such as `1-8`."""

    slots: tuple[int, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        slots = list(_read_run(words))
        while words:
            slots += _read_run(words)
        return cls(tuple(slots))

    def words(self) -> Iterable[object]:
        return runs(self.slots) if len(self.slots) > LONGEST_LIST else self.slots

    def check(self, state: PedroskyState, seat: Seat) -> None:
        named = set()
        for slot in self.slots:
            _require_card(state, seat, slot)
            if slot in named:
                raise Refusal("slot_twice", slot=slot)
            named.add(slot)
        if not named:
            raise Refusal("incomplete")
        if len(named) > LONGEST_LIST and len(str(self)) > LONGEST_MOVE:
            raise Refusal("too_long", most=LONGEST_MOVE)


class Peek(Bunch, frozen=True):
    verb = "peek"

    def check(self, state: PedroskyState, seat: Seat) -> None:
        super().check(state, seat)
        if len(self.slots) != state.peeks(seat):
            raise Refusal("peek_count", count=state.peeks(seat))

    @classmethod
    def legal(cls, state: PedroskyState, seat: Seat) -> Iterator[Self]:
        """Neighbours first, so that a sample from a long hand reaches every slot."""
        row, count = tuple(state.rows[seat]), state.peeks(seat)
        yield from (cls(row[start : start + count]) for start in range(len(row) - count + 1))
        yield from (cls(each) for each in combinations(row, count) if each[-1] - each[0] >= count)


class Burn(Bunch, frozen=True):
    """Legal whatever the cards turn out to be: a wrong one costs a penalty."""

    verb = "burn"

    def check(self, state: PedroskyState, seat: Seat) -> None:
        super().check(state, seat)
        if len(state.hands[seat]) == 1:
            raise Refusal("last_card")
        if len(self.slots) == len(state.hands[seat]) and not state.pile:
            raise Refusal("whole_hand")

    @classmethod
    def legal(cls, state: PedroskyState, seat: Seat) -> Iterator[Self]:
        row = tuple(state.rows[seat])
        if cls(row[:1]).allowed(state, seat):
            for count in range(1, len(row) + bool(state.pile)):
                yield from map(cls, combinations(row, count))


class Match(Burn, frozen=True):
    """A burn of the drawn card's number, or with none drawn, of the table card's."""

    verb = "match"

    def check(self, state: PedroskyState, seat: Seat) -> None:
        _require_drawn_or_table_card(state)
        super().check(state, seat)


class Single(Move, frozen=True):
    """A move made with one of the player's slots."""

    slot: int

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.number())

    def words(self) -> Iterable[object]:
        return (self.slot,)

    @classmethod
    def legal(cls, state: PedroskyState, seat: Seat) -> Iterator[Self]:
        return (move for move in map(cls, state.rows[seat]) if move.allowed(state, seat))


class Swap(Single, frozen=True):
    """For the drawn card, or with none drawn, for the table card."""

    verb = "swap"

    def check(self, state: PedroskyState, seat: Seat) -> None:
        _require_drawn_or_table_card(state)
        _require_card(state, seat, self.slot)


class Look(Single, frozen=True):
    verb = "look"
    power: ClassVar[int] = LOOK

    def check(self, state: PedroskyState, seat: Seat) -> None:
        _require_power(state, seat, self.power)
        _require_card(state, seat, self.slot)


class Spy(Move, frozen=True):
    verb = "spy"
    power: ClassVar[int] = SPY

    other: Seat
    other_slot: int

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.seat(), words.number())

    def words(self) -> Iterable[object]:
        return self.other, self.other_slot

    def check(self, state: PedroskyState, seat: Seat) -> None:
        _require_power(state, seat, self.power)
        _require_rival_card(state, seat, self.other, self.other_slot)

    @classmethod
    def legal(cls, state: PedroskyState, seat: Seat) -> Iterator[Self]:
        moves = (cls(*place) for place in _rival_places(state, seat))
        return (move for move in moves if move.allowed(state, seat))


class Trade(Move, frozen=True):
    verb = "trade"
    power: ClassVar[int] = TRADE

    slot: int
    other: Seat
    other_slot: int

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.number(), words.seat(), words.number())

    def words(self) -> Iterable[object]:
        return self.slot, self.other, self.other_slot

    def check(self, state: PedroskyState, seat: Seat) -> None:
        _require_power(state, seat, self.power)
        _require_card(state, seat, self.slot)
        _require_rival_card(state, seat, self.other, self.other_slot)

    @classmethod
    def legal(cls, state: PedroskyState, seat: Seat) -> Iterator[Self]:
        """Both sides advance together, so that a sample from long hands reaches every slot."""
        row, places = tuple(state.rows[seat]), _rival_places(state, seat)
        if cls(row[0], *places[0]).allowed(state, seat):
            for shift in range(len(row)):
                for index, place in enumerate(places, shift):
                    yield cls(row[index % len(row)], *place)


class Draw(Move, frozen=True):
    verb = "draw"

    def check(self, state: PedroskyState, seat: Seat) -> None:
        if not state.stock:
            raise Refusal("no_stock")


class Drop(Move, frozen=True):
    verb = "drop"


class Call(Move, frozen=True):
    verb = "call"


class Again(Move, frozen=True):
    verb = "again"


class Stop(Move, frozen=True):
    verb = "stop"


def runs(slots: Sequence[int]) -> list[str]:
    """`1 2 3 4 7 8` as `1-4 7 8`."""
    words = []
    for _, group in groupby(enumerate(slots), lambda each: each[1] - each[0]):
        run = [str(slot) for _, slot in group]
        words += [f"{run[0]}-{run[-1]}"] if len(run) > 3 else run
    return words


def _read_run(words: Words) -> range:
    word = words.next()
    ends = word.split("-")
    if len(ends) > 2 or not all(end.isdecimal() and len(end) < 10 for end in ends):
        raise Refusal("not_a_number", word=word)
    run = range(int(ends[0]), int(ends[-1]) + 1)
    if not 0 < len(run) <= LARGEST_HAND * MOST_DECKS:
        raise Refusal("not_a_run", word=word)
    return run


def _rival_places(state: PedroskyState, seat: Seat) -> list[Place]:
    return [(other, slot) for other in state.playing if other != seat for slot in state.rows[other]]


def _require_card(state: PedroskyState, seat: Seat, slot: int) -> None:
    if slot not in state.rows[seat]:
        raise Refusal("slot_empty", seat=seat, slot=slot)


def _require_rival_card(state: PedroskyState, seat: Seat, other: Seat, slot: int) -> None:
    if other == seat or other not in state.playing:
        raise Refusal("not_a_rival")
    _require_card(state, other, slot)


def _require_drawn_or_table_card(state: PedroskyState) -> None:
    if not (state.drawn or state.pile):
        raise Refusal("no_table_card")


def _require_power(state: PedroskyState, seat: Seat, power: int) -> None:
    """Other machines cannot see the card yet. They judge the claim once it is turned up."""
    if not state.options.powers:
        raise Refusal("powers_off")
    face = state.drawn.top.face_for(seat)
    if face is not None and face.rank != power:
        raise Refusal("power_missing", number=power)
