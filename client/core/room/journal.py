"""A seat's Memory, saved as it grows: each entry that it signed, and each that it accepted."""

from collections.abc import Awaitable, Callable
from secrets import token_hex

from client.core.ports import SeatFile
from client.core.stored import GameKey, Heading, JournalLine
from client.core.tasks import Pending, Tasks
from engine.entry import Place
from engine.ledger import Memory

Save = Callable[[], Pending[None]]


class Journal(Memory):
    """It covers one game, and holds the secret that opens this seat's cards in that game's log."""

    def __init__(
        self,
        seat: SeatFile,
        tasks: Tasks,
        make: Callable[[Save], Awaitable[None]],
        heading: Heading | None,
        notes: list[JournalLine],
    ) -> None:
        """`make` makes a write, and waits for space if the disk is full."""
        super().__init__(seed=bytes.fromhex((heading and heading.seed) or ""))
        self.heading = heading
        self.saved = Pending.of(lambda: None)
        """Finishes when all that has been noted so far is saved, and never if a save fails."""
        self._seat, self._tasks, self._make = seat, tasks, make
        for kind, step, number, text, runner in notes:
            (self.sent if kind == "sent" else self.seen)[Place(step, number, runner)] = text

    def covers(self, game: GameKey, table: str) -> bool:
        own = self.heading
        return own is not None and (own.game, own.table) == (game, table)

    def has_erased(self, game: GameKey) -> bool:
        return self.heading is not None and self.heading.game == game and self.heading.erased

    def begin(self, game: GameKey, table: str) -> None:
        self._replace(Heading(3, game, table, token_hex(32)))

    def erase(self) -> None:
        """The game is over. Its name stays, so that this seat never signs in it again."""
        if (own := self.heading) and not own.erased:
            self._replace(Heading(3, own.game, own.table))

    def _replace(self, heading: Heading) -> None:
        self.heading, self.sent, self.seen = heading, {}, {}
        self.seed = bytes.fromhex(heading.seed or "")
        self._save(lambda: self._seat.begin_journal(heading))

    def note_sent(self, place: Place, entry: str) -> None:
        super().note_sent(place, entry)
        note = JournalLine("sent", place.step, place.seat, entry, place.runner)
        self._save(lambda: self._seat.add_note(note, durable=True))

    def note_seen(self, place: Place, mark: str) -> None:
        super().note_seen(place, mark)
        note = JournalLine("seen", place.step, place.seat, mark, place.runner)
        self._save(lambda: self._seat.add_note(note, durable=False))

    def _save(self, write: Save) -> None:
        async def after(earlier: Pending[None]) -> None:
            await earlier
            await self._make(write)

        self.saved = self._tasks.spawn(after(self.saved))
