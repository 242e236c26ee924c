"""A saved game, to step through."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs
from rich.text import Text
from textual.app import ComposeResult

from client.core.recording import Recording, recording_of
from client.core.updates import Scene
from client.i18n import _
from client.terminal.screen import paint
from client.terminal.screen.board import Board
from client.terminal.screen.frames import FramedPage
from client.terminal.screen.keys import Key, target
from client.terminal.screen.paint import Cap
from client.terminal.screen.table_view import TableView
from client.terminal.text import GREEN, MUTED, Picture
from engine.record import Record

LEAP = 10
RECALLED = 40
"""How many steps back the log goes."""
TRACK = 38


class ReplayPage(FramedPage):
    def __init__(self, record: Record, first: Recording) -> None:
        super().__init__()
        self._view = TableView()
        self._record = record
        self._load(first)
        self._go(0)

    def body(self) -> ComposeResult:
        yield self._view

    def _load(self, shown: Recording) -> None:
        """Steps are the scenes that have something to tell, and the last one."""
        self._recording = shown
        self._board = board = Board(shown.begun, structs.replace(self.app.prefs, animation=False))
        *scenes, last = shown.scenes
        self._steps = [scene for scene in scenes if board.told(scene)] + [last]
        board.dealt = any(
            board.presenter.hand(scene.view, board.look) for scene in self._steps[:50]
        )

    def _go(self, at: int) -> None:
        board, outcome = self._board, self._recording.outcome
        self._at = at = max(0, min(at, len(self._steps) - 1))
        scene = self._steps[at]
        board.show(replace(scene, glimpse=self._fleeting(scene)))
        board.winners = outcome.winners if outcome and scene is self._steps[-1] else ()
        recalled = self._steps[max(0, at - RECALLED) : at + 1]
        lines = (board.told(past) for past in recalled if not self._fleeting(past))
        self._told = [line for line in lines if line]

    def _fleeting(self, scene: Scene) -> bool:
        return scene.event is not None and self._board.presenter.fleeting(scene.event)

    def press(self, key: Key) -> bool:
        last = len(self._steps) - 1
        steps = {"right": 1, "space": 1, "enter": 1, "left": -1, "backspace": -1, "wheel": key.at}
        steps |= {"down": LEAP, "pagedown": LEAP, "up": -LEAP, "pageup": -LEAP}
        steps |= {"home": -last, "end": last}
        if key.name in steps:
            self._go(self._at + steps[key.name])
        elif key.name == "track":
            self._go(round(key.at * last / (TRACK - 1)))
        elif key.name == "tab":
            self._change_seat()
        elif key.name in ("escape", "q"):
            self.app.close(self)
        return True

    def _change_seat(self) -> None:
        """Seats hear different things, so the same moment is found by counting what all heard."""
        seats, before = self._recording.seats, [scene.event for scene in self._steps]
        seat = seats[(seats.index(self._recording.begun.seat) + 1) % len(seats)]
        if seat is None or len(seats) == 1:
            return
        at = self._at
        self._load(recording_of(self._record, seat))
        self._go(_same_moment(before, at, [scene.event for scene in self._steps]))

    async def draw(self) -> None:
        caption = paint.centred(self._caption(), self.app.size.width, self._board.look)
        self._view.show_chat((), chatting=False)
        # In a narrow window the log's one line would only repeat the caption under it.
        log = self._told[:-1] if self.app.narrow else self._told
        self._view.show(self._board, log, caption, self._track())
        await super().draw()

    def heading(self, width: int) -> Picture:
        board, look = self._board, self._board.look
        seat = "" if look.seat is None else _("seen by {name}").format(name=look.names[look.seat])
        where = [board.title, _("replay") * (not self.app.narrow), seat]
        return [paint.heading(where, [Cap("escape", _("back"))], width, look)]

    def caps(self) -> list[Cap]:
        return [
            Cap("sideways", _("step")),
            Cap("upright", _("ten steps")),
            *[Cap("tab", _("seat"))] * (len(self._recording.seats) > 1),
            Cap("home", _("start")),
            Cap("end", _("end")),
        ]

    def _caption(self) -> Text:
        board, scene, outcome = self._board, self._steps[self._at], self._recording.outcome
        if scene is not self._steps[-1]:
            return Text.assemble(board.told(scene) or "", style="bold")
        if outcome:
            return Text(board.presenter.verdict(outcome, scene.view, board.look), paint.GOOD)
        return Text(_("The record ends here, before the game does."), "bold")

    def _track(self) -> Text:
        look, count = self._board.look, len(self._steps)
        done = round(self._at * (TRACK - 1) / max(1, count - 1))
        track = Text()
        for at in range(TRACK):
            past = (look.glyph("━", "="), GREEN)
            cell = past if at <= done else (look.glyph("─", "-"), MUTED)
            track.append(Text.assemble(cell, style=target("track", at)))
        return track.append(f" {self._at + 1:>{len(str(count))}}/{count}")


def _same_moment(before: Sequence[object], at: int, after: Sequence[object]) -> int:
    common = set(map(repr, before)) & set(map(repr, after))
    passed = sum(repr(event) in common for event in before[: at + 1])
    places = [place for place, event in enumerate(after) if repr(event) in common]
    return places[min(passed, len(places)) - 1] if passed else 0
