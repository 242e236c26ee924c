"""Short scripts that try to farm a Cheat bot. Each is a way to lay, and a way to call."""

from itertools import cycle, islice

from engine.bots.cheat.simple import CheatBot, true_cards
from engine.games.cheat import Laid, Played, Revealed

BAIT = 6
SMALL_PILE = 3


class Script(CheatBot):
    """`lies` and `doubts` are functions from the tables below."""

    def __init__(self, seat, options, rng, lies, doubts):
        super().__init__(seat, options, rng, False)
        self.lies, self.doubts = LIES[lies], DOUBTS[doubts]
        self.mine, self.theirs = [], []
        """The cards that it laid on this pile, and the ranks that were claimed for the others."""
        self.wrong_calls = self.times_caught = 0

    def observe(self, event):
        match event:
            case Laid():
                self.mine += event.cards
            case Played() if event.seat != self.seat:
                self.theirs += [event.claim] * event.count
            case Revealed():
                self.mine, self.theirs = [], []
                self.wrong_calls += self.seat in event.callers and not event.lied
                self.times_caught += event.seat == self.seat and event.lied

    def lay(self, view, may_skip):
        claim, hand = self.best_claims(view)[0], view.hand
        true = true_cards(hand, claim)[: view.most]
        if len(true) == len(hand):
            return true, claim
        spare = self.spare_first(view)
        if view.most == 1 and true and true[0] is spare[-1]:
            true = []  # It is the card to go out on.
        count = self.lies(self, view, len(true)) or not (true or may_skip)
        if count < 0:
            return true[:count] or true, claim
        return (spare[: max(1, min(count, view.most, len(hand) - 1))] if count else true), claim

    def spare_first(self, view):
        """The cards whose rank will reach it last come first, and one to go out on comes last."""
        if self.options.ranks != "up":
            return sorted(view.hand, key=lambda card: len(true_cards(view.hand, card.index)))
        start, seats = view.ranks.index(view.claims[0]), len(view.counts)
        due = list(islice(cycle(view.ranks), start + seats, start + seats * 60, seats))
        last = due[len(view.hand) - 2] if view.most == 1 else None
        waits, seen = {}, []
        for card in view.hand:
            laps = seen.count(card.index) // view.most
            kept = card.index == last and not laps
            waits[card] = -1 if kept else due.index(card.index) + laps * len(view.ranks)
            seen.append(card.index)
        return sorted(view.hand, key=waits.get, reverse=True)

    def calls(self, view, played):
        return not view.counts[played.seat] or self.doubts(self, view, played)

    def spare_room(self, cards, played):
        """How many more true cards there could be than the play has, given these."""
        return self.copies - played.count - len(true_cards(cards, played.claim))


# How many spare cards to lay although it holds `true` true ones. With 0 it lays those, and with
# -1 all but one of them.
LIES = {
    "honest": lambda me, view, true: 0,
    "covered": lambda me, view, true: true,
    "padding": lambda me, view, true: true + 1,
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


def proven(me, view, played):
    return me.spare_room(view.hand, played) < 0


def counted(me, view, played):
    return me.spare_room([*view.hand, *me.mine], played) < 0


def tallied(me, view, played):
    """Takes the earlier claims on this pile to have been true."""
    earlier = me.theirs.count(played.claim) - played.count
    return me.spare_room([*view.hand, *me.mine], played) < earlier


def filling(me, view, played):
    """Takes the pile on purpose, where it seems to have a rank that would otherwise be a gap."""
    start, seats = view.ranks.index(played.claim), len(view.counts)
    due = islice(cycle(view.ranks), start + 1, start + seats * len(view.ranks), seats)
    gaps = [rank for rank in due if not true_cards(view.hand, rank)]
    behind = len(view.hand) > view.counts[played.seat]
    return counted(me, view, played) or (behind and bool(gaps) and gaps[0] in me.theirs)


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
    "likely": lambda me, view, played: me.spare_room([*view.hand, *me.mine], played) <= 0,
    "jumpy": lambda me, view, played: me.spare_room([*view.hand, *me.mine], played) <= 1,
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
    *(("honest", doubts) for doubts in DOUBTS),
    *((lies, "counted") for lies in LIES if lies != "honest"),
    *((lies, "likely") for lies in ("covered", "large piles", "moody")),
    ("covered", "bait, tallied"),
    ("cheap lies", "filling"),
]
