"""How far a hand is from going out, and which of its cards it can best do without."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import cycle
from math import ceil, inf, prod

from engine.bots.cheat.odds import mean
from engine.games.cheat import CheatView, is_true
from models.card import JOKER, Card

CROWDING = 0.5
"""Cards that must be slipped in beside others cost more, the more of them a play has to take."""
DEAD_END = 9.0
"""What it costs to have no true card to go out on, since a last play is always called."""
SETTLED = 60
"""After so many adjacent claims, any rank is about as likely as another."""


class Plan(ABC):
    """Looks ahead from a claim that comes `wait` turns before a player's next one.

    `price` is what it costs, in turns, to hold a card that can only go as a lie.
    """

    def __init__(
        self, most: int, ranks: Sequence[str], seats: int, claim: str, wait: int, price: float
    ) -> None:
        self.most, self.ranks, self.seats = most, ranks, seats
        self.claim, self.wait, self.price = claim, wait, price

    @abstractmethod
    def distance(self, hand: Sequence[Card]) -> float:
        """About how many turns it takes to go out."""

    @abstractmethod
    def spare_first(self, hand: Sequence[Card], laying: int) -> list[Card]:
        """The hand, beginning with the `laying` cards that would be missed least."""

    def lie(self, hand: Sequence[Card], count: int) -> list[Card]:
        """The cards to lay for a false claim. They are true only if the whole hand is."""
        spare = sorted(self.spare_first(hand, count), key=lambda card: card is JOKER)
        false = next((card for card in spare if not is_true(card, self.claim)), spare[count - 1])
        return spare[:count] if false in spare[:count] else [*spare[: count - 1], false]


class Free(Plan):
    """Any rank may be claimed, so only odd cards are worth a lie."""

    def distance(self, hand: Sequence[Card]) -> float:
        held, wild = _held(hand)
        plays = sum(ceil(count / self.most) for count in held.values())
        # Jokers go with any play that has room, and are a safe way out until then.
        return max(plays, ceil(len(hand) / self.most)) - wild * self.price

    def spare_first(self, hand: Sequence[Card], laying: int) -> list[Card]:
        held, _wild = _held(hand)
        return sorted(hand, key=lambda card: (held[card.index], card.rank))


class Adjacent(Free):
    """Claims wander slowly, so the cards to keep are those near the latest."""

    def distance(self, hand: Sequence[Card]) -> float:
        if not hand:
            return 0.0
        (held, wild), turns = _held(hand), super().distance(hand)
        gaps = [*map(self._gap, held)]
        claims = self.wait - 1 + self.seats * max(0, ceil(turns) - 1)
        chances = _within_reach(len(self.ranks), min(SETTLED, claims))
        stranded = 0 if wild else prod(1 - chances[gap] for gap in gaps)
        return turns + DEAD_END * stranded + sum(gaps) / len(self.ranks)

    def spare_first(self, hand: Sequence[Card], laying: int) -> list[Card]:
        held, _wild = _held(hand)
        order = {rank: (min(count, self.most), -self._gap(rank)) for rank, count in held.items()}
        return sorted(hand, key=lambda card: (order.get(card.index, ()), card.rank))

    def _gap(self, rank: str) -> int:
        gap = abs(self.ranks.index(rank) - self.ranks.index(self.claim))
        return min(gap, len(self.ranks) - gap)


class Rising(Plan):
    """Ranks rise by one a turn, so a player knows every claim that they will have to make."""

    def __init__(
        self, most: int, ranks: Sequence[str], seats: int, claim: str, wait: int, price: float
    ) -> None:
        super().__init__(most, ranks, seats, claim, wait, price)
        first = ranks.index(claim) + wait
        due = (ranks[(first + seats * turn) % len(ranks)] for turn in range(len(ranks)))
        self._due = list(dict.fromkeys(due))
        """With three players and nine ranks, say, some ranks never fall to this one."""

    def distance(self, hand: Sequence[Card]) -> float:
        return self._route(hand, len(hand))[0] if hand else 0.0

    def spare_first(self, hand: Sequence[Card], laying: int) -> list[Card]:
        _cost, last = self._route(hand, len(hand) - laying)
        turns = {rank: turn for turn, rank in enumerate(self._due)}
        seen: Counter[str] = Counter()
        waits = []
        for card in hand:
            # Cards that do not fit into one play wait until their rank comes round again.
            laps = seen[card.index] // self.most
            seen[card.index] += 1
            kept = card.index == last and not laps
            waits.append(-1 if kept else turns.get(card.index, inf) + laps * len(turns))
        return [hand[at] for at in sorted(range(len(hand)), key=lambda at: -waits[at])]

    def _route(self, hand: Sequence[Card], size: int) -> tuple[float, str | None]:
        """The cheapest way to lay `size` cards with a true last play, and that play's rank."""
        (held, wild), most = _held(hand), self.most
        best: tuple[float, str | None] = (inf, None)
        left, true, gaps = dict(held), 0, 0
        for turns, rank in zip(range(1, size + 1), cycle(self._due)):
            if turns >= best[0]:
                break
            if rank in left and (laid := min(left[rank], most)):
                left[rank] -= laid
                true += laid
            else:
                gaps += 1
            if size <= turns * most:
                last = min(held.get(rank, 0) + wild, most)
                extra = max(0, size - true - max(gaps, wild))
                cost = turns + self.price * (max(0, gaps - wild) + extra)
                cost += CROWDING * extra**2 / turns
                stuck = size - last > (turns - 1) * most or not last
                if (cost := cost + DEAD_END * stuck) < best[0]:
                    best = cost, None if stuck else rank
        return best


PLANS: dict[str, type[Plan]] = {"up": Rising, "adjacent": Adjacent, "free": Free, "same": Free}


def turns_for(view: CheatView, cards: int) -> float:
    """About how long a hand of this size takes. A large one has several cards of a rank."""
    return cards / min(view.most, 1 + cards / 2 / len(view.ranks))


@cache
def _within_reach(ranks: int, claims: int) -> list[float]:
    """For each gap from a claim: the chance that its rank is allowed after so many more claims."""
    if not claims:
        return [float(gap in (0, 1, ranks - 1)) for gap in range(ranks)]
    sooner = _within_reach(ranks, claims - 1)
    return [mean(sooner[(gap + step) % ranks] for step in (-1, 0, 1)) for gap in range(ranks)]


def _held(hand: Sequence[Card]) -> tuple[Counter[str], int]:
    """How many cards there are of each rank, and how many jokers."""
    held = Counter([card.index for card in hand])
    return held, held.pop(JOKER.index, 0)
