"""One turn of Pedrosky. No hand is ever mixed: following a card about is the whole game."""

from functools import partial

from engine.games.pedrosky import events
from engine.games.pedrosky.judge import burns, matches
from engine.games.pedrosky.moves import Burn, Call, Draw, Drop, Look, Match, Spy, Swap, Trade
from engine.games.pedrosky.state import PedroskyState
from engine.moves import Move
from engine.refusal import Foul
from engine.steps import Script
from engine.table import Table
from models.card import Card
from models.player import Seat


def take_turn(table: Table, state: PedroskyState, seat: Seat) -> Script[bool]:
    """Returns whether the player called."""
    move: Move = yield from table.ask(seat, Draw, Swap, Match, Burn, Call)
    state.touched = ()
    if isinstance(move, Draw):
        yield from draw(table, state, seat)
        move = yield from table.ask(seat, Drop, Swap, Match, Look, Spy, Trade)
    match move:
        case Drop():
            yield from drop(table, state, seat)
        case Swap(number):
            yield from swap(table, state, seat, number)
        case Burn():
            yield from burn(table, state, seat, move)
        case Look(number):
            yield from look(table, state, seat, Look.power, seat, number)
        case Spy(other, number):
            yield from look(table, state, seat, Spy.power, other, number)
        case Trade():
            yield from trade(table, state, seat, move)
    return isinstance(move, Call)


def draw(table: Table, state: PedroskyState, seat: Seat) -> Script[None]:
    slot = state.stock.top
    yield from table.give({seat: [slot]})
    state.drawn.add(slot)
    table.whisper(seat, [slot], lambda cards: events.Drawn(*cards))
    table.emit(events.Drew(seat))


def drop(table: Table, state: PedroskyState, seat: Seat) -> Script[None]:
    (card,) = yield from table.show(state.drawn)
    state.drawn.move_to(state.pile)
    table.emit(events.Dropped(seat, card))


def swap(table: Table, state: PedroskyState, seat: Seat, number: int) -> Script[None]:
    old = state.rows[seat][number]
    (laid,) = yield from table.show([old])
    taken = None if state.drawn else state.pile.top.card
    state.put(seat, number, (state.drawn or state.pile).top)
    state.pile.add(old)
    state.touch(seat, number)
    table.emit(events.Swapped(seat, number, laid, taken))


def burn(table: Table, state: PedroskyState, seat: Seat, move: Burn) -> Script[None]:
    """The cards are shown first, and then judged."""
    row = state.rows[seat]
    yield from table.show([*state.drawn, *(row[number] for number in move.slots)])
    cards = tuple(row[number].card for number in move.slots)
    state.touch(seat, *move.slots)
    if not _is_right(state, move, cards):
        table.emit(events.Missed(seat, move.slots, cards))
        yield from penalise(table, state, seat)
        return
    drawn = state.drawn.top.card if state.drawn else None
    kept = state.pile.top if len(cards) == len(row) else None
    for slot in (*state.drawn, *map(row.pop, move.slots)):
        state.pile.add(slot)
    if kept:
        state.put(seat, min(move.slots), kept)
    table.emit(events.Burned(seat, move.slots, cards, drawn, kept.card if kept else None))


def _is_right(state: PedroskyState, move: Burn, cards: tuple[Card, ...]) -> bool:
    if state.drawn:
        return matches(cards, state.drawn.top.card, wild=state.options.powers)
    return matches(cards, state.pile.top.card) if isinstance(move, Match) else burns(cards)


def penalise(table: Table, state: PedroskyState, seat: Seat) -> Script[None]:
    if source := state.pile or state.stock:
        card = state.pile.top.card if state.pile else None
        number = state.widths[seat] + 1
        state.put(seat, number, source.top)
        state.touch(seat, number)
        table.emit(events.Penalised(seat, number, card))
    if state.drawn:
        yield from drop(table, state, seat)


def look(
    table: Table, state: PedroskyState, seat: Seat, power: int, owner: Seat, number: int
) -> Script[None]:
    card = yield from announce(table, state, seat, power)
    slot = state.rows[owner][number]
    yield from table.give({seat: [slot]})
    state.touch(owner, number)
    table.emit(events.Looked(seat, card, owner, number))
    table.whisper(seat, [slot], partial(events.Saw, owner, (number,)))


def trade(table: Table, state: PedroskyState, seat: Seat, move: Trade) -> Script[None]:
    card = yield from announce(table, state, seat, move.power)
    mine, theirs = state.rows[seat][move.slot], state.rows[move.other][move.other_slot]
    state.put(seat, move.slot, theirs)
    state.put(move.other, move.other_slot, mine)
    state.touched = ((seat, move.slot), (move.other, move.other_slot))
    table.emit(events.Traded(seat, card, move.slot, move.other, move.other_slot))


def announce(table: Table, state: PedroskyState, seat: Seat, power: int) -> Script[Card]:
    """The drawn card is turned up before its power is used, so a false claim gains nothing."""
    (card,) = yield from table.show(state.drawn)
    if card.rank != power:
        raise Foul("false_power", seat, number=power, card=card)
    state.drawn.move_to(state.pile)
    return card
