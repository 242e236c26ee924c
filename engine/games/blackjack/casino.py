"""The casino game. Every card is dealt face up, and the house's hand belongs to no seat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Self

from engine.games.blackjack import events
from engine.games.blackjack.house import HOUSE_STANDS, Hand, house_draws, returned
from engine.games.blackjack.state import SMALLEST_BET, BlackjackState, Stand
from engine.games.blackjack.totals import PIPS
from engine.moves import Move, Pass
from engine.refusal import Refusal
from engine.steps import Script
from engine.table import Table
from engine.words import Words
from models.card import ACE
from models.card_group import CardGroup, Slot
from models.decks import FRENCH
from models.player import Seat

MOST_HANDS = 4


@dataclass
class CasinoState(BlackjackState):
    """A round stays on the table until the next one's bets are in."""

    played: dict[Seat, list[Hand]] = field(default_factory=dict)
    """Each player's cards, as the hands that they are split into."""
    active: int = 0
    """Which of their hands the player in turn is playing."""
    insurance: dict[Seat, int] = field(default_factory=dict)
    house: Hand = field(default_factory=Hand)
    house_cards: CardGroup = field(default_factory=CardGroup)
    discards: CardGroup = field(default_factory=CardGroup)

    def held(self, seat: Seat) -> list[Slot]:
        if seat not in self.played:
            return super().held(seat)
        return [slot for hand in self.played[seat] for slot in hand.slots]

    def could_hold(self, chips: Sequence[int], rounds: int) -> bool:
        swing = (2 * MOST_HANDS + 1) * self.options.max_bet  # Every hand doubled, and insurance.
        return all(abs(held - self.options.chips) <= rounds * swing for held in chips)

    def bets(self, seat: Seat) -> range:
        most = min(self.options.max_bet, self.spots[seat].chips)
        return range(SMALLEST_BET, most + 1, SMALLEST_BET)

    def require_card(self) -> None:
        if not (self.stock or self.discards):
            raise Refusal("no_card_left")

    def require_second_bet(self, seat: Seat) -> None:
        spot = self.spots[seat]
        if spot.chips < spot.bet:
            raise Refusal("cannot_afford", cost=spot.bet, chips=spot.chips)


class Bet(Move, frozen=True):
    verb = "bet"

    chips: int

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.number())

    def words(self) -> tuple[int]:
        return (self.chips,)

    def check(self, state: CasinoState, seat: Seat) -> None:
        if self.chips not in (bets := state.bets(seat)):
            raise Refusal("bet_range", least=bets[0], most=bets[-1])

    @classmethod
    def legal(cls, state: CasinoState, seat: Seat) -> Iterator[Self]:
        return map(cls, state.bets(seat))


class Insure(Move, frozen=True):
    verb = "insure"


class Hit(Move, frozen=True):
    verb = "hit"

    def check(self, state: CasinoState, seat: Seat) -> None:
        state.require_card()


class Double(Move, frozen=True):
    verb = "double"

    def check(self, state: CasinoState, seat: Seat) -> None:
        if len(state.played[seat][state.active].cards) != 2:
            raise Refusal("double_too_late")
        state.require_second_bet(seat)
        state.require_card()


class Split(Move, frozen=True):
    verb = "split"

    def check(self, state: CasinoState, seat: Seat) -> None:
        cards = state.played[seat][state.active].cards
        if len(cards) != 2 or PIPS[cards[0].rank] != PIPS[cards[1].rank]:
            raise Refusal("not_a_pair")
        if len(state.played[seat]) == MOST_HANDS:
            raise Refusal("too_many_hands")
        state.require_second_bet(seat)
        state.require_card()


class Surrender(Move, frozen=True):
    verb = "surrender"

    def check(self, state: CasinoState, seat: Seat) -> None:
        if not state.options.surrender:
            raise Refusal("surrender_off")
        hand = state.played[seat][state.active]
        if hand.split or len(hand.cards) != 2:
            raise Refusal("surrender_too_late")


def play_round(table: Table, state: CasinoState) -> Script[None]:
    if 4 * len(state.stock) < len(FRENCH) * state.options.decks:
        yield from new_shoe(table, state)
    state.round += 1
    table.emit(events.RoundBegan(state.round, state.options.rounds, None))
    yield from take_bets(table, state)
    yield from deal(table, state)
    if state.house.cards[0].rank == ACE:
        yield from offer_insurance(table, state)
    for seat in state.seated:
        state.turn, state.active = seat, 0
        while state.active < len(state.played[seat]):
            yield from play_hand(table, state, seat)
            state.active += 1
    state.turn = None
    yield from play_house(table, state)
    settle(table, state)


def new_shoe(table: Table, state: CasinoState) -> Script[None]:
    yield from table.deal(FRENCH * state.options.decks, each=0)
    state.house_cards.clear()
    state.discards.clear()
    forget_round(state)
    table.emit(events.Shuffled(discards=False))


def take_bets(table: Table, state: CasinoState) -> Script[None]:
    bets = yield from table.ask_each(state.seated, Bet)
    clear_table(state)
    for seat, bet in bets.items():
        state.spots[seat].bet = bet.chips
        state.spots[seat].pay(bet.chips)
        table.emit(events.Staked(seat, bet.chips))


def clear_table(state: CasinoState) -> None:
    for seat in state.played:
        state.discards.extend(state.hands[seat])
    state.discards.extend(state.house_cards)
    forget_round(state)


def forget_round(state: CasinoState) -> None:
    for seat in state.played:
        state.spots[seat].gain = None
    state.played, state.insurance, state.house = {}, {}, Hand()


def deal(table: Table, state: CasinoState) -> Script[None]:
    """Twice round the players and then one for the house, all turned up in one step."""
    hands = [state.hands[seat] for seat in state.seated]
    takers = [] if any(state.hands) else hands * 2  # A record may have dealt them already.
    if len(state.stock) <= len(takers):
        yield from shuffle_in_discards(table, state)
    if len(state.stock) <= len(takers):
        raise Refusal("deal_too_short")
    for group in (*takers, state.house_cards):
        group.append(state.stock.top)
    state.require_two_each()
    yield from table.show([slot for group in (*hands, state.house_cards) for slot in group])
    for seat in state.seated:
        state.played[seat] = [hand := Hand(state.spots[seat].bet)]
        hand.take(*state.hands[seat])
    state.house.take(*state.house_cards)
    shown = tuple([tuple(group.cards()) for group in state.hands])
    table.emit(events.Dealt(shown, state.house.cards[0]))


def offer_insurance(table: Table, state: CasinoState) -> Script[None]:
    costs = {seat: state.spots[seat].bet // 2 for seat in state.seated}
    able = [seat for seat, cost in costs.items() if cost <= state.spots[seat].chips]
    answers = yield from table.ask_each(able, Pass, Insure)
    for seat, answer in answers.items():
        if isinstance(answer, Insure):
            state.insurance[seat] = costs[seat]
            state.spots[seat].pay(costs[seat])
            table.emit(events.Insured(seat, costs[seat]))


def play_hand(table: Table, state: CasinoState, seat: Seat) -> Script[None]:
    hands = state.played[seat]
    if hands[state.active].split and not hands[state.active].split_ace:
        yield from hit(table, state, seat, hands[state.active])
    while not (hand := hands[state.active]).finished:
        move = yield from table.ask(seat, Hit, Stand, Double, Split, Surrender)
        match move:
            case Hit():
                yield from hit(table, state, seat, hand)
            case Stand():
                table.emit(events.Stood(seat))
                return
            case Double():
                state.spots[seat].pay(hand.bet)
                hand.bet, hand.doubled = 2 * hand.bet, True
                table.emit(events.Doubled(seat, hand.bet))
                yield from hit(table, state, seat, hand)
            case Split():
                yield from split(table, state, seat, hand)
            case Surrender():
                hand.surrendered = True
                table.emit(events.Surrendered(seat))


def split(table: Table, state: CasinoState, seat: Seat, pair: Hand) -> Script[None]:
    """The second hand gets its card when its turn comes, which for aces is at once."""
    halves = [Hand(pair.bet, split=True) for _ in pair.slots]
    for half, slot in zip(halves, pair.slots, strict=True):
        half.take(slot)
    state.played[seat][state.active : state.active + 1] = halves
    state.spots[seat].pay(pair.bet)
    table.emit(events.SplitPair(seat))
    yield from hit(table, state, seat, *(halves if halves[0].split_ace else halves[:1]))


def hit(table: Table, state: CasinoState, seat: Seat, *hands: Hand) -> Script[None]:
    """A card for each of these hands."""
    slots = yield from turn_up(table, state, len(hands))
    for hand, slot in zip(hands, slots, strict=False):
        state.hands[seat].append(slot)
        hand.take(slot)
        table.emit(events.Drew(seat, slot.card, hand.total))


def play_house(table: Table, state: CasinoState) -> Script[None]:
    house = state.house
    while house_draws(house, state.options) and (state.stock or state.discards):
        # When not even an ace would make it stand, two cards can be turned up in one step.
        needed = 2 if house.total + 11 < HOUSE_STANDS else 1
        for slot in (yield from turn_up(table, state, needed)):
            state.house_cards.append(slot)
            house.take(slot)
            table.emit(events.HouseDrew(slot.card, house.total, house.blackjack))


def turn_up(table: Table, state: CasinoState, count: int) -> Script[list[Slot]]:
    """The top cards of the shoe: fewer than `count` only when all the rest are on the table."""
    if len(state.stock) < count:
        yield from shuffle_in_discards(table, state)
    slots = list(islice(state.stock, count))
    yield from table.show(slots)
    return slots


def shuffle_in_discards(table: Table, state: CasinoState) -> Script[None]:
    if state.discards:
        yield from table.shuffle(state.discards)
        state.stock.extend(state.discards)
        table.emit(events.Shuffled(discards=True))


def settle(table: Table, state: CasinoState) -> None:
    for seat, hands in state.played.items():
        spot, insurance = state.spots[seat], state.insurance.get(seat, 0)
        gain = spot.settle(returned(hands, spot.bet, insurance, state.house, state.options))
        table.emit(events.Settled(seat, gain, hands[0].blackjack))
