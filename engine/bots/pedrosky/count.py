"""Counting the cards: what a face-down one may be, given all that a seat has seen."""

from collections import Counter
from collections.abc import Collection
from random import Random
from statistics import fmean

from engine.bots.pedrosky.memory import Memory, Note
from engine.games.pedrosky.judge import value
from models.card import Card
from models.decks import SPANISH

ODD_PLAY = 0.06
"""How often a card is above the ceiling that its owner's play suggests."""


class Count:
    """The cards that a seat has not placed, and so what each face-down one may be."""

    def __init__(self, memory: Memory, decks: int) -> None:
        placed = Counter(note.card for row in memory.rows for note in row.values())
        placed.update(memory.pile)
        # Cards of one number and value are alike here, so one of them stands for them all.
        kinds: dict[tuple[int, int], Card] = {}
        self.unseen: Counter[Card] = Counter()
        for card, copies in Counter(SPANISH).items():
            kind = kinds.setdefault((card.rank, value(card)), card)
            self.unseen[kind] += max(0, copies * decks - placed[card])
        self.values = [value(card) for card in self.unseen]
        self._means: dict[int, float] = {}

    def mean(self, note: Note) -> float:
        if note.card:
            return value(note.card)
        if note.ceiling not in self._means:
            self._means[note.ceiling] = fmean(self.values, self._weights(note.ceiling))
        return self._means[note.ceiling]

    def sums(self, notes: Collection[Note], count: int, rng: Random) -> list[int]:
        """What a hand comes to, in each of `count` imagined showdowns."""
        known = sum(value(note.card) for note in notes if note.card)
        drawn: list[int] = []
        for ceiling, cards in Counter(note.ceiling for note in notes if not note.card).items():
            drawn += rng.choices(self.values, self._weights(ceiling), k=cards * count)
        return [known + sum(drawn[showdown::count]) for showdown in range(count)]

    def _weights(self, ceiling: int) -> list[float]:
        copies = zip(self.values, self.unseen.values(), strict=True)
        weights = [count * (1 if each <= ceiling else ODD_PLAY) for each, count in copies]
        return weights if any(weights) else [1] * len(weights)
