"""The page that runs a session, on a thread of its own, and shows its lobby or its table."""

from collections import deque
from threading import Thread
from time import monotonic

from msgspec.structs import replace
from rich.text import Text

from client.core import actions, updates
from client.core.plans import PACES, FrontEndOptions, Plan, Solo
from client.core.updates import Update
from client.desktop.runner import open_session
from client.errors import Failure
from client.files import settings
from client.i18n import _
from client.terminal.screen import paint
from client.terminal.screen.app import CardRoom
from client.terminal.screen.keys import Key
from client.terminal.screen.lobby import LobbyView
from client.terminal.screen.log import ChatPanel
from client.terminal.screen.page import Page
from client.terminal.screen.paint import Cap
from client.terminal.screen.setup import PACE_NAMES, SoloForm
from client.terminal.screen.sheets import Dialog
from client.terminal.screen.table import Table
from client.terminal.text import RED, Picture

RACE_WINDOW = 0.9
GLIMPSE = 6.0
PARTING = 0.7
"""Seconds that a session gets to say goodbye."""
MESSAGE_SECONDS = 6.0
SPIN = 0.25


class SessionPage(Page):
    def __init__(self, app: CardRoom, plan: Plan) -> None:
        super().__init__(app)
        self.plan = plan
        self.lobby: LobbyView | None = None
        self.table: Table | None = None
        self.chat = ChatPanel(self.send)
        self.message = Text()
        self.progress = ""
        self.verdict = ""
        self._linked = True
        self._leaving: actions.Leave | None = None
        self._lingering = False
        self._news: deque[Update] = deque()
        self._called = False
        self._sequel: Page | None = None
        attended = app.autoplay is None
        manner = FrontEndOptions(
            PACES[app.prefs.pace],
            RACE_WINDOW,
            GLIMPSE if attended else 0,
            app.autoplay,
            once=not attended,
            patient=attended,
        )
        self._session = open_session(plan, manner)
        self._thread = Thread(target=self._run, name="session", daemon=True)

    def opened(self) -> None:
        self._thread.start()

    def closed(self) -> None:
        if self._thread.is_alive() and not self._leaving:
            self.send(actions.Leave())
            self._thread.join(PARTING * 0.6)
        self._stop()
        if self._thread.is_alive():
            self._thread.join(PARTING * 0.3)

    def send(self, action: actions.Action) -> None:
        self._session.send(action)

    def _stop(self) -> None:
        self._session.loop.post(self._session.loop.stop)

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
                self.table, self.lobby = None, self.lobby or LobbyView(self, update)
                self.lobby.take(update)
            case updates.Begun():
                self.table, self.lobby = Table(self, update), None
            case updates.Progress(text):
                self.progress, self._lingering = text, bool(self._leaving)
            case updates.Link(up):
                self._linked = up
            case updates.Said(name, text):
                self.chat.hear(name, text)
            case updates.Notice(text):
                self.say(text, paint.URGENT)
                journal = self.table.board.log if self.table else self.chat
                journal.add(Text(paint.steady(text), "italic"))
            case updates.Declined(text):
                self.say(text, paint.BAD)
                if self.lobby:
                    self.lobby.declined()
            case _ if self.table:
                self.table.take(update)
        if isinstance(update, updates.Over):
            self.verdict = update.text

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
            self._leave(actions.Leave())
        else:
            self.send(actions.Rematch(lobby=True))

    def quit(self) -> None:
        """Ask first, if leaving would cost anyone a game."""
        table, stay = self.table, {_("Stay"): None}
        leave = {_("Leave"): lambda: self._leave(actions.Leave())}
        if self._leaving:
            self._stop()
            self.app.later(PARTING, lambda: self._ended(None))
        elif table and table.playing and table.board.begun.room:
            text = _("The others need your machine to finish this deal. A bot can play for you.")
            bot = {_("Let a bot finish"): lambda: self._leave(actions.Leave(bot=True))}
            self.app.open(Dialog(self.app, text, bot | leave | stay))
        elif table and table.playing:
            self.app.open(Dialog(self.app, _("Leave this game?"), leave | stay))
        elif (self.lobby or table) and self.can_chat:
            self.app.open(Dialog(self.app, _("Leave this room?"), leave | stay))
        else:
            self._leave(actions.Leave())

    def _leave(self, leave: actions.Leave) -> None:
        def give_up() -> None:
            if not (leave.bot or self._lingering):
                self._ended(None)

        self._leaving = leave
        self.send(leave)
        self.app.later(PARTING, give_up)

    @property
    def can_chat(self) -> bool:
        return not self._session.watching and not isinstance(self.plan, Solo)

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
        if self._leaving and (self._leaving.bot or self._lingering):
            line = _("Leaving when the others are done. Esc leaves at once.")
            return paint.banner(line, paint.MUTED, width, self.app.look)
        return None
