"""The pot game: bet on a hidden card, draw, and show."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from engine.games.blackjack import events
from engine.games.blackjack.state import BlackjackState, Stand
from engine.games.blackjack.totals import BEST, PIPS, total
from engine.moves import Move
from engine.refusal import Foul, Refusal
from engine.steps import Script
from engine.table import Table
from engine.words import Words
from models.card import Card
from models.decks import FRENCH
from models.player import Seat

MOST_BETS = 3


@dataclass
class PotState(BlackjackState):
    dealer: Seat = field(init=False)
    due: Seat = field(init=False)
    """Who deals the first unsettled round, or if they are out, the next player still in."""
    live: list[Seat] = field(default_factory=list)
    """Those still in the round, in the order that they act."""
    stake: int = 0
    bets: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.dealer = self.due = len(self.hands) - 1

    def progress(self) -> tuple[int, ...]:
        return *super().progress(), self.due

    def resume(self, progress: tuple[int, ...]) -> None:
        if progress[-1] not in range(len(self.hands)):
            raise Refusal("entry_malformed")
        super().resume(progress[:-1])
        self.due = progress[-1]

    def could_hold(self, chips: Sequence[int], rounds: int) -> bool:
        start, dearest = self.options.chips, self.options.ante + self.options.max_bet
        return sum(chips) == start * len(chips) and min(chips) >= start - rounds * dearest

    @property
    def pot(self) -> int:
        return sum(spot.spent for spot in self.spots)

    def raises(self) -> range:
        """What the stake may be raised to. All can match it, so there are no side pots."""
        if self.bets == MOST_BETS:
            return range(0)
        means = [self.spots[seat].chips + self.spots[seat].bet for seat in self.live]
        return range(self.stake + 1, min([self.options.max_bet, *means]) + 1)


class Bet(Move, frozen=True):
    verb = "bet"

    stake: int

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.number())

    def words(self) -> tuple[int]:
        return (self.stake,)

    def check(self, state: PotState, seat: Seat) -> None:
        if state.bets == MOST_BETS:
            raise Refusal("bets_used_up")
        if not (raises := state.raises()):
            raise Refusal("stake_at_most", stake=state.stake)
        if self.stake not in raises:
            raise Refusal("stake_range", least=raises[0], most=raises[-1])

    @classmethod
    def legal(cls, state: PotState, seat: Seat) -> Iterator[Self]:
        return map(cls, state.raises())


class Call(Move, frozen=True):
    verb = "call"


class Fold(Move, frozen=True):
    verb = "fold"

    def check(self, state: PotState, seat: Seat) -> None:
        if state.spots[seat].bet == state.stake:
            raise Refusal("nothing_to_fold_to")


class Hit(Move, frozen=True):
    verb = "hit"

    def check(self, state: PotState, seat: Seat) -> None:
        hand = state.hands[seat]
        known = hand.cards_for(seat)
        # Without the hole card a soft 21 proves nothing: A and 10 may be lying beside a 5.
        least = total(known) if len(known) == len(hand) else 1 + sum(PIPS[c.rank] for c in known)
        if least >= BEST:
            raise Refusal("must_stand")
        if not state.stock:
            raise Refusal("no_card_left")


def takers(
    totals: Mapping[Seat, int], dealer: Seat, ties: str
) -> tuple[Sequence[Seat], events.Claim]:
    """Who takes the pot at a showdown, in the order of `totals`, and by what right."""
    best = max((each for each in totals.values() if each <= BEST), default=None)
    tied = [seat for seat, each in totals.items() if best in (each, None)]
    if len(tied) == 1:
        return tied, "best"
    if ties == "split":
        return tied, "share"
    return [dealer], "tie" if best else "all_bust"


def overdrawn(cards: Sequence[Card]) -> bool:
    """Whether any of these cards was taken at 21 or more."""
    return any(total(cards[:held]) >= BEST for held in range(2, len(cards)))


def play_round(table: Table, state: PotState) -> Script[None]:
    yield from deal(table, state)
    yield from take_bets(table, state)
    if len(state.live) == 1:
        award(table, state, state.live, "unseen")
        return
    for seat in state.live:
        yield from take_turn(table, state, seat)
    totals = yield from show_down(table, state)
    award(table, state, *takers(totals, state.dealer, state.options.ties))


def deal(table: Table, state: PotState) -> Script[None]:
    dealer, *others = (seat for seat in table.starting_at(state.due) if seat in state.seated)
    order = [*others, dealer]
    # The antes wait for the deck, so a record that ends here shows the last round's chips.
    yield from table.deal(FRENCH, each=2, to=order)
    state.require_two_each()
    state.round += 1
    state.dealer, state.live, state.stake, state.bets = dealer, order, 0, 0
    for spot in state.spots:
        spot.bet, spot.gain = 0, None
    for seat in order:
        state.spots[seat].pay(state.options.ante)
    table.emit(events.RoundBegan(state.round, state.options.rounds, dealer))
    yield from table.show(state.hands[seat].top for seat in order)
    yield from table.give({seat: [state.hands[seat].bottom] for seat in order})
    table.emit(events.Dealt(tuple(tuple(hand.cards_for(None)) for hand in state.hands), None))


def take_bets(table: Table, state: PotState) -> Script[None]:
    waiting = deque(state.live)
    while waiting and len(state.live) > 1:
        state.turn = seat = waiting.popleft()
        match (yield from table.ask(seat, Call, Bet, Fold)):
            case Bet(stake):
                state.stake = stake
                state.bets += 1
                match_stake(state, seat)
                waiting = deque(other for other in table.after(seat) if other in state.live)
                table.emit(events.Raised(seat, stake, opening=state.bets == 1))
            case Call():
                table.emit(events.Called(seat, match_stake(state, seat)))
            case Fold():
                state.live.remove(seat)
                table.emit(events.Folded(seat))
    state.turn = None


def match_stake(state: PotState, seat: Seat) -> int:
    spot = state.spots[seat]
    owed, spot.bet = state.stake - spot.bet, state.stake
    spot.pay(owed)
    return owed


def take_turn(table: Table, state: PotState, seat: Seat) -> Script[None]:
    """A player who can only stand is asked all the same: skipping them would announce a bust."""
    state.turn = seat
    while isinstance((yield from table.ask(seat, Hit, Stand)), Hit):
        (card,) = yield from table.show([state.stock.top])
        state.hands[seat].append(state.stock.top)
        table.emit(events.Drew(seat, card, None))
    state.turn = None
    table.emit(events.Stood(seat))


def show_down(table: Table, state: PotState) -> Script[dict[Seat, int]]:
    yield from table.show(slot for seat in state.live for slot in state.hands[seat])
    totals = {}
    for seat in state.live:
        cards = state.hands[seat].cards()
        if overdrawn(cards):
            raise Foul("overdrew", seat)
        totals[seat] = total(cards)
        table.emit(events.Showed(seat, tuple(cards), totals[seat]))
    return totals


def award(table: Table, state: PotState, winners: Sequence[Seat], claim: events.Claim) -> None:
    share, odd = divmod(state.pot, len(winners))
    won = dict.fromkeys(winners, share) | {winners[0]: share + odd}
    for seat in state.seated:
        state.spots[seat].settle(won.get(seat, 0))
    state.due = table.after(state.dealer)[0]
    for seat, chips in won.items():
        table.emit(events.TookPot(seat, chips, claim))
