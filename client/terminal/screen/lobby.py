"""The room between games: its invite, who is in it, and what will be played."""

from rich.cells import cell_len, chop_cells
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical

from client.i18n import _
from client.model.screen import LobbyBody
from client.terminal import stdio
from client.terminal.qr import draw_qr
from client.terminal.screen import paint
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.captions import message_line
from client.terminal.screen.keys import Key, target
from client.terminal.screen.paint import Cap
from client.terminal.screen.rows import Form
from client.terminal.screen.session import SessionPage
from client.terminal.screen.widgets import LogPanel, RulesPanel, entitle
from client.terminal.text import BAD, BLUE, GOLD, GOOD, GREEN, MUTED, Picture, cut, steady, wrap

ONE_COLUMN, TWO_COLUMNS = 46, 80
"""The widths that the form and the players need, one above the other or side by side."""
AROUND_CODE = 8
"""Lines that the rest of the lobby takes above and below the QR code."""


class LobbyPage(SessionPage):
    BINDINGS = [*SessionPage.BINDINGS, Binding("ctrl+y", "copy")]
    data: LobbyBody

    def body(self) -> ComposeResult:
        self.form, self.chat, self._rules = Form(), LogPanel("chat"), RulesPanel()
        self._invite, self._people, self._advice = Canvas(), Canvas("people"), Canvas()
        self._code = Canvas("code")
        yield self._invite
        plan = Vertical(self.form, self._rules, id="plan")
        company = Vertical(self._people, self.chat, id="company")
        yield Horizontal(Container(plan, company, id="halves"), self._code)
        yield self._advice

    async def take(self, key: Key) -> None:
        if self.app.chatting and key.name in ("up", "down"):
            self.app.chatting = False
        else:
            await super().take(key)

    async def play(self, key: Key) -> None:
        if self.form.edits(key) and key.name not in ("ctrl+y", "f2"):
            await self.edit(key)
        elif not await self.app.run_bindings(self.chat, self, self.form) and key.text.strip():
            self.action_chat(True, key.text)

    def on_descendant_focus(self) -> None:
        """A click on the form takes the player out of the chat."""
        if self.form.has_focus_within:
            self.app.chatting = False

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.data.invite)
        line = _("Sent to the clipboard. If your terminal ignores that, select it with Shift.")
        self.app.model.shell.say(line, "hint")

    def where(self) -> list[str]:
        return [*super().where(), self.data.headings["private"]]

    def caps(self) -> list[Cap]:
        keys, chat = self.form.caps(), self.chat_caps()
        copy = Cap("ctrl+y", _("copy invite"))
        return chat if self.app.chatting else [*keys[:3], *chat, copy, *keys[3:]]

    async def draw(self) -> None:
        lobby, app, talk, chatting = self.data, self.app, self.app.shown.talk, self.app.chatting
        width, look, chat = app.size.width, app.look, talk.lines if talk else []
        whole = draw_qr(lobby.link) if lobby.link and not look.ascii else []
        code = whole if whole and self._fits(whole, crowding=lobby.gathering and not chat) else []
        self._code.display, self._code.styles.width = bool(code), code[0].cell_len if code else 0
        self._code.show(code)
        rest = width - (code[0].cell_len + 1 if code else 0)
        stacked = app.narrow or (bool(code) and rest < TWO_COLUMNS - 1)
        self.set_class(stacked, "stacked")
        rows = [lobby.add_bot, lobby.remove, *lobby.own, lobby.code if whole and not code else None]
        shown = [*lobby.buttons, *filter(None, [*rows, lobby.standings]), "", *lobby.setup]
        await self.form.show(
            [*shown, "", *lobby.upkeep] if lobby.upkeep else shown, focus=not chatting
        )
        self._rules.show(lobby.game)
        self._invite.show(self._invite_lines(width))
        entitle(self.form, lobby.headings["game"])
        entitle(self._people, lobby.headings["people"])
        self._people.show(self._people_lines((rest if stacked else rest * 9 // 20) - 4))
        entitle(self.chat, talk.title if talk else "")
        self.chat.display = not stacked or chatting or bool(chat)
        self.chat.show(chat, look)
        message = app.shown.message
        line = message_line(message if message and not message.speaker else None)
        advice = line or Text(steady(lobby.advice or self.form.about), MUTED)
        lines = 1 if chatting or (code and not line) else 2
        self._advice.show([*wrap(advice, width, lines), Text()][:lines])
        await super().draw()

    def _fits(self, code: Picture, *, crowding: bool) -> bool:
        """It may crowd the host's lobby, but only until the evening is under way."""
        needed = code[0].cell_len + (ONE_COLUMN if crowding else TWO_COLUMNS)
        return self.app.size.width >= needed and self.app.size.height >= len(code) + AROUND_CODE

    def _invite_lines(self, width: int) -> Picture:
        """On lines of its own, with no border to get into a selection."""
        command = f"{stdio.program()} join {self.data.invite}"
        lines = [Text(self.data.headings["link"], MUTED)]
        parts = [command] if cell_len(command) <= width else command.rsplit(" ", 1)
        for line in (line for part in parts for line in chop_cells(part, width)):
            lines.append(Text.assemble((line, GOOD), style=target("ctrl+y")))
        lines += self._link_lines(width)
        lines += wrap(Text(self.data.reach, MUTED), width) if self.data.reach else []
        if self.app.size.height >= 32:
            return [Text(), *lines, Text()]
        return lines if self.app.narrow or len(lines) > 2 else [*lines, Text()]

    def _link_lines(self, width: int) -> Picture:
        if not (link := self.data.link):
            advice = stdio.page_advice(self.data)
            return wrap(Text(advice, MUTED), width) if advice else []
        chunks = (Text(part, GOOD) for part in chop_cells(link, width))
        parts = [Text(_("or in a browser:"), MUTED), *chunks]
        line = Text(" ").join(parts)
        return [line] if line.cell_len <= width else parts

    def _people_lines(self, width: int) -> Picture:
        look, lines = self.app.look, []
        for each in self.data.people:
            dot = (look.glyph("○ ", "- "), BAD) if each.away else (look.glyph("● ", "+ "), GREEN)
            name = Text.assemble(dot, (steady(each.name), f"bold {BLUE}" if each.me else "bold"))
            about = Text(f" {each.notes}", GREEN if each.ready else MUTED)
            lines.append(paint.apart(name, cut(about, width - 10, look), width))
        onlookers = Text(steady(self.data.onlookers), MUTED)
        lines += wrap(onlookers, width)[:3] if onlookers else []
        for line in self.data.leaders.lines():
            lines += wrap(Text(steady(line), GOLD), width, most=2)
        return lines
