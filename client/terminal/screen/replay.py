"""A saved game, to step through."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from client.i18n import _
from client.model.screen import ReplayBody
from client.terminal.screen.frames import FramedPage
from client.terminal.screen.keys import Key, target
from client.terminal.screen.paint import Cap
from client.terminal.screen.table_view import TableView
from client.terminal.text import GOOD, GREEN, MUTED, styled, wrap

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
        Binding("tab", "use('seat')"),
        Binding("escape,q", "back"),
    ]
    data: ReplayBody

    @property
    def _scrolling(self) -> bool:
        return bool(self.data.story and self._view.story.max_scroll_y)

    def body(self) -> ComposeResult:
        self._view = TableView()
        yield self._view

    async def take(self, key: Key) -> None:
        if not (self._scrolling and await self.app.run_bindings(self._view.story)):
            await self.app.run_bindings(self)

    def action_step(self, steps: int) -> None:
        self.app.use(self.data.go, str(self.data.step + steps))

    def action_jump(self, share: float) -> None:
        self.app.use(self.data.go, str(round(share * (self.data.steps - 1))))

    def action_click(self) -> None:
        self.action_jump(self.app.key.at / (TRACK - 1))

    async def draw(self) -> None:
        replay, view = self.data, self._view
        look = view.lay(replay.table)
        style = GOOD if any(plate.won for plate in replay.table.seats) else "bold"
        caption = wrap(styled(replay.caption, look, style), self.app.size.width, most=2)
        # In a narrow window the log's one line would only repeat the caption under it.
        log = replay.table.log[:-1] if self.app.narrow else replay.table.log
        view.show_panels(replay.story)
        view.show(log, caption, self._track(), hands=[styled(line, look) for line in replay.hands])
        await super().draw()

    def where(self) -> list[str]:
        return [*super().where(), *self.data.table.where[1 if self.app.narrow else 0 :]]

    def caps(self) -> list[Cap]:
        return [
            Cap("sideways", _("step")),
            Cap("upright", _("scroll") if self._scrolling else _("ten steps")),
            *(Cap("tab", button.label) for button in self.data.buttons),
            Cap("home", _("start")),
            Cap("end", _("end")),
        ]

    def _track(self) -> Text:
        look, step, count = self.app.look, self.data.step, self.data.steps
        done, track = round(step * (TRACK - 1) / max(1, count - 1)), Text()
        for at in range(TRACK):
            cell = (look.glyph("━", "="), GREEN) if at <= done else (look.glyph("─", "-"), MUTED)
            track.append(Text.assemble(cell, style=target("track", at)))
        return track.append(f" {step + 1:>{len(str(count))}}/{count}")
