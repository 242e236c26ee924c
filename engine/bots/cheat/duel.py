"""Two players and rising ranks: a game simple enough to play out, many times, before each move.

Each knows which cards the other holds, but for those in the pile. So the game turns on gaps: ranks
that fall due to a player who has none. A hand that is merely smaller may well be the worse one.
"""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from engine.bots.cheat.callers import Exposure
from engine.bots.cheat.reader import CHEAP
from models.card import JOKER

HORIZON = 60
"""How many turns a game is played for, before it is judged by the cards left."""
HASTE = 0.995
"""What a result is worth for each turn that it takes."""
LEAD = 50
"""A lead of this many cards is about as good as a win."""
US, RIVAL = 0, 1
NONE, CLOSE, PILE, HAND = Exposure.NONE, Exposure.CLOSE, Exposure.PILE, Exposure.HAND


class Style(Struct, frozen=True):
    """How one player is expected to play."""

    covers: float
    """How often they lie to keep their one card of a rank that will fall to them again."""
    calls: Sequence[float]
    """How often they call, at each `Exposure` of the other's."""
    cheap_calls: Sequence[float]
    """The same, on a pile that is cheap to pick up."""


def draw_lucks(rng: Random) -> list[tuple[float, float]]:
    """For each turn of one game: what decides a call, and what decides a needless lie."""
    return [(rng.random(), rng.random()) for _ in range(HORIZON)]


class Duel:
    def __init__(
        self, most: int, copies: int, ranks: Sequence[str], styles: Sequence[Style]
    ) -> None:
        self._most, self._copies, self._styles = most, copies, styles
        self._places = {rank: at for at, rank in enumerate((*ranks, JOKER.index))}
        self._lap = lap = len(ranks)
        self._latest_first = [
            [(turns, (due + 2 * turns) % lap) for turns in range(lap, 0, -1)] for due in range(lap)
        ]

    def play_out(
        self,
        hands: Sequence[Sequence[str]],
        pile: Sequence[str],
        player: int,
        claim: str,
        lucks: Sequence[tuple[float, float]],
    ) -> float:
        """From 1 for a win to -1 for a loss, once `player` has made this claim.

        Each turn takes one of the `lucks`. Moves that are compared are given the same ones, so that
        chance does not favour either.
        """
        held, heap = [*map(self._tally, hands)], self._tally(pile)
        sizes, due, lap, most = [*map(len, hands)], self._places[claim], self._lap, self._most
        styles, heaped = self._styles, len(pile)
        for turn, (luck, whim) in enumerate(lucks):
            if not sizes[player]:
                # The margin counts a little, so that a lost game is not thrown away.
                return (1 if player == US else -1) * HASTE**turn * (0.8 + sum(sizes) / LEAD / 5)
            rival, player, due = player, 1 - player, (due + 1) % lap
            hand, size = held[player], sizes[player]
            calls = styles[rival].cheap_calls if heaped < CHEAP else styles[rival].calls
            rank, true = due, hand[due]
            count = true if true < most else most
            risk = calls[CLOSE if count == true else NONE]
            if not true:
                count = 1
                if hand[lap]:
                    rank = lap
                else:
                    rank = self._spare(hand, due, size - 1)
                    risk = (
                        calls[HAND if held[rival][due] == self._copies else PILE] if size > 1 else 1
                    )
            elif true == 1 == most and size > lap and whim < styles[player].covers:
                rank = self._spare(hand, due, size - 1)
            hand[rank] -= count
            heap[rank] += count
            sizes[player] -= count
            heaped += count
            if luck < risk:
                taker = rival if rank in (due, lap) else player
                held[taker] = [a + b for a, b in zip(held[taker], heap, strict=True)]
                sizes[taker] += heaped
                heap, heaped = [0] * len(heap), 0
        return (sizes[RIVAL] - sizes[US]) / LEAD * HASTE**HORIZON / 2

    def _spare(self, hand: list[int], due: int, left: int) -> int:
        """The rank that falls due last, of those that the hand has more of than it needs."""
        for turns, rank in self._latest_first[due]:
            needed = (left - turns) // self._lap + 1 if self._most == 1 else 0
            if hand[rank] > needed:
                return rank
        return hand.index(max(hand))

    def _tally(self, ranks: Sequence[str]) -> list[int]:
        return [*map(ranks.count, self._places)]
