"""What the Storage has kept, as the menu offers it: games to resume, records and statistics."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from client.core.plans import Plan
from client.core.stored import FinishedGame, Result, SavedGame
from client.errors import Failure
from client.i18n import _, ngettext
from client.model.controls import Controls
from client.model.screen import Button, Columns, Input, Item, Sheet
from client.model.shell import Sheets, Shell
from client.present.presenter import find_presenter
from engine.games import NAMES
from engine.record import Record
from models.player import Seat, tidy

if TYPE_CHECKING:
    from client.core.review import Review


class Saves:
    def __init__(
        self,
        shell: Shell,
        sheets: Sheets,
        sit: Callable[[Plan], object],
        replay: Callable[[Record], object],
        review: Callable[["Review"], object],
    ) -> None:
        self._shell, self._storage, self._sheets = shell, shell.device.storage, sheets
        self._sit, self._replay, self._review = sit, replay, review
        self.finished: list[FinishedGame] = []
        self._games: list[SavedGame] = []
        self.refresh()

    def refresh(self) -> None:
        def keep_games(found: tuple[list[SavedGame], list[Failure]]) -> None:
            self._games, unreadable = found
            for failure in unreadable:
                self._shell.say(str(failure), "error")

        self._shell.read(self._storage.finished_games(), partial(setattr, self, "finished"))
        # A script picks from the menu by number, so a person's saved games must not move its items.
        if self._shell.device.medium != "pipe":
            self._shell.read(self._storage.unfinished_games(), keep_games)

    def rows(self, controls: Controls) -> list[Input]:
        """The unfinished games. Only the player deletes one."""
        games = [Item(each.id, _saved_line(each), self._when(each.date)) for each in self._games]

        def resume(id: str) -> None:
            for game in [each for each in self._games if each.id == id]:
                self._sit(game.plan())

        def ask_to_delete(id: str) -> None:
            for game in [each for each in self._games if each.id == id]:
                self._sheets.open(partial(self._deletion, game))

        if not games:
            return []
        about = _("Go back to your seat and your cards.")
        return [
            controls.pick("resume", _("Resume a game"), games, resume, about),
            controls.pick("delete", _("Delete a game"), games, ask_to_delete),
        ]

    def _deletion(self, game: SavedGame, controls: Controls) -> Sheet:
        def delete() -> None:
            self._storage.forget_unfinished(game.id, game.date)
            self.refresh()

        keep = controls.button("keep", _("Keep it"), self._sheets.close, "main")
        gone = controls.button(f"delete {game.id}", _("Delete it"), self._sheets.closing(delete))
        question = _("Delete this unfinished game? {game}.").format(game=_saved_line(game))
        return Sheet("delete", "question", question, buttons=[keep, gone])

    def buttons(self, controls: Controls) -> list[Button]:
        def open_statistics(found: tuple[list[Result], list[Failure]]) -> None:
            self._sheets.open(lambda _controls: statistics(*found))

        def count() -> None:
            self._shell.read(self._storage.results(), open_statistics)

        def open_records(finished: list[FinishedGame]) -> None:
            self.finished = finished
            self._sheets.open(self._records)

        def list_records() -> None:
            self._shell.read(self._storage.finished_games(), open_records)

        return [
            controls.button("replays", _("Replays"), list_records),
            controls.button("statistics", _("Statistics"), count),
        ]

    def _records(self, controls: Controls) -> Sheet:
        def watch(place: str) -> None:
            self._shell.read(self._storage.record(place), self._replay)

        def review(place: str) -> None:
            self._shell.read(self._storage.record(place), self._open_review)

        if not self.finished:
            note = _("You have not finished a game yet.")
            return Sheet("replays", "reading", _("Replays"), [note])
        titles = {name: _(find_presenter(name).title) for name in NAMES}
        items = [
            Item(each.place, f"{self._when(each.date)}   {titles.get(each.game, '')}")
            for each in self.finished
        ]
        choice = controls.pick("replay", _("Replays"), items, watch)
        other = controls.pick("review", _("Review"), items, review)
        return Sheet("replays", "list", _("Replays"), inputs=[choice, other])

    def _open_review(self, record: Record, seat: Seat | None = None) -> None:
        """It is imported when first needed, so that the menu comes sooner."""
        from client.core.review import Review, SeatNeeded

        def ask_for_seat(controls: Controls) -> Sheet:
            def button(seat: Seat, name: str) -> Button:
                job = self._sheets.closing(partial(self._open_review, record, seat))
                return controls.button(f"seat {seat}", tidy(name), job)

            buttons = [button(seat, name) for seat, name in enumerate(record.players)]
            return Sheet("seat", "question", _("Which of these players were you?"), buttons=buttons)

        try:
            self._review(Review(record, seat))
        except SeatNeeded:
            self._sheets.open(ask_for_seat)

    def _when(self, date: float) -> str:
        return self._shell.device.local_time(date)


def _saved_line(saved: SavedGame) -> str:
    """`Durak, 31 moves`."""
    count = len(saved.record.moves)
    line = ngettext("{game}, {count} move", "{game}, {count} moves", count)
    return line.format(game=_(find_presenter(saved.record.game).title), count=count)


def totals(results: Sequence[Result]) -> dict[str, Counter[str]]:
    """For each game that was played: `games`, `wins`, and the game's own tallies."""
    sums: dict[str, Counter[str]] = {}
    for name in NAMES:
        for result in (each for each in results if each.game == name):
            counts = Counter(dict.fromkeys(("games", "wins", *find_presenter(name).tallies), 0))
            sums.setdefault(name, counts).update(result.tallies, games=1, wins=int(result.won))
    return sums


def statistics(results: Sequence[Result], unreadable: Sequence[Failure] = ()) -> Sheet:
    grid = Columns([_("Game"), _("Played"), _("Won"), ""], [])
    for name, counts in totals(results).items():
        presenter = find_presenter(name)
        tallies = [f"{_(title)}: {counts[key]}" for key, title in presenter.tallies.items()]
        won = f"{counts['wins']} ({counts['wins'] / counts['games']:.0%})"
        grid.rows.append([_(presenter.title), str(counts["games"]), won, "\n".join(tallies)])
    notes = [] if grid.rows else [_("You have not finished a game yet.")]
    return Sheet("statistics", "reading", _("Statistics"), [*notes, *map(str, unreadable)], [grid])
