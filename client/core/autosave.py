"""Keeps one game against bots in the Storage as it goes.

Another tab or terminal may be playing the same save. A save is therefore replaced or deleted only
while it is as this sitting left it. Once it is not, this sitting goes on in a copy.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from secrets import token_hex

from msgspec.structs import replace

from client.core.ports import Ports
from client.core.stored import SavedGame
from client.core.tasks import Pending, Tasks
from client.errors import Failure
from client.i18n import phrase

REST, PAGE_REST = 1.0, 0.1
"""Seconds between two saves at the least, however fast the moves come."""


class Autosave:
    def __init__(
        self,
        ports: Ports,
        snapshot: Callable[[], SavedGame],
        tell: Callable[[str], None],
        resumed: SavedGame | None = None,
    ) -> None:
        self.id = resumed.id if resumed else token_hex(4)
        self.copy_of = resumed.copy_of if resumed else ""
        self._date = resumed.date if resumed else None
        self._storage, self._snapshot, self._tell = ports.storage, snapshot, tell
        # These tasks are not the session's, since the last save may land after it has ended.
        self._tasks = Tasks(ports.scheduler, self._complain)
        self._written = Pending[None].of(lambda: None)
        self._due = self._resting = self._complained = False

    def note_change(self, rest: float = REST) -> None:
        """The save waits its turn, so that the move is shown first."""
        self._due = True
        if not self._resting:
            self._resting = True
            self._tasks.later(0, partial(self._save_and_rest, rest))

    def flush(self) -> Pending[None]:
        """Finishes when nothing is left to write, and so `id` is settled."""
        if self._due:
            self._due = False
            self._queue(partial(self._save, self._snapshot()))
        return self._written

    def forget(self) -> None:
        self._due = False
        self._queue(self._forget)

    def _save_and_rest(self, rest: float) -> None:
        self._resting = self._due
        if self._resting:
            self._tasks.later(rest, partial(self._save_and_rest, rest))
        self.flush()

    def _queue(self, write: Callable[[], Awaitable[None]]) -> None:
        """Writes go one at a time, since each must know what the one before has left."""

        async def run(before: Pending[None]) -> None:
            await before
            try:
                await write()
            except Failure as failure:
                self._complain(failure)

        self._written = self._tasks.spawn(run(self._written))

    async def _save(self, game: SavedGame) -> None:
        while not await self._storage.save_unfinished(
            replace(game, id=self.id, copy_of=self.copy_of), self._date
        ):
            self.id, self.copy_of, self._date = token_hex(4), self.copy_of or self.id, None
            self._tell(
                phrase("This saved game has changed in another window. You are playing a copy.")
            )
        self._date = game.date

    async def _forget(self) -> None:
        if self._date is not None:
            self._storage.forget_unfinished(self.id, self._date)

    def _complain(self, failure: Failure) -> None:
        """Only the first failure is told, since the game can go on without saves."""
        if not self._complained:
            self._complained = True
            self._tell(str(failure))
