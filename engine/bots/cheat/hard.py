"""A card counter: it follows the cards that it has seen, learns who lies, and plans its way out."""

from collections.abc import Hashable, Sequence
from math import exp
from random import Random
from statistics import fmean, median_low
from typing import NamedTuple

from engine.bots.bot import Turn
from engine.bots.cheat.duel import Duel, Style
from engine.bots.cheat.guesses import Count
from engine.bots.cheat.habits import Habits
from engine.bots.cheat.normal import Normal, weigh
from engine.bots.cheat.plans import PLANS
from engine.bots.cheat.simple import without
from engine.game import Event
from engine.games.cheat import (
    Called,
    CheatOptions,
    CheatView,
    Cleared,
    Dealt,
    Discarded,
    Found,
    Laid,
    Passed,
    PickedUp,
    Played,
    Revealed,
    WentOut,
    is_lie,
)
from engine.moves import Move
from models.card import Card, rank_name
from models.player import Seat

SAMPLE = 4
"""How many guesses are tried before a move."""
SMALL_PILE = 4
FIBS = (0.12, 0.4)
ROLLS = 24
EDGE = 0.05
MINE = (0.05, 0.8, 0.95)
TRUST = 0.03
CALLED = (0.15, 0.6, 0.9)
PRICE2 = 1.5
PRICE = 0.4
SPREAD = 0.3
MARGIN = 0.0
TIRE = 80
BLUR = 0.002


class Seen(NamedTuple):
    played: Played
    kind: Hashable
    needs: Sequence[float]


class Hard(Normal):
    wobble = 0.1

    def __init__(self, seat: Seat, options: CheatOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self._count: Count | None = None
        self._ranks = [*map(rank_name, options.all_ranks)]
        self._seats = 0
        self._laid: tuple[Card, ...] = ()
        self._takers: Sequence[Seat] = ()
        self._plays_seen: list[Seen] = []
        self._lies, self._calls = Habits(), Habits()
        self._occasion: Hashable = None

    def observe(self, event: Event) -> None:
        super().observe(event)
        if isinstance(event, Dealt):
            self._seats = len(event.counts)
            self._count = Count(self.seat, self.options.all_cards, event.counts, 0, self.rng)
        if not (count := self._count):
            return
        if not isinstance(event, PickedUp | Found):
            self._settle(count)
        match event:
            case Laid():
                self._laid = event.cards
            case Played():
                self._follow(count, event)
            case Passed() | Called() if event.seat == self.seat:
                self._calls.note(self._occasion, isinstance(event, Called))
            case Revealed():
                if self._plays_seen:
                    self._learn(self._plays_seen.pop(), event.lied)
                count.turn_up(event.seat, event.cards)
                self._takers = (event.seat,) if event.lied else event.callers
            case Found() if self._takers:
                count.find(event.plays, self._takers)
                if len(self._takers) == 1 and len(event.plays) == len(self._plays_seen) + 1:
                    for seen, play in zip(self._plays_seen, event.plays, strict=False):
                        self._learn(seen, is_lie(play.cards, play.claim))
            case Cleared():
                count.clear()
                self._plays_seen = []
            case Discarded():
                count.discard(
                    event.seat, [c for c in self.options.all_cards if c.index == event.rank]
                )
                self._ranks = [r for r in self._ranks if r != event.rank] or self._ranks
            case WentOut():
                self._seats -= 1

    def _settle(self, count: Count) -> None:
        if self._takers:
            count.pick_up(self._takers)
            self._takers, self._plays_seen = (), []

    def _follow(self, count: Count, played: Played) -> None:
        pile = len(count.guesses[0].pile)
        if played.seat == self.seat:
            level = median_low(count.exposure(played.claim, played.count, self.copies))
            self._occasion = (level, pile < SMALL_PILE)
        kind = (played.seat, played.count > 1, pile < SMALL_PILE)
        plan = PLANS[self.options.ranks](
            self.options.cards, self._ranks, self._seats, played.claim, self._seats, PRICE
        )
        shares = count.play(played, self._lie_rates(kind), plan)
        short = weigh(0.02 + 0.96 * shares[2], self.nerve(played))
        cover = (1 - short) * shares[1] / ((shares[0] + shares[1]) or 1)
        self._plays_seen.append(Seen(played, kind, (1 - short - cover, cover, short)))
        if played.seat == self.seat:
            count.turn_up(self.seat, self._laid)

    def _lie_rates(self, kind: Hashable) -> list[float]:
        return [*(self._lies.rate((kind, need), usual) for need, usual in enumerate(FIBS)), 1]

    def _learn(self, seen: Seen, lied: bool) -> None:
        rates = self._lie_rates(seen.kind)
        fits = [s * (r if lied else 1 - r) + 1e-9 for s, r in zip(seen.needs, rates, strict=True)]
        for need in range(2):
            self._lies.note((seen.kind, need), lied, fits[need] / sum(fits))

    def choose(self, turn: Turn[CheatView]) -> Move:
        view = turn.view
        if not self._count:  # It has taken over a game in progress.
            self._count = Count(self.seat, self.deck(view), view.counts, view.pile, self.rng)
            self._ranks, self._seats = [*view.ranks], len(view.counts) - len(view.out)
        self._settle(self._count)
        self._count.look(view.hand)
        return super().choose(turn)

    def doubt(self, view: CheatView, played: Played) -> float:
        if self.is_proven(view, played):
            return 1.0
        if not self._plays_seen:
            return super().doubt(view, played)
        seen = self._plays_seen[-1]
        return sum(s * r for s, r in zip(seen.needs, self._lie_rates(seen.kind), strict=True))

    def risk(self, view: CheatView, claim: str, count: int) -> float:
        assert self._count
        small = view.pile < SMALL_PILE
        rates = [self._calls.rate((level, small), usual) for level, usual in enumerate(CALLED)]
        return fmean(rates[level] for level in self._count.exposure(claim, count, self.copies))

    def price(self, view: CheatView) -> float:
        return PRICE2 if self._seats == 2 else PRICE

    def piles(self, view: CheatView) -> list[list[Card]]:
        assert self._count
        return [guess.pile for guess in self._count.guesses[:SAMPLE]]

    def calls(self, view: CheatView, played: Played) -> bool:
        assert self._count
        if not view.counts[played.seat]:
            return True
        doubt = self.doubt(view, played)
        seats = [s for s in range(len(view.counts)) if s not in view.out]
        if self._duelling:
            claim = played.claim

            def value(taker):
                return self._value(view, 1, claim, (), taker)

            gain = doubt * value(1) + (1 - doubt) * value(0) - value(None)
            return gain > EDGE
        plans = {s: self.plan(view, played.claim, s) for s in seats}
        gain = 0.0
        for guess in self.rng.sample(self._count.guesses, SAMPLE):
            now = {s: plans[s].distance(guess.hands[s]) + plans[s].wait / len(seats) for s in seats}
            spread = 1 + SPREAD * min(now.values())
            for taker, chance in (played.seat, doubt), (self.seat, 1 - doubt):
                plan = plans[taker]
                then = now | {
                    taker: plan.distance(guess.hands[taker] + guess.pile) + plan.wait / len(seats)
                }
                gain += chance * (self._chance(then, spread) - self._chance(now, spread)) / SAMPLE
        margin = MARGIN + (0.02 * (view.turn / TIRE) ** 2 if len(seats) > 2 else 0)
        return gain + self.rng.gauss(0, BLUR) > margin

    def _chance(self, distances: dict[Seat, float], spread: float) -> float:
        return 1 / sum(exp((distances[self.seat] - each) / spread) for each in distances.values())

    @property
    def _duelling(self):
        return self._seats == 2 and self.options.ranks == "up"

    def _plays(self, view, may_skip):
        plays = list(super()._plays(view, may_skip))
        if not self._duelling or len(plays) == 1:
            yield from plays
            return
        for cost, (cards, claim) in sorted(plays, key=lambda p: p[0])[:4]:
            risk = self.risk(view, claim, len(cards)) if len(cards) < len(view.hand) else 1
            taker = 0 if is_lie(cards, claim) else 1
            value = risk * self._value(view, 0, claim, cards, taker) + (1 - risk) * self._value(
                view, 0, claim, cards, None
            )
            yield cost * TRUST * 10 - value * 10, (cards, claim)

    def _value(self, view, player, claim, cards, taker):
        (rival,) = (s for s in range(len(view.counts)) if s != self.seat and s not in view.out)
        calls = [self._calls.rate((level, False), usual) for level, usual in enumerate(CALLED)]
        calls[0] = max(calls[0] - 0.1, self._calls.rate((0, True), 0) / 2)
        styles = Style(1 - calls[0], MINE), Style(self._lie_rates((rival, False, False))[1], calls)
        duel = Duel(view.most, self.copies, view.ranks, styles)
        total = 0
        mine = without(view.hand, cards)
        for n in range(ROLLS):
            guess = self._count.guesses[n % 24]
            hands, pile = [mine, guess.hands[rival]], [*guess.pile, *cards]
            if taker is not None:
                hands[taker], pile = hands[taker] + pile, []
            total += duel.play_out(hands, pile, player, claim, self.rng)
        return total / ROLLS
