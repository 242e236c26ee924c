"""A question that is asked over another page."""

from time import monotonic

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Center, VerticalGroup
from textual.screen import ModalScreen

from client.model.screen import Sheet
from client.terminal.screen.app import Page
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.captions import message_line
from client.terminal.screen.guard import Guard
from client.terminal.screen.keys import Key
from client.terminal.screen.widgets import Buttons, Entry
from client.terminal.text import steady, wrap

WIDEST = 72
RIM = 6
"""The cells of a dialog's width that its border and padding take."""


class Dialog(Page, ModalScreen[None]):
    BINDINGS = Page.BINDINGS
    data: Sheet

    def parts(self) -> ComposeResult:
        self._guard, self._words = Guard(), Canvas()
        safe = self.data.buttons[-1].id if self.data.final else ""
        self._buttons = Buttons(lambda: self._entry.value if self._entry else "", safe)
        self._entry: Entry | None = None
        with VerticalGroup(id="dialog"):
            yield self._words
            for field in self.data.inputs:
                self._entry = Entry(field.longest)
                self._entry.value, self._entry.select_on_focus = field.value, True
                yield Center(self._entry)
            yield self._buttons

    def follow(self, data: Sheet) -> None:
        if self._entry and data.title != self.data.title:  # The answer was turned down.
            self._entry.select_all()
        self.data = data

    async def draw(self) -> None:
        width, message = min(WIDEST, self.app.size.width) - RIM, self.app.shown.message
        lines = wrap(Text(steady(self.data.title), "bold"), width, most=12)
        if message and message.kind == "error":
            lines += wrap(message_line(message), width, most=2)
        self._words.show([*lines, Text()])
        await self._buttons.show(self.data.buttons, width)
        self.set_focus(self._entry)
        self._guard.drawn(monotonic())

    async def take(self, key: Key) -> None:
        if self._entry and key.name not in ("enter", "escape", "tab", "up", "down"):
            await self.edit(key)
        elif key.text:
            self._guard.spend(key)
        elif not self.data.sudden or self._guard.admits(key):
            await self.app.run_bindings(self, self._buttons)
