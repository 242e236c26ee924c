"""The chance of taking a pot, worked out from the cards that one seat has not seen.

Each draw is taken to leave the odds of the next as they were, which is near enough and quick.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import prod
from typing import NamedTuple

from engine.games.blackjack.totals import ACE_BONUS, BEST, PIPS
from models.card import Card
from models.decks import FRENCH

BUST = 0
"""Stands for every total over 21, and so ranks below all others."""

Chances = Mapping[int, float]


class Points(NamedTuple):
    """All that matters of a hand."""

    low: int = 0
    ace: bool = False

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "Points":
        pips = [PIPS[card.rank] for card in cards]
        return cls(sum(pips), 1 in pips)

    def plus(self, pips: int) -> "Points":
        return Points(self.low + pips, self.ace or pips == 1)

    @property
    def soft(self) -> bool:
        return self.ace and self.low + ACE_BONUS <= BEST

    @property
    def total(self) -> int:
        return self.low + ACE_BONUS * self.soft

    @property
    def result(self) -> int:
        return self.total if self.total <= BEST else BUST


def likely_hit(points: Points) -> float:
    """How often a sensible player is taken to hit. Never quite sure, since people are not."""
    if points.total >= BEST:
        return 0
    total = points.total - points.soft
    return {15: 0.9, 16: 0.7, 17: 0.15}.get(total, 0.99 if total < 15 else 0.01)


class Odds:
    def __init__(self, seen: Iterable[Card]) -> None:
        left = Counter(PIPS[card.rank] for card in FRENCH)
        left.subtract(PIPS[card.rank] for card in seen)
        self.draws: Chances = _scaled({pips: count for pips, count in left.items() if count})
        self._endings: dict[Points, Chances] = {}

    def endings(self, points: Points) -> Chances:
        """Where a sensible player ends from here."""
        if points.low >= BEST:
            return {points.result: 1}
        if points not in self._endings:
            hit = likely_hit(points)
            self._endings[points] = _mixed(
                [({points.result: 1}, 1 - hit)]
                + [(self.endings(points.plus(p)), hit * odds) for p, odds in self.draws.items()]
            )
        return self._endings[points]

    def yet_to_play(self, shown: Sequence[Card], tell: Callable[[Points], float]) -> Chances:
        """Where a rival will end. `tell` is how well two cards fit the way that they bet."""
        starts = [(Points.of(shown).plus(hole), odds) for hole, odds in self.draws.items()]
        return _mixed((self.endings(start), odds * tell(start)) for start, odds in starts)

    def has_played(self, shown: Sequence[Card], tell: Callable[[Points], float]) -> Chances:
        """Where a rival has ended: their hole card has to explain each hit, and the stand."""
        guesses = []
        for hole, odds in self.draws.items():
            points = Points.of(shown[:1]).plus(hole)
            fit = odds * tell(points)
            for card in shown[1:]:
                fit *= likely_hit(points)
                points = points.plus(PIPS[card.rank])
            guesses.append(({points.result: 1.0}, fit * (1 - likely_hit(points))))
        return _mixed(guesses)


class Plan:
    """The best way to play a hand against rivals who will end as given."""

    def __init__(self, odds: Odds, rivals: Sequence[Chances], tie_share: float | None) -> None:
        """`tie_share` is the part of the pot that a tie brings. None: this seat is the dealer."""
        self._draws = odds.draws
        self._worth: dict[Points, float] = {}
        self._standing = {
            result: _share(result, rivals, tie_share) for result in (BUST, *range(2, BEST + 1))
        }

    def worth(self, points: Points) -> float:
        """The part of the pot that this hand can expect."""
        if points.total >= BEST:
            return self._standing[points.result]
        if points not in self._worth:
            self._worth[points] = max(self._standing[points.result], self._hitting(points))
        return self._worth[points]

    def hits(self, points: Points) -> bool:
        return self._hitting(points) > self._standing[points.result]

    def _hitting(self, points: Points) -> float:
        return sum(odds * self.worth(points.plus(pips)) for pips, odds in self._draws.items())


def rivals_tie(rivals: Sequence[Chances], above: int = BUST) -> float:
    """The chance that the best of these hands is over `above`, and is tied."""
    tied = 0.0
    for best in range(max(above + 1, 12), BEST + 1):
        below = [_below(rival, best) for rival in rivals]
        level = [rival.get(best, 0) for rival in rivals]
        alone = sum(odds * prod(below[:at] + below[at + 1 :]) for at, odds in enumerate(level))
        tied += prod(map(sum, zip(below, level, strict=True))) - prod(below) - alone
    return tied


def _share(result: int, rivals: Sequence[Chances], tie_share: float | None) -> float:
    unbeaten = prod(_below(rival, result + 1) for rival in rivals)
    if tie_share is None:
        return unbeaten + rivals_tie(rivals, result)
    alone = prod(_below(rival, result) for rival in rivals)
    return alone + tie_share * (unbeaten - alone)


def _below(chances: Chances, limit: int) -> float:
    return sum(odds for result, odds in chances.items() if result < limit)


def _mixed(parts: Iterable[tuple[Chances, float]]) -> Chances:
    mixture: dict[int, float] = defaultdict(float)
    for chances, weight in parts:
        for result, odds in chances.items():
            mixture[result] += weight * odds
    return _scaled(mixture)


def _scaled(weights: Chances) -> Chances:
    whole = sum(weights.values()) or 1
    return {key: weight / whole for key, weight in weights.items()}
