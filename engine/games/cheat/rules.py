"""The order of play in Cheat."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from engine.game import Outcome
from engine.games.cheat.events import (
    Called,
    CalledOff,
    Cleared,
    Dealt,
    Discarded,
    Found,
    Laid,
    Passed,
    PickedUp,
    Played,
    Revealed,
    Skipped,
    WentOut,
)
from engine.games.cheat.laws import is_lie
from engine.games.cheat.moves import Call, Discard, DoubleDiscard, Play, Shout, Skip
from engine.games.cheat.state import CheatState
from engine.moves import Move, Pass
from engine.steps import Script
from engine.table import Table
from models.card import Card, rank_name
from models.card_group import Slot
from models.player import Seat


def script(table: Table, state: CheatState) -> Script[Outcome]:
    """Play until an empty hand survives its last challenge, or for places until one is left."""
    options = state.options
    state.ranks = options.all_ranks
    yield from table.deal(options.all_cards)
    yield from table.give_hands()
    table.emit(Dealt(tuple(map(len, state.hands))))
    while True:
        seat = state.player
        leader = yield from take_turn(table, state, seat)
        if not state.hands[seat]:
            state.out += (seat,)
            if options.places:
                table.emit(WentOut(seat, len(state.out)))
            if not options.places or len(still_in(state, table.seats)) == 1:
                return outcome(state, "empty_hand")
        state.turns += 1
        if state.turns == options.limit:
            return outcome(state, "limit")
        order = table.after(seat) if leader is None else table.starting_at(leader)
        state.player = still_in(state, order)[0]


def take_turn(table: Table, state: CheatState, seat: Seat) -> Script[Seat | None]:
    """Discard any whole ranks, then play or skip. If that ends a round, say who leads the next."""
    options = state.options
    kinds: list[type[Move]] = [Play]
    if options.ranks == "same":
        kinds.append(Skip)
    if options.fours == "discard":
        kinds.append(Discard if options.decks == 1 else DoubleDiscard)
    while state.hands[seat]:
        move = yield from table.ask(seat, *kinds)
        if isinstance(move, Play):
            return (yield from play(table, state, seat, move))
        if not isinstance(move, Discard):
            return skip(table, state, seat)
        discard(table, state, seat, move)
    return None


def discard(table: Table, state: CheatState, seat: Seat, move: Discard) -> None:
    """The rank is skipped from now on. The last one stays, as jokers need something to claim."""
    face = move.cards[0]
    state.hands[seat].move_to(state.aside, move.slots)
    state.ranks = tuple(rank for rank in state.ranks if rank != face.rank) or state.ranks
    state.played, state.callers, state.revealed = None, (), None
    table.emit(Discarded(seat, face.index))


def skip(table: Table, state: CheatState, seat: Seat) -> Seat | None:
    """If all skip, the last to lay included, the pile leaves the game and that player leads."""
    state.skipped += (seat,)
    state.played = None
    table.emit(Skipped(seat))
    if any(other not in state.skipped for other in still_in(state, table.seats)):
        return None
    latest, _slots = state.plays[-1]
    count = len(state.pile)
    state.pile.move_to(state.aside)
    state.plays, state.skipped, state.last_claim = [], (), None
    table.emit(Cleared(count))
    return latest.seat


def play(table: Table, state: CheatState, seat: Seat, move: Play) -> Script[Seat | None]:
    """Where there are rounds a call ends one, and whoever was right leads the next."""
    state.last_claim = move.claim or state.claims[0]
    state.hands[seat].move_to(state.pile, move.slots)
    state.played = played = Played(seat, len(move.slots), rank_name(state.last_claim))
    state.plays.append((played, move.slots))
    state.callers, state.revealed, state.skipped = (), None, ()
    table.whisper(seat, move.slots, lambda cards: Laid(seat, cards, played.claim))
    table.emit(played)

    state.callers = callers = yield from ask_for_calls(table, state, seat)
    if not callers:
        table.emit(Passed(seat))
        return None
    table.emit(Called(seat, callers))
    if (cards := (yield from table.challenge(move.slots))) is None:
        state.callers = ()
        table.emit(CalledOff(seat))
        return None
    lied = is_lie(cards, played.claim)
    state.revealed = Revealed(seat, callers, cards, played.claim, lied)
    table.emit(state.revealed)
    leader = None
    if state.options.ranks == "same":
        state.last_claim, leader = None, callers[0] if lied else seat
    yield from pick_up(table, state, (seat,) if lied else callers)
    return leader


def ask_for_calls(table: Table, state: CheatState, seat: Seat) -> Script[tuple[Seat, ...]]:
    others = still_in(state, table.after(seat))
    if state.options.callers == "first":
        quickest_first = yield from table.race(others, Shout)
        return tuple(quickest_first)[:1]
    asked = others[:1] if state.options.callers == "next" else others
    votes = yield from table.ask_each(asked, Call, Pass)
    return tuple(other for other, vote in votes.items() if isinstance(vote, Call))


def pick_up(table: Table, state: CheatState, takers: Sequence[Seat]) -> Script[None]:
    """The pile is dealt round the takers, and each sees who laid the cards that they get."""
    takers = takers[: len(state.pile)]
    state.pile.distribute_to([state.hands[taker] for taker in takers])
    plays, state.plays = state.plays, []
    shares = {
        taker: [(played, [s for s in slots if s in state.hands[taker]]) for played, slots in plays]
        for taker in takers
    }
    yield from table.mix_hands(takers)
    for taker, share in shares.items():
        taken = [slot for _played, slots in share for slot in slots]
        table.emit(PickedUp(taker, len(taken)))
        table.whisper(taker, taken, partial(found, taker, share))


def found(taker: Seat, share: Sequence[tuple[Played, list[Slot]]], cards: Sequence[Card]) -> Found:
    faces = iter(cards)
    plays = (Laid(play.seat, tuple(islice(faces, len(slots))), play.claim) for play, slots in share)
    return Found(taker, tuple(play for play in plays if play.cards))


def still_in(state: CheatState, seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat not in state.out]


def outcome(state: CheatState, reason: str) -> Outcome:
    """Those who went out are placed in that order, and the rest by the fewest cards."""
    merits = [
        state.out.index(seat) - len(state.out) if seat in state.out else len(hand)
        for seat, hand in enumerate(state.hands)
    ]
    places = tuple(1 + sum(other < merit for other in merits) for merit in merits)
    winners = tuple(seat for seat, place in enumerate(places) if place == 1)
    return Outcome(winners, reason, places=places)
