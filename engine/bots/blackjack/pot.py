"""Players of the pot game."""

from collections import Counter
from functools import partial
from random import Random

from engine.bots.blackjack.odds import Chances, Odds, Plan, Points, rivals_tie
from engine.bots.bot import Bot, Turn
from engine.game import Event
from engine.games.blackjack import events
from engine.games.blackjack.pot import Bet, Call, Fold, Hit
from engine.games.blackjack.state import BlackjackOptions, Stand
from engine.games.blackjack.totals import total
from engine.games.blackjack.view import BlackjackView
from engine.moves import Move
from models.card import Card
from models.player import Seat

STRONG = 19
"""A total on two cards that anyone would bet on."""
SMALL_BET = 4


class Easy(Bot[BlackjackOptions, BlackjackView]):
    """Looks at its own cards alone: draws to 17, bets on 19, and calls unless it is dear."""

    def choose(self, turn: Turn[BlackjackView]) -> Move:
        view = turn.view
        points = own_points(view).total
        if Hit in turn.kinds:
            return Hit() if points < 17 and turn.allows(Hit()) else Stand()
        if points >= STRONG and not view.stake:
            return raise_to(view, self.rng.randint(2, SMALL_BET))
        hopeless = 12 <= points <= 17 and owed(view, self.seat) > SMALL_BET
        return Fold() if hopeless else Call()


class Normal(Bot[BlackjackOptions, BlackjackView]):
    """Weighs its hand against the cards on show, but reads nothing into the others' bets."""

    def choose(self, turn: Turn[BlackjackView]) -> Move:
        view = turn.view
        odds = Odds(card for seat in range(len(view.places)) for card in seen(view, seat))
        if Hit in turn.kinds:
            plan = self.plan(view, odds, self.endings(view, odds, drawing=True))
            return Hit() if turn.allows(Hit()) and plan.hits(own_points(view)) else Stand()
        rivals = self.endings(view, odds, drawing=False)
        return self.wager(view, odds, rivals)

    def wager(self, view: BlackjackView, odds: Odds, rivals: dict[Seat, Chances]) -> Move:
        share = self.plan(view, odds, rivals).worth(own_points(view))
        mood = self.rng.uniform(-0.1, 0.1)
        if share + mood > (0.7 if view.stake else 0.2 + 1 / (len(rivals) + 1)):
            return raise_to(view, view.stake + self.rng.randint(2, 2 * SMALL_BET))
        # A bet is seldom made on nothing, so the hand is worth less than it looks.
        return self.call_or_fold(view, 0.7 * share)

    def call_or_fold(self, view: BlackjackView, share: float, if_folded: float = 0) -> Move:
        cost = owed(view, self.seat)
        worth_it = share * (view.pot + cost) - cost >= if_folded * view.pot
        return Call() if worth_it or not cost else Fold()

    def tell(self, seat: Seat, start: Points) -> float:
        """How well these first two cards would explain a rival's betting."""
        return 1

    def endings(self, view: BlackjackView, odds: Odds, *, drawing: bool) -> dict[Seat, Chances]:
        """How each rival's hand may end."""
        order = acting_order(view)
        done = order[: order.index(self.seat)] if drawing else []
        return {
            seat: (odds.has_played if seat in done else odds.yet_to_play)(
                seen(view, seat), partial(self.tell, seat)
            )
            for seat in order
            if seat != self.seat
        }

    def plan(self, view: BlackjackView, odds: Odds, rivals: dict[Seat, Chances]) -> Plan:
        if self.options.ties == "split":
            return Plan(odds, [*rivals.values()], tie_share=0.5)
        return Plan(odds, [*rivals.values()], tie_share=None if view.dealer == self.seat else 0)


class Hard(Normal):
    """Also reads bets, learns who bluffs and who folds, and sizes its own bets to suit."""

    def __init__(self, seat: Seat, options: BlackjackOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self._raises: Counter[Seat] = Counter()
        """In this round."""
        self._checked: set[Seat] = set()
        self._called: set[Seat] = set()
        self._shown_bets: Counter[Seat] = Counter()
        self._bluffs: Counter[Seat] = Counter()

    def observe(self, event: Event) -> None:
        match event:
            case events.RoundBegan():
                self._raises, self._checked, self._called = Counter(), set(), set()
            case events.Raised(seat):
                self._raises[seat] += 1
            case events.Called(seat, paid):
                (self._called if paid > SMALL_BET else self._checked).add(seat)
            case events.Showed(seat, cards) if self._raises[seat]:
                self._shown_bets[seat] += 1
                self._bluffs[seat] += total(cards[:2]) < STRONG - 1

    def tell(self, seat: Seat, start: Points) -> float:
        strong = start.total >= STRONG
        if self._raises[seat]:
            bluffing = min(1, 2 * (self._bluffs[seat] + 0.2) / (self._shown_bets[seat] + 3))
            return 1 if strong else bluffing ** self._raises[seat]
        if seat in self._called:
            return 0.3 if 12 <= start.total <= 17 else 1
        return 0.4 if strong and seat in self._checked else 1

    def wager(self, view: BlackjackView, odds: Odds, rivals: dict[Seat, Chances]) -> Move:
        share = self.plan(view, odds, rivals).worth(own_points(view))
        edge = share - 1 / (len(rivals) + 1) + self.rng.uniform(-0.04, 0.04)
        if share > 0.66 or edge > 0.25:
            return raise_to(view, view.stake + self.rng.randint(3, 5) * self.options.max_bet // 5)
        if not view.stake and (edge > 0.03 or self.rng.random() < 0.08):
            return raise_to(view, self.rng.randint(3, 6) * max(1, self.options.ante))
        deals = view.dealer == self.seat and self.options.ties == "dealer"
        return self.call_or_fold(view, share, rivals_tie([*rivals.values()]) if deals else 0)


def seen(view: BlackjackView, seat: Seat) -> list[Card]:
    return [card for hand in view.places[seat].hands for card in hand.cards if card]


def own_points(view: BlackjackView) -> Points:
    return Points.of(filter(None, view.hand))


def owed(view: BlackjackView, seat: Seat) -> int:
    return view.stake - view.places[seat].bet


def acting_order(view: BlackjackView) -> list[Seat]:
    """Those still in the round, the dealer last."""
    assert view.dealer is not None
    seats = [*range(view.dealer + 1, len(view.places)), *range(view.dealer + 1)]
    return [s for s in seats if any(hand.status != "folded" for hand in view.places[s].hands)]


def raise_to(view: BlackjackView, stake: int) -> Move:
    """As near to `stake` as the rules allow, which may be a mere call."""
    if view.most_bet < view.least_bet:
        return Call()
    return Bet(max(view.least_bet, min(stake, view.most_bet)))
