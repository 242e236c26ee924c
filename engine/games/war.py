"""War: the highest card takes the battle, and a tie raises the stakes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta

from engine.game import Event, Game, Outcome, State, View, always
from engine.moves import Move
from engine.options import Options
from engine.refusal import Refusal
from engine.steps import Script
from engine.table import Table
from models.card import Card
from models.card_group import CardGroup, Slot
from models.decks import FRENCH
from models.player import Seat


class WarOptions(Options, frozen=True):
    down: Annotated[int, Meta(ge=0, le=3)] = 1
    war: Literal["all", "tied"] = "all"
    pickup: Literal["ordered", "shuffled"] = "ordered"
    limit: Annotated[int, Meta(ge=0, le=1_000_000_000)] = 2000


class Flip(Move, frozen=True):
    verb = "flip"


class Dealt(Event, frozen=True):
    counts: tuple[int, ...]


class Flipped(Event, frozen=True):
    cards: tuple[Card | None, ...]
    """By seat: None for a player who turned nothing up."""
    wars: int
    """How many this battle has had so far."""


class Tied(Event, frozen=True):
    """A war begins."""

    seats: tuple[Seat, ...]
    rank: str
    wars: int


class Staked(Event, frozen=True):
    counts: tuple[int, ...]
    """By seat, the cards just laid face down."""


class Won(Event, frozen=True):
    """Told while the cards still lie on the table. They then go under the winner's stack."""

    seat: Seat
    count: int
    wars: int
    by_seat: bool
    """The tied players had no cards left, so seat order decided."""


class Out(Event, frozen=True):
    seat: Seat


@dataclass
class WarState(State[WarOptions]):
    laid: list[CardGroup] = field(init=False)
    """Each player's cards in this battle, in the order laid."""
    face_up: list[Slot] = field(default_factory=list)
    spoils: CardGroup = field(default_factory=CardGroup)
    """The cards just won, on their way under the winner's stack."""
    battle: int = 0
    wars: int = 0
    fighters: tuple[Seat, ...] = ()
    highest: tuple[Seat, ...] = ()
    won: Won | None = None

    def __post_init__(self) -> None:
        self.laid = [CardGroup() for _ in self.hands]

    def held(self, seat: Seat) -> list[Slot]:
        # A record may end before the spoils are shuffled. They are the winner's all the same.
        return [*self.hands[seat], *(self.spoils if self.won and self.won.seat == seat else ())]

    def with_cards(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in range(len(self.hands)) if self.count(seat))

    def count(self, seat: Seat) -> int:
        return len(self.held(seat) if self.spoils else self.hands[seat])

    def is_over(self) -> bool:
        return len(self.with_cards()) == 1 or 0 < self.options.limit <= self.battle


class WarView(View, frozen=True):
    hand: tuple[Card, ...]
    """Empty: nobody looks at their stack."""
    counts: tuple[int, ...]
    laid: tuple[tuple[Card | None, ...], ...]
    """Each player's cards on the table in the order laid, with None for one face down."""
    battle: int
    """The number of the battle on the table or, between two, of the last one."""
    wars: int
    fighters: tuple[Seat, ...]
    """Who can still win the battle on the table."""
    highest: tuple[Seat, ...]
    """Whose cards are the highest showing. Empty while new ones are awaited."""
    won: Won | None
    """How the battle ended, until the next one begins."""


def highest(cards: Mapping[Seat, Card]) -> tuple[Seat, ...]:
    best = max(card.rank for card in cards.values())
    return tuple(seat for seat, card in cards.items() if card.rank == best)


def script(table: Table, state: WarState) -> Script[Outcome]:
    """Fight battles until one player is left."""
    yield from table.deal(FRENCH)
    if not any(state.hands):
        raise Refusal("deal_empty")
    table.emit(Dealt(tuple(map(len, state.hands))))
    while not state.is_over():
        players = state.with_cards()
        yield from table.ask_each(players, Flip)
        winner = yield from fight(table, state, players)
        yield from pick_up(table, state, winner)
        for seat in players:
            if not state.hands[seat]:
                table.emit(Out(seat))
    most = max(map(len, state.hands))
    winners = tuple(seat for seat in table.seats if len(state.hands[seat]) == most)
    return Outcome(winners, "all_cards" if len(state.with_cards()) == 1 else "limit")


def fight(table: Table, state: WarState, players: tuple[Seat, ...]) -> Script[Seat]:
    """One battle, with all its wars."""
    state.battle += 1
    state.fighters, state.won = players, None
    showing = yield from turn_up(table, state)
    while len(tied := state.highest) > 1 and any(state.hands[seat] for seat in tied):
        state.wars += 1
        if state.options.war == "tied":
            state.fighters = tied
        table.emit(Tied(tied, showing[tied[0]].index, state.wars))
        lay_down(table, state)
        showing = yield from turn_up(table, state)
    state.highest = tied[:1]
    state.won = Won(tied[0], sum(map(len, state.laid)), state.wars, by_seat=len(tied) > 1)
    table.emit(state.won)
    return tied[0]


def lay_down(table: Table, state: WarState) -> None:
    counts = [0] * len(table.seats)
    for seat in state.fighters:
        # A player who runs short saves their last card to turn up.
        counts[seat] = max(0, min(state.options.down, len(state.hands[seat]) - 1))
        state.laid[seat].extend(islice(state.hands[seat], counts[seat]))
    state.highest = ()
    if any(counts):
        table.emit(Staked(tuple(counts)))


def turn_up(table: Table, state: WarState) -> Script[dict[Seat, Card]]:
    """Each fighter's card. One who has none to lay keeps the card that they last showed."""
    tops = {seat: state.hands[seat].top for seat in state.fighters if state.hands[seat]}
    yield from table.show(tops.values())
    for seat, slot in tops.items():
        state.laid[seat].append(slot)
        state.face_up.append(slot)
    showing = {seat: state.laid[seat].bottom.card for seat in state.fighters}
    state.highest = highest(showing)
    cards = tuple(showing[seat] if seat in tops else None for seat in table.seats)
    table.emit(Flipped(cards, state.wars))
    return showing


def pick_up(table: Table, state: WarState, winner: Seat) -> Script[None]:
    for seat in table.starting_at(winner):
        state.spoils.extend(state.laid[seat])
    state.face_up, state.wars, state.fighters, state.highest = [], 0, (), ()
    if state.options.pickup == "shuffled" and not state.is_over():
        yield from table.shuffle(state.spoils)
    state.hands[winner].extend(state.spoils)


def view(state: WarState, seat: Seat | None) -> WarView:
    return WarView(
        hand=(),
        counts=tuple(map(state.count, range(len(state.hands)))),
        laid=tuple(
            tuple(slot.card if slot in state.face_up else None for slot in row)
            for row in state.laid
        ),
        battle=state.battle,
        wars=state.wars,
        fighters=state.fighters,
        highest=state.highest,
        won=state.won,
    )


GAME = Game("war", WarOptions, lambda options: range(2, 7), 2, WarState, script, view, always)
