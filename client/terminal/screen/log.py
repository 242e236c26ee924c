"""The log of play and the chat: lines that scroll up."""

from collections import deque
from collections.abc import Callable

from rich.text import Text

from client.core.actions import Say
from client.core.plans import LONGEST_CHAT
from client.i18n import _
from client.present.look import Look
from client.terminal.screen import paint
from client.terminal.screen.keys import Key, edited
from client.terminal.screen.paint import Cap
from client.terminal.text import BLUE, Picture

KEPT = 300


class Log:
    def __init__(self) -> None:
        self.entries: deque[Text] = deque(maxlen=KEPT)
        self._back = 0
        """How many of the newest entries are scrolled out of sight."""

    def add(self, entry: Text) -> None:
        self.entries.append(entry)
        if self._back:
            self._scroll(1)

    def press(self, key: Key) -> bool:
        steps = {"pageup": 4, "pagedown": -4, "wheel": -key.at}
        self._scroll(steps.get(key.name, 0))
        return key.name in steps

    def _scroll(self, step: int) -> None:
        self._back = max(0, min(self._back + step, len(self.entries) - 1))

    def draw(self, title: str, width: int, height: int, look: Look) -> Picture:
        lines: Picture = []
        for age, entry in enumerate(list(reversed(self.entries))[self._back :]):
            first, *rest = paint.wrap(entry, width - 5)
            wrapped = [first, *(Text.assemble(" ", line) for line in rest)]
            lines[:0] = [Text.assemble(line, style="" if age else "bold") for line in wrapped]
            if len(lines) >= height - 2:
                break
        foot = Text(look.glyph("▾ ", "v ") + _("more"), paint.URGENT) if self._back else None
        heading = Text(title, paint.MUTED)
        return paint.box(lines[2 - height :], width, height, look, title=heading, foot=foot)


class ChatPanel(Log):
    def __init__(self, send: Callable[[Say], None]) -> None:
        super().__init__()
        self._send = send
        self.draft = ""
        self.writing = False

    def hear(self, name: str, text: str) -> None:
        self.add(Text.assemble((paint.steady(name) + ": ", f"bold {BLUE}"), paint.steady(text)))

    def write(self, key: Key) -> None:
        """Leaving with Tab or Esc keeps the draft, so a turn can be taken in mid-sentence."""
        if key.name == "enter":
            if self.draft.strip():
                self._send(Say(self.draft))
            self.draft, self.writing = "", False
        elif key.name in ("tab", "escape"):
            self.writing = False
        elif (draft := edited(self.draft, key, LONGEST_CHAT)) is not None:
            self.draft = draft
        else:
            self.press(key)

    def line(self, width: int) -> Text:
        return paint.typing(_("Say:") + " ", self.draft, width)

    def caps(self) -> list[Cap]:
        return [Cap("enter", _("send"), urgent=True), Cap("tab", _("back"))]
