"""The room between games: its invite, who is in it, and what will be played."""

from typing import TYPE_CHECKING

from rich.cells import chop_cells
from rich.text import Text

from client.core import actions, updates, wording
from client.core.plans import Setup
from client.i18n import _, ngettext
from client.present.presenter import find_presenter
from client.terminal import pages
from client.terminal.screen import paint, setup
from client.terminal.screen.form import Dial, Form, Number, Row
from client.terminal.screen.keys import Key, target
from client.terminal.screen.paint import Cap
from client.terminal.screen.sheets import Reader
from client.terminal.text import BLUE, GREEN, Picture
from engine.game import MOST_SEATS
from models.player import name_key

if TYPE_CHECKING:
    from client.terminal.screen.session import SessionPage

WIDEST = 120
ADVICE_LINES = 2


class LobbyView:
    def __init__(self, page: "SessionPage", room: updates.Lobby) -> None:
        self._page, self._app = page, page.app
        self._room = room
        self._wanted: Setup | None = None
        """The host's latest change, shown until the room has it too."""
        self._level = "normal"
        self._unwanted = ""
        self._form = Form(self._rows)

    def take(self, room: updates.Lobby) -> None:
        self._room = room
        if room.setup == self._wanted:
            self._wanted = None

    def declined(self) -> None:
        self._wanted = None

    @property
    def _setup(self) -> Setup:
        return self._wanted or self._room.setup

    def _rows(self) -> list[Row]:
        chosen, change = self._setup, self._configure
        rules = [
            setup.game_row(chosen, change),
            *setup.option_rows(chosen, change),
            *setup.timer_rows(chosen, change),
        ]
        if not self._room.hosting:
            return [*self._own_rows(), Row(), *(Row(row.label, note=_value(row)) for row in rules)]
        game, options = chosen.rules()
        seats = _("Players: {count}").format(count=wording.span(game.seats(options)))
        start = Row(_("Start the game"), act=lambda: self._page.send(actions.Start()), help=seats)
        return [start, *self._seat_rows(), *self._own_rows(), Row(), *rules]

    def _own_rows(self) -> list[Row]:
        page, room, rows = self._page, self._room, []
        me = next((member for member in room.members if member.me), None)
        if room.may_take_over:
            rows.append(Row(_("Take over as host"), act=page.sending(actions.TakeOver())))
        if page.onlookers.role == "watching":
            rows.append(Row(_("Take a seat"), act=page.sending(actions.Sit())))
        if me and not room.hosting:
            rows.append(Row(_("I am ready"), act=page.sending(actions.Rematch())))
        name = me.name if me else self._app.prefs.name
        return [*rows, Row(_("Change your name"), act=lambda: page.ask_name(name))]

    def _seat_rows(self) -> list[Row]:
        send = self._page.send
        add = Dial(
            _("Add a bot"),
            self._level,
            setup.level_names(),
            lambda level: setattr(self, "_level", level),
            act=lambda: send(actions.AddBot(self._level)),
            help=_("Choose a level, and press Enter to seat the bot."),
        )
        others = {each.name: paint.steady(each.name) for each in self._room.members if not each.me}
        if not others:
            return [add]
        name = self._unwanted if self._unwanted in others else list(others)[-1]
        remove = Dial(
            _("Remove"),
            name,
            others,
            lambda other: setattr(self, "_unwanted", other),
            act=lambda: send(actions.Remove(name)),
            help=_("Choose a player or a bot, and press Enter to free the seat."),
        )
        return [add, remove]

    def _configure(self, chosen: Setup) -> None:
        chosen.rules(sealed=True)
        if chosen != self._setup:
            self._wanted = chosen
            self._page.send(actions.Configure(chosen))

    def press(self, key: Key) -> None:
        chat = self._page.chat
        if key.name == "?":
            title = _(find_presenter(self._setup.game).title)
            self._app.open(Reader(self._app, title, pages.rules(self._setup.game)))
        elif key.name == "ctrl+y":
            self._app.copy_to_clipboard(self._room.invite)
            line = _("Sent to the clipboard. If your terminal ignores that, select it with Shift.")
            self._page.say(line, paint.GOOD)
        elif key.name != "space" and self._form.press(key):
            pass
        elif key.name == "escape":
            self._page.quit()
        elif key.text.strip() and self._page.can_chat:
            chat.writing = True
            chat.write(key)
        else:
            chat.press(key)

    def draw(self, width: int, height: int) -> Picture:
        look, room, chat = self._app.look, self._room, self._page.chat
        where = [_("Room {room}").format(room=room.room), _("private") * room.private]
        always = [Cap("?", _("rules")), Cap("escape", _("leave"))]
        invite = self._invite(width)
        body = max(MOST_SEATS + 5, height - 2 - len(invite) - ADVICE_LINES)
        inner = min(width, WIDEST)
        left = inner * 11 // 20
        form = self._form.draw(left - 4, body - 2, look)
        members = self._members(inner - left)
        columns = paint.row(
            paint.box(form, left, body, look, title=Text(_("Next game"), paint.MUTED)),
            members + chat.draw(_("Chat"), inner - left, body - len(members), look),
        )
        talk = [Cap("tab", _("chat"))] * self._page.can_chat
        keys = [*self._form.caps(), *talk, Cap("ctrl+y", _("copy invite"))]
        bar = paint.caps(chat.caps() if chat.writing else keys, width, look)
        return [
            self._page.banner(width) or paint.heading(where, always, width, look),
            *invite,
            *paint.middle(columns, width, body, look),
            *paint.middle(self._advice(width), width, ADVICE_LINES, look),
            paint.fit(bar, width, look, "centre"),
        ]

    def _invite(self, width: int) -> Picture:
        """On lines of its own, with no border to get into a selection."""
        command = f"python3 cheat.py join {self._room.invite}"
        lines = [Text(_("Friends join with:"), paint.MUTED)]
        parts = [command] if len(command) <= width else command.rsplit(" ", 1)
        for line in (line for part in parts for line in chop_cells(part, width)):
            lines.append(Text.assemble((line, paint.GOOD), style=target("ctrl+y")))
        return paint.middle(lines, width, len(lines) + (len(lines) < 4), self._app.look)

    def _members(self, width: int) -> Picture:
        look, lines = self._app.look, []
        wins = {name_key(each.name): each.wins for each in self._room.standings}
        for member in self._room.members:
            here = member.status == "here"
            dot = (look.glyph("● ", "+ "), GREEN) if here else (look.glyph("○ ", "- "), paint.BAD)
            notes = wording.member_notes(member)
            if count := wins.get(name_key(member.name)):
                notes.append(ngettext("{count} win", "{count} wins", count).format(count=count))
            name = Text.assemble(dot, (member.name, f"bold {BLUE}" if member.me else "bold"))
            about = paint.cut(Text(" " + ", ".join(notes), paint.MUTED), width - 14, look)
            lines.append(paint.apart(name, about, width - 4, look))
        title = Text(_("Players: {count}").format(count=len(lines)), paint.MUTED)
        return paint.box(lines, width, MOST_SEATS + 2, look, title=title)

    def _advice(self, width: int) -> Picture:
        page = self._page
        if page.chat.writing:
            return [page.chat.line(width)]
        if page.progress and not page.message:
            return [page.spinner()]
        about = self._form.row.help if self._room.hosting else _("The host will start the game.")
        if self._room.may_take_over:
            about = _("The host has gone.")
        about = f"{about} {paint.steady(wording.onlookers_line(page.onlookers))}".strip()
        return paint.wrap(page.message or Text(about, paint.MUTED), width)[:ADVICE_LINES]


def _value(row: Row) -> str:
    if isinstance(row, Dial):
        return row.values.get(row.current, row.current)
    return row.note or (str(row.current) if isinstance(row, Number) else "")
