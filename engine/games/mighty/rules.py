"""The order of play: a match, a deal, and each of a deal's steps."""

from itertools import count, cycle
from operator import add

from engine.game import Outcome
from engine.games.mighty import events, laws
from engine.games.mighty.laws import ALL_POINTS, NO_TRUMP, PLAYERS, Contract, Trick
from engine.games.mighty.moves import Bid, Discard, Friend, Keep, Misdeal, Play, Trump
from engine.games.mighty.state import Deal, MightyState
from engine.moves import Pass
from engine.refusal import Foul, Refusal
from engine.steps import Script
from engine.table import Table
from models.player import Seat

HIGHEST_BID = Contract(NO_TRUMP, ALL_POINTS)


def script(table: Table, state: MightyState) -> Script[Outcome]:
    result = yield from play_deal(table, state)
    while state.number < state.options.deals:
        state.number += 1
        state.scored += result is not None
        result = yield from play_deal(table, state)
    if result and state.options.deals == 1:
        side = (result.declarer, result.friend)
        winners = tuple(seat for seat in table.seats if (seat in side) == result.made)
        return Outcome(winners, "made" if result.made else "defeated", state.scores)
    best = max(state.scores) if result or state.scored else None
    winners = tuple(seat for seat in table.seats if state.scores[seat] == best)
    return Outcome(winners, "highest_total" if result else "limit", state.scores)


def play_deal(table: Table, state: MightyState) -> Script[events.Scored | None]:
    """Deal until a contract stands, and play it. There is no result if the limit comes first."""
    for redeals in count(1):
        yield from deal_cards(table, state)
        declarer = yield from agree_contract(table, state)
        if declarer is not None:
            yield from call_friend(table, state.deal, declarer)
            yield from play_tricks(table, state, declarer)
            return (yield from score(table, state, declarer))
        if redeals == state.options.limit:
            break
    table.emit(events.Abandoned(state.options.limit))
    return None


def deal_cards(table: Table, state: MightyState) -> Script[None]:
    yield from table.deal(laws.DECK, laws.HAND)
    # Only a puzzle has fewer tricks or a smaller kitty.
    tricks, kitty = min(map(len, state.hands)), min(laws.KITTY, len(state.stock))
    if not tricks:
        raise Refusal("deal_empty_hand")
    state.deal = Deal(state.options.minimum, tricks, kitty)
    yield from table.give_hands()
    table.emit(events.Dealt(state.number, state.options.deals))


def agree_contract(table: Table, state: MightyState) -> Script[Seat | None]:
    """Returns the declarer, or None if the cards have to be dealt again."""
    misdeal_at = state.options.misdeal and state.options.misdeal_at
    if misdeal_at == "deal" and (yield from ask_misdeal(table, state)):
        return None
    declarer = yield from find_declarer(table, state)
    if declarer is None:
        return None
    yield from take_kitty(table, state, declarer)
    yield from name_trump(table, state.deal, declarer)
    if misdeal_at == "contract" and (yield from ask_misdeal(table, state)):
        return None
    return declarer


def find_declarer(table: Table, state: MightyState) -> Script[Seat | None]:
    """If all pass, they get one more chance, at a lower minimum."""
    deal = state.deal
    deal.phase = "bidding"
    declarer = yield from auction(table, deal, state.opener)
    if declarer is None:
        deal.minimum -= 1
        deal.passed.clear()
        table.emit(events.Lowered(deal.minimum))
        declarer = yield from auction(table, deal, state.opener)
    if declarer is None:
        table.emit(events.PassedOut())
    return declarer


def auction(table: Table, deal: Deal, opener: Seat) -> Script[Seat | None]:
    highest = None
    for seat in cycle(table.starting_at(opener)):
        if seat == highest or len(deal.passed) == PLAYERS or deal.contract == HIGHEST_BID:
            break
        if seat in deal.passed:
            continue
        move = yield from table.ask(seat, Bid, Pass)
        if isinstance(move, Bid):
            highest = seat
            deal.contract = deal.bids[seat] = Contract(move.trump, move.points)
            table.emit(events.Offered(seat, deal.contract))
        else:
            deal.passed.append(seat)
            table.emit(events.Passed(seat))
    return highest


def take_kitty(table: Table, state: MightyState, declarer: Seat) -> Script[None]:
    deal, hand = state.deal, state.hands[declarer]
    deal.phase, deal.declarer, deal.before_kitty = "kitty", declarer, tuple(hand)
    table.emit(events.Declared(declarer, deal.agreed))
    if not deal.kitty:
        return
    state.stock.distribute_to([hand], deal.kitty)
    # New slots, or everyone would see whether the kitty's own cards are put away again.
    yield from table.mix_hands([declarer])
    discard = yield from table.ask(declarer, Discard)
    deal.put_away.extend(discard.slots)
    deal.phase = "trump"
    table.emit(events.PutAway(declarer, deal.kitty))


def name_trump(table: Table, deal: Deal, declarer: Seat) -> Script[None]:
    deal.phase, bid = "trump", deal.agreed
    move = yield from table.ask(declarer, Trump)
    deal.contract = laws.with_trump(bid, move.trump)
    table.emit(events.TrumpNamed(declarer, deal.contract, deal.contract != bid))


def ask_misdeal(table: Table, state: MightyState) -> Script[bool]:
    """Everyone is asked, so that the wait says nothing of any hand."""
    deal = state.deal
    deal.phase = "misdeal"
    answers = yield from table.ask_each(table.seats, Keep, Misdeal)
    for seat, answer in answers.items():
        if isinstance(answer, Misdeal):
            cards = yield from table.show(state.hands[seat])
            if not laws.is_misdeal(cards, deal.trump):
                raise Foul("false_misdeal", seat)
            deal.misdeals += (events.Misdealt(seat, tuple(laws.in_order(cards))),)
            table.emit(deal.misdeals[-1])
    return bool(deal.misdeals)


def call_friend(table: Table, deal: Deal, declarer: Seat) -> Script[None]:
    deal.phase = "friend"
    move = yield from table.ask(declarer, Friend)
    deal.call = move.call
    if move.call == "none":
        deal.friend = declarer
    table.emit(events.FriendCalled(declarer, move.call))


def play_tricks(table: Table, state: MightyState, leader: Seat) -> Script[None]:
    deal = state.deal
    deal.phase, trump = "tricks", deal.agreed.trump
    for number in range(1, deal.tricks + 1):
        deal.trick = Trick(trump, number, number == deal.tricks, leader)
        for seat in table.starting_at(leader):
            lay(table, deal, seat, (yield from table.ask(seat, Play)))
        leader, points = laws.trick_winner(deal.trick), laws.points_in(deal.trick.cards)
        deal.points[leader] += points
        deal.previous = events.Won(leader, deal.trick, points)
        table.emit(deal.previous)
        if number == 1 and deal.call == "first":
            reveal_friend(table, deal, leader)


def lay(table: Table, deal: Deal, seat: Seat, play: Play) -> None:
    face, trick = play.cards[0], deal.trick
    if denied := laws.denied_by(face, trick):
        deal.denied[seat] |= denied
    deal.trick = trick.followed(face) if trick.cards else trick.led(face, play.suit, play.call)
    deal.played.append(play.slots[0])
    table.emit(events.Played(seat, face, play.suit, play.call))
    if face is deal.call:
        reveal_friend(table, deal, seat)


def reveal_friend(table: Table, deal: Deal, seat: Seat) -> None:
    deal.friend = seat
    table.emit(events.FriendFound(seat, seat == deal.declarer))


def score(table: Table, state: MightyState, declarer: Seat) -> Script[events.Scored]:
    deal, contract = state.deal, state.deal.agreed
    put_away = tuple(laws.in_order((yield from table.show(deal.put_away))))
    # A called card that never came out was put away.
    friend = deal.friend = declarer if deal.friend is None else deal.friend
    points = laws.points_in(put_away) + deal.points[declarer]
    points += deal.points[friend] if friend != declarer else 0
    unit = laws.unit(contract, points, deal.minimum, deal.call == "none")
    gains = tuple(unit * share for share in laws.shares(declarer, friend))
    state.scores = tuple(map(add, state.scores, gains))
    made = points >= contract.points
    deal.phase = "scored"
    deal.result = events.Scored(declarer, friend, contract, points, made, put_away, gains)
    table.emit(deal.result)
    return deal.result
