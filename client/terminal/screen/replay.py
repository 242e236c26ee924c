"""A saved game, to step through."""

from collections.abc import Sequence

from msgspec import structs
from rich.text import Text
from textual.app import ComposeResult

from client.core.recording import Recording, hand_lines, recording_of
from client.core.updates import Scene
from client.i18n import _
from client.present.story import Story
from client.terminal.screen import paint
from client.terminal.screen.board import Board
from client.terminal.screen.frames import FramedPage
from client.terminal.screen.keys import Key, target
from client.terminal.screen.paint import Cap
from client.terminal.screen.table_view import TableView
from client.terminal.text import GREEN, MUTED, Picture, styled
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
        self._board = board = self._clear_board()
        last = len(shown.scenes) - 1
        kept = [at for at, scene in enumerate(shown.scenes) if at == last or board.told(scene)]
        self._steps = [shown.scenes[at] for at in kept]
        self._hands = [shown.hands[at] for at in kept if shown.hands]
        self._dealt = any(board.presenter.hand(each.view, board.look) for each in self._steps[:50])

    def _clear_board(self) -> Board:
        return Board(self._recording.begun, structs.replace(self.app.prefs, animation=False))

    def _go(self, at: int) -> None:
        """Some cards linger from earlier steps, so the table is laid again from a little before."""
        self._at = at = max(0, min(at, len(self._steps) - 1))
        self._board = board = self._clear_board()
        board.dealt, outcome = self._dealt, self._recording.outcome
        recalled = self._steps[max(0, at - RECALLED) : at + 1]
        for scene in recalled:
            board.show(structs.replace(scene, glimpse=self._fleeting(scene)))
        board.winners = outcome.winners if outcome and scene is self._steps[-1] else ()
        lines = (board.told(past) for past in recalled if not self._fleeting(past))
        self._told = [line for line in lines if line]

    @property
    def _story(self) -> Story | None:
        return self._recording.story if self._at == len(self._steps) - 1 else None

    def _fleeting(self, scene: Scene) -> bool:
        return scene.event is not None and self._board.presenter.fleeting(scene.event)

    def press(self, key: Key) -> bool:
        last = len(self._steps) - 1
        steps = {"right": 1, "space": 1, "enter": 1, "left": -1, "backspace": -1, "wheel": key.at}
        steps |= {"down": LEAP, "pagedown": LEAP, "up": -LEAP, "pageup": -LEAP}
        steps |= {"home": -last, "end": last}
        if self._story and self._view.story.max_scroll_y and self._view.story.press(key):
            pass
        elif key.name in steps:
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
        look = self._board.look
        lines = hand_lines(self._hands[self._at], look) if self._hands else []
        hands = [styled(line, look) for line in lines]
        self._view.show_story(self._story, look)
        self._view.show(self._board, log, caption, self._track(), hands=hands)
        await super().draw()

    def heading(self, width: int) -> Picture:
        board, look = self._board, self._board.look
        seat = "" if look.seat is None else _("seen by {name}").format(name=look.names[look.seat])
        where = [board.title, _("replay") * (not self.app.narrow), seat]
        return [paint.heading(where, [Cap("escape", _("back"))], width, look)]

    def caps(self) -> list[Cap]:
        scrolling = self._story and self._view.story.max_scroll_y
        return [
            Cap("sideways", _("step")),
            Cap("upright", _("scroll") if scrolling else _("ten steps")),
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
