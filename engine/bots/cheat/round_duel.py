"""Two players and rounds: played out like a `Duel`, since counting cards misjudges it as badly.

Whoever lays last in a round leads the next, and a rank that the rival lacks goes for nothing on
one's own lead. So the game turns on the lead, and it pays to keep a true card back to win it with.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.bots.cheat.callers import exposure
from engine.bots.cheat.duel import HASTE, HORIZON, LEAD, RIVAL, US
from engine.games.cheat import CheatOptions

SEEN_THROUGH = 0.9
"""How often we call a claim of more true cards than the rival has."""
HOLD_BACK = 0.45
"""At a greater risk of a call the round may well not come back, so no true card is kept for it."""
SURE = 0.8
"""If this were lower, it would always seem as good to leave a call until the rival's next lie."""


class Rival(NamedTuple):
    """How they are expected to play. We are expected to tell the truth."""

    covers: float
    covers_again: float
    """How often they lie with no need, on their first claim of a round and on a later one."""
    pads: float
    bluffs: float
    calls: Sequence[float]
    """How often they call, at each `Exposure` of ours."""

    def worth_calling(self, again: bool) -> bool:
        """Whether a claim that could be true is so surely a lie that we will call it."""
        return (self.covers_again if again else self.covers) > SURE


class Round(NamedTuple):
    """Where a round stands."""

    player: int
    claim: str | None = None
    """None if the player is to lead."""
    said: tuple[int, int] = (0, 0)
    """How many cards each has laid."""
    our_true: int = 0
    skipped: bool = False
    """Whether the other has just skipped."""


class RoundDuel:
    def __init__(self, options: CheatOptions, ranks: Sequence[str], rival: Rival) -> None:
        self._options, self._ranks, self._rival = options, ranks, rival

    def play_out(
        self,
        hands: Sequence[Sequence[str]],
        pile: Sequence[str],
        start: Round,
        lucks: Sequence[tuple[float, float]],
    ) -> float:
        """From 1 for a win to -1 for a loss. Jokers go with any play, so they are left out."""
        held, heap = [*map(self._tally, hands)], self._tally(pile)
        player, claim, (*said,), our_true, skipped = start
        due = self._ranks.index(claim) if claim else -1
        rival, most, copies = self._rival, self._options.cards, self._options.copies
        for turn, (luck, whim) in enumerate(lucks):
            hand, other = held[player], held[1 - player]
            size = sum(hand)
            if due < 0:
                due = self._lead(hand, other) if player == US else hand.index(max(hand))
            true = hand[due]
            if size == true <= most:
                return (1 if player == US else -1) * HASTE**turn * (0.8 + sum(other) / LEAD / 5)
            count = true if true < most else most
            lied = False
            if player == US:
                laid = heap[due] - our_true
                risk = rival.calls[exposure(other[due], laid, said[US], copies - count)]
                if count == true > 1 and other[due] and risk < HOLD_BACK:
                    count -= 1
                    risk = rival.calls[exposure(other[due], laid, said[US], copies - count)]
                our_true += count
            else:
                again = said[RIVAL] > 0
                if whim < (rival.pads if true else rival.bluffs) and true < min(most, size - 1):
                    count, lied, risk = true + 1, True, SEEN_THROUGH
                else:
                    covers = rival.covers_again if again else rival.covers
                    lied, risk = 1 - whim < covers and 2 * true <= size, rival.worth_calling(again)
            if not count:
                if skipped:  # The pile leaves the game, and the last to lay leads.
                    due, heap, said, our_true = -1, [0] * len(heap), [0, 0], 0
                player, skipped = player if skipped else 1 - player, not skipped
                continue
            for rank in self._spares(hand, due, count) if lied else [due] * count:
                hand[rank] -= 1
                heap[rank] += 1
            said[player] += count
            skipped = False
            if luck < risk:
                taker = player if lied else 1 - player
                held[taker] = self._kept([a + b for a, b in zip(held[taker], heap, strict=True)])
                due, heap, said, our_true, player = -1, [0] * len(heap), [0, 0], 0, taker
            player = 1 - player
        return (sum(held[RIVAL]) - sum(held[US])) / LEAD * HASTE**HORIZON / 2

    def _lead(self, hand: list[int], other: list[int]) -> int:
        """First what the rival cannot follow. Then odd cards, while the lead can be won back."""
        ranks = [(other[rank] > 0, count, rank) for rank, count in enumerate(hand) if count]
        return min(ranks)[-1] if ranks else 0

    def _spares(self, hand: list[int], due: int, count: int) -> list[int]:
        ranks = sorted([(rank == due, held, rank) for rank, held in enumerate(hand) if held])
        return [rank for _true, held, rank in ranks[:count] for _ in range(held)][:count]

    def _kept(self, hand: list[int]) -> list[int]:
        if self._options.fours == "discard":
            return [count % self._options.copies for count in hand]
        return hand

    def _tally(self, ranks: Sequence[str]) -> list[int]:
        return self._kept([*map(ranks.count, self._ranks)])
