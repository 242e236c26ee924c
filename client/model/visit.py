"""A session as its player sees it. `take` is the one fold over a session's updates."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec.structs import replace

from client.core import actions, updates
from client.core.plans import Hosting, Joining, Plan, Setup, Solo, good_name
from client.core.stored import FromPosition
from client.core.updates import Update
from client.errors import Failure
from client.i18n import again, phrase
from client.model import wording
from client.model.forms import Edit
from client.model.log import Log, LogEntry
from client.model.shell import Sheets, Shell
from client.model.table import Table

if TYPE_CHECKING:
    from client.model.review import Reviewer

Question = updates.NameWanted | updates.NoSeat | updates.Absent


class Sequel(NamedTuple):
    """What a player has left a session for: a game against bots, dealt or still to be set up."""

    kind: Literal["deal", "set up"]
    game: str
    like: Solo | None = None


class Visit:
    def __init__(
        self,
        shell: Shell,
        plan: Plan,
        on_end: Callable[[Failure | None, Sequel | FromPosition | None], object],
        name: str = "",
    ) -> None:
        self.shell, self.plan = shell, plan
        self.in_room = isinstance(plan, Hosting | Joining)
        self.sheets = Sheets(shell)
        self.table: Table | None = None
        watching = isinstance(plan, Joining) and plan.watch
        self.onlookers = updates.Onlookers(role="watching" if watching else "seated")
        self.question: Question | None = None
        self.season: updates.SeasonRead | None = None
        """The standings that the player has asked to see."""
        self.last_record = ""
        """Where the record of the game that the player has just played is, until the next deal."""
        self.reviewer: Reviewer | None = None
        self.closed = ""
        """Once the room has gone, the words that say so."""
        self.leaving: actions.Leave | None = None
        self.offline = False
        """The device itself knows that it has no network."""
        self.link = updates.Link(up=True)
        self.chat = Log()
        self.progress = ""
        self.lobby_since = -inf
        """When the lobby, or its main button, last took the place of something else."""
        self.link_is_new = False
        self.first_name = False
        """The player had no name until this room asked for one."""
        self._typed_name = name
        """A name that was typed at the door, until the player's old seat has taken it on."""
        self._room: updates.Lobby | None = None
        self._wanted: Setup | None = None
        """Only the host changes the setup, so theirs counts even while it is still on its way."""
        self.sequel: Sequel | FromPosition | None = None

        def ended(failure: Failure | None) -> None:
            self.close_review()
            on_end(failure, self.sequel)

        self.send = shell.device.start(plan, shell.options, self.take, ended)

    @property
    def linked(self) -> bool:
        """While not, what is known of the other players is stale, and is not shown."""
        return self.link.up and not self.offline

    @property
    def room(self) -> updates.Lobby | None:
        """The room as it stands between games. None while one is played."""
        if not self._room or self.linked:
            return self._room
        members = tuple(replace(member, status="here") for member in self._room.members)
        return replace(self._room, members=members, may_take_over=False)

    @property
    def hosting(self) -> bool:
        return self._room.hosting if self._room else bool(self.table and self.table.begun.hosting)

    @property
    def setup(self) -> Setup:
        latest = self._room or (self.table and self.table.begun)
        return self._wanted or (latest.setup if latest else Setup())

    @property
    def verdict(self) -> str:
        """How the latest game ended, if a bot played it: nobody was there to read that."""
        over = self.table and self.table.over
        return again(over.text) if over and self.shell.autoplay else ""

    def take(self, update: Update) -> None:
        shell, table = self.shell, self.table
        match update:
            case updates.Lobby():
                # A result stays on show, unless it has been printed or another game is planned.
                stays = table and table.over and table.begun.setup == update.setup
                if table and (shell.typed or not stays):
                    self._move_on()
                self._show_lobby(update)
            case updates.Begun():
                if table and table.playing and update.seat is None and shell.message:
                    self.chat.append(shell.message)  # It says why the player is now watching.
                self._move_on()
                self.close_review()
                self.table, self.last_record = Table(shell, update, self.send), ""
                self._room = self._wanted = None
                # Someone who is left out of the deal has still to say how they want to sit.
                if update.seat is not None or isinstance(self.question, updates.Absent):
                    self.question = None
            case updates.Onlookers():
                self.onlookers = update
            case updates.NameWanted() | updates.NoSeat():
                self.question = update
            case updates.Absent(names):
                self.question = update if names else None
            case updates.SeasonRead():
                self.season = update
            case updates.Progress(text):
                self.progress = text
            case updates.Link():
                self.link = update
            case updates.Said(_name, text):
                self._hear(LogEntry.of("chat", text, wording.speaker(update)))
            case updates.Remark(name, text, shout):
                if not (table and table.show_remark(update)):
                    self._hear(LogEntry.of("shout" if shout else "chat", text, name))
            case updates.Closed(text):
                self.closed, self.question, self._room = text, None, None
                self.sheets.clear()
            case updates.Notice(text):
                (table.log if table and not table.over else self.chat).append(shell.say(text))
            case updates.Declined(text):
                shell.say(text, "error")
            case _ if not table:
                pass
            case updates.Scene():
                table.show(update)
                if update.past:  # More follows at once.
                    return
            case updates.Ask():
                table.picking.open(update)
                if update.bar and self.sheets:
                    shell.later(0, self.take_time)
            case updates.Answered():
                table.picking.close()
            case updates.Hint(move, reason):
                table.picking.suggest(move)
                shell.say(wording.hint_line(table.describe(move), reason), "hint")
            case updates.Coaching(move=move):
                table.coaching = update
                if move:
                    table.picking.suggest(move)
            case updates.Forwarding(on):
                table.forwarding = on
                shell.say(phrase("Fast-forward is on.") if on else phrase("Fast-forward is off."))
            case updates.Statuses():
                table.statuses = update
            case updates.TableWords(words):
                table.words = words
                table.log.append(shell.show(LogEntry("note", partial(wording.words_line, words))))
            case updates.CarriedOn(text):
                table.top.begun, table.missing = table.begun.after(update), None
                table.log.append(shell.say(text))
            case updates.Missing(seats):
                table.missing = update if seats and not table.over else None
            case updates.Over():
                table.end(update)
                if table.begun.seat is not None and not table.begun.lesson:
                    self.last_record = update.record or ""
        shell.device.changed()

    def take_time(self) -> None:
        """The player is looking at something else, so silence must not pass for them."""
        if self.table and self.table.picking.ask and self.table.picking.ask.bar:
            self.send(actions.TakeTime())

    def go(self, way: actions.Action, sequel: Sequel | FromPosition | None = None) -> None:
        """Leave the session, or at least its game."""
        self.sequel = sequel
        if isinstance(way, actions.Leave):
            self.leaving = way
        self.send(way)

    def leave_table(self) -> None:
        if self.table:
            self.table.picking.close()
        self.table, self.lobby_since = None, self.shell.now()

    def close_review(self) -> None:
        if self.reviewer:
            self.reviewer.stop()
        self.reviewer = None

    def rename(self, name: str) -> None:
        self.send(actions.Rename(good_name(name)))
        self._typed_name = ""

    def edit(self, edit: Edit, text: str) -> None:
        setup = edit(self.setup, text)
        setup.rules(sealed=True)
        self.send(actions.Configure(setup))
        if not self.table or self.table.over:  # During a deal the session turns it down.
            self._wanted = setup

    def _hear(self, entry: LogEntry) -> None:
        self.chat.append(entry)
        if not (self.shell.message and self.shell.message.kind in ("error", "hint")):
            self.shell.show(entry)

    def _show_lobby(self, room: updates.Lobby) -> None:
        before, self._room = self._room, room
        if before and (before.hosting, before.may_take_over) != (room.hosting, room.may_take_over):
            self.lobby_since = self.shell.now()
        self.link_is_new = bool(before and (self.link_is_new or before.invite != room.invite))
        if not room.hosting:
            self._wanted = None
        if room.me and room.me.name == self._typed_name:
            self._typed_name = ""
        elif room.me and self._typed_name and not before:
            self.shell.later(0, partial(self.send, actions.Rename(self._typed_name)))

    def _move_on(self) -> None:
        """The room may go on before this player has read the result, so it is said again."""
        if self.in_room and self.table and self.table.over and not self.shell.typed:
            line = phrase("Last game: {verdict}", verdict=self.table.over.text)
            self.chat.append(self.shell.say(line))
        self.sheets.clear()
        self.season = None
        self.shell.end_error()
        self.leave_table()
