"""More scripts that try to farm a Cheat bot. Each is a way to lay, and a way to call."""

from itertools import cycle, islice

from engine.bots.cheat import SCRIPTS as ARENA
from engine.bots.cheat.scripts import Counter, Tallier
from engine.bots.cheat.simple import true_cards
from engine.games.cheat import Revealed

BAIT = 6
SMALL_PILE = 3


class Script(Counter):
    """`lies` and `doubts` are keys of the tables below."""

    def __init__(self, seat, options, rng, lies, doubts):
        super().__init__(seat, options, rng, False)
        self._lies, self._doubts = LIES[lies], DOUBTS[doubts]
        self.wrong_calls = self.times_caught = 0

    def observe(self, event):
        super().observe(event)
        if isinstance(event, Revealed):
            self.wrong_calls += self.seat in event.callers and not event.lied
            self.times_caught += event.seat == self.seat and event.lied

    def spares(self, view, claim, true):
        return self._lies(self, view, true)

    def doubts(self, view, played):
        return self._doubts(self, view, played)


LIES = {
    "honest": lambda me, view, true: 0,
    "covered": lambda me, view, true: true,
    "dumping": lambda me, view, true: view.most,
    "small piles": lambda me, view, true: (true + 1) * (view.pile < SMALL_PILE),
    "large piles": lambda me, view, true: true * (view.pile >= SMALL_PILE),
    "cheap lies": lambda me, view, true: view.pile < SMALL_PILE and me.times_caught < BAIT,
    "late lies": lambda me, view, true: true * (view.turn > 30 or len(view.hand) < 10),
    "hoarding": lambda me, view, true: -(true > 1 and len(view.hand) > min(view.counts)),
    "ambush": lambda me, view, true: view.most * (len(view.hand) <= 2 * view.most + 2),
    "moody": lambda me, view, true: (true + 1) * (view.turn // 20 % 2),
    "dicing": lambda me, view, true: (true + me.rng.randint(0, 1)) * (me.rng.random() < 0.3),
    "probing": lambda me, view, true: (true + 1) * (me.times_caught < 2 + view.turn / 20),
}


counted, tallied = Counter.doubts, Tallier.doubts


def proven(me, view, played):
    return me.is_proven(view, played)


def filling(me, view, played):
    """Takes the pile on purpose, where it seems to have a rank that would otherwise be a gap."""
    start, seats = view.ranks.index(played.claim), len(view.counts)
    due = islice(cycle(view.ranks), start + 1, start + seats * len(view.ranks), seats)
    gaps = [rank for rank in due if not true_cards(view.hand, rank)]
    behind = len(view.hand) > view.counts[played.seat]
    return counted(me, view, played) or (behind and bool(gaps) and gaps[0] in me.heard)


def baiting(then):
    def doubts(me, view, played):
        cheap = me.wrong_calls < BAIT and view.pile <= SMALL_PILE
        return cheap or then(me, view, played)

    return doubts


DOUBTS = {
    "never": lambda me, view, played: False,
    "always": lambda me, view, played: True,
    "proven": proven,
    "counted": counted,
    "tallied": tallied,
    "likely": lambda me, view, played: me.room(view, played) <= 0,
    "jumpy": lambda me, view, played: me.room(view, played) <= 1,
    "endgame": lambda me, view, played: view.counts[played.seat] < 5 or counted(me, view, played),
    "coin": lambda me, view, played: me.rng.random() < 0.2 or counted(me, view, played),
    "filling": filling,
    "large piles": lambda me, view, played: view.pile > 12 or counted(me, view, played),
    "turncoat": lambda me, view, played: view.turn > 16 and tallied(me, view, played),
    "bait, proven": baiting(proven),
    "bait, tallied": baiting(tallied),
}

BAITER = ("honest", "bait, proven")
"""Makes six cheap wrong calls, to be taken for a fool, and then plays soundly."""
SCRIPTS = [
    *ARENA,
    *(("honest", doubts) for doubts in DOUBTS if doubts not in ("counted", "tallied")),
    *((lies, "counted") for lies in LIES if lies != "honest"),
    *((lies, "likely") for lies in ("covered", "large piles", "moody")),
    ("covered", "tallied"),
    ("covered", "bait, tallied"),
    ("cheap lies", "filling"),
]
