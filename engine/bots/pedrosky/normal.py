"""The middling Pedrosky bot: it begins a turn by rule of thumb, and thinks once it has drawn."""

from math import sqrt

from engine.bots.pedrosky.count import Count
from engine.bots.pedrosky.memory import Note
from engine.bots.pedrosky.plan import Plan, best
from engine.bots.pedrosky.simple import AVERAGE, Easy
from engine.games.pedrosky.judge import value
from engine.games.pedrosky.state import PedroskyView
from engine.moves import Move
from models.card import Card


class Normal(Easy):
    """Watches the others, makes the most of a drawn card, and calls when it seems to be ahead."""

    modesty = 2.5
    """However far ahead, it waits until its sum is down to this for each card dealt."""

    def calls(self, view: PedroskyView) -> bool:
        lowest = min(self.sum_of(seat) for seat in view.playing if seat != self.seat)
        doubt = 3 * sqrt(len(self.unknown())) + self.rng.uniform(2, 5) - self.laps(view) / 4
        modest = self.modesty * self.options.hand * self.options.decks + self.laps(view) / 2
        return self.sum_of(self.seat) <= min(modest + self.rng.uniform(-1, 1), lowest - doubt)

    def use(self, drawn: Card, view: PedroskyView) -> Move:
        count = Count(self.memory, self.options.decks)
        return best(Plan(self, view, count).uses(drawn, view.table))

    def worth(self, note: Note) -> float:
        return value(note.card) if note.card else min(AVERAGE, max(1, note.ceiling + 1) / 2)
