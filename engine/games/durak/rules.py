"""The order of play in Durak."""

from collections import Counter

from engine.game import Outcome
from engine.games.durak import events
from engine.games.durak.moves import Attack, Beat, Take, Throw, Transfer
from engine.games.durak.state import FULL_HAND, DurakState, Pair, cards_in, uncovered
from engine.moves import CardMove, Move, Pass
from engine.refusal import Refusal
from engine.steps import Script
from engine.table import Table
from models.card import Card, read_suit
from models.player import Seat


def script(table: Table, state: DurakState) -> Script[Outcome]:
    """Play bouts until at most one player, or one team, holds cards."""
    turned_up = yield from deal(table, state)
    yield from choose_first_lead(table, state, turned_up)
    while True:
        yield from fight(table, state)
        next_lead = state.attacked + 1 if state.taking else state.attacked
        clear_table(table, state)
        yield from refill(table, state)
        retire_empty_hands(table, state)
        if len(state.sides_left()) < 2 or state.bout == state.options.limit:
            return finish(table, state)
        state.bout += 1
        state.give_lead(next_lead)


def deal(table: Table, state: DurakState) -> Script[Card | None]:
    """Deal, and return the card that is turned up under the stock."""
    named = yield from table.deal(state.options.cards, FULL_HAND)
    # Only a puzzle can have empty hands. Their owners are out, which needs an empty stock.
    state.out = [seat for seat in table.seats if not state.hands[seat]]
    if len(state.sides_left()) < 2 or (state.out and state.stock):
        raise Refusal("deal_empty_hand")
    turned_up = shown = None
    if state.stock:
        # Any card of a shuffled stock is as good as its top one, and this one is in place.
        (turned_up,) = yield from table.show([state.stock.bottom])
    elif not named and state.options.deck == FULL_HAND * len(table.seats) and state.hands[-1]:
        (shown,) = yield from table.show([state.hands[-1].bottom])
    state.trump = trump_of(turned_up or shown, named)
    # Hands come after the trump, or they would be sorted once without it and again with it.
    yield from table.give_hands()
    if shown:
        table.emit(events.ShowedTrump(table.seats[-1], shown))
    table.emit(events.Dealt(state.trump, turned_up))
    return turned_up


def trump_of(turned_up: Card | None, named: str | None) -> str:
    if not named:
        if turned_up is None:
            raise Refusal("deal_no_trump")
        return turned_up.suit
    if (suit := read_suit(named)) is None:
        raise Refusal("not_a_suit", word=named)
    if turned_up and turned_up.suit != suit:
        raise Refusal("deal_two_trumps", suit=suit, card=turned_up)
    return suit


def choose_first_lead(table: Table, state: DurakState, turned_up: Card | None) -> Script[None]:
    """Ask for each trump in rising order, so that only the lowest is ever shown."""
    chosen = events.Chosen(state.playing_from(0)[0], None)
    for face in state.options.cards:
        if face.suit != state.trump or face is turned_up:
            continue
        if (holder := (yield from table.search(face))) is not None:
            chosen = events.Chosen(holder, face)
            break
    state.bout = 1
    state.give_lead(chosen.seat)
    table.emit(chosen)


def fight(table: Table, state: DurakState) -> Script[None]:
    """One bout, up to the moment when the table is cleared."""
    attack = yield from table.ask(state.lead, Attack)
    add_to_attack(state, state.lead, attack)
    table.emit(events.Attacked(state.lead, state.defender, attack.cards))
    while uncovered(state.pairs) and not state.taking:
        yield from defend(table, state)
        last_throws = state.taking and state.options.pile_on
        if last_throws or not uncovered(state.pairs):
            yield from throw_in(table, state)


def defend(table: Table, state: DurakState) -> Script[None]:
    seat = state.defender
    kinds: tuple[type[Move], ...]
    kinds = (Beat, Transfer, Take) if state.options.transfer else (Beat, Take)
    move = yield from table.ask(seat, *kinds)
    state.passed.clear()
    match move:
        case Beat(cards=(defence,)):
            attack = move.target(state)
            state.hands[seat].move_to(state.laid, move.slots)
            state.pairs[state.pairs.index(Pair(attack))] = Pair(attack, defence)
            table.emit(events.Covered(seat, attack, defence, len(uncovered(state.pairs))))
        case Transfer():
            add_to_attack(state, seat, move)
            state.give_lead(state.attacked)
            table.emit(events.Transferred(seat, state.defender, move.cards))
        case Take():
            state.taking = True
            table.emit(events.GaveUp(seat))


def throw_in(table: Table, state: DurakState) -> Script[None]:
    """Ask the attackers in turn, until one throws. If the defender is taking, each may throw.

    Those with nothing to throw are asked too, or the waiting would give their hands away.
    """
    for seat in state.attackers():
        if not (state.room and state.hands[seat]):
            continue
        move = yield from table.ask(seat, Throw, Pass)
        if isinstance(move, Throw):
            add_to_attack(state, seat, move)
            table.emit(events.Thrown(seat, move.cards))
            if not state.taking:
                return
        else:
            state.passed.append(seat)
            table.emit(events.Passed(seat))


def add_to_attack(state: DurakState, seat: Seat, move: CardMove) -> None:
    state.hands[seat].move_to(state.laid, move.slots)
    state.pairs += map(Pair, move.cards)


def clear_table(table: Table, state: DurakState) -> None:
    """Everyone has seen these cards, so a hand that takes them needs no mixing."""
    seat, cards, taken = state.defender, tuple(cards_in(state.pairs)), state.taking
    state.laid.move_to(state.hands[seat] if taken else state.discard)
    state.pairs, state.passed, state.taking = [], [], False
    table.emit(events.PickedUp(seat, cards) if taken else events.BeatenOff(seat, cards))


def refill(table: Table, state: DurakState) -> Script[None]:
    draws = []
    for seat in (*state.others(), state.defender):
        if (count := min(FULL_HAND - len(state.hands[seat]), len(state.stock))) > 0:
            trump_card = state.stock.bottom.card if count == len(state.stock) else None
            state.stock.distribute_to([state.hands[seat]], count)
            draws.append(events.Drew(seat, count, trump_card))
    yield from table.give_hands(draw.seat for draw in draws)
    for draw in draws:
        table.emit(draw)


def retire_empty_hands(table: Table, state: DurakState) -> None:
    emptied = [seat for seat in (*state.others(), state.defender) if not state.hands[seat]]
    if not (state.options.draws or any(state.hands)):
        emptied.remove(state.defender)
    for seat in emptied:
        state.out.append(seat)
        table.emit(events.WentOut(seat))


def finish(table: Table, state: DurakState) -> Outcome:
    """The fools are the last side in or, at the limit, the side with the most cards."""
    side, left = state.options.side, state.sides_left()
    held = Counter(side(seat) for seat in table.seats for _slot in state.hands[seat])
    largest = [each for each in left if held[each] == max(held.values(), default=0)]
    reason = "limit" if len(left) > 1 else "fool" if left else "draw"
    fools = [seat for seat in table.seats if [side(seat)] == largest]
    for seat in fools:
        table.emit(events.Fooled(seat))
    return Outcome(tuple(seat for seat in table.seats if seat not in fools), reason)
