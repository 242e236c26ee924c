"""Basic strategy: the best move for each total and house card, with doubling after a split.

A chart maps a total to the house cards against which a move is right, an ace being 11.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from engine.games.blackjack.casino import Double, Hit, Split, Surrender
from engine.games.blackjack.state import Stand
from engine.games.blackjack.totals import count, total
from engine.moves import Move
from models.card import Card

A = 11

Chart = dict[int, Collection[int]]


@dataclass
class Strategy:
    surrender: Chart
    surrender_pair: Chart
    """This and `split` go by the value of one card."""
    split: Chart
    double: Chart
    double_soft: Chart
    stand: Chart
    stand_soft: Chart

    def moves(self, cards: Sequence[Card], house: Card) -> Iterator[Move]:
        """The moves worth making, best first: play the first that is allowed."""
        points, soft = count(cards)
        against, first = total([house]), total(cards[:1])
        pair = len(cards) == 2 and first == total(cards[1:])
        giving_up = self.surrender_pair.get(first) if pair else self.surrender.get(points)
        if not soft and against in (giving_up or ()):
            yield Surrender()
        if pair and against in self.split.get(first, ()):
            yield Split()
        if against in (self.double_soft if soft else self.double).get(points, ()):
            yield Double()
        if against not in (self.stand_soft if soft else self.stand).get(points, ()):
            yield Hit()
        yield Stand()


def span(low: int, high: int) -> range:
    return range(low, high + 1)


ANY, WEAK = span(2, A), span(2, 6)


def rules_of_thumb() -> Strategy:
    """What a casual player remembers."""
    return Strategy(
        surrender={},
        surrender_pair={},
        split={8: ANY, A: ANY},
        double={10: span(2, 9), 11: span(2, 10)},
        double_soft={},
        stand=dict.fromkeys(span(12, 16), WEAK) | dict.fromkeys(span(17, 21), ANY),
        stand_soft=dict.fromkeys(span(18, 21), ANY),
    )


def like_the_house() -> Strategy:
    from_17: Chart = dict.fromkeys(span(17, 21), ANY)
    return Strategy({}, {}, {}, {}, {}, stand=from_17, stand_soft=from_17)


@cache
def basic_strategy(decks: int, soft17: str) -> Strategy:
    """The chart for a large shoe, with the changes that fewer decks and a house that hits make."""
    chart = _large_shoe()
    if decks <= 2:
        _two_decks(chart)
    if decks == 1:
        _one_deck(chart)
    if soft17 == "hit":
        _house_hits(chart, decks)
    return chart


def _large_shoe() -> Strategy:
    chart = rules_of_thumb()
    chart.surrender |= {15: [10], 16: [9, 10, A]}
    chart.split |= {2: span(2, 7), 3: span(2, 7), 4: [5, 6], 6: WEAK, 7: span(2, 7)}
    chart.split[9] = [*WEAK, 8, 9]
    chart.double[9] = span(3, 6)
    chart.double_soft |= {13: [5, 6], 14: [5, 6], 15: span(4, 6), 16: span(4, 6)}
    chart.double_soft |= {17: span(3, 6), 18: span(3, 6)}
    chart.stand[12] = span(4, 6)
    chart.stand_soft[18] = span(2, 8)
    return chart


def _two_decks(chart: Strategy) -> None:
    chart.surrender[16] = [10, A]
    chart.split |= {6: span(2, 7), 7: span(2, 8)}
    chart.double |= {9: WEAK, 11: ANY}


def _one_deck(chart: Strategy) -> None:
    chart.surrender[15] = []
    chart.surrender_pair[7] = [10]
    chart.split |= {3: span(2, 8), 4: span(4, 6)}
    chart.double[8] = [5, 6]
    chart.double_soft |= {13: span(4, 6), 14: span(4, 6), 17: WEAK, 19: [6]}
    chart.stand_soft[18] = [*span(2, 8), A]


def _house_hits(chart: Strategy, decks: int) -> None:
    chart.surrender |= {15: [*chart.surrender[15], A], 17: [A]}
    chart.double[11] = ANY
    chart.double_soft[19] = [6]
    chart.stand_soft[18] = span(2, 8)
    if decks == 1:
        chart.surrender_pair[7] = [10, A]
        chart.split[9] = [*chart.split[9], A]
    else:
        chart.double_soft[18] = WEAK
    if decks == 2:
        chart.double_soft[14] = span(4, 6)
    if decks > 2:
        chart.surrender_pair[8] = [A]
