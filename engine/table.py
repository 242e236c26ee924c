"""What rules can do: ask players for moves, ask the dealer about cards, and say what happened."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from engine.dealing.dealer import Dealer
from engine.game import Event, State
from engine.moves import Move, Pass, Reaction
from engine.steps import Question, Script
from models.card import Card
from models.card_group import EVERYONE, CardGroup, Slot
from models.player import Seat

M = TypeVar("M", bound=Move)

Listener = Callable[[Event, Seat | None], None]
"""Hears each event as it happens, with the one seat that it is for, or None if it is for all."""


class Table:
    """Every method that returns a Script may wait for other machines: call it with `yield from`."""

    def __init__(self, state: State[Any], dealer: Dealer, listener: Listener) -> None:
        self.seats = tuple(range(len(state.hands)))
        self._state = state
        self._dealer = dealer
        self._listener = listener

    def starting_at(self, seat: Seat) -> tuple[Seat, ...]:
        """All seats in playing order."""
        return self.seats[seat:] + self.seats[:seat]

    def after(self, seat: Seat) -> tuple[Seat, ...]:
        """The other seats in playing order."""
        return self.seats[seat + 1 :] + self.seats[:seat]

    def emit(self, event: Event) -> None:
        """Tell everyone. Front ends draw the view as it is now, so change the state first."""
        self._listener(event, None)

    def whisper(
        self, seat: Seat, slots: Sequence[Slot], event: Callable[[tuple[Card, ...]], Event]
    ) -> None:
        """Tell one seat an event made from faces that it has seen."""
        faces = tuple(face for slot in slots if (face := slot.face_for(seat)))
        if len(faces) == len(slots):
            self._listener(event(faces), seat)

    def ask(self, seat: Seat, *kinds: type[M]) -> Script[M]:
        answers = yield _turn(seat, kinds)
        move: M = answers[seat]
        return move

    def ask_each(self, seats: Iterable[Seat], *kinds: type[M]) -> Script[dict[Seat, M]]:
        """Ask at once. The answers come in the order of `seats`, however they arrived."""
        seats = tuple(seats)
        answers = (yield Question(seats, kinds, "together")) if seats else {}
        return {seat: answers[seat] for seat in seats}

    def race(self, seats: Iterable[Seat], kind: type[Reaction]) -> Script[dict[Seat, int]]:
        """Who reacted and in how many ms: quickest first, ties in the order of `seats`."""
        seats = tuple(seats)
        answers = (yield Question(seats, (kind, Pass), "race")) if seats else {}
        return {seat: move.ms for seat, move in quickest_first(seats, answers)}

    def deal(
        self, cards: Sequence[Card], each: int | None = None, to: Sequence[Seat] | None = None
    ) -> Script[str | None]:
        """Replace hands and stock by a shuffled deck, dealt singly and shown to nobody.

        Clear any other group first. A record may lay out fewer cards, or other hands than were
        asked for; what is returned is the trump that it names, if any.
        """
        hands, stock = self._state.hands, self._state.stock
        stock.clear()
        fresh = [CardGroup() for _ in hands]
        trump = yield from self._dealer.new_deck(cards, fresh, stock)
        for hand, laid_out in zip(hands, fresh, strict=True):
            hand.clear()
            hand.extend(laid_out)
        if not any(hands):
            stock.distribute_to(hands if to is None else [hands[seat] for seat in to], each)
        self._dealer.dealt(hands, stock)
        return trump

    def shuffle(self, group: CardGroup) -> Script[None]:
        """Afterwards nobody knows any of its faces."""
        if group:
            slots = yield from self._dealer.shuffle(list(group))
            group.clear()
            group.extend(slots)

    def give(self, wanted: Mapping[Seat, Iterable[Slot]]) -> Script[None]:
        """Show slots to one seat each, in place."""
        slots = {seat: list(group) for seat, group in wanted.items()}
        yield from self._dealer.give(slots)
        for seat, given in slots.items():
            bit = 1 << seat
            for slot in given:
                slot.seen_by |= bit

    def give_hands(self, seats: Iterable[Seat] | None = None) -> Script[None]:
        hands = self._state.hands
        yield from self.give(
            {seat: hands[seat] for seat in (self.seats if seats is None else seats)}
        )

    def mix_hands(self, seats: Iterable[Seat]) -> Script[None]:
        """Show these seats their hands in new slots, so that nobody else can follow a card in.

        Whoever mixes can follow them, so they are shown the faces of the old slots too.
        """
        hands = self._state.hands
        mixed = yield from self._dealer.mix({seat: [*hands[seat]] for seat in seats if hands[seat]})
        for seat, slots in mixed.items():
            for slot in (*hands[seat], *slots):
                slot.seen_by |= 1 << seat
            hands[seat].clear()
            hands[seat].extend(slots)

    def show(self, slots: Iterable[Slot]) -> Script[tuple[Card, ...]]:
        """Turn slots up for all. Those that are public already cost nothing."""
        slots = list(slots)
        if hidden := [slot for slot in slots if slot.seen_by != EVERYONE]:
            yield from self._dealer.open(hidden)
            for slot in hidden:
                slot.seen_by = EVERYONE
        return tuple([slot.card for slot in slots])

    def challenge(self, slots: Sequence[Slot]) -> Script[tuple[Card, ...] | None]:
        """Turn up what a seat laid face down. None if the dealer no longer has those very cards."""
        if not (yield from self._dealer.open_laid(slots)):
            return None
        for slot in slots:
            slot.seen_by = EVERYONE
        return tuple([slot.card for slot in slots])

    def search(self, face: Card) -> Script[Seat | None]:
        """Whoever has been given this card shows it. Nobody learns anything else."""
        slot = yield from self._dealer.search(face, self._state.hands)
        if slot is None:
            return None
        slot.seen_by = EVERYONE
        return next(seat for seat in self.seats if slot in self._state.hands[seat])


@cache
def _turn(seat: Seat, kinds: tuple[type[Move], ...]) -> Question:
    return Question((seat,), kinds)


def quickest_first(
    seats: Sequence[Seat], answers: Mapping[Seat, object]
) -> list[tuple[Seat, Reaction]]:
    reactions = [(seat, move) for seat in seats if isinstance(move := answers.get(seat), Reaction)]
    return sorted(reactions, key=lambda reaction: reaction[1].ms)
