"""A session on the page: its lobby or its table, the chat, and the questions that it asks."""

import gc
from collections import deque
from collections.abc import Callable
from functools import partial

from client.core import actions, updates, wording
from client.core.opening import session_for
from client.core.plans import Joining, Plan, good_name
from client.core.ports import Ports
from client.core.tasks import Job
from client.core.updates import Update
from client.errors import Failure
from client.i18n import _
from client.present.presenter import find_presenter
from client.present.reactions import REACTIONS
from client.web.worker.lobby import draw_lobby
from client.web.worker.screen import Body, Button, Controls, Sheet, Talk, WaitingBody
from client.web.worker.sheets import rules_sheet
from client.web.worker.shell import SheetMaker, Shell
from client.web.worker.table import PageTable

KEPT_LINES = 100

Question = updates.NameWanted | updates.NoSeat | updates.Absent


class Visit:
    def __init__(
        self,
        shell: Shell,
        plan: Plan,
        ports: Ports,
        on_end: Callable[[Failure | None], object],
    ) -> None:
        self._shell, self._in_room = shell, isinstance(plan, Joining)
        self.table: PageTable | None = None
        self._room: updates.Lobby | None = None
        """The room as it stands between games. None while one is played."""
        self._onlookers = updates.Onlookers()
        self._question: Question | None = None
        self._name = plan.name
        self._chat: deque[tuple[str, str]] = deque(maxlen=KEPT_LINES)
        self._heard = 0
        self._progress = self._closed = ""
        self._linked = True
        self.session = session_for(plan, shell.options, ports, self._take)
        self.session.ended.then(on_end)

    def send(self, action: actions.Action) -> None:
        self.session.take(action)

    @property
    def title(self) -> str:
        if self.table:
            return _(find_presenter(self.table.begun.setup.game).title)
        return _("Room {room}").format(room=self._room.room) if self._room else ""

    @property
    def alert(self) -> str:
        if not self._linked:
            return _("Connection lost. Reconnecting...")
        return self._closed or (self.table.alert if self.table else "")

    def tools(self, controls: Controls) -> dict[str, Button]:
        tools = {"leave": controls.button(_("Leave"), self._quit, id="leave")}
        sheet: SheetMaker | None = self.table.guide if self.table else None
        if self._room and not sheet:
            sheet = partial(rules_sheet, self._shell, game=self._room.setup.game)
        if sheet:
            opener = partial(self._read, sheet)
            tools["rules"] = controls.button(_("How to play"), opener, key="?")
        return tools

    def _read(self, sheet: SheetMaker) -> None:
        self._shell.open(sheet)
        if self.table and self.table.playing:
            self.send(actions.TakeTime())

    def body(self, controls: Controls) -> Body:
        if self.table:
            self.table.onlookers = wording.onlookers_line(self._onlookers)
            return self.table.draw(controls, self._progress, self._room, self._offers())
        if self._room:
            return draw_lobby(self._room, self._onlookers, controls, self.send)
        return WaitingBody(self._closed or self._progress)

    def talk(self, controls: Controls) -> Talk | None:
        if not (self.table or self._room) or self._closed:
            return None
        say = controls.on("say", lambda text: self.send(actions.Say(text))) if self._in_room else ""
        reactions = [
            controls.button(_(words), partial(self.send, actions.React(key)), id=f"react {key}")
            for key, words in REACTIONS.items()
        ]
        return Talk([*self._chat], self._heard, say, reactions)

    def sheet(self, controls: Controls) -> Sheet | None:
        """The session's own question, which cannot be put aside."""

        def answer(label: str, action: actions.Action, *, main: bool = False) -> Button:
            job = partial(self._answer, action)
            return controls.button(label, job, "main" if main else "plain", id=f"answer {label}")

        leave = answer(_("Leave"), actions.Leave())
        match self._question:
            case updates.NameWanted(_suggestion, reason):
                name = controls.line(_("Your name"), self._name, partial(setattr, self, "_name"))
                join = controls.button(_("Join"), self._rename, "main")
                return Sheet(reason, inputs=[name], buttons=[join, leave])
            case updates.NoSeat(reason):
                wait = answer(_("Deal me in next"), actions.Sit(), main=True)
                return Sheet(reason, buttons=[wait, leave])
            case updates.Absent(names) if names:
                wait = answer(_("Wait for them"), actions.WaitOn(), main=True)
                deal = answer(_("Deal without them"), actions.Start(anyway=True))
                return Sheet(wording.absent_line(names), buttons=[wait, deal])
        return None

    def _answer(self, action: actions.Action) -> None:
        self._question = None
        self.send(action)

    def _rename(self) -> None:
        self._answer(actions.Rename(good_name(self._name)))

    def _take(self, update: Update) -> None:
        shell, table = self._shell, self.table
        match update:
            case updates.Lobby():
                self._room = update
                if not (table and table.over and table.begun.setup == update.setup):
                    self._move_on()
            case updates.Begun():
                self._move_on()
                self.table, self._room = PageTable(shell, update, self.send), None
                self._question = None
                # Python would keep many finished games, and WebAssembly never gives memory back.
                gc.collect()
            case updates.Onlookers():
                self._onlookers = update
            case updates.NameWanted() | updates.NoSeat() | updates.Absent():
                self._question = update
            case updates.Progress(text):
                self._progress = text
            case updates.Link(up):
                self._linked = up
            case updates.Said():
                self._hear(wording.speaker(update), update.text)
            case updates.Remark(name, text):
                if not (table and table.bubble(update)):
                    self._hear(name, text)
            case updates.Closed(text):
                self._closed, self._room, self._question = text, None, None
            case updates.Notice(text):
                self._note(text)
            case updates.Declined(text):
                shell.say(text, complaint=True)
            case _ if table:
                table.take(update)
        # Slow work holds up the worker, so word of it cannot wait for the next drawing.
        shell.redraw(at_once=isinstance(update, updates.Progress))

    def _hear(self, name: str, text: str) -> None:
        self._chat.append((name, text))
        self._heard += 1

    def _note(self, text: str) -> None:
        self._shell.say(text)
        self._chat.append(("", text))

    def _move_on(self) -> None:
        """The room may go on before this player has read the result, so it is said again."""
        if self._in_room and self.table and self.table.over:
            self._note(_("Last game: {verdict}").format(verdict=self.table.over.text))
        self._go_to_lobby()

    def _go_to_lobby(self) -> None:
        if self.table:
            self.table.take(updates.Answered())
        self.table = None

    def _offers(self) -> dict[str, Job]:
        """What can be done by one who is not playing just now."""
        role, over, offers = self._onlookers.role, self.table and self.table.over, dict[str, Job]()
        if self._closed:
            return {_("Leave"): self._quit}
        if over and self._room and self._room.may_take_over:
            offers[_("Take over as host")] = partial(self.send, actions.TakeOver())
        if over and role == "seated":
            offers[_("Rematch")] = partial(self.send, actions.Rematch())
        elif role == "watching":
            offers[_("Take a seat")] = partial(self.send, actions.Sit())
        if over and self._room:
            offers[_("Lobby")] = self._go_to_lobby
        elif self.table and over and self.table.begun.lesson:
            offers = {_("Play a real game"): self._quit, _("Again"): offers[_("Rematch")]}
        elif over and not self._in_room:
            offers[_("Another game")] = self._quit
        return offers

    def _quit(self) -> None:
        """Ask first, if leaving would cost anyone a game."""
        shell, table = self._shell, self.table
        playing = table and table.playing and not table.begun.lesson
        if self._closed or not (playing or (self._in_room and (table or self._room))):
            self.send(actions.Leave())
            return
        begun = table.begun if table and not table.over else None
        text, answers = wording.leaving(begun, in_room=self._in_room)

        def sheet(controls: Controls) -> Sheet:
            buttons = [
                controls.button(label, shell.closing(partial(self.send, action)), id=f"go {label}")
                for label, action in answers.items()
            ]
            stay = controls.button(_("Stay"), shell.close, "main")
            return Sheet(text, buttons=[*buttons, stay], close=shell.closer(controls))

        shell.open(sheet)
