"""Weighing the ways to declare, by playing each of them out on guesses at the other hands."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.bots.mighty import bidding
from engine.bots.mighty.worlds import PUT_AWAY, Layout, World, friend_in
from engine.games.mighty import laws
from engine.games.mighty.laws import PLAYERS, Contract, FriendCall, Trick
from engine.games.mighty.state import MightyView
from models.card import Card
from models.player import Seat


class Plan(NamedTuple):
    trump: str
    bids: range
    """The points that may be promised."""
    call: FriendCall | None = None
    away: Sequence[Card] | None = None
    """This and the call, if they are None, follow the rules of thumb once the kitty is seen."""


class Forecast:
    """What has come of one plan so far."""

    def __init__(self, plan: Plan, view: MightyView, seat: Seat) -> None:
        self.plan, self._view, self._seat = plan, view, seat
        self._totals = dict.fromkeys(plan.bids, 0)
        self._tries = 0

    @property
    def points(self) -> int:
        """The bid that has paid best."""
        return max(self._totals, key=self._totals.__getitem__)

    @property
    def gain(self) -> float:
        return self._totals[self.points] / self._tries

    def try_on(self, layout: Layout) -> None:
        plan, view, seat = self.plan, self._view, self._seat
        hands = [*layout[:PLAYERS]]
        own = [*hands[seat], *layout[PUT_AWAY][: view.kitty]]
        away = plan.away or bidding.least_useful(own, plan.trump)[: view.kitty]
        call = plan.call or bidding.usual_call(own, plan.trump)
        hands[seat] = [face for face in own if face not in away]
        points = [laws.points_in(away) * (each == seat) for each in range(PLAYERS)]
        trick = Trick(plan.trump, 1, view.tricks == 1, seat)
        unplayed = [face for face in laws.DECK if face not in away]
        world = World(hands, trick, seat, friend_in(hands, call, seat), points, unplayed)
        won, friend = world.play_out()
        share = laws.shares(seat, friend)[seat]
        self._tries += 1
        for bid in plan.bids:
            unit = laws.unit(Contract(plan.trump, bid), won, view.minimum, call == "none")
            self._totals[bid] += share * unit
