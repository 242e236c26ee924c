"""Questions that are asked over another page."""

from collections.abc import Callable, Mapping
from functools import partial
from time import monotonic

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Center, VerticalGroup
from textual.screen import ModalScreen

from client.core.plans import LONGEST_NAME, good_name
from client.i18n import _
from client.terminal.screen import paint
from client.terminal.screen.app import Job, Page
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.guard import Guard
from client.terminal.screen.keys import Key
from client.terminal.screen.widgets import Buttons, Entry
from client.terminal.text import steady

WIDEST = 72
RIM = 6
"""The cells of a dialog's width that its border and padding take."""


class Dialog(Page, ModalScreen[None]):
    """Any answer closes it. So does Esc, which does `escape` if there is one."""

    def __init__(
        self, text: str, answers: Mapping[str, Job | None], escape: Job | None = None
    ) -> None:
        super().__init__()
        self.guard: Guard | None = None
        """Set on a dialog that opens unasked, when keys for something else may be on their way."""
        self._text, self._escape = text, escape
        self._answers: dict[str, Job] = {
            label: partial(self._answer, job) for label, job in answers.items()
        }
        self._words, self._buttons = Canvas(), Buttons()

    def parts(self) -> ComposeResult:
        yield VerticalGroup(self._words, self._buttons, id="dialog")

    def _answer(self, job: Job | None) -> None:
        if self in self.app.pages:
            self.app.close(self)
            if job:
                job()

    async def draw(self) -> None:
        width = min(WIDEST, self.app.size.width) - RIM
        line = Text(steady(self.complaint or self._text), paint.BAD if self.complaint else "bold")
        self._words.show([*paint.centred(line, width, self.app.look, most=14), Text()])
        await self._buttons.show(self._answers, width)
        if self.guard:
            self.guard.drawn(monotonic())

    def press(self, key: Key) -> bool:
        if self.guard and key.text:
            self.guard.spend(key)
        elif self.guard and not self.guard.admits(key):
            pass
        elif key.name == "escape":
            self._answer(self._escape)
        else:
            self._buttons.press(key)
        return True


class NameDialog(Dialog):
    def __init__(self, name: str, reason: str, rename: Callable[[str], object], leave: Job) -> None:
        question = f"{reason} {_('What shall the others call you?')}".strip()
        super().__init__(question, {_("OK"): None, _("Leave"): leave}, escape=leave)
        self._answers[_("OK")] = lambda: self._answer(partial(rename, good_name(self._entry.value)))
        self._entry: Entry = Entry(LONGEST_NAME)
        self._entry.put(name)
        self._entry.select_on_focus = True

    def parts(self) -> ComposeResult:
        yield VerticalGroup(self._words, Center(self._entry), self._buttons, id="dialog")

    async def draw(self) -> None:
        self.set_focus(self._entry)
        await super().draw()

    def press(self, key: Key) -> bool:
        return key.name in ("enter", "escape", "tab", "up", "down") and super().press(key)
