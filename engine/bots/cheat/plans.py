"""How far a hand is from going out, and which of its cards it can best do without."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import cycle
from math import ceil, prod
from statistics import fmean

from engine.games.cheat import CheatOptions
from models.card import RANKS, Card, read_rank

LIE = 0.15
"""What it costs, in turns, to hold a card that can only go as a lie."""
CROWDING = 0.5
"""Cards that must be slipped in beside others cost more, the more of them a play has to take."""
DEAD_END = 9.0
"""What it costs to have no true card to go out on, since a last play is always called."""
SETTLED = 60
"""After so many adjacent claims, any rank is about as likely as another."""


class Plan(ABC):
    """Looks ahead from a claim that comes `wait` turns before our next one."""

    def __init__(self, most: int, seats: int, claim: int, wait: int) -> None:
        self.most, self.seats, self.claim, self.wait = most, seats, claim, wait

    @abstractmethod
    def distance(self, hand: Sequence[Card]) -> float:
        """About how many turns it takes to go out."""

    @abstractmethod
    def spare_first(self, hand: Sequence[Card], laying: int) -> list[Card]:
        """The hand, beginning with the `laying` cards that would be missed least."""

    def lie(self, hand: Sequence[Card], count: int) -> list[Card]:
        """The cards to lay for a false claim. They are true only if the whole hand is."""
        spare = self.spare_first(hand, count)
        false = next((card for card in spare if card.rank != self.claim), spare[count - 1])
        return spare[:count] if false in spare[:count] else [*spare[: count - 1], false]

    def is_dead_end(self, hand: Sequence[Card]) -> bool:
        """Whether the last play is bound to be a lie."""
        return False


class Free(Plan):
    """Any rank may be claimed, so only odd cards are worth a lie."""

    def distance(self, hand: Sequence[Card]) -> float:
        return sum(ceil(count / self.most) for count in _held(hand).values())

    def spare_first(self, hand: Sequence[Card], laying: int) -> list[Card]:
        held = _held(hand)
        return sorted(hand, key=lambda card: (held[card.rank], card.rank))


class Adjacent(Free):
    """Claims wander slowly, so the cards to keep are those near the latest."""

    def distance(self, hand: Sequence[Card]) -> float:
        if not hand:
            return 0.0
        turns, gaps = int(super().distance(hand)), [*map(self._gap, _held(hand))]
        chances = _within_reach(min(SETTLED, self.wait - 1 + self.seats * (turns - 1)))
        stranded = prod(1 - chances[gap] for gap in gaps)
        return turns + DEAD_END * stranded + sum(gaps) / len(RANKS)

    def spare_first(self, hand: Sequence[Card], laying: int) -> list[Card]:
        held = _held(hand)
        groups = {rank: min(count, self.most) for rank, count in held.items()}
        return sorted(hand, key=lambda card: (groups[card.rank], -self._gap(card.rank), card.rank))

    def _gap(self, rank: int) -> int:
        return min((rank - self.claim) % len(RANKS), (self.claim - rank) % len(RANKS))


class Rising(Plan):
    """Ranks rise by one a turn, so a player knows every claim that they will have to make."""

    def __init__(self, most: int, seats: int, claim: int, wait: int) -> None:
        super().__init__(most, seats, claim, wait)
        self._due = [rank_after(claim, wait + seats * turn) for turn in range(len(RANKS))]

    def distance(self, hand: Sequence[Card]) -> float:
        return self._route(_held(hand), len(hand))[0] if hand else 0.0

    def spare_first(self, hand: Sequence[Card], laying: int) -> list[Card]:
        held = _held(hand)
        _, last = self._route(held, len(hand) - laying)
        seen: Counter[int] = Counter()
        waits = []
        for card in hand:
            # Cards that do not fit into one play wait until their rank comes round again.
            laps = seen[card.rank] // self.most
            seen[card.rank] += 1
            kept = card.rank == last and not laps
            waits.append(-1 if kept else self._due.index(card.rank) + laps * len(RANKS))
        return [hand[at] for at in sorted(range(len(hand)), key=lambda at: -waits[at])]

    def is_dead_end(self, hand: Sequence[Card]) -> bool:
        return self._route(_held(hand), len(hand))[1] is None

    def _route(self, held: Counter[int], size: int) -> tuple[float, int | None]:
        """The cheapest way to lay `size` cards with a true last play, and that play's rank."""
        best: tuple[float, int | None] = ((1 + LIE) * size + DEAD_END, None)
        left, true, gaps = dict(held), 0, 0
        for turns, rank in zip(range(1, size + 1), cycle(self._due)):
            if turns >= best[0]:
                break
            laid = min(left.get(rank, 0), self.most)
            left[rank] = left.get(rank, 0) - laid
            true, gaps = true + laid, gaps + (not laid)
            if held[rank] and size - min(held[rank], self.most) <= (turns - 1) * self.most:
                extra = max(0, size - true - gaps)
                cost = turns + LIE * (gaps + extra) + CROWDING * extra**2 / turns
                best = (cost, rank) if cost < best[0] else best
        return best


def rank_after(rank: int, steps: int = 1) -> int:
    return RANKS[(rank - RANKS[0] + steps) % len(RANKS)]


def plan_after(options: CheatOptions, seats: int, claim: str, wait: int) -> Plan:
    rank = read_rank(claim)
    assert rank
    kinds: dict[str, type[Plan]] = {"up": Rising, "adjacent": Adjacent, "free": Free}
    return kinds[options.ranks](options.cards, seats, rank, wait)


@cache
def _within_reach(claims: int) -> list[float]:
    """For each gap from a claim: the chance that its rank is allowed after so many more claims."""
    gaps = range(len(RANKS))
    if not claims:
        return [float(gap in (0, 1, len(RANKS) - 1)) for gap in gaps]
    sooner = _within_reach(claims - 1)
    return [fmean(sooner[(gap + step) % len(RANKS)] for step in (-1, 0, 1)) for gap in gaps]


def _held(hand: Sequence[Card]) -> Counter[int]:
    return Counter([card.rank for card in hand])
