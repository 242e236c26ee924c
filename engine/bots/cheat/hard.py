"""A card counter: it follows the cards that it has seen, learns who lies, and plans its way out."""

from collections.abc import Iterator, Sequence
from math import exp, exp2
from random import Random
from statistics import fmean

from engine.bots.bot import Turn
from engine.bots.cheat.guesses import Count
from engine.bots.cheat.normal import Normal, weigh
from engine.bots.cheat.plans import DEAD_END, LIE
from engine.bots.cheat.simple import of_rank, without
from engine.game import Event
from engine.games.cheat import (
    Called,
    CheatOptions,
    CheatView,
    Dealt,
    Laid,
    Passed,
    Played,
    Revealed,
)
from engine.moves import Move
from models.card import Card
from models.decks import FRENCH
from models.player import Seat

WOBBLE = 0.15
"""Plays that differ by about this many turns are each chosen at times."""
ROWDY = 3
"""How many wrong calls by others halve its own daring."""
PILES = 6
"""How many guesses at the pile are tried before a call."""


class Hard(Normal):
    def __init__(self, seat: Seat, options: CheatOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self._count: Count | None = None
        self._laid: tuple[Card, ...] = ()
        self._liars: dict[Seat, float] = {}
        """How much more each seat lies than its cards explain, as the logarithm of the odds."""
        self._played: Played | None = None
        self._called = 0.1
        """How often our own plays have been called of late."""
        self._rash = 0
        """How many wrong calls the others have made."""

    def observe(self, event: Event) -> None:
        if isinstance(event, Dealt):
            self._count = self._new_count(event.counts, 0)
        if not (count := self._count):
            return
        match event:
            case Laid():
                self._laid = event.cards
            case Played():
                self._played = event
                count.play(event.seat, event.claim, event.count)
                if event.seat == self.seat:
                    count.turn_up(self.seat, self._laid)
            case Passed() | Called() if event.seat == self.seat:
                self._called += (isinstance(event, Called) - self._called) / 6
            case Revealed():
                if self._played:
                    surprise = event.lied - self._suspicion(count, self._played)
                    self._liars[event.seat] = 0.97 * self._liars.get(event.seat, 0) + surprise / 3
                self._rash += not event.lied and event.callers != (self.seat,)
                count.turn_up(event.seat, event.cards)
                count.pick_up((event.seat,) if event.lied else event.callers)

    def choose(self, turn: Turn[CheatView]) -> Move:
        view = turn.view
        if not self._count:  # It has taken over a game in progress.
            self._count = self._new_count(view.counts, view.pile)
        self._count.look(view.hand)
        return super().choose(turn)

    def lay(self, view: CheatView) -> tuple[Sequence[Card], str]:
        rank = view.hand[0].index
        if rank in view.claims and len(of_rank(view.hand, rank)[: view.most]) == len(view.hand):
            return view.hand, rank
        plays = list(self._plays(view))
        least = min(cost for cost, _, _ in plays)
        weights = [exp((least - cost) / WOBBLE) for cost, _, _ in plays]
        _, cards, claim = self.rng.choices(plays, weights)[0]
        return cards, claim

    def doubt(self, view: CheatView, played: Played) -> float:
        assert self._count
        if len(of_rank(view.hand, played.claim)) + played.count > self.copies:
            return 1.0
        return self._suspicion(self._count, played)

    def piles(self, view: CheatView) -> list[list[Card]]:
        assert self._count
        return [guess.pile for guess in self._count.guesses[:PILES]]

    def daring(self) -> float:
        """At a quiet table it has to do all the calling. At a rowdy one it can leave it be."""
        return exp2(-((self._rash / ROWDY) ** 2))

    def weariness(self, view: CheatView) -> float:
        """It can keep on for long only while it is the one caller."""
        return super().weariness(view) * (0.9 - 0.82 * self.daring())

    def _plays(self, view: CheatView) -> Iterator[tuple[float, Sequence[Card], str]]:
        """The plays worth a thought, each with the turns that it would leave us from going out."""
        assert self._count
        hand = self.rng.sample(view.hand, len(view.hand))
        pile = min(DEAD_END, self.turns(len(hand) + view.pile) - self.turns(len(hand)))
        for claim in view.claims:
            true = of_rank(hand, claim)[: view.most]
            plan = self.plan(view, claim, self.seat)
            whole, rivals = plan.distance(hand), self._count.most_held(claim)
            for count in range(1, min(view.most, len(hand)) + 1):
                if count <= len(true):
                    yield plan.distance(without(hand, true[:count])), true[:count], claim
                lie = plan.lie(hand, count)
                proven = fmean(held + count > self.copies for held in rivals)
                risk = 1 - (1 - proven) * (1 - self._called) ** count if count < len(hand) else 1
                left = plan.distance(without(hand, lie))
                setback = max(1, min(count, whole - left)) + pile
                yield left + LIE + risk * setback, lie, claim

    def _suspicion(self, count: Count, played: Played) -> float:
        """Guesses can all be wrong, and a player may lie with the true card in hand."""
        short = 0.03 + 0.93 * count.short
        return weigh(short, self.nerve(played) * exp(self._liars.get(played.seat, 0)))

    def _new_count(self, counts: Sequence[int], pile: int) -> Count:
        return Count(self.seat, FRENCH * self.options.decks, counts, pile, self.rng)
