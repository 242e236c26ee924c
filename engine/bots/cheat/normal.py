"""A casual player: it plans with its own cards, and has hunches about the others'."""

from collections.abc import Iterator
from math import comb, exp, tanh
from random import Random
from statistics import fmean

from engine.bots.cheat.plans import PLANS, Plan
from engine.bots.cheat.simple import CheatBot, Laying, true_cards, without
from engine.bots.cheat.tempers import TEMPERS
from engine.game import Event
from engine.games.cheat import CheatOptions, CheatView, Passed, Played, Revealed, is_lie
from models.card import JOKER, Card
from models.player import Seat

SUREST = 0.95
"""How often it calls when it has every reason, so that a pass never proves anything."""
BLUR = 0.1
"""How far its doubt must be from the bar for the answer to be fairly certain."""
SURE = 0.85
"""The doubt that it calls on even when it has no need to."""
DARE = 0.3
ITCH = 0.05
KEPT = 10
"""A small hand has the cards that its player chose to keep: as good as this many at random."""
NERVE = {"up": 1.0, "adjacent": 0.4, "free": 0.1, "same": 0.5}
"""How readily a claim is made without the cards. The more there are to choose from, the less."""
RISK = 0.25
TIRE = 100
FRONT = 0.3
CAP = 2
ALONE = 0.0


class Normal(CheatBot):
    wobble = 0.3
    """Plays that differ by about this many turns are each chosen at times."""

    def __init__(self, seat: Seat, options: CheatOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self.temper = rng.choice(TEMPERS)
        self.quiet = 0
        """How many plays in a row nobody has called."""
        self.credit = 1
        self.enemy: Seat | None = None

    def observe(self, event: Event) -> None:
        match event:
            case Passed():
                self.quiet += 1
            case Revealed(seat, callers, lied=lied):
                self.quiet = 0
                self.credit = min(CAP, self.credit + (-(not lied) if self.seat in callers else 1))
                if self.seat in ((seat,) if lied else callers):
                    self.enemy = callers[0] if lied else seat

    def lay(self, view: CheatView, may_skip: bool) -> Laying:
        claim = self.best_claim(view)
        if len(view.hand) <= view.most and not is_lie(view.hand, claim):
            return view.hand, claim
        plays = list(self._plays(view, may_skip))
        least = min(cost for cost, _ in plays)
        weights = [exp((least - cost) / self.wobble) for cost, _ in plays]
        return self.rng.choices(plays, weights)[0][1]

    def calls(self, view: CheatView, played: Played) -> bool:
        if not view.counts[played.seat]:
            return True
        bar = self._bar(view, played) - self.temper.suspicion
        bar -= self.temper.spite * (played.seat == self.enemy)
        urge = (1 + tanh((self.doubt(view, played) - bar) / BLUR)) / 2
        return self.rng.random() < SUREST * urge

    def doubt(self, view: CheatView, played: Played) -> float:
        """The chance that a play is a lie, if the cards outside our hand could be anywhere."""
        unseen = len(self.deck(view)) - len(view.hand)
        true = min(unseen, self.copies - len(true_cards(view.hand, played.claim)))
        held = min(unseen, max(KEPT, view.counts[played.seat] + played.count))
        short = sum(
            comb(true, count) * comb(unseen - true, held - count) for count in range(played.count)
        )
        return weigh(short / comb(unseen, held), self.nerve(played))

    def nerve(self, played: Played) -> float:
        """Nobody is ever made to lie about several cards, so each one more makes a lie rarer."""
        return NERVE[self.options.ranks] / 3.0 ** (played.count - 1)

    def risk(self, view: CheatView, claim: str, count: int) -> float:
        """The chance that such a play of ours would be called."""
        bold = max(0, count - len(true_cards(view.hand, claim)))
        return 1 - (1 - RISK) ** (count + bold * (count - 1) / 2)

    def price(self, view: CheatView) -> float:
        return 0.3

    def piles(self, view: CheatView) -> list[list[Card]]:
        """Some guesses at what the pile holds."""
        unseen = without(self.deck(view), view.hand)
        return [self.rng.sample(unseen, view.pile) for _ in range(2)]

    def deck(self, view: CheatView) -> list[Card]:
        """The cards that have not been discarded."""
        return [c for c in self.options.all_cards if c.index in view.ranks or c is JOKER]

    def turns(self, view: CheatView, cards: int) -> float:
        """About how long a hand of this size takes. A large one has several cards of a rank."""
        return cards / min(view.most, 1 + cards / 2 / len(view.ranks))

    def plan(self, view: CheatView, claim: str, seat: Seat) -> Plan:
        """A seat's plan, once the player whose turn it is has made this claim."""
        seats = [each for each in range(len(view.counts)) if each not in view.out]
        wait = (seats.index(seat) - seats.index(view.player)) % len(seats) or len(seats)
        kind = PLANS[self.options.ranks]
        return kind(view.most, view.ranks, len(seats), claim, wait, self.price(view))

    def _plays(self, view: CheatView, may_skip: bool) -> Iterator[tuple[float, Laying]]:
        """The plays worth a thought, each with the turns that it would leave us from going out."""
        hand, piles = self.rng.sample(view.hand, len(view.hand)), self.piles(view)
        rivals = len(view.counts) - len(view.out) - 1
        for claim in view.claims:
            true, plan = true_cards(hand, claim), self.plan(view, claim, self.seat)
            if not true and len(view.claims) > 3 and self.rng.random() < 0.8:
                continue
            caught = fmean(plan.distance(hand + pile) for pile in piles)
            for count in range(1, min(view.most, len(hand)) + 1):
                risk = self.risk(view, claim, count)
                if count <= len(true):
                    lure = risk * self.turns(view, view.pile + count) / 2 / rivals
                    yield plan.distance(without(hand, true[:count])) - lure, (true[:count], claim)
                if is_lie(lie := plan.lie(hand, count), claim):
                    risk = risk if count < len(hand) else 1
                    cost = risk * caught + (1 - risk) * plan.distance(without(hand, lie))
                    yield cost + self.wobble - self.temper.cheek * self.wobble / 0.3, (lie, claim)
            if may_skip:
                yield plan.distance(hand), ((), claim)

    def _bar(self, view: CheatView, played: Played) -> float:
        """Those at the front of the race keep quiet. Those behind have to catch them out."""
        plan = self.plan(view, played.claim, self.seat)
        mine = plan.distance(view.hand)
        loss = fmean(plan.distance([*view.hand, *pile]) for pile in self.piles(view)) - mine
        if loss < 0:
            return 0  # Even a wrong call helps, by changing the turn on which we go out.
        others = [self.turns(view, n) for s, n in enumerate(view.counts) if n and s != self.seat]
        own = self.turns(view, len(view.hand))
        behind = sum(other < own for other in others) / len(others) if len(others) > 1 else 1
        keen = FRONT + (1 - FRONT) * behind
        patience = 0.5 ** (view.turn / TIRE) ** 2
        itch = (
            ITCH
            * self.quiet
            * (self.credit > 0)
            * (view.turn < 12 or self.credit > 1 or self.enemy is not None)
        )
        return SURE - keen * (DARE * patience + itch)


def weigh(chance: float, evidence: float) -> float:
    """A chance, after its odds have been multiplied by `evidence`."""
    return chance * evidence / (chance * evidence + 1 - chance)
