"""The room between games: its invite, who is in it, and what will be played."""

from functools import partial

from rich.cells import cell_len, chop_cells
from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content

from client.core import actions, forms, updates, wording
from client.core.plans import LONGEST_NAME, Setup, good_name
from client.i18n import _, ngettext
from client.present.presenter import find_presenter
from client.terminal import pages, stdio
from client.terminal.qr import draw_qr
from client.terminal.screen import paint, setup
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.feed import Feed
from client.terminal.screen.frames import Reader
from client.terminal.screen.keys import Key, target
from client.terminal.screen.paint import Cap
from client.terminal.screen.rows import Dial, Field, Form, FormRow
from client.terminal.screen.widgets import LogPanel, RulesPanel
from client.terminal.text import BLUE, GREEN, MUTED, Picture, cut, steady
from models.player import name_key

ONE_COLUMN, TWO_COLUMNS = 46, 80
"""The widths that the form and the players need, one above the other or side by side."""
AROUND_CODE = 8
"""Lines that the rest of the lobby takes above and below the QR code."""


class LobbyView(Vertical):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self._wanted: Setup | None = None
        """The host's latest change, shown until the room has it too."""
        self._level = "normal"
        self._unwanted = ""
        self.form, self.chat, self._rules = (
            Form(self._rows),
            LogPanel(_("Chat"), "chat"),
            RulesPanel(),
        )
        self._invite, self._people, self._advice = Canvas(), Canvas("people"), Canvas()
        self._code = Canvas("code")
        self.form.border_title = Content(_("Next game"))

    def compose(self) -> ComposeResult:
        yield self._invite
        with Horizontal():
            with Container(id="halves"):
                yield Vertical(self.form, self._rules, id="plan")
                yield Vertical(self._people, self.chat, id="company")
            yield self._code
        yield self._advice

    def declined(self) -> None:
        self._wanted = None

    @property
    def _room(self) -> updates.Lobby:
        assert self._feed.room
        return self._feed.room

    @property
    def _setup(self) -> Setup:
        return self._wanted or self._room.setup

    def _rows(self) -> list[FormRow]:
        chosen = self._setup
        rules = setup.rows_for(forms.room_fields(chosen), self._configure)
        if not self._room.hosting:
            return [
                *self._own_rows(),
                FormRow(),
                *(FormRow(row.label, note=row.shown) for row in rules),
            ]
        game, options = chosen.rules()
        seats = _("Players: {count}").format(count=wording.span(game.seats(options)))
        start = FormRow(_("Start the game"), act=self._feed.sending(actions.Start()), help=seats)
        return [start, *self._seat_rows(), *self._own_rows(), FormRow(), *rules]

    def _own_rows(self) -> list[FormRow]:
        feed, room, rows = self._feed, self._room, []
        me = next((member for member in room.members if member.me), None)
        if room.may_take_over:
            rows.append(FormRow(_("Take over as host"), act=feed.sending(actions.TakeOver())))
        if feed.onlookers.role == "watching":
            rows.append(FormRow(_("Take a seat"), act=feed.sending(actions.Sit())))
        if me and not room.hosting:
            rows.append(FormRow(_("I am ready"), act=feed.sending(actions.Rematch())))
        if me:
            about = _("Type another name, and press Enter.")
            rows.append(Field(_("Your name"), me.name, self._rename, LONGEST_NAME, help=about))
        if (code := self._qr_code()) and not self._code_fits(code):
            page = partial(Reader, _("Join from a phone"), Group(*code))
            rows.append(FormRow(_("Show the QR code"), act=lambda: feed.app.open(page())))
        if len(room.invites) > 1:
            rows.append(self._address_row())
        return rows

    def _qr_code(self) -> Picture:
        link = self._room.link
        return draw_qr(link) if link and not self._feed.app.look.ascii else []

    def _code_fits(self, code: Picture) -> bool:
        """It may crowd the host's lobby, but only until the evening is under way."""
        room, (width, height) = self._room, self._feed.app.size
        gathering = room.hosting and not (room.standings or self._feed.chat)
        needed = code[0].cell_len + (ONE_COLUMN if gathering else TWO_COLUMNS)
        return width >= needed and height >= len(code) + AROUND_CODE

    def _address_row(self) -> FormRow:
        invites = self._room.invites
        return Dial(
            _("Address"),
            next(host for host, invite in invites.items() if invite == self._room.invite),
            {host: host for host in invites},
            lambda host: self._feed.send(actions.ChooseAddress(host)),
            help=_("The invite needs your address on the network that your friends are on."),
        )

    def _rename(self, name: str) -> None:
        self._feed.send(actions.Rename(good_name(name)))

    def _seat_rows(self) -> list[FormRow]:
        add = Dial(
            _("Add a bot"),
            self._level,
            forms.level_names(),
            lambda level: setattr(self, "_level", level),
            act=self._feed.sending(actions.AddBot(self._level)),
            help=_("Choose a level, and press Enter to seat the bot."),
        )
        others = {each.name: steady(each.name) for each in self._room.members if not each.me}
        if not others:
            return [add]
        name = self._unwanted if self._unwanted in others else list(others)[-1]
        remove = Dial(
            _("Remove"),
            name,
            others,
            lambda other: setattr(self, "_unwanted", other),
            act=self._feed.sending(actions.Remove(name)),
            help=_("Choose a player or a bot, and press Enter to free the seat."),
        )
        return [add, remove]

    def _configure(self, chosen: Setup) -> None:
        chosen.rules(sealed=True)
        if chosen != self._setup:
            self._wanted = chosen
            self._feed.send(actions.Configure(chosen))

    def press(self, key: Key) -> bool:
        """Whether the key meant anything here."""
        app, game = self._feed.app, self._setup.game
        if key.name == "?":
            app.open(Reader(_(find_presenter(game).title), pages.rules(game)))
        elif key.name == "ctrl+y":
            app.copy_to_clipboard(self._room.invite)
            line = _("Sent to the clipboard. If your terminal ignores that, select it with Shift.")
            self._feed.say(line, paint.GOOD)
        else:
            return self.chat.press(key) or self.form.press(key)
        return True

    def caps(self, chat: list[Cap]) -> list[Cap]:
        keys = self.form.caps()
        return [*keys[:3], *chat, Cap("ctrl+y", _("copy invite")), *keys[3:]]

    async def draw(self, *, chatting: bool) -> None:
        app, room = self._feed.app, self._room
        if room.setup == self._wanted or not room.hosting:
            self._wanted = None
        width, look = app.size.width, app.look
        code = self._qr_code()
        code = code if code and self._code_fits(code) else []
        self._code.display, self._code.styles.width = bool(code), code[0].cell_len if code else 0
        self._code.show(code)
        rest = width - (code[0].cell_len + 1 if code else 0)
        stacked = app.narrow or (bool(code) and rest < TWO_COLUMNS - 1)
        self.set_class(stacked, "stacked")
        await self.form.draw(focus=not chatting)
        self._rules.show(self._setup.game, _("How to play"))
        self._invite.show(self._invite_lines(width))
        self._people.border_title = Content(_("Players: {count}").format(count=len(room.members)))
        self._people.show(self._people_lines((rest if stacked else rest * 9 // 20) - 4))
        self.chat.display = not stacked or chatting or bool(self._feed.chat)
        self.chat.show(self._feed.chat)
        advice = paint.centred(self._advice_line(), width, look, most=2 - chatting)
        self._advice.show(paint.block(advice, width, 2 - chatting, look))

    def _invite_lines(self, width: int) -> Picture:
        """On lines of its own, with no border to get into a selection."""
        command = f"{stdio.program()} join {self._room.invite}"
        lines = [Text(_("Friends join with:"), MUTED)]
        parts = [command] if cell_len(command) <= width else command.rsplit(" ", 1)
        for line in (line for part in parts for line in chop_cells(part, width)):
            lines.append(Text.assemble((line, paint.GOOD), style=target("ctrl+y")))
        lines += self._link_lines(width)
        app = self._feed.app
        spare = 2 if app.size.height >= 32 else not app.narrow and len(lines) < 3
        return paint.middle(lines, width, len(lines) + spare, app.look)

    def _link_lines(self, width: int) -> Picture:
        if not (link := self._room.link):
            advice = wording.page_advice(self._room, stdio.program())
            return paint.wrap(Text(advice, MUTED), width) if advice else []
        parts = [
            Text(_("or in a browser:"), MUTED),
            *(Text(part, paint.GOOD) for part in chop_cells(link, width)),
        ]
        line = Text(" ").join(parts)
        return [line] if line.cell_len <= width else parts

    def _people_lines(self, width: int) -> Picture:
        look, lines = self._feed.app.look, []
        wins = {name_key(each.name): each.wins for each in self._room.standings}
        for member in self._room.members:
            here = member.status == "here"
            dot = (look.glyph("● ", "+ "), GREEN) if here else (look.glyph("○ ", "- "), paint.BAD)
            notes = wording.member_notes(member)
            if count := wins.get(name_key(member.name)):
                notes.append(ngettext("{count} win", "{count} wins", count).format(count=count))
            style = f"bold {BLUE}" if member.me else "bold"
            name = Text.assemble(dot, (steady(member.name), style))
            about = Text(" " + ", ".join(notes), GREEN if member.ready else MUTED)
            lines.append(paint.apart(name, cut(about, width - 10, look), width, look))
        onlookers = Text(steady(wording.onlookers_line(self._feed.onlookers)), MUTED)
        return [*lines, *(paint.wrap(onlookers, width)[:3] if onlookers else [])]

    def _advice_line(self) -> Text:
        if line := self._feed.message or self._feed.spinner():
            return line
        if self._room.may_take_over:
            return Text(_("The host has gone."), paint.URGENT)
        usual = "" if self._room.hosting else _("The host will start the game.")
        return Text(self.form.row.help or usual, MUTED)
