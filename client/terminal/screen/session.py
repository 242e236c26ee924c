"""The page of a session: a wait, its lobby or its table, and the line in which chat is typed."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.dom import DOMNode

from client.core.plans import LONGEST_CHAT
from client.i18n import _
from client.model.screen import Columns, LobbyBody, TableBody, WaitingBody
from client.terminal.screen import captions, paint
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.frames import FramedPage
from client.terminal.screen.keys import Key
from client.terminal.screen.lobby import LobbyView
from client.terminal.screen.paint import Cap
from client.terminal.screen.table import PlayView
from client.terminal.screen.widgets import Buttons, PromptLine
from client.terminal.text import Picture, cut, steady

CHAT_KEYS = ("enter", "tab", "escape", "up", "down", "pageup", "pagedown", "wheelup", "wheeldown")
"""While chat is typed, every other key is for its line."""


class SessionPage(FramedPage):
    BINDINGS = [
        Binding("enter", "say"),
        Binding("tab,escape,up,down", "stop_chatting"),
        Binding("tab", "chat"),
        Binding("?", "tool('help')"),
        Binding("f2", "tool('settings')"),
        Binding("escape", "back"),
    ]

    def __init__(self, sheet_id: str) -> None:
        super().__init__(sheet_id)
        self.chatting = False
        """Only the player ends this, so that no part of a sentence can turn into a move."""
        self.table, self.lobby, self._chat = PlayView(), LobbyView(), PromptLine(LONGEST_CHAT)
        self._words, self._ways = Canvas(), Buttons()
        self._waiting = Vertical(self._words, self._ways, id="waiting")

    def body(self) -> ComposeResult:
        yield from (self._waiting, self.table, self.lobby, self._chat)

    @property
    def _say(self) -> str:
        return self.app.shown.talk.say if self.app.shown.talk else ""

    # Keys

    def edits(self, key: Key) -> bool:
        if self.chatting:
            return bool(key.text) or key.name not in (*CHAT_KEYS, "card", "?")
        if self.lobby.display:
            return self.lobby.form.edits(key) and key.name != "ctrl+y"
        if self.table.display and self._say and (sentence := self.table.stray_chat(key)):
            self._begin_chat(sentence[:-1])
        return self.chatting or (self.table.display and self.table.picker.edits(key))

    def listeners(self) -> list[DOMNode]:
        if self.chatting and self.app.key.name != "card":
            return [self, self.table.chat if self.table.display else self.lobby.chat]
        if self.table.display:
            return [self] if self.app.key.name == "tab" else [*self.table.listeners(), self]
        if self.lobby.display:
            return [self.lobby, self.lobby.chat, self, self.lobby.form]
        return [self._ways, self]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Tab and Esc keep the draft, so a turn can be taken in the middle of a sentence."""
        if action == "stop_chatting":
            return self.chatting and (self.lobby.display or self.app.key.name in ("tab", "escape"))
        return {"say": self.chatting, "chat": bool(self._say)}.get(action, True)

    def action_say(self) -> None:
        if self._chat.entry.value.strip():
            self.app.use(self._say, self._chat.entry.value)
        self._chat.entry.put("")

    def action_chat(self) -> None:
        self._begin_chat("")

    def action_stop_chatting(self) -> None:
        self.chatting = False

    def action_tool(self, id: str) -> None:
        self.app.use(id)

    def action_back(self) -> None:
        body = self.app.shown.body
        stopped = isinstance(body, WaitingBody) and not self.app.shown.tools
        self.app.use("back" if stopped else "leave")

    def press(self, key: Key) -> None:
        if self.table.display and not self.chatting:
            self.table.press(key)
        elif self.lobby.display and key.text.strip():
            self._begin_chat(key.text)

    def _begin_chat(self, text: str) -> None:
        self.chatting = True
        self._chat.show(_("Say:"))
        self.set_focus(self._chat.entry)
        self._chat.entry.insert_text_at_cursor(text)

    def on_descendant_focus(self) -> None:
        """A click on the lobby's form takes the player out of the chat."""
        if self.chatting and self.lobby.display and self.lobby.form.has_focus_within:
            self.chatting = False
            self.app.redraw()

    # Drawing

    async def draw(self) -> None:
        body, self.chatting = self.app.shown.body, self.chatting and bool(self._say)
        self.table.display = isinstance(body, TableBody)
        self.lobby.display = isinstance(body, LobbyBody)
        self._waiting.display = isinstance(body, WaitingBody)
        self._chat.show(_("Say:") if self.chatting else None)
        match body:
            case TableBody():
                self.table.follow(body)
                taken, seen = len(self.key_lines()) - 1 + self.chatting, self.app.pages[-1] is self
                await self.table.draw(taken, chatting=self.chatting, seen=seen)
            case LobbyBody():
                await self.lobby.draw(body, chatting=self.chatting)
            case WaitingBody(text, buttons):
                width, line = self.app.size.width, captions.message_line(self.app.shown.message)
                line = Text(steady(text)) if buttons else line or captions.spinner(text, self.app)
                self._words.show([*paint.centred(line, width, self.app.look, most=12), Text()])
                await self._ways.show(buttons, width)
        if self.chatting:
            self.set_focus(self._chat.entry)
        await super().draw()

    def banner(self, text: str, kind: str) -> Picture:
        body = self.app.shown.body
        countdown = body.prompt.countdown if isinstance(body, TableBody) else None
        if countdown and countdown.kind == "return":
            room = self.app.size.width - len(countdown.words) - 1
            text = f"{cut(Text(text), room, self.app.look).plain} {countdown.words}"
        return super().banner(text, kind)

    def heading(self, width: int) -> Picture:
        shown, where = self.app.shown, []
        if isinstance(shown.body, TableBody):
            where = shown.body.where[: 1 if self.app.narrow else 2 if width < 100 else 3]
        elif isinstance(shown.body, LobbyBody):
            where = [shown.body.headings["private"]]
        keys = {"help": "?", "leave": "escape"}
        caps = [Cap(keys[t.id], t.label.lower()) for t in shown.tools[::-1] if t.id in keys]
        return [paint.heading([shown.title or "Cheat", *where], caps, width, self.app.look)]

    def caps(self) -> list[Cap]:
        if self.chatting:
            asked = self.table.display and bool(self.table.board.table.prompt.ask)
            back = Cap("tab", _("back to your move") if asked else _("back"), urgent=asked)
            return [Cap("enter", _("send"), urgent=not asked), back]
        chat = [Cap("tab", _("chat"))] if self._say else []
        if self.table.display:
            return self.table.caps(chat)
        return self.lobby.caps(chat) if self.lobby.display else []

    def key_table(self) -> Columns | None:
        if not self.table.display:
            return None
        keys = self.table.key_table()
        keys.rows.extend([["Tab", _("Chat, until Tab is pressed again.")]] if self._say else [])
        keys.rows.append(["F2", _("Settings")])
        return keys
