"""What each move is worth to a player who counts the cards."""

from collections.abc import Iterable, Iterator
from math import exp, sqrt

from engine.bots.pedrosky.count import Count
from engine.bots.pedrosky.memory import Note
from engine.bots.pedrosky.simple import Attentive
from engine.games.pedrosky.judge import JOKER_VALUE, LOOK, SPY, TRADE, value
from engine.games.pedrosky.moves import Burn, Call, Draw, Drop, Look, Match, Spy, Swap, Trade
from engine.games.pedrosky.state import PedroskyView
from engine.moves import Move
from models.card import JOKER, Card

# What things are worth, in points of the hand's sum. Found by playing bots against each other.
TURN = 3.5
"""A turn, such as the one that it will take to burn a pair."""
SHED = 0.3
"""The share of a known card that later turns can be expected to take off."""
BLIND = 1.5
"""Not knowing one of its own cards."""
SPYING = 0.6
"""Knowing a card of a rival's."""
HARM = 0.5
"""A point added to the sum of the closest rival."""
GIFT = 0.3
"""A point that the next player can save with the card left on the table."""
CALLING_SUM = 7
"""The sum of four cards at which a rival is as likely to call as not."""

Priced = tuple[float, Move]


class Plan:
    """Prices the moves of one turn by the points that each takes off the hand, now and later."""

    def __init__(self, bot: Attentive, view: PedroskyView, count: Count) -> None:
        self.hand, self.sets, self.count = bot.memory.hand, bot.sets(), count
        self.powers = bot.options.powers
        self.rivals = bot.rival_notes()
        self.unknown = sorted(bot.unknown(), key=lambda slot: -count.mean(self.hand[slot]))
        self.held = _by_rank(self.hand.values())
        self.sums = {s: sum(map(count.mean, bot.memory.rows[s].values())) for s in view.playing}
        del self.sums[bot.seat]
        self.patience = _patience(self.sums.values(), bot.options.hand * bot.options.decks)
        follower = min(self.sums, key=lambda seat: (seat - bot.seat) % len(view.slots))
        row = bot.memory.rows[follower].values()
        self.follower_holds = _by_rank(note for note in row if follower in note.seen_by)
        self.follower_worst = max(map(count.mean, row))
        # Of the known cards that are alike, only one needs to be tried.
        alike = {(n.card.rank, value(n.card)): slot for slot, n in self.hand.items() if n.card}
        self.slots = [*alike.values(), *self.unknown[:1]]

    def openings(self, view: PedroskyView) -> Iterator[Priced]:
        if view.stock:
            yield self._drawing(), Draw()
        for rank, slots in self.sets.items():
            if view.table and view.table.rank == rank:
                yield self._burning(slots), Match(slots)
            elif len(slots) > 1 or rank == JOKER.rank:
                yield self._burning(slots), Burn(slots)
        if view.table:
            yield from self._swaps(view.table)
            yield from self._burning_whole(view.table, None)

    def uses(self, drawn: Card, table: Card | None) -> Iterator[Priced]:
        yield -self._gift(drawn), Drop()
        yield from self._swaps(drawn)
        if slots := self.sets.get(drawn.rank):
            yield self._burning(slots), Match(slots)
        if table:
            yield from self._burning_whole(table, drawn)
        if self.powers:
            yield from ((gain - self._gift(drawn), move) for gain, move in self._powers(drawn))

    def _drawing(self) -> float:
        unseen = self.count.unseen
        best = (n * max(gain for gain, _ in self.uses(card, None)) for card, n in unseen.items())
        return sum(best) / max(1, unseen.total())

    def _swaps(self, card: Card) -> Iterator[Priced]:
        for slot in self.slots:
            note = self.hand[slot]
            yield self._exchange(note, Note(card)) - self._gift(note.card), Swap(slot)

    def _burning(self, slots: tuple[int, ...]) -> float:
        cards = [card for slot in slots if (card := self.hand[slot].card)]
        held = self.held[cards[0].rank]
        left = sorted(held)[: len(held) - len(cards)]
        return self._burden(held) - self._burden(left) - self._gift(cards[-1])

    def _burning_whole(self, table: Card, drawn: Card | None) -> Iterator[Priced]:
        if len(self.held) == 1 < len(self.hand) and not self.unknown:
            ((rank, values),) = self.held.items()
            if drawn is None or drawn.rank == rank:
                kind = Match if drawn else Burn
                yield self._burden(values) - self._burden([value(table)]), kind(tuple(self.hand))

    def _powers(self, drawn: Card) -> Iterator[Priced]:
        if drawn is JOKER and len(self.hand) > 1:
            yield from ((self._exchange(self.hand[s], None), Match((s,))) for s in self.slots)
        elif drawn.rank == LOOK and self.unknown:
            note = self.hand[self.unknown[0]]
            seen = self._burden([self.count.mean(note)])
            yield self._exchange(note, None) - seen, Look(self.unknown[0])
        elif drawn.rank == SPY:
            if unseen := [place for place, note in self.rivals.items() if not note.card]:
                yield SPYING, Spy(*min(unseen, key=lambda place: self.sums[place[0]]))
        elif drawn.rank == TRADE:
            yield from self._trades()

    def _trades(self) -> Iterator[Priced]:
        closest = min(self.sums.values())
        alike = {(at[0], n.card, n.ceiling): at for at, n in self.rivals.items()}
        places = sorted(alike.values(), key=lambda at: self.count.mean(self.rivals[at]))
        for place in places[:12]:
            theirs = self.rivals[place]
            weight = HARM * exp((closest - self.sums[place[0]]) / 8)
            for slot in self.slots:
                harm = self.count.mean(self.hand[slot]) - self.count.mean(theirs)
                yield self._exchange(self.hand[slot], theirs) + weight * harm, Trade(slot, *place)

    def _exchange(self, out: Note, into: Note | None) -> float:
        """The gain from losing one card, and perhaps getting another."""
        gain, rest = 0.0, []
        if out.card:
            rest = list(self.held[out.card.rank])
            rest.remove(value(out.card))
            gain += self._burden(self.held[out.card.rank]) - self._burden(rest)
        else:
            gain += self.count.mean(out) + BLIND * self.patience
        if into and into.card:
            same = out.card and out.card.rank == into.card.rank
            held = rest if same else self.held.get(into.card.rank, [])
            gain -= self._burden([*held, value(into.card)]) - self._burden(held)
        elif into:
            gain -= self.count.mean(into) + BLIND * self.patience
        return gain

    def _burden(self, values: list[float]) -> float:
        """What known cards of one number weigh: less than their sum, while there is time."""
        now = sum(values)
        later = now - SHED * max(0, now - TURN)
        if len(values) > 1 or now == JOKER_VALUE:
            later = min(later, TURN)
        return now + self.patience * (later - now)

    def _gift(self, card: Card | None) -> float:
        """What it costs to leave a card on the table for the next player."""
        if card is None:
            return GIFT / 2
        saving = max(self.follower_worst - value(card), sum(self.follower_holds.get(card.rank, ())))
        return GIFT * max(0, saving - TURN) / sqrt(len(self.sums))


def best(priced: Iterable[Priced]) -> Move:
    return max(priced, key=lambda each: each[0], default=(0, Call()))[1]


def _by_rank(notes: Iterable[Note]) -> dict[int, list[float]]:
    values: dict[int, list[float]] = {}
    for note in notes:
        if note.card:
            values.setdefault(note.card.rank, []).append(value(note.card))
    return values


def _patience(sums: Iterable[float], dealt: int) -> float:
    """The chance that no rival calls before the next turn."""
    chance = 1.0
    for each in sums:
        chance /= 1 + exp(max(-30, CALLING_SUM - each * 4 / dealt) / 2.5)
    return chance
