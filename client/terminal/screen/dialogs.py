"""A question that is asked over another page."""

from time import monotonic

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, VerticalGroup
from textual.dom import DOMNode
from textual.screen import ModalScreen

from client.terminal.screen import paint
from client.terminal.screen.app import Page
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.guard import Guard
from client.terminal.screen.keys import Key
from client.terminal.screen.widgets import Buttons, Entry
from client.terminal.text import steady

WIDEST = 72
RIM = 6
"""The cells of a dialog's width that its border and padding take."""


class Dialog(Page, ModalScreen[None]):
    BINDINGS = [Binding("escape", "back")]

    def __init__(self, sheet_id: str) -> None:
        super().__init__(sheet_id)
        self._guard, self._words = Guard(), Canvas()
        self._entry = Entry(self.sheet.inputs[0].longest) if self.sheet.inputs else None
        self._buttons = Buttons(lambda: self._entry.value if self._entry else "")
        if self._entry:
            self._entry.put(self.sheet.inputs[0].value)
            self._entry.select_on_focus = True

    def parts(self) -> ComposeResult:
        entry = [Center(self._entry)] if self._entry else []
        yield VerticalGroup(self._words, *entry, self._buttons, id="dialog")

    async def draw(self) -> None:
        width, message = min(WIDEST, self.app.size.width) - RIM, self.app.shown.message
        lines = paint.centred(Text(steady(self.sheet.title), "bold"), width, self.app.look, most=12)
        if message and message.kind == "error":
            lines += paint.centred(Text(steady(message.text), paint.BAD), width, self.app.look)
        self._words.show([*lines, Text()])
        await self._buttons.show(self.sheet.buttons, width)
        self.set_focus(self._entry)
        self._guard.drawn(monotonic())

    def edits(self, key: Key) -> bool:
        return bool(self._entry) and key.name not in ("enter", "escape", "tab", "up", "down")

    def listeners(self) -> list[DOMNode]:
        key = self.app.key
        if key.text:
            self._guard.spend(key)
        admitted = not key.text and (not self.sheet.sudden or self._guard.admits(key))
        return [self, self._buttons] if admitted else []
