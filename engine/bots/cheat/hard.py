"""A card counter: it follows the cards that it has seen, learns who lies, and plans its way out."""

from collections.abc import Sequence
from math import exp
from random import Random
from statistics import fmean

from engine.bots.bot import Turn
from engine.bots.cheat.duel import RIVAL, US, Duel, Style
from engine.bots.cheat.guesses import Exposure
from engine.bots.cheat.normal import Normal
from engine.bots.cheat.reader import Reader
from engine.bots.cheat.simple import Laying, without
from engine.game import Event
from engine.games.cheat import CheatOptions, CheatView, Dealt, Played, is_lie
from engine.moves import Move
from models.card import Card, rank_name
from models.player import Seat

SAMPLE = 4
"""How many guesses are tried before a move, at a table of three or more."""
SPREAD = 0.3
"""How much the rest of a race may turn out longer or shorter than planned."""
RESTRAINT = 0.02
"""What a call must add to its chance of winning, once it is as weary as 1."""
MARGIN = 0.015
PACE=1.1
BASE=3
S0=1
UPSET=1
PRICE=1
Q=0
DUEL_GAMES = 16
"""How many times a duel is played out from each position."""
DUEL_PLAYS = 4
"""How many of the likeliest plays are tried in a duel."""
DUEL_WORTH = 30
"""How many turns a won duel is worth."""
DUEL_MARGIN = 0.04
"""So few games are played out that a smaller gain than this is probably chance."""
DUEL_CALLS = (0.02, 0.95, 0.99)
"""How often it expects to call, at each `Exposure` of its rival's."""
DUEL_PRICE = 1.5


class Hard(Normal):
    wobble = 0.1

    def __init__(self, seat: Seat, options: CheatOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self._reader: Reader | None = None

    @property
    def reader(self) -> Reader:
        assert self._reader
        return self._reader

    def observe(self, event: Event) -> None:
        super().observe(event)
        if isinstance(event, Dealt):
            ranks = [*map(rank_name, self.options.all_ranks)]
            self._reader = Reader(self.seat, self.options, ranks, event.counts, 0, self.rng)
        elif self._reader:
            self._reader.observe(event)

    def choose(self, turn: Turn[CheatView]) -> Move:
        view = turn.view
        if not self._reader:  # It has taken over a game in progress.
            table = view.ranks, view.counts, view.pile
            self._reader = Reader(self.seat, self.options, *table, self.rng)
        self._reader.look(view.hand)
        return super().choose(turn)

    def plays(self, view: CheatView, may_skip: bool) -> list[tuple[float, Laying]]:
        plays = super().plays(view, may_skip)
        if len(plays) == 1 or not self._is_duel(view):
            return plays
        tried = []
        for cost, (cards, claim) in sorted(plays, key=lambda play: play[0])[:DUEL_PLAYS]:
            risk = self.risk(view, claim, len(cards))
            called = self._duel(view, claim, US if is_lie(cards, claim) else RIVAL, cards)
            worth = risk * called + (1 - risk) * self._duel(view, claim, None, cards)
            tried.append((cost / 4 - DUEL_WORTH * worth / 2, (cards, claim)))
        return tried

    def wants_to_call(self, view: CheatView, played: Played) -> bool:
        doubt = self.doubt(view, played)
        if self._is_duel(view):
            right, wrong, quiet = (self._duel(view, played.claim, t) for t in (RIVAL, US, None))
            return doubt * right + (1 - doubt) * wrong - quiet > DUEL_MARGIN
        doubt += self.eagerness(played) / 3
        return self._gain(view, played, doubt) > MARGIN + RESTRAINT * self.weariness(view) ** 2

    def doubt(self, view: CheatView, played: Played) -> float:
        doubt = self.reader.doubt()
        return super().doubt(view, played) if not doubt or self.is_proven(view, played) else doubt

    def risk(self, view: CheatView, claim: str, count: int) -> float:
        return self.reader.risk(claim, count, view.pile) if count < len(view.hand) else 1

    def piles(self, view: CheatView) -> list[list[Card]]:
        return [guess.pile for guess in self.reader.count.guesses[:SAMPLE]]

    def price(self, view: CheatView) -> float:
        return DUEL_PRICE if self._is_duel(view) else PRICE

    def _gain(self, view: CheatView, played: Played, doubt: float) -> float:
        """What a call would add to its chance of being the next one out."""
        plan, seats = self.plan(view, played.claim, self.seat), self.seats(view)
        order = sorted(seats, key=lambda seat: (seat - played.seat - 1) % len(view.counts))

        def chance(own: float, picked_up: int = 0) -> float:
            race = {s: PACE * self.turns(view, view.counts[s] + picked_up * (s == played.seat)) + BASE for s in seats}
            race[self.seat] = own
            race = {seat: race[seat] + at / len(seats) for at, seat in enumerate(order)}
            spread = S0 + SPREAD * max(0, min(race.values()))
            return 1 / sum(exp((race[self.seat] - each) / spread) for each in race.values())

        own = plan.distance(view.hand)
        wrong = fmean(chance(plan.distance([*view.hand, *pile])) for pile in self.piles(view))
        return doubt * chance(own, view.pile + UPSET) + (1 - doubt) * wrong - chance(own)

    def _is_duel(self, view: CheatView) -> bool:
        return len(self.seats(view)) == 2 and self.options.ranks == "up"

    def _duel(
        self, view: CheatView, claim: str, taker: int | None, cards: Sequence[Card] = ()
    ) -> float:
        """How the duel goes after this claim, once we have laid any `cards` and `taker` picks up."""
        (rival,) = (seat for seat in self.seats(view) if seat != self.seat)
        calls = self.reader.call_rates(small_pile=False)
        # A call for no reason would be our good luck, which is not to be counted on.
        calls[Exposure.NONE] = max(0, calls[Exposure.NONE] - 0.1)
        ours = Style(1 - calls[Exposure.NONE], DUEL_CALLS)
        theirs = Style(self.reader.cover_rate(rival), [*calls.values()])
        duel = Duel(view.most, self.copies, view.ranks, (ours, theirs))
        hand, results = without(view.hand, cards), []
        for guess in self.reader.count.guesses[:DUEL_GAMES]:
            hands, pile = [hand, guess.hands[rival]], [*guess.pile, *cards]
            if taker is not None:
                hands[taker], pile = hands[taker] + pile, []
            results.append(duel.play_out(hands, pile, US if cards else RIVAL, claim, self.rng))
        return fmean(results)
