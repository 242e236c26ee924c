"""A match of Pedrosky: its rounds, their showdowns, and who wins in each mode."""

from functools import partial
from itertools import cycle

from engine.game import Outcome
from engine.games.pedrosky import events
from engine.games.pedrosky.judge import lowest, points, prizes, total
from engine.games.pedrosky.moves import Again, Peek, Stop
from engine.games.pedrosky.state import PedroskyState
from engine.games.pedrosky.turn import take_turn
from engine.refusal import Refusal
from engine.steps import Script
from engine.table import Table
from models.card import Card
from models.decks import SPANISH
from models.player import Seat


def script(table: Table, state: PedroskyState) -> Script[Outcome]:
    """Play rounds, each started by the next player still in, until the mode says to stop."""
    while True:
        order = [seat for seat in table.starting_at(state.due) if seat in state.playing]
        yield from deal(table, state, order)
        yield from peek(table, state)
        caller = yield from play_round(table, state, order)
        sums = yield from show_down(table, state, caller)
        if state.options.mode == "practice":
            announce_result(table, state, caller, sums, {})
            return Outcome(lowest(sums), "limit" if caller is None else "called")
        score(table, state, caller, sums)
        state.scored, state.due = state.round, table.after(order[0])[0]
        if reason := (yield from reason_to_stop(table, state)):
            return Outcome(leaders(state, order), reason, state.standing())


def deal(table: Table, state: PedroskyState, order: list[Seat]) -> Script[None]:
    options = state.options
    state.pile.clear()
    yield from table.deal(SPANISH * options.decks, options.hand * options.decks, order)
    for seat, hand in enumerate(state.hands):
        if bool(hand) != (seat in order):
            raise Refusal("hand_unwanted" if hand else "hand_missing", seat=seat)
    state.rows = [dict(enumerate(hand, 1)) for hand in state.hands]
    state.widths = [len(hand) for hand in state.hands]
    state.round, state.turn, state.player = state.round + 1, 0, order[0]
    state.touched, state.call, state.shown, state.result = (), None, False, None
    card = (yield from turn_up(table, state)) if state.stock else None
    table.emit(events.Dealt(state.round, order[0], tuple(state.widths), card))


def turn_up(table: Table, state: PedroskyState) -> Script[Card]:
    (card,) = yield from table.show([state.stock.top])
    state.pile.add(state.stock.top)
    return card


def peek(table: Table, state: PedroskyState) -> Script[None]:
    peeks = yield from table.ask_each(filter(state.peeks, state.playing), Peek)
    seen = {seat: [state.rows[seat][n] for n in move.slots] for seat, move in peeks.items()}
    yield from table.give(seen)
    state.touched = tuple((seat, number) for seat, move in peeks.items() for number in move.slots)
    for seat, move in peeks.items():
        table.emit(events.Peeked(seat, move.slots))
    for seat, move in peeks.items():
        table.whisper(seat, seen[seat], partial(events.Saw, seat, move.slots))
    state.touched = ()


def play_round(table: Table, state: PedroskyState, order: list[Seat]) -> Script[Seat | None]:
    """Returns the caller, or None if the turns ran out."""
    for seat in cycle(order):
        state.turn, state.player = state.turn + 1, seat
        if (yield from take_turn(table, state, seat)):
            return seat
        if state.turn == state.options.limit:
            break
        # A pile of one card would only be turned up again.
        if not state.stock and len(state.pile) > 1:
            yield from restock(table, state)
    return None


def restock(table: Table, state: PedroskyState) -> Script[None]:
    yield from table.shuffle(state.pile)
    state.stock.extend(state.pile)
    card = yield from turn_up(table, state)
    table.emit(events.Restocked(card))


def show_down(table: Table, state: PedroskyState, caller: Seat | None) -> Script[dict[Seat, int]]:
    state.touched, state.call = (), events.Called(caller)
    table.emit(state.call)
    yield from table.show(slot for seat in state.playing for slot in state.held(seat))
    state.shown = True
    sums = {}
    for seat in state.playing:
        cards = tuple(slot.card for slot in state.held(seat))
        sums[seat] = total(cards)
        table.emit(events.Shown(seat, cards, sums[seat]))
    return sums


def score(table: Table, state: PedroskyState, caller: Seat | None, sums: dict[Seat, int]) -> None:
    options = state.options
    if options.mode == "points":
        changes = points(sums, caller, options.penalty)
    else:
        changes = prizes(sums, league=options.mode == "league")
    for seat, change in changes.items():
        state.scores[seat] += change
    announce_result(table, state, caller, sums, changes)
    for seat in changes:
        if options.is_out(state.scores[seat]):
            state.playing.remove(seat)
            table.emit(events.Left(seat, state.scores[seat]))


def announce_result(
    table: Table,
    state: PedroskyState,
    caller: Seat | None,
    sums: dict[Seat, int],
    changes: dict[Seat, int],
) -> None:
    state.result = events.Scored(caller, lowest(sums), tuple(map(changes.get, table.seats)))
    table.emit(state.result)


def reason_to_stop(table: Table, state: PedroskyState) -> Script[str | None]:
    options = state.options
    if len(state.playing) < 2:
        return "last_left" if state.playing else "all_out"
    if options.mode != "points" and state.round == options.rounds:
        return "rounds"
    if state.round == options.limit:
        return "limit"
    if options.mode != "points" and not options.rounds:
        votes = yield from table.ask_each(table.seats, Again, Stop)
        if stoppers := tuple(seat for seat, vote in votes.items() if isinstance(vote, Stop)):
            table.emit(events.Stopped(stoppers))
            return "stopped"
    return None


def leaders(state: PedroskyState, last_in: list[Seat]) -> tuple[Seat, ...]:
    """The best scores among those still in, or among the last to leave."""
    sign = 1 if state.options.mode == "points" else -1
    return lowest({seat: sign * state.scores[seat] for seat in state.playing or last_in})
