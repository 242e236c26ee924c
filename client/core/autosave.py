"""Keeps a game against bots in the Storage as it goes."""

from collections.abc import Callable

from client.core.ports import Storage
from client.core.stored import SavedGame
from client.core.tasks import Scheduler, Timer
from client.errors import Failure

KEPT = 10
"""How many unfinished games are kept. The oldest makes way for a new one."""
REST = 1.0
"""Seconds between two saves at the least, however fast the moves come."""


class Autosave:
    def __init__(
        self,
        storage: Storage,
        scheduler: Scheduler,
        snapshot: Callable[[], SavedGame],
        complain: Callable[[Failure], None],
    ) -> None:
        """Only the first failure goes to `complain`, since the game can go on without saves."""
        self._storage, self._scheduler = storage, scheduler
        self._snapshot, self._complain = snapshot, complain
        self._resting: Timer | None = None
        self._due = self._complained = False
        self._saved_id = ""

    def note_change(self) -> None:
        self._due = True
        if not self._resting:
            self._save_and_rest()

    def flush(self) -> None:
        if not self._due:
            return
        self._due, game = False, self._snapshot()
        self._storage.save_unfinished(game).then(self._check)
        if game.id != self._saved_id:
            self._saved_id = game.id
            self._storage.unfinished_games().then(self._make_way)

    def forget(self, id: str) -> None:
        self._due = False
        self._storage.forget_unfinished(id)

    def _save_and_rest(self) -> None:
        self._resting = self._scheduler.later(REST, self._save_and_rest) if self._due else None
        self.flush()

    def _check(self, outcome: Failure | None) -> None:
        if outcome and not self._complained:
            self._complained = True
            self._complain(outcome)

    def _make_way(self, games: list[SavedGame] | Failure) -> None:
        others = [] if isinstance(games, Failure) else [g for g in games if g.id != self._saved_id]
        for game in others[KEPT - 1 :]:
            self._storage.forget_unfinished(game.id)
