"""The page that runs a session, on a thread of its own, and shows its lobby or its table."""

from collections import deque
from functools import partial
from threading import Thread
from time import monotonic

from msgspec.structs import replace
from rich.text import Text

from client.core import actions, updates, wording
from client.core.plans import PACES, FrontEndOptions, Plan, Solo
from client.core.updates import Update
from client.desktop.runner import Runner
from client.errors import Failure
from client.files import settings
from client.i18n import _
from client.terminal.screen import paint
from client.terminal.screen.app import CardRoom
from client.terminal.screen.form import Act
from client.terminal.screen.keys import Key
from client.terminal.screen.lobby import LobbyView
from client.terminal.screen.log import ChatPanel
from client.terminal.screen.page import Page
from client.terminal.screen.paint import Cap
from client.terminal.screen.setup import PACE_NAMES, SoloForm
from client.terminal.screen.sheets import Dialog, NameSheet
from client.terminal.screen.table import Table
from client.terminal.text import RED, Picture

RACE_WINDOW = 0.9
GLIMPSE = 6.0
STEPPING_AWAY = 0.6
"""Seconds that a session gets to stop after `StepAway`."""
MESSAGE_SECONDS = 6.0
SPIN = 0.25


class SessionPage(Page):
    def __init__(self, app: CardRoom, plan: Plan) -> None:
        super().__init__(app)
        self.plan = plan
        self.lobby: LobbyView | None = None
        self.table: Table | None = None
        self.room: updates.Lobby | None = None
        """The room as it stands between games. None while one is played."""
        self.onlookers = updates.Onlookers()
        self.chat = ChatPanel(self.send)
        self.message = Text()
        self.progress = ""
        self.verdict = ""
        self._linked = True
        self._leaving: actions.Leave | None = None
        self._question: Page | None = None
        self._news: deque[Update] = deque()
        self._called = False
        self._sequel: Page | None = None
        attended = app.autoplay is None
        manner = FrontEndOptions(
            PACES[app.prefs.pace],
            RACE_WINDOW,
            GLIMPSE if attended else 0,
            app.autoplay,
            attended=attended,
        )
        self._session = Runner(plan, manner)
        self._thread = Thread(target=self._run, name="session", daemon=True)

    def opened(self) -> None:
        self._thread.start()

    def closed(self) -> None:
        """Only the player's own choice gives up a seat, so any other ending steps away."""
        if self._thread.is_alive():
            self.send(actions.StepAway())
            self._thread.join(STEPPING_AWAY)

    def send(self, action: actions.Action) -> None:
        self._session.send(action)

    def sending(self, action: actions.Action) -> Act:
        return partial(self.send, action)

    def _run(self) -> None:
        error = None
        try:
            self._session.run(self._post)
        except Exception as caught:
            error = caught
        self.app.soon(lambda: self._ended(error))

    def _post(self, update: Update) -> None:
        """Runs on the session's thread. A flood of updates costs the screen one call."""
        self._news.append(update)
        if not self._called:
            self._called = True
            self.app.soon(self._read_news)

    def _read_news(self) -> None:
        self._called = False
        for _each in range(len(self._news)):
            self._take(self._news.popleft())

    def _take(self, update: Update) -> None:
        match update:
            case updates.Lobby():
                self.room, table = update, self.table
                if table and table.over and table.board.begun.setup == update.setup:
                    table.offer_next()
                else:
                    self.show_lobby()
            case updates.Begun():
                self.table, self.lobby, self.room = Table(self, update), None, None
                self._ask(None)
            case updates.Onlookers():
                self.onlookers = update
                if self.table and self.table.over:
                    self.table.offer_next()
            case updates.NameWanted(suggestion, reason):
                self.ask_name(suggestion, reason, refusal=self._leave)
            case updates.NoSeat(reason):
                answers: dict[str, Act | None] = {_("Deal me in next"): self.sending(actions.Sit())}
                answers[_("Leave")] = self._leave
                self._ask(Dialog(self.app, reason, answers, escape=self._leave))
            case updates.Absent(names):
                answers = {
                    _("Wait for them"): self.sending(actions.WaitOn()),
                    _("Deal without them"): self.sending(actions.Start(anyway=True)),
                }
                self._ask(Dialog(self.app, wording.absent_line(names), answers) if names else None)
            case updates.Progress(text):
                self.progress = text
            case updates.Link(up):
                self._linked = up
            case updates.Said():
                self.chat.hear(wording.speaker(update), update.text)
            case updates.Notice(text):
                self.say(text, paint.URGENT)
                journal = self.table.log if self.table else self.chat
                journal.add(Text(paint.steady(text), "italic"))
            case updates.Declined(text):
                self.say(text, paint.BAD)
                if self.lobby:
                    self.lobby.declined()
            case _ if self.table:
                self.table.take(update)
        if isinstance(update, updates.Over):
            self.verdict = update.text

    def show_lobby(self) -> None:
        assert self.room
        self.table, self.lobby = None, self.lobby or LobbyView(self, self.room)
        self.lobby.take(self.room)

    def _ask(self, question: Page | None) -> None:
        """Put the session's latest question in the place of the one before it."""
        if self._question:
            self.app.close(self._question)
        self._question = question
        if question:
            self.app.open(question)

    def ask_name(self, suggestion: str, reason: str = "", refusal: Act | None = None) -> None:
        def answer(name: str) -> None:
            self.send(actions.Rename(name))
            if not reason:
                self.app.prefs = replace(self.app.prefs, name=name)
                settings.remember(name=name)

        self._ask(NameSheet(self.app, suggestion, reason, answer, refusal))

    def _ended(self, error: Exception | None) -> None:
        app = self.app
        self._read_news()
        if self not in app.pages:
            return
        if error and (self is app.pages[0] or not isinstance(error, Failure)):
            app.fail(error)
        elif self._sequel:
            app.swap(self, self._sequel)
        else:
            app.close(self)
            if report := error or (app.autoplay and self.verdict):
                app.open(Dialog(app, paint.steady(str(report)), {_("OK"): None}))

    def say(self, text: str, style: str) -> None:
        """Show a line until the next key, or for a few seconds."""
        self.message = said = Text(paint.steady(text), style)

        def expire() -> None:
            if self.message is said:
                self.message = Text()

        self.app.later(MESSAGE_SECONDS, expire)

    def complain(self, failure: Failure) -> None:
        self.say(str(failure), paint.BAD)

    def change_pace(self, step: int) -> None:
        paces = list(PACES)
        pace = paces[max(0, min(len(paces) - 1, paces.index(self.app.prefs.pace) + step))]
        self.app.prefs = replace(self.app.prefs, pace=pace)
        self.send(actions.SetPace(PACES[pace]))
        self.say(_("Pace: {pace}").format(pace=_(PACE_NAMES[pace])), "bold")
        settings.remember(pace=pace)

    def another_game(self) -> None:
        if isinstance(self.plan, Solo):
            self._sequel = SoloForm(self.app, lambda plan: SessionPage(self.app, plan), self.plan)
            self._leave()

    def quit(self) -> None:
        """Ask first, if leaving would cost anyone a game."""
        table, stay = self.table, {_("Stay"): None}
        leave: dict[str, Act] = {_("Leave"): self._leave}
        end = {_("End the deal"): self.sending(actions.EndDeal())}
        if table and table.board.begun.hosting and not table.over:
            leave = {**end, **leave} if table.playing else {**leave, **end}
        if self._leaving:
            self._leave()
        elif table and table.playing and table.board.begun.room:
            text = _("The others need your machine to finish this deal. A bot can play for you.")
            bot = {_("Let a bot finish"): lambda: self._leave(bot=True)}
            self.app.open(Dialog(self.app, text, bot | leave | stay))
        elif table and table.playing:
            self.app.open(Dialog(self.app, _("Leave this game?"), leave | stay))
        elif (self.lobby or table) and self.can_chat:
            self.app.open(Dialog(self.app, _("Leave this room?"), leave | stay))
        else:
            self._leave()

    def _leave(self, *, bot: bool = False) -> None:
        self._leaving = actions.Leave(bot)
        self.send(self._leaving)

    @property
    def can_chat(self) -> bool:
        return not isinstance(self.plan, Solo)

    def press(self, key: Key) -> None:
        self.message = Text()
        table = self.table
        if self.chat.writing:
            self.chat.write(key)
        elif key.name == "tab" and self.can_chat and (table or self.lobby):
            self.chat.writing = True
        elif table:
            table.press(key)
        elif self.lobby:
            self.lobby.press(key)
        elif key.name == "escape":
            self.quit()

    def draw(self, width: int, height: int) -> Picture:
        if shown := self.table or self.lobby:
            return shown.draw(width, height)
        look = self.app.look
        top = paint.heading(["Cheat"], [Cap("escape", _("cancel"))], width, look)
        lines = [self.spinner() if self.progress else Text(), self.message]
        return [self.banner(width) or top, *paint.middle(lines, width, height - 1, look)]

    def spinner(self) -> Text:
        frames = self.app.look.glyph("♠♥♣♦", "|/-\\")
        self.app.redraw(within=SPIN)
        frame = frames[int(monotonic() / SPIN) % len(frames)]
        return Text.assemble((frame, paint.URGENT), " ", paint.steady(self.progress))

    def banner(self, width: int) -> Text | None:
        """What takes the place of the heading, while it lasts."""
        if not self._linked:
            return paint.banner(_("Connection lost. Reconnecting..."), RED, width, self.app.look)
        if self._leaving and (self._leaving.bot or self.progress):
            line = _("Leaving when the others are done. Esc leaves at once.")
            return paint.banner(line, paint.MUTED, width, self.app.look)
        return None
