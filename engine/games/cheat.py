"""Cheat: get rid of your cards, telling the truth about them when you must."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, cycle
from typing import Annotated, Literal, Self

from msgspec import Meta

from engine.game import Event, Game, Outcome, State, View
from engine.moves import CardMove, Move, Pass
from engine.options import Options
from engine.refusal import Refusal
from engine.steps import Script
from engine.table import Table
from engine.words import Words
from models.card import RANKS, Card, by_rank, rank_name, read_rank
from models.card_group import CardGroup
from models.decks import FRENCH
from models.player import Seat


class CheatOptions(Options, frozen=True):
    cards: Annotated[int, Meta(ge=1, le=8)] = 1
    ranks: Literal["up", "adjacent", "free"] = "up"
    decks: Annotated[int, Meta(ge=1, le=2)] = 1
    limit: Annotated[int, Meta(ge=0, le=1_000_000)] = 1000

    def check(self, *, sealed: bool) -> None:
        if self.cards > 4 * self.decks:
            raise Refusal("cards_need_decks")


class Dealt(Event, frozen=True):
    counts: tuple[int, ...]


class Played(Event, frozen=True):
    seat: Seat
    count: int
    claim: str


class Laid(Event, frozen=True):
    """For the player alone: what the cards really were."""

    seat: Seat
    cards: tuple[Card, ...]
    claim: str


class Passed(Event, frozen=True):
    """Nobody called."""

    seat: Seat


class Called(Event, frozen=True):
    seat: Seat
    callers: tuple[Seat, ...]


class Revealed(Event, frozen=True):
    seat: Seat
    callers: tuple[Seat, ...]
    cards: tuple[Card, ...]
    claim: str
    lied: bool


class PickedUp(Event, frozen=True):
    seat: Seat
    count: int


@dataclass
class CheatState(State[CheatOptions]):
    pile: CardGroup = field(default_factory=CardGroup)
    turns: int = 0
    """How many have been settled."""
    player: Seat = 0
    claims: tuple[int, ...] = ()
    """The ranks that the next play may claim."""
    played: Played | None = None
    callers: tuple[Seat, ...] = ()
    revealed: Revealed | None = None


class CheatView(View, frozen=True):
    hand: tuple[Card, ...]
    counts: tuple[int, ...]
    pile: int
    turn: int
    player: Seat
    claims: tuple[str, ...]
    """The ranks that the next play may claim."""
    most: int
    """How many cards a play may have."""
    played: Played | None
    """The latest play, with its callers and what they turned up."""
    callers: tuple[Seat, ...]
    revealed: Revealed | None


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
        if not 1 <= len(self.cards) <= state.options.cards:
            raise Refusal("too_many_cards", most=state.options.cards)
        if self.claim is None and len(state.claims) > 1:
            raise Refusal("claim_missing", rank=rank_name(state.claims[0]))
        if self.claim is not None and self.claim not in state.claims:
            raise Refusal("claim_wrong", ranks=tuple(map(rank_name, state.claims)))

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


class Call(Move, frozen=True):
    verb = "call"


def rank_after(rank: int, steps: int = 1) -> int:
    return RANKS[(rank - RANKS[0] + steps) % len(RANKS)]


def next_claims(options: CheatOptions, last: int | None) -> tuple[int, ...]:
    if options.ranks == "free":
        return RANKS
    if last is None:
        return RANKS[:1]
    if options.ranks == "adjacent":
        return rank_after(last, -1), last, rank_after(last)
    return (rank_after(last),)


def script(table: Table, state: CheatState) -> Script[Outcome]:
    """Play until an empty hand survives its last challenge."""
    state.claims = next_claims(state.options, None)
    yield from table.deal(FRENCH * state.options.decks)
    yield from table.give_hands()
    table.emit(Dealt(tuple(map(len, state.hands))))
    for seat in cycle(table.seats):
        state.player = seat
        if state.hands[seat]:  # Only a puzzle can deal an empty hand.
            yield from take_turn(table, state, seat)
        if not state.hands[seat]:
            return Outcome((seat,), "empty_hand")
        state.turns += 1
        if state.turns == state.options.limit:
            break
    fewest = min(map(len, state.hands))
    return Outcome(tuple(seat for seat in table.seats if len(state.hands[seat]) == fewest), "limit")


def take_turn(table: Table, state: CheatState, seat: Seat) -> Script[None]:
    play = yield from table.ask(seat, Play)
    claim = play.claim or state.claims[0]
    state.hands[seat].move_to(state.pile, play.slots)
    state.claims = next_claims(state.options, claim)
    state.played = Played(seat, len(play.slots), rank_name(claim))
    state.callers, state.revealed = (), None
    table.whisper(seat, play.slots, lambda cards: Laid(seat, cards, rank_name(claim)))
    table.emit(state.played)

    votes = yield from table.ask_each(table.after(seat), Call, Pass)
    state.callers = tuple(other for other, vote in votes.items() if isinstance(vote, Call))
    if state.callers:
        table.emit(Called(seat, state.callers))
        yield from settle(table, state, seat, play, claim)
    else:
        table.emit(Passed(seat))


def settle(table: Table, state: CheatState, seat: Seat, play: Play, claim: int) -> Script[None]:
    """A liar takes the pile; callers who were wrong share it."""
    cards = yield from table.show(play.slots)
    lied = any(card.rank != claim for card in cards)
    state.revealed = Revealed(seat, state.callers, cards, rank_name(claim), lied)
    table.emit(state.revealed)

    takers = (seat,) if lied else state.callers[: len(state.pile)]
    held = {taker: len(state.hands[taker]) for taker in takers}
    state.pile.distribute_to([state.hands[taker] for taker in takers])
    yield from table.mix_hands(takers)
    for taker, before in held.items():
        table.emit(PickedUp(taker, len(state.hands[taker]) - before))


def view(state: CheatState, seat: Seat | None) -> CheatView:
    hand = [] if seat is None else state.hands[seat].cards_for(seat)
    return CheatView(
        hand=tuple(sorted(hand, key=by_rank)),
        counts=tuple(map(len, state.hands)),
        pile=len(state.pile),
        turn=state.turns + 1,
        player=state.player,
        claims=tuple(map(rank_name, state.claims)),
        most=state.options.cards,
        played=state.played,
        callers=state.callers,
        revealed=state.revealed,
    )


GAME = Game("cheat", CheatOptions, lambda options: range(2, 7), 4, CheatState, script, view)
