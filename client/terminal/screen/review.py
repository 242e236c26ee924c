"""A review: the table at one decision, with what the best bot says of it."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from client.i18n import _
from client.model.screen import ReviewBody
from client.terminal.screen.captions import message_line
from client.terminal.screen.frames import FramedPage
from client.terminal.screen.paint import Cap
from client.terminal.screen.table_view import TableView
from client.terminal.text import BAD, GOOD, styled, wrap


class ReviewPage(FramedPage):
    BINDINGS = [
        Binding("right,space,enter,wheeldown", "step(1)"),
        Binding("left,backspace,wheelup", "step(-1)"),
        Binding("p", "use('play from here')"),
        Binding("escape,q", "back"),
    ]
    data: ReviewBody

    def body(self) -> ComposeResult:
        self._view = TableView()
        yield self._view

    def action_step(self, steps: int) -> None:
        self.app.use(self.data.go, str(self.data.step + steps))

    async def draw(self) -> None:
        table, critique, width = self.data.table, self.data.critique, self.app.size.width
        look = self._view.lay(table)
        moves = [styled(critique.played, look, BAD), styled(critique.better, look, GOOD)]
        side_by_side = Text("   ").join(moves)
        texts = [side_by_side] if side_by_side.cell_len <= width else moves
        texts.append(styled(critique.reason, look, "bold"))
        advice = [line for text in texts for line in wrap(text, width, most=3)]
        cards = styled(critique.memory or critique.truth, look)
        below = message_line(self.app.shown.message) or cards
        self._view.show_panels(None)
        self._view.show(table.log, advice, below)
        await super().draw()

    def caps(self) -> list[Cap]:
        step, steps = self.data.step, self.data.steps
        return [
            *([Cap("enter", _("next"), urgent=True)] if step + 1 < steps else []),
            *(Cap("p", button.label.lower()) for button in self.data.buttons),
            *([Cap("sideways", _("step"))] if steps > 1 else []),
        ]
