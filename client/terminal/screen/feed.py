"""A session, on a thread of its own, and what the lobby and the table both show of it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from threading import Thread
from time import monotonic

from rich.text import Text

from client.core import actions, updates
from client.core.plans import PACES, FrontEndOptions, Plan
from client.core.updates import Update
from client.desktop.runner import Runner
from client.terminal.screen import paint
from client.terminal.screen.app import CardRoom, Job
from client.terminal.screen.widgets import KEPT_ENTRIES
from client.terminal.text import steady

RACE_WINDOW = 0.9
GLIMPSE = 6.0
CALL_BAR = 3.0
STEPPING_AWAY = 0.6
"""Seconds that a session gets to stop after `StepAway`."""
MESSAGE_SECONDS = 6.0
SPIN = 0.25


class Feed:
    def __init__(
        self,
        app: CardRoom,
        plan: Plan,
        take: Callable[[Update], None],
        ended: Callable[[Exception | None], None],
    ) -> None:
        """`take` and `ended` are called on the screen's thread."""
        self.app = app
        self.room: updates.Lobby | None = None
        """The room as it stands between games. None while one is played."""
        self.onlookers = updates.Onlookers()
        self.chat: deque[Text] = deque(maxlen=KEPT_ENTRIES)
        self.message = Text()
        self.progress = ""
        self._take, self._ended = take, ended
        attended = app.autoplay is None
        options = FrontEndOptions(
            PACES[app.prefs.pace],
            RACE_WINDOW,
            GLIMPSE if attended else 0,
            app.autoplay,
            app.prefs.bar_seconds(CALL_BAR),
            attended=attended,
        )
        self._session = Runner(plan, options)
        self._news: deque[Update] = deque()
        self._called = False
        self._thread = Thread(target=self._run, name="session", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Only the player's own choice gives up a seat, so any other ending steps away."""
        if self._thread.is_alive():
            self.send(actions.StepAway())
            self._thread.join(STEPPING_AWAY)

    def send(self, action: actions.Action) -> None:
        self._session.send(action)

    def sending(self, action: actions.Action) -> Job:
        return partial(self.send, action)

    def _run(self) -> None:
        error = None
        try:
            self._session.run(self._post)
        except Exception as caught:
            error = caught
        self.app.soon(partial(self._end, error))

    def _post(self, update: Update) -> None:
        """This runs on the session's thread. A flood of updates costs the screen one call."""
        self._news.append(update)
        if not self._called:
            self._called = True
            self.app.soon(self._read_news)

    def _read_news(self) -> None:
        self._called = False
        for _each in range(len(self._news)):
            self._take(self._news.popleft())

    def _end(self, error: Exception | None) -> None:
        self._thread.join()
        self._ended(error)

    def say(self, text: str, style: str) -> None:
        """Show a line until the next key, or for a few seconds."""
        self.message = said = Text(steady(text), style)

        def expire() -> None:
            if self.message is said:
                self.message = Text()

        self.app.later(MESSAGE_SECONDS, expire)

    def spinner(self) -> Text:
        """Empty unless something slow is under way."""
        if not self.progress:
            return Text()
        frames = self.app.look.glyph("♠♥♣♦", "|/-\\")
        self.app.redraw(within=SPIN)
        frame = frames[int(monotonic() / SPIN) % len(frames)]
        return Text.assemble((frame, paint.URGENT), " ", steady(self.progress))
