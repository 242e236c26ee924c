"""A card counter: it follows the cards that it has seen, learns who lies, and plans its way out."""

from collections.abc import Sequence
from itertools import cycle
from math import exp
from random import Random

from engine.bots.bot import Turn
from engine.bots.cheat.duel import RIVAL, US, Duel, Style, draw_lucks
from engine.bots.cheat.guesses import Exposure
from engine.bots.cheat.normal import SMALL_PILE, Normal
from engine.bots.cheat.odds import mean
from engine.bots.cheat.reader import CALLS, Reader
from engine.bots.cheat.simple import Laying, without
from engine.game import Event
from engine.games.cheat import CheatOptions, CheatView, Dealt, Played, Revealed, is_lie
from engine.moves import Move
from models.card import Card, rank_name
from models.player import Seat

PILES = 4
"""How many guesses at the pile are tried before a move."""
ROWDY = 2
"""After so many wrong calls by others, it no longer has to do the table's calling itself."""
SURE, BAR_LARGE, BAR_SMALL = 0.88, 0.75, 0.5
"""The doubt that it calls on until then: from the front, and from behind on each size of pile."""
HARMLESS = 3
"""Someone who is this many turns behind us is not worth a risk."""
RIVAL_PACE, RIVAL_TROUBLE = 1.1, 3
"""A rival is taken to need this many turns for each play, and so many more to get out."""
SPREAD = 0.3
"""By what share the rest of a race may turn out longer or shorter than planned."""
MARGIN, RESTRAINT = 0.02, 0.1
"""What a call must add to its chance of winning, and how much more once it is as weary as 1."""
DUELS = 16
"""How many games are played out for each move that is tried."""
DUEL_PLAYS = 4
"""How many of the likeliest plays are tried in a duel."""
DUEL_WORTH = 15
"""How many turns a won duel is worth."""
DUEL_MARGIN = 0.04
"""So few games are played out that a smaller gain than this is probably chance."""
DUEL_CALLS = (0.02, 0.02, 0.95, 0.99)
"""How often it expects to call, at each `Exposure` of its rival's."""


class Hard(Normal):
    wobble, price = 0.1, 1.2

    def __init__(self, seat: Seat, options: CheatOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self._reader: Reader | None = None
        self._wrong_calls = 0
        self._lucks: list[list[tuple[float, float]]] = []

    @property
    def reader(self) -> Reader:
        assert self._reader
        return self._reader

    def observe(self, event: Event) -> None:
        super().observe(event)
        if isinstance(event, Revealed):
            self._wrong_calls += not event.lied and event.callers != (self.seat,)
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
        if self._is_duel(view):
            self._lucks = [draw_lucks(self.rng) for _ in range(DUELS)]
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
            # The plan only breaks ties.
            tried.append((cost / 4 - DUEL_WORTH * worth, (cards, claim)))
        return tried

    def calls(self, view: CheatView, played: Played) -> bool:
        """One to one, a pass has nothing to hide: the rival can tell what we hold."""
        if self._is_duel(view) and view.counts[played.seat]:
            return self._calls_in_duel(view, played)
        return super().calls(view, played)

    def wants_to_call(self, view: CheatView, played: Played) -> bool:
        doubt = self.doubt(view, played) + self.eagerness(played) / 3
        if self._wrong_calls < ROWDY:
            return doubt > self._lone_bar(view, played) or self.needs_the_pile(view, played)
        return self._gain(view, played, doubt) > MARGIN + RESTRAINT * self.weariness(view) ** 2

    def doubt(self, view: CheatView, played: Played) -> float:
        if self.is_proven(view, played):
            return 1
        if (doubt := self.reader.doubt()) is None:
            return super().doubt(view, played)
        return 1 - (1 - doubt) * self.credible(view, played)

    def risk(self, view: CheatView, claim: str, count: int) -> float:
        if count == len(view.hand):
            return 1
        return 1 - (1 - self.reader.risk(claim, count, view.pile)) * self.safe(claim, count)

    def piles(self, view: CheatView) -> list[list[Card]]:
        return [guess.pile for guess in self.reader.count.guesses[:PILES]]

    def _race(self, view: CheatView, picked_up: int = 0) -> dict[Seat, float]:
        """In how many turns each seat could be out, if the player has picked up so many cards."""
        return {
            seat: self.turns(view, view.counts[seat] + picked_up * (seat == view.player))
            + (seat - view.player - 1) % len(view.counts) / len(view.counts)
            for seat in self.seats(view)
        }

    def _lone_bar(self, view: CheatView, played: Played) -> float:
        """Where nobody else calls, whoever is ahead wins unless we catch them out."""
        race = self._race(view)
        if race[self.seat] == min(race.values()) or race[played.seat] > race[self.seat] + HARMLESS:
            return SURE
        bar = BAR_SMALL if view.pile <= SMALL_PILE else BAR_LARGE
        return SURE - (SURE - bar) / view.most

    def _gain(self, view: CheatView, played: Played, doubt: float) -> float:
        """What a call would add to its chance of being the next one out."""
        plan = self.plan(view, played.claim, self.seat)

        def chance(hand: Sequence[Card], picked_up: int = 0) -> float:
            race = {
                s: RIVAL_PACE * n + RIVAL_TROUBLE for s, n in self._race(view, picked_up).items()
            }
            race[self.seat] = own = plan.distance(hand) + (plan.wait - 1) / len(race)
            spread = 1 + SPREAD * max(0, min(race.values()))
            return 1 / sum(exp((own - each) / spread) for each in race.values())

        wrong = mean(chance([*view.hand, *pile]) for pile in self.piles(view))
        return doubt * chance(view.hand, view.pile + 1) + (1 - doubt) * wrong - chance(view.hand)

    def _is_duel(self, view: CheatView) -> bool:
        return len(self.seats(view)) == 2 and self.options.ranks == "up"

    def _calls_in_duel(self, view: CheatView, played: Played) -> bool:
        doubt = self.doubt(view, played)
        right, wrong, quiet = (self._duel(view, played.claim, each) for each in (RIVAL, US, None))
        return doubt * right + (1 - doubt) * wrong - quiet > DUEL_MARGIN

    def _duel(
        self, view: CheatView, claim: str, taker: int | None, cards: Sequence[Card] = ()
    ) -> float:
        """How the duel goes after this claim, if we lay any `cards` and `taker` picks up."""
        (rival,) = (seat for seat in self.seats(view) if seat != self.seat)
        calls, cheap_calls = map(self._rival_calls, (False, True))
        ours = Style(
            1 - max(calls[Exposure.CLOSE], cheap_calls[Exposure.CLOSE]), DUEL_CALLS, DUEL_CALLS
        )
        theirs = Style(self.reader.cover_rate(rival), calls, cheap_calls)
        duel = Duel(view.most, self.copies, view.ranks, (ours, theirs))
        hand, results = without(view.hand, cards), []
        for guess, lucks in zip(cycle(self.reader.count.guesses), self._lucks):
            hands, pile = [hand, guess.hands[rival]], [*guess.pile, *cards]
            if taker is not None:
                hands[taker], pile = hands[taker] + pile, []
            results.append(duel.play_out(hands, pile, US if cards else RIVAL, claim, lucks))
        return mean(results)

    def _rival_calls(self, small_pile: bool) -> list[float]:
        """Calls for no reason would be our good luck, so only those that were seen count."""
        calls = self.reader.call_rates(small_pile)
        usual = CALLS[Exposure.NONE]
        for hunch in Exposure.NONE, Exposure.CLOSE:
            calls[hunch] = max(0, calls[hunch] - usual) / (1 - usual)
        return [*calls.values()]
