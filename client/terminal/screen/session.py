"""What the pages of a session share, above all the chat, and the page for a wait."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from client.core.plans import LONGEST_CHAT
from client.i18n import _
from client.model.screen import WaitingBody
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.captions import message_line, spinner
from client.terminal.screen.frames import FramedPage
from client.terminal.screen.keys import Key
from client.terminal.screen.paint import Cap
from client.terminal.screen.widgets import Buttons, LogPanel, PromptLine
from client.terminal.text import steady, wrap


class ChatPrompt(PromptLine):
    """Tab and Esc keep the draft, so a turn can be taken in the middle of a sentence."""

    BINDINGS = [Binding("enter", "screen.say"), Binding("tab,escape", "screen.chat(False)")]


class SessionPage(FramedPage):
    BINDINGS = [
        Binding("tab", "chat(True)"),
        Binding("?", "use('help')"),
        Binding("f2", "use('settings')"),
        Binding("escape", "back"),
    ]
    chat: LogPanel

    def parts(self) -> ComposeResult:
        self._line = ChatPrompt(LONGEST_CHAT)
        self._line.entry.put(self.app.draft)
        self._line.entry.edited = partial(setattr, self.app, "draft")
        *above, keys = super().parts()
        yield from (*above, self._line, keys)

    @property
    def say(self) -> str:
        """The control that sends a line. Empty where there is nobody to talk to."""
        return self.app.shown.talk.say if self.app.shown.talk else ""

    async def take(self, key: Key) -> None:
        elsewhere = key.name in ("card", "item", "?", "f2") and not key.text
        if elsewhere or not self.app.chatting:
            await self.play(key)
        elif key.text or not await self.app.run_bindings(self._line, self.chat):
            await self.edit(key)

    async def play(self, key: Key) -> None:
        """Take a key that is not for the chat."""

    def action_say(self) -> None:
        if self.app.draft.strip():
            self.app.use(self.say, self.app.draft)
        self._line.entry.put("")

    def action_chat(self, on: bool, text: str = "") -> None:
        self.app.chatting = on and bool(self.say)
        self._line.entry.insert_text_at_cursor(text)

    async def draw(self) -> None:
        self._line.show(_("Say:") if self.app.chatting else None)
        if self.app.chatting:
            self.set_focus(self._line.entry)
        await super().draw()

    def chat_caps(self, *, asked: bool = False) -> list[Cap]:
        if not self.app.chatting:
            return [Cap("tab", _("chat"))] if self.say else []
        back = Cap("tab", _("back to your move") if asked else _("back"), urgent=asked)
        return [Cap("enter", _("send"), urgent=not asked), back]


class WaitingPage(FramedPage):
    data: WaitingBody

    def body(self) -> ComposeResult:
        self._words, self._buttons = Canvas(), Buttons()
        yield Vertical(self._words, self._buttons, id="waiting")

    async def draw(self) -> None:
        text, buttons, width = self.data.text, self.data.buttons, self.app.size.width
        line = Text(steady(text)) if buttons else message_line(self.app.shown.message)
        self._words.show([*wrap(line or spinner(text, self.app), width, most=12), Text()])
        await self._buttons.show(buttons, width)
        await super().draw()

    async def take(self, key: Key) -> None:
        await self.app.run_bindings(self._buttons, self)

    def action_back(self) -> None:
        self.app.use("leave" if self.app.shown.tools else "back")
