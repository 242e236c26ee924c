"""Egyptian Rat Slap: flip cards onto a pile, and win it with a face card or the quickest hand."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from engine.game import Event, Game, Outcome, State, View, always
from engine.moves import Move, Reaction
from engine.options import Options
from engine.refusal import Refusal
from engine.steps import Script
from engine.table import Table
from models.card import ACE, JACK, KING, QUEEN, Card
from models.card_group import CardGroup
from models.decks import FRENCH
from models.player import Seat

TRIES = {JACK: 1, QUEEN: 2, KING: 3, ACE: 4}
FANNED = 6
"""How many cards of the pile a view shows."""
FIRST = -1
"""In place of a depth in the pile: the card that was flipped first."""


def alike(ranks: Sequence[int]) -> bool:
    return ranks[0] == ranks[1]


def make_ten(ranks: Sequence[int]) -> bool:
    # J, Q and K have no value, and their ranks are too high to be part of a ten.
    return sum(ace_low(ranks)) == 10


def royal_couple(ranks: Sequence[int]) -> bool:
    return sorted(ranks) == [QUEEN, KING]


def in_a_row(ranks: Sequence[int]) -> bool:
    steps = ({b - a for a, b in pairwise(row)} for row in (ranks, ace_low(ranks)))
    return any(step in ({1}, {-1}) for step in steps)


def ace_low(ranks: Sequence[int]) -> list[int]:
    return [1 if rank == ACE else rank for rank in ranks]


class Pattern(NamedTuple):
    depths: tuple[int, ...]
    """Where its cards lie, the top one being 0."""
    fits: Callable[[Sequence[int]], bool]
    standard: bool = False


PATTERNS = {
    "double": Pattern((0, 1), alike, standard=True),
    "sandwich": Pattern((0, 2), alike, standard=True),
    "tens": Pattern((0, 1), make_ten, standard=True),
    "marriage": Pattern((0, 1), royal_couple, standard=True),
    "divorce": Pattern((0, 2), royal_couple, standard=True),
    "tens_sandwich": Pattern((0, 2), make_ten),
    "double_sandwich": Pattern((0, 3), alike),
    "top_bottom": Pattern((0, FIRST), alike),
    "run": Pattern((0, 1, 2, 3), in_a_row),
}


def patterns_in(top: Sequence[Card], first: Card | None, names: Iterable[str]) -> tuple[str, ...]:
    """Those of `names` that a pile shows. `first` is None unless it lies under the top card."""
    ranks = {depth: card.rank for depth, card in (*enumerate(top), (FIRST, first)) if card}

    def shown(pattern: Pattern) -> bool:
        lying = [ranks[depth] for depth in pattern.depths if depth in ranks]
        return len(lying) == len(pattern.depths) and pattern.fits(lying)

    return tuple(name for name in names if shown(PATTERNS[name]))


class ErsOptions(Options, frozen=True):
    slaps: Literal["standard", "all", "none"] = "standard"
    double: bool | None = None
    sandwich: bool | None = None
    tens: bool | None = None
    marriage: bool | None = None
    divorce: bool | None = None
    tens_sandwich: bool | None = None
    double_sandwich: bool | None = None
    top_bottom: bool | None = None
    run: bool | None = None
    burn: Annotated[int, Meta(ge=0, le=3)] = 1
    slap_in: bool = True
    limit: Annotated[int, Meta(ge=0, le=1_000_000_000)] = 10_000

    def is_on(self, pattern: str) -> bool:
        """A pattern's own option decides, or else `slaps` does."""
        own: bool | None = getattr(self, pattern)
        usual = PATTERNS[pattern].standard if self.slaps == "standard" else self.slaps == "all"
        return usual if own is None else own


class Flip(Move, frozen=True):
    verb = "flip"


class Slap(Reaction, frozen=True):
    verb = "slap"


class Dealt(Event, frozen=True):
    counts: tuple[int, ...]


class Flipped(Event, frozen=True):
    seat: Seat
    card: Card
    under: tuple[Card, ...]
    """The cards below it, as deep as any pattern in play reaches."""
    first: Card | None


class Challenged(Event, frozen=True):
    seat: Seat
    payer: Seat
    tries: int


class Burned(Event, frozen=True):
    """A wrong slap."""

    seat: Seat
    cards: tuple[Card, ...]
    barred: bool


class Slapper(Struct, frozen=True):
    """Someone who slapped a pattern, and how soon."""

    seat: Seat
    ms: int


class Taken(Event, frozen=True):
    """Told while the pile still lies face up. It then goes under the taker's stack."""

    seat: Seat
    count: int
    reason: Literal["slap", "challenge", "unopposed"]
    patterns: tuple[str, ...] = ()
    slaps: tuple[Slapper, ...] = ()
    """Quickest first."""


@dataclass
class ErsState(State[ErsOptions]):
    pile: CardGroup = field(default_factory=CardGroup)
    burned: CardGroup = field(default_factory=CardGroup)
    """The bottom of the pile, kept apart because it forms no patterns."""
    flips: int = 0
    """How many have been settled."""
    player: Seat = 0
    challenger: Seat | None = None
    owed: int = 0
    barred: set[Seat] = field(default_factory=set)
    flipper: Seat | None = None
    burns: tuple[Burned, ...] = ()
    taken: Taken | None = None

    @cached_property
    def patterns(self) -> tuple[str, ...]:
        return tuple(filter(self.options.is_on, PATTERNS))

    @cached_property
    def reach(self) -> int:
        """How far below the top card the patterns in play look."""
        return max((max(PATTERNS[name].depths) for name in self.patterns), default=0)

    def top(self) -> tuple[Card, ...]:
        return tuple([slot.card for slot in islice(self.pile, FANNED)])

    def first(self) -> Card | None:
        counts = "top_bottom" in self.patterns and len(self.pile) > 1
        return self.pile.bottom.card if counts else None

    def may_slap(self, seat: Seat) -> bool:
        may_slap_in = self.options.slap_in and seat not in self.barred
        return bool(self.patterns and (self.hands[seat] or may_slap_in))

    def next_with_cards(self, seats: Iterable[Seat]) -> Seat | None:
        return next((seat for seat in seats if self.hands[seat]), None)


class ErsView(View, frozen=True):
    hand: tuple[Card, ...]
    """Empty: nobody looks at their stack."""
    counts: tuple[int, ...]
    pile: int
    """How many cards it has, the burned ones included."""
    top: tuple[Card, ...]
    """The last few that were flipped, top first."""
    first: Card | None
    """The card flipped first, if `top_bottom` is on and another covers it."""
    patterns: tuple[str, ...]
    """Those that are switched on, whether or not the pile shows one."""
    player: Seat
    """Who flips next or, while the card may be slapped, who just did."""
    challenger: Seat | None
    owed: int
    slappers: tuple[Seat, ...]
    """Who has the right to slap."""
    flipper: Seat | None
    """Who made the latest flip. `burns` and `taken` are what came of it."""
    burns: tuple[Burned, ...]
    taken: Taken | None


def script(table: Table, state: ErsState) -> Script[Outcome]:
    """Play until someone takes a pile and holds every card."""
    yield from table.deal(FRENCH)
    if (starter := state.next_with_cards(table.seats)) is None:
        raise Refusal("deal_empty")
    state.player = starter
    table.emit(Dealt(tuple(map(len, state.hands))))
    while not state.options.limit or state.flips < state.options.limit:
        yield from flip(table, state, state.player)
        taken = (yield from slaps(table, state)) or go_on(table, state)
        state.flips += 1
        if taken:
            take_pile(table, state, taken)
            if state.next_with_cards(table.after(taken.seat)) is None:
                return Outcome((taken.seat,), "all_cards")
    most = max(map(len, state.hands))
    return Outcome(tuple(seat for seat in table.seats if len(state.hands[seat]) == most), "limit")


def flip(table: Table, state: ErsState, seat: Seat) -> Script[None]:
    yield from table.ask(seat, Flip)
    slot = state.hands[seat].top
    (card,) = yield from table.show([slot])
    state.pile.add(slot)
    state.flipper, state.burns, state.taken = seat, (), None
    # Counted before the race so that it shows with the card. A right slap voids it anyway.
    if card.rank in TRIES:
        state.challenger, state.owed = seat, TRIES[card.rank]
    elif state.owed:
        state.owed -= 1
    table.emit(Flipped(seat, card, state.top()[1 : state.reach + 1], state.first()))


def slaps(table: Table, state: ErsState) -> Script[Taken | None]:
    """The quickest hand on a pattern takes the pile. With no pattern, every slapper burns."""
    seats = (*table.after(state.player), state.player)
    times = yield from table.race(filter(state.may_slap, seats), Slap)
    if not times:
        return None
    if patterns := patterns_in(state.top(), state.first(), state.patterns):
        slappers = tuple(Slapper(seat, ms) for seat, ms in times.items())
        return Taken(slappers[0].seat, pile_size(state), "slap", patterns, slappers)
    yield from burn(table, state, times)
    return None


def burn(table: Table, state: ErsState, slappers: Iterable[Seat]) -> Script[None]:
    due = {seat: list(islice(state.hands[seat], state.options.burn)) for seat in slappers}
    yield from table.show(slot for slots in due.values() for slot in slots)
    for seat, slots in due.items():
        if barred := not state.hands[seat]:
            state.barred.add(seat)
        state.burned.extend(slots)
        state.burns += (Burned(seat, tuple(slot.card for slot in slots), barred),)
        table.emit(state.burns[-1])


def go_on(table: Table, state: ErsState) -> Taken | None:
    """After a flip that no slap won: the same player tries again, or the turn or the pile goes."""
    seat, challenger = state.player, state.challenger
    if challenger is not None and challenger != seat:
        trying = state.owed and state.hands[seat]
        return None if trying else Taken(challenger, pile_size(state), "challenge")
    if (following := state.next_with_cards(table.after(seat))) is None:
        return Taken(seat, pile_size(state), "unopposed")
    state.player = following
    if challenger is not None:
        table.emit(Challenged(seat, following, state.owed))
    return None


def take_pile(table: Table, state: ErsState, taken: Taken) -> None:
    state.player, state.challenger, state.owed = taken.seat, None, 0
    state.burns, state.taken = (), taken
    table.emit(taken)
    state.hands[taken.seat].extend([*reversed(state.burned), *reversed(state.pile)])
    state.barred.discard(taken.seat)


def pile_size(state: ErsState) -> int:
    return len(state.pile) + len(state.burned)


def view(state: ErsState, seat: Seat | None) -> ErsView:
    return ErsView(
        hand=(),
        counts=tuple(map(len, state.hands)),
        pile=pile_size(state),
        top=state.top(),
        first=state.first(),
        patterns=state.patterns,
        player=state.player,
        challenger=state.challenger,
        owed=state.owed,
        slappers=tuple(filter(state.may_slap, range(len(state.hands)))),
        flipper=state.flipper,
        burns=state.burns,
        taken=state.taken,
    )


GAME = Game("ers", ErsOptions, lambda options: range(2, 7), 2, ErsState, script, view, always)
