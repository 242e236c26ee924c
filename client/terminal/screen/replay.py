"""A saved game, to step through."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode

from client.i18n import _
from client.model.screen import ReplayBody
from client.terminal.screen import paint
from client.terminal.screen.frames import FramedPage
from client.terminal.screen.keys import target
from client.terminal.screen.paint import Cap
from client.terminal.screen.table_view import TableView
from client.terminal.text import GREEN, MUTED, Picture, styled

TRACK = 38


class ReplayPage(FramedPage):
    BINDINGS = [
        Binding("right,space,enter,wheeldown", "step(1)"),
        Binding("left,backspace,wheelup", "step(-1)"),
        Binding("down,pagedown", "step(10)"),
        Binding("up,pageup", "step(-10)"),
        Binding("home", "jump(0)"),
        Binding("end", "jump(1)"),
        Binding("track", "click"),
        Binding("tab", "seat"),
        Binding("escape,q", "back"),
    ]

    @property
    def _replay(self) -> ReplayBody:
        assert isinstance(self.app.shown.body, ReplayBody)
        return self.app.shown.body

    @property
    def _scrolling(self) -> bool:
        return bool(self._replay.story and self._view.story.max_scroll_y)

    def body(self) -> ComposeResult:
        self._view = TableView()
        yield self._view

    def listeners(self) -> list[DOMNode]:
        return [self._view.story, self] if self._scrolling else [self]

    def action_step(self, steps: int) -> None:
        self.app.use(self._replay.go, str(self._replay.step + steps))

    def action_jump(self, share: float) -> None:
        self.app.use(self._replay.go, str(round(share * (self._replay.steps - 1))))

    def action_click(self) -> None:
        self.action_jump(self.app.key.at / (TRACK - 1))

    def action_seat(self) -> None:
        for button in self._replay.buttons:
            self.app.use(button.id)

    async def draw(self) -> None:
        replay, view = self._replay, self._view
        look = view.lay(replay.table)
        style = paint.GOOD if any(plate.won for plate in replay.table.seats) else "bold"
        caption = paint.centred(styled(replay.caption, look, style), self.app.size.width, look)
        # In a narrow window the log's one line would only repeat the caption under it.
        log = replay.table.log[:-1] if self.app.narrow else replay.table.log
        view.show_chat([], chatting=False)
        view.show_story(replay.story)
        view.show(log, caption, self._track(), hands=[styled(line, look) for line in replay.hands])
        await super().draw()

    def heading(self, width: int) -> Picture:
        where = self._replay.table.where[1:] if self.app.narrow else self._replay.table.where
        parts = [self.app.shown.title, *where]
        return [paint.heading(parts, [Cap("escape", _("back"))], width, self.app.look)]

    def caps(self) -> list[Cap]:
        return [
            Cap("sideways", _("step")),
            Cap("upright", _("scroll") if self._scrolling else _("ten steps")),
            *(Cap("tab", button.label) for button in self._replay.buttons),
            Cap("home", _("start")),
            Cap("end", _("end")),
        ]

    def _track(self) -> Text:
        look, step, count = self.app.look, self._replay.step, self._replay.steps
        done, track = round(step * (TRACK - 1) / max(1, count - 1)), Text()
        for at in range(TRACK):
            cell = (look.glyph("━", "="), GREEN) if at <= done else (look.glyph("─", "-"), MUTED)
            track.append(Text.assemble(cell, style=target("track", at)))
        return track.append(f" {step + 1:>{len(str(count))}}/{count}")
