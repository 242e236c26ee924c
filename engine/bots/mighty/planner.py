"""The bot that guesses the hidden cards many times over, and plays each guess out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations

from engine.bots.bot import Turn
from engine.bots.mighty import bidding
from engine.bots.mighty.contest import best_choice
from engine.bots.mighty.declaring import Forecast, Plan
from engine.bots.mighty.players import Normal
from engine.bots.mighty.playing import Prospect, unlike_plays
from engine.bots.mighty.worlds import Guesser, Layout
from engine.games.mighty import laws
from engine.games.mighty.laws import (
    ALL_POINTS,
    MIGHTY,
    NO_TRUMP,
    TRUMPS,
    Contract,
    FriendCall,
    Trick,
)
from engine.games.mighty.moves import Bid, Discard, Friend, Play
from engine.games.mighty.state import MightyView
from engine.moves import Move, Pass
from models.card import JOKER, Card

HOPELESS = 2.0
"""A hand whose estimate is this far short of a bid is not worth the thought."""
CLOSE = 1.0
"""A second trump is worth a thought if its estimate is within this of the best."""
ALONE = 13.5
"""Playing alone is worth a thought from this estimate up."""
DEFENDING, BEFRIENDED = -3.0, 3.0
"""What a pass is worth, in score: to a defender, and to the likely friend."""
PLAN_CARDS = 75
"""Trying a plan takes as long as playing this many cards."""


class Hard(Normal):
    """Bids what the hand is worth: it tries each likely trump, with a friend and alone."""

    def bid(self, view: MightyView) -> Move:
        bids = {
            trump: range(laws.lowest_bid(trump, view.contract, view.minimum), ALL_POINTS + 1)
            for trump in TRUMPS
        }
        plans = [
            plan
            for plan in _likely_plans(view.hand, bids)
            if plan.bids[0] <= bidding.estimate(view.hand, plan.trump) + HOPELESS
        ]
        if plans and (best := self._best(view, plans)).gain > _worth_of_passing(view):
            return Bid(best.plan.trump, best.points)
        return Pass()

    def discard(self, view: MightyView, contract: Contract) -> Discard:
        plans = [
            plan._replace(away=away)
            for plan in _likely_plans(view.hand, _changes(contract))
            for away in _likely_discards(view, plan.trump)
        ]
        return Discard(tuple(self._best(view, plans).plan.away or ()))

    def trump(self, view: MightyView, contract: Contract) -> str:
        plans = _likely_plans(view.hand, _changes(contract))
        if len({plan.trump for plan in plans}) == 1:
            return plans[0].trump
        return self._best(view, [plan._replace(away=view.put_away) for plan in plans]).plan.trump

    def friend(self, view: MightyView, contract: Contract) -> Friend:
        missing = bidding.missing_cards((*view.hand, *view.put_away), contract.trump)
        calls: list[FriendCall] = [*missing[:3], "none"]
        agreed = _changes(contract)[contract.trump]
        plans = [Plan(contract.trump, agreed, call, view.put_away) for call in calls]
        return Friend(self._best(view, plans).plan.call or "none")

    def play(self, view: MightyView, trick: Trick, turn: Turn[MightyView]) -> Move:
        habit = super().play(view, trick, turn)
        assert isinstance(habit, Play)
        legal = [move for move in turn.moves if isinstance(move, Play) and move.suit != NO_TRUMP]
        unplayed = self.unplayed(view)
        # The rule of thumb comes first, so that it settles a tie.
        plays = unlike_plays([habit, *legal], view, trick, unplayed)
        if len(plays) == 1:
            return habit
        prospects = [Prospect(play, view, self.seat, unplayed) for play in plays]
        return best_choice(prospects, self._guesser(view), sum(view.counts)).play

    def _best(self, view: MightyView, plans: Sequence[Plan]) -> Forecast:
        forecasts = [Forecast(plan, view, self.seat) for plan in plans]
        return best_choice(forecasts, self._guesser(view), PLAN_CARDS)

    def _guesser(self, view: MightyView) -> Callable[[], Layout]:
        guesser = Guesser(view, self.seat, [*self.tricks, *filter(None, [view.trick])])
        return lambda: guesser.guess(self.rng)


def _changes(contract: Contract) -> dict[str, range]:
    """The one bid that the declarer can have at each trump, unless it would be too high."""
    points = {trump: laws.with_trump(contract, trump).points for trump in TRUMPS}
    return {trump: range(bid, min(bid, ALL_POINTS) + 1) for trump, bid in points.items()}


def _likely_plans(hand: Sequence[Card], bids: Mapping[str, range]) -> list[Plan]:
    """The trumps with the most to spare over their lowest bids. A strong hand also tries alone."""
    estimates = {trump: bidding.estimate(hand, trump) for trump in TRUMPS if bids[trump]}
    spare = {trump: estimate - bids[trump][0] for trump, estimate in estimates.items()}
    plans = []
    for trump in sorted(spare, key=lambda trump: -spare[trump])[:3]:
        if spare[trump] >= max(spare.values()) - CLOSE * (2 if trump == NO_TRUMP else 1):
            plans.append(Plan(trump, bids[trump]))
            if estimates[trump] >= ALONE:
                plans.append(Plan(trump, bids[trump], "none"))
    return plans


def _likely_discards(view: MightyView, trump: str) -> Iterator[tuple[Card, ...]]:
    return combinations(bidding.least_useful(view.hand, trump)[: view.kitty + 1], view.kitty)


def _worth_of_passing(view: MightyView) -> float:
    """The declarer usually calls for the mighty or, holding that, for the joker."""
    if MIGHTY[view.contract.trump if view.contract else NO_TRUMP] in view.hand:
        return BEFRIENDED
    return (BEFRIENDED + DEFENDING) / 2 if JOKER in view.hand else DEFENDING
