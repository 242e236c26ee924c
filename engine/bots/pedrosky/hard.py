"""The strongest Pedrosky bot: it counts the cards, prices every move, and samples the showdown."""

from engine.bots.pedrosky.count import Count
from engine.bots.pedrosky.plan import Plan, best
from engine.bots.pedrosky.simple import Attentive
from engine.games.pedrosky.moves import Call
from engine.games.pedrosky.state import PedroskyView
from engine.moves import Move
from models.card import Card

SAMPLES, SAMPLED_CARDS = 200, 10_000
"""The most showdowns that one decision imagines, and the most cards dealt in them."""
NERVE = 0.6, 0.76
"""It calls on a chance of having the lowest sum that is drawn from between these."""


class Hard(Attentive):
    def begin(self, view: PedroskyView) -> Move:
        count = Count(self.memory, self.options.decks)
        # Its nerve grows as a round drags on, so that every round ends.
        nerve = self.rng.uniform(*NERVE) - max(0, self.laps(view) - 6 * self.options.decks) / 40
        if self._chance(view, count) >= nerve:
            return Call()
        return best(Plan(self, view, count).openings(view))

    def use(self, drawn: Card, view: PedroskyView) -> Move:
        count = Count(self.memory, self.options.decks)
        return best(Plan(self, view, count).uses(drawn, view.table))

    def _chance(self, view: PedroskyView, count: Count) -> float:
        """The share of imagined showdowns in which a call succeeds."""
        samples = max(1, min(SAMPLES, SAMPLED_CARDS // sum(map(len, view.slots))))
        rows = self.memory.rows
        sums = {seat: count.sums(rows[seat].values(), samples, self.rng) for seat in view.playing}
        mine = sums.pop(self.seat)
        margin = 1 if self.options.mode == "points" else 0  # Only there does a tie lose.
        showdowns = zip(mine, *sums.values(), strict=True)
        return sum(own + margin <= min(rest) for own, *rest in showdowns) / samples
