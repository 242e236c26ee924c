"""The latest plays on the pile that all claim one rank, which anyone would keep count of."""

from engine.bots.cheat.simple import true_cards
from engine.game import Event
from engine.games.cheat import Cleared, Laid, Played, Revealed


class Streak:
    def __init__(self) -> None:
        self._claim = ""
        self._claimed = 0
        self._ours = 0
        """How many of those cards we laid."""
        self._ours_true = 0

    def observe(self, event: Event) -> None:
        if isinstance(event, Laid | Played) and event.claim != self._claim:
            self._begin(event.claim)
        match event:
            case Laid(cards=cards):
                self._ours += len(cards)
                self._ours_true += len(true_cards(cards, event.claim))
            case Played(count=count):
                self._claimed += count
            case Revealed() | Cleared():
                self._begin("")

    def claimed(self, claim: str) -> int:
        """How many cards have been laid as this rank, as the table sees it."""
        return self._claimed * (claim == self._claim)

    def believed(self, claim: str) -> int:
        """How many of them are true, if nobody else has lied."""
        return (self._claimed - self._ours + self._ours_true) * (claim == self._claim)

    def _begin(self, claim: str) -> None:
        self._claim, self._claimed, self._ours, self._ours_true = claim, 0, 0, 0
