"""Reading a table: where the cards lie, who lies when, and which of our plays get called."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import NamedTuple

from engine.bots.cheat.guesses import Count, Exposure, Need
from engine.bots.cheat.habits import Habits
from engine.bots.cheat.odds import mean, nerve, weigh
from engine.bots.cheat.plans import PLANS
from engine.game import Event
from engine.games.cheat import (
    Called,
    CheatOptions,
    Cleared,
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
from models.card import Card
from models.player import Seat

CHEAP = 4
"""A pile with fewer cards is cheap to pick up, so what is done on it may only be bait."""
LIES = {Need.NONE: 0.07, Need.COVER: 0.3}
"""How often a stranger is taken to lie when they need not."""
DUEL_LIES = {Need.NONE: 0.2, Need.COVER: 0.7}
"""One to one, a rival who tells the truth loses anyway. It is the other sort that matters."""
CALLS = {Exposure.NONE: 0.1, Exposure.CLOSE: 0.1, Exposure.PILE: 0.85, Exposure.HAND: 0.95}
"""How often a stranger is taken to call."""
ONE_CARD_CALLS = CALLS | {Exposure.CLOSE: 0.3}
"""With one card a turn, a player who holds three of the rank is more easily tempted."""
MISCOUNT = 0.02
"""The chance that every guess is wrong."""


class Claim(NamedTuple):
    """A play on the pile, as it looked when it was made."""

    occasion: Hashable
    needs: dict[Need, float]


class Reader:
    def __init__(
        self,
        me: Seat,
        options: CheatOptions,
        ranks: Sequence[str],
        counts: Sequence[int],
        pile: int,
        rng: Random,
    ) -> None:
        self.count = Count(me, options.cards_of(ranks), counts, pile, rng)
        self._me, self._options = me, options
        self._ranks, self._seats = list(ranks), sum(map(bool, counts))
        self._lies, self._calls = Habits(), Habits()
        self._claims: list[Claim] = []
        self._laid: Sequence[Card] = ()
        self._occasion: Hashable = None
        """The kind of our own latest play."""
        self._takers: Sequence[Seat] = ()
        """Who is picking up. The guesses wait for what we find in the pile."""

    def observe(self, event: Event) -> None:
        if not isinstance(event, PickedUp | Found):
            self._finish_picking_up()
        match event:
            case Laid():
                self._laid = event.cards
            case Played():
                self._follow(event)
            case Passed() | Called() if event.seat == self._me:
                self._calls.note(self._occasion, isinstance(event, Called))
            case Revealed():
                if self._claims:
                    self._learn(self._claims.pop(), event.lied)
                self.count.turn_up(event.seat, event.cards)
                self._takers = (event.seat,) if event.lied else event.callers
            case Found() if self._takers:
                self.count.find(event.plays, self._takers)
                if len(event.plays) == len(self._claims) + 1:
                    for claim, play in zip(self._claims, event.plays, strict=False):
                        self._learn(claim, is_lie(play.cards, play.claim))
            case Cleared():
                self.count.clear()
                self._claims = []
            case Discarded(seat, rank):
                self.count.discard(seat, [c for c in self._options.all_cards if c.index == rank])
                self._ranks = [each for each in self._ranks if each != rank] or self._ranks
            case WentOut():
                self._seats -= 1

    def look(self, hand: Sequence[Card]) -> None:
        """This is our own hand."""
        self._finish_picking_up()
        self.count.look(hand)

    def doubt(self) -> float | None:
        """The chance that the latest play is a lie, if we heard it made."""
        if not self._claims:
            return None
        occasion, needs = self._claims[-1]
        return sum(needs[need] * rate for need, rate in self._lie_rates(occasion).items())

    def risk(self, claim: str, count: int, pile: int) -> float:
        """The chance that such a play of ours would be called."""
        rates = self.call_rates(pile < CHEAP)
        return mean(rates[each] for each in self._exposure(claim, count))

    def call_rates(self, small_pile: bool) -> dict[Exposure, float]:
        usual = ONE_CARD_CALLS if self._options.cards == 1 else CALLS
        return {key: self._calls.rate((key, small_pile), rate) for key, rate in usual.items()}

    def cover_rate(self, seat: Seat) -> float:
        return self._lie_rates((seat, False, False))[Need.COVER]

    def _lie_rates(self, occasion: Hashable) -> dict[Need, float]:
        usual = DUEL_LIES if self._seats == 2 else LIES
        rates = {need: self._lies.rate((occasion, need), usual[need]) for need in usual}
        return rates | {Need.SHORT: 1}

    def _exposure(self, claim: str, count: int) -> list[Exposure]:
        return self.count.exposure(claim, count, self._options.copies + self._options.jokers)

    def _follow(self, played: Played) -> None:
        options, small = self._options, self.count.pile < CHEAP
        if played.seat == self._me:
            exposures = sorted(self._exposure(played.claim, played.count))
            self._occasion = exposures[(len(exposures) - 1) // 2], small
        occasion = played.seat, played.count > 1, small
        kind, seats = PLANS[options.ranks], max(2, self._seats)
        plan = kind(options.cards, self._ranks, seats, played.claim, seats, 1)
        needs = self.count.play(played, self._lie_rates(occasion), plan)
        short = MISCOUNT + (1 - 2 * MISCOUNT) * needs[Need.SHORT]
        short = weigh(short, nerve(options, played))
        cover = (1 - short) * needs[Need.COVER] / (needs[Need.COVER] + needs[Need.NONE] or 1)
        needs = {Need.NONE: 1 - short - cover, Need.COVER: cover, Need.SHORT: short}
        self._claims.append(Claim(occasion, needs))
        if played.seat == self._me:
            self.count.turn_up(self._me, self._laid)

    def _learn(self, claim: Claim, lied: bool) -> None:
        """A lie says little about a player who probably had no choice."""
        rates = self._lie_rates(claim.occasion)
        fits = {need: claim.needs[need] * (r if lied else 1 - r) for need, r in rates.items()}
        for need in LIES:
            self._lies.note((claim.occasion, need), lied, fits[need] / sum(fits.values()))

    def _finish_picking_up(self) -> None:
        if self._takers:
            self.count.pick_up(self._takers)
            self._takers, self._claims = (), []
