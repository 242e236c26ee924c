"""Mighty's `hard` against the `hard` of release 1, on paired deals."""

from itertools import combinations
from random import Random
from typing import NamedTuple

from engine.bots.bot import Turn
from engine.bots.mighty import Hard, Normal, bidding
from engine.bots.mighty.declaring import Forecast, Plan
from engine.bots.mighty.playing import Prospect
from engine.bots.mighty.worlds import Guesser
from engine.dealing.open import OpenDealer
from engine.engine import Engine
from engine.games import find_game
from engine.games.mighty import laws
from engine.games.mighty.laws import ALL_POINTS, NO_TRUMP, PLAYERS, Contract
from engine.games.mighty.moves import Bid, Discard, Friend
from engine.games.mighty.state import MightyOptions
from engine.moves import Pass
from engine.simulation import audience
from models.player import Player
from tests.bench.bots import SEED, Stopwatch


class FirstHard(Normal):
    """Release 1 bid only its best suit, only for a gain, and tried each choice on 40 guesses."""

    def bid(self, view):
        trump = bidding.best_suit(view.hand)
        least = laws.lowest_bid(trump, view.contract, view.minimum)
        if least > min(ALL_POINTS, bidding.estimate(view.hand, trump) + 1.5):
            return Pass()
        best = self.best_of(view, [Plan(trump, range(least, ALL_POINTS + 1))])
        return Bid(trump, best.points) if best.gain > 0 else Pass()

    def discard(self, view, contract):
        final = laws.with_trump(contract, self.trump(view, contract))
        spare = bidding.least_useful(view.hand, final.trump)[: view.kitty + 1]
        bids = range(final.points, final.points + 1)
        plans = [Plan(final.trump, bids, None, away) for away in combinations(spare, view.kitty)]
        return Discard(self.best_of(view, plans).plan.away)

    def friend(self, view, contract):
        missing = bidding.missing_cards((*view.hand, *view.put_away), contract.trump)
        bids = range(contract.points, contract.points + 1)
        plans = [Plan(contract.trump, bids, call, view.put_away) for call in (*missing[:2], "none")]
        return Friend(self.best_of(view, plans).plan.call)

    def play(self, view, trick, turn):
        habit = super().play(view, trick, turn)
        plays = [play for play in dict.fromkeys((habit, *turn.moves)) if play.suit != NO_TRUMP]
        if len(plays) < 2:
            return habit
        prospects = [Prospect(play, view, self.seat, self.unplayed(view)) for play in plays]
        self.try_all(view, prospects)
        return max(prospects, key=lambda each: each.gain + 0.25 * (each.play == habit)).play

    def best_of(self, view, plans):
        forecasts = [Forecast(plan, view, self.seat) for plan in plans]
        self.try_all(view, forecasts)
        return max(forecasts, key=lambda forecast: forecast.gain)

    def try_all(self, view, choices):
        guesser = Guesser(view, self.seat, [*self.tricks, *filter(None, [view.trick])])
        for _guess in range(min(40, 9000 // (len(choices) * sum(view.counts)))):
            layout = guesser.guess(self.rng)
            for choice in choices:
                choice.try_on(layout)


class Declared(NamedTuple):
    contract: Contract
    minimum: int
    alone: bool
    made: bool


class Deal(NamedTuple):
    scores: list[int]
    """Of `hard` in each seat in turn. Five alike would have scores that add up to 0."""
    declared: list[Declared]
    """The contracts that `hard` played."""
    slowest: float


def play_deal(number):
    """One deal five times over, with `hard` in each seat among four of release 1."""
    remembered, scores, declared = {}, [], []
    with Stopwatch(Hard) as stopwatch:
        for seat in range(PLAYERS):
            engine = _play(number, seat, remembered)
            view, outcome = engine.view(seat), engine.outcome
            scores.append(outcome.scores[seat])
            if view.declarer == seat:
                made = outcome.reason == "made"
                declared.append(Declared(view.contract, view.minimum, view.call == "none", made))
    return Deal(scores, declared, stopwatch.slowest)


def _play(number, newcomer, remembered):
    """A bot's luck depends only on what lies before it. So the five games of a deal differ only
    where `hard` makes them differ, and a move that was worked out once is `remembered`.
    """
    options, players = MightyOptions(), [Player(str(seat)) for seat in range(PLAYERS)]
    engine = Engine(find_game("mighty"), options, players, OpenDealer(Random(f"{SEED}/{number}")))
    bots = {
        seat: (Hard if seat == newcomer else FirstHard)(seat, options, Random(), False)
        for seat in range(PLAYERS)
    }
    engine.start(audience(bots))
    while engine.outcome is None:
        seat = engine.awaited[0]
        view = engine.view(seat)
        key = repr((seat, view, bots[seat].tricks)), seat == newcomer
        if key not in remembered:
            bots[seat].rng.seed(f"{SEED}/{number}/{seat}/{view.phase}/{view.hand}")
            remembered[key] = bots[seat].choose(Turn(engine, seat))
        engine.play(seat, remembered[key])
    return engine
