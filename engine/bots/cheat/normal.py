"""A casual player: it plans with its own cards, and has hunches about the others'."""

from collections.abc import Sequence
from math import comb, tanh
from statistics import fmean

from engine.bots.cheat.plans import DEAD_END, LIE, Plan, plan_after
from engine.bots.cheat.simple import CheatBot, of_rank, without
from engine.games.cheat import CheatView, Played
from models.card import RANKS, Card
from models.decks import FRENCH
from models.player import Seat

WHIM = 0.08
"""How often it lies although it holds a true card."""
KEEP = 0.5
"""How many turns a true card must save later, to be held back now."""
PADDING = 0.55
"""How often it lays one card more than it has to, where that brings it nearer to going out."""
HUNCH = 0.06
"""How often it calls on a pile of one for no reason. The larger the pile, the less."""
SUREST = 0.95
"""How often it calls when it has every reason, so that a pass never proves anything."""
BLUR = 0.06
"""How far its doubt must be from the bar for the answer to be fairly certain."""
LEAST_PATIENCE = 0.1
"""The share of its calls that it still makes in the longest game."""
SMALL_PILE = 5
SURE = 0.88
"""The doubt that it calls on even when it has no need to."""
DARE_SMALL, DARE_LARGE = 0.48, 0.26
"""How far short of that it may call from behind, on a small pile and on a large one."""
HARMLESS = 3
"""Someone who is this many turns behind us is not worth a risk."""
KEPT = 10
"""A small hand has the cards that its player chose to keep: as good as this many at random."""
NERVE = {"up": 1.0, "adjacent": 0.4, "free": 0.1}
"""How readily a claim is made without the cards. The more there are to choose from, the less."""


class Normal(CheatBot):
    def lay(self, view: CheatView) -> tuple[Sequence[Card], str]:
        hand = self.rng.sample(view.hand, len(view.hand))
        claim = self.best_claim(view)
        true = of_rank(hand, claim)[: view.most]
        plan, count = self.plan(view, claim, self.seat), max(1, len(true))
        plain = true or plan.lie(hand, 1)
        if count < min(view.most, len(hand) - 1):
            padded = plan.lie(hand, count + 1)
            gain = plan.distance(without(hand, plain)) - plan.distance(without(hand, padded))
            if self.rng.random() < (PADDING if gain > LIE else WHIM):
                return padded, claim
        if len(true) == 1 and len(hand) > 1:
            lie = plan.lie(hand, 1)
            gain = plan.distance(without(hand, true)) - plan.distance(without(hand, lie))
            if gain > KEEP or (len(hand) > 3 and self.rng.random() <= WHIM):
                return lie, claim
        return plain, claim

    def calls(self, view: CheatView, played: Played) -> bool:
        if not view.counts[played.seat]:
            return True
        urge = (1 + tanh((self.doubt(view, played) - self._bar(view, played)) / BLUR)) / 2
        # Every call makes the game longer, and one that drags on is no fun for anybody.
        patience = max(LEAST_PATIENCE, 0.5 ** self.weariness(view) ** 2)
        return self.rng.random() < max(HUNCH / view.pile, SUREST * urge * patience)

    def doubt(self, view: CheatView, played: Played) -> float:
        """The chance that a play is a lie, if the cards outside our hand could be anywhere."""
        unseen = len(RANKS) * self.copies - len(view.hand)
        true = self.copies - len(of_rank(view.hand, played.claim))
        held = min(unseen, max(KEPT, view.counts[played.seat] + played.count))
        short = sum(
            comb(true, count) * comb(unseen - true, held - count) for count in range(played.count)
        )
        return weigh(short / comb(unseen, held), self.nerve(played))

    def nerve(self, played: Played) -> float:
        """Nobody is ever made to lie about several cards, so each one more makes a lie rarer."""
        return NERVE[self.options.ranks] / 3.0 ** (played.count - 1)

    def piles(self, view: CheatView) -> list[list[Card]]:
        """Some guesses at what the pile holds."""
        unseen = without(FRENCH * self.options.decks, view.hand)
        return [self.rng.sample(unseen, view.pile) for _ in range(2)]

    def weariness(self, view: CheatView) -> float:
        """At 1, it makes half the calls that it would like to."""
        return view.turn / (len(RANKS) * self.copies)

    def daring(self) -> float:
        """From 0 to 1: how much it will risk when it is behind."""
        return 0.7

    def turns(self, cards: int) -> float:
        """About how long a hand of this size takes. A large one has several cards of a rank."""
        return cards / min(self.options.cards, 1 + cards / 2 / len(RANKS))

    def plan(self, view: CheatView, claim: str, claimant: Seat) -> Plan:
        seats = len(view.counts)
        return plan_after(self.options, seats, claim, (self.seat - claimant) % seats or seats)

    def _bar(self, view: CheatView, played: Played) -> float:
        """Those at the front of the race keep quiet. Those behind have to catch them out."""
        plan, small = self.plan(view, played.claim, played.seat), view.pile <= SMALL_PILE
        stuck = plan.is_dead_end(view.hand)
        if stuck and small:
            hands = ([*view.hand, *pile] for pile in self.piles(view))
            if fmean(map(plan.distance, hands)) < plan.distance(view.hand):
                return 0  # Even a wrong call helps, by changing the turn on which we go out.
        seats = len(view.counts)
        out = [
            self.turns(count) + (seat - played.seat - 1) % seats / seats
            for seat, count in enumerate(view.counts)
        ]
        out[self.seat] += DEAD_END * stuck
        place = sum(other < out[self.seat] for other in out)
        if place < (1 if seats < 4 else 2) or out[played.seat] > out[self.seat] + HARMLESS:
            return SURE
        # Catching a liar is worth less where piles are soon shed, or the rivals are too many.
        worth = 1 / view.most / max(1, seats - 3) ** 2
        return SURE - self.daring() * worth * (DARE_SMALL if small else DARE_LARGE)


def weigh(chance: float, evidence: float) -> float:
    """A chance, after its odds have been multiplied by `evidence`."""
    return chance * evidence / (chance * evidence + 1 - chance)
