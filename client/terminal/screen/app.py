"""The Textual application: a stack of pages, the keys that reach them, and a clean exit.

Keys, clicks and a session's updates only change plain state, one at a time, on the application's
own queue. `draw` then brings the widgets into step with that state.
"""

import asyncio
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic

from rich.console import RenderableType
from textual import events, getters
from textual.app import App, ComposeResult
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widgets import Input, Static

from client.errors import Failure
from client.files.settings import Settings
from client.i18n import _
from client.present.look import Look
from client.terminal.screen.driver import AsciiFilter, adjust_driver, stop_job
from client.terminal.screen.guard import is_echo
from client.terminal.screen.keys import Key, key_of
from client.terminal.text import BLUE, GOLD, MUTED
from models.player import tidy

LEAST_WIDTH, LEAST_HEIGHT = 50, 24
FRAME = 1 / 30
"""Seconds between two drawings, however fast the updates come."""
SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
THEMES = {
    "auto": {"ink": "ansi_default", "paper": "ansi_default"},
    "dark": {"ink": "#e4e4e0", "paper": "#15181c"},
    "light": {"ink": "#22252a", "paper": "#fafaf7"},
}
_ASCII = AsciiFilter()

Job = Callable[[], object]


class CardRoom(App[None], inherit_bindings=False):
    CSS_PATH = "screen.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self, first: Callable[[], "Page"], prefs: Settings, autoplay: str | None = None
    ) -> None:
        self.prefs = prefs
        super().__init__(ansi_color=True)
        self.animation_level = "none"
        self.autoplay = autoplay
        self.pages: list[Page] = []
        self.verdict = ""
        """How the latest game ended."""
        self.error: BaseException | None = None
        """What to raise once the terminal is restored."""
        self._first = first
        self._last_key = Key("")
        self._drawn_at = 0.0
        self._frame: asyncio.TimerHandle | None = None

    @property
    def look(self) -> Look:
        return Look(ascii=self.prefs.ascii, four_colour=self.prefs.four_colour)

    @property
    def narrow(self) -> bool:
        """Whether the window has room for one column only."""
        return self.size.width < 80

    @property
    def cramped(self) -> bool:
        return self.size.width < LEAST_WIDTH or self.size.height < LEAST_HEIGHT

    def get_css_variables(self) -> dict[str, str]:
        colours = {"blue": BLUE, "gold": GOLD, "muted": MUTED, **THEMES[self.prefs.theme]}
        return super().get_css_variables() | colours

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[_ASCII] * self.prefs.ascii]

    def serve(self) -> None:
        """Run until the first page closes."""
        adjust_driver()
        handlers = {number: signal.getsignal(number) for number in SIGNALS}
        try:
            asyncio.run(self._serve())
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
            self.close_pages()
        if self.error:
            raise self.error
        if self.return_code:
            raise SystemExit(self.return_code)

    async def _serve(self) -> None:
        for number in SIGNALS:
            asyncio.get_running_loop().add_signal_handler(number, self.fail, KeyboardInterrupt())
        await self.run_async()

    async def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        self.app_resume_signal.subscribe(self, lambda app: app.refresh(layout=True))
        self.open(self._first())
        await self.draw()

    def fail(self, error: BaseException) -> None:
        self.error = error
        self.exit()

    def panic(self, *renderables: RenderableType) -> None:
        """Textual ends this way when its keyboard thread crashes, and would exit with status 0."""
        self.error = self.error or SystemExit(1)
        super().panic(*renderables)

    def open(self, page: "Page") -> None:
        self.pages.append(page)
        page.opened()

    def close(self, page: "Page") -> None:
        """Close a page and all that lie over it."""
        if page is self.pages[0]:
            self.exit()
        elif page in self.pages:
            self.close_pages(self.pages.index(page))
            self.pages[-1].uncovered()

    def swap(self, old: "Page", new: "Page") -> None:
        self.close_pages(self.pages.index(old))
        self.open(new)

    def close_pages(self, keep: int = 0) -> None:
        while len(self.pages) > keep:
            self.pages.pop().closed()

    def soon(self, job: Job) -> None:
        """Run `job` in its turn, and draw. Any thread may call this."""
        with suppress(RuntimeError):  # The screen has closed.
            self._events.call_soon_threadsafe(self.call_later, self._do, job)

    def later(self, seconds: float, job: Job) -> None:
        self._events.call_later(seconds, self.soon, job)

    def _do(self, job: Job) -> None:
        try:
            job()
        except Failure as failure:
            self.pages[-1].complain(failure)
        self.redraw()

    def redraw(self, within: float = 0) -> None:
        """Draw again in `within` seconds, unless that is due sooner. Nothing else ticks."""
        wait = max(within, self._drawn_at + FRAME - monotonic())
        if self._frame and self._frame.when() <= self._events.time() + wait:
            return
        if self._frame:
            self._frame.cancel()
        self._frame = self._events.call_later(wait, self.call_later, self.draw)

    async def draw(self) -> None:
        if self._frame:
            self._frame.cancel()
        self._frame, self._drawn_at = None, monotonic()
        lowest = max(at for at, page in enumerate(self.pages) if not page.is_modal)
        with self.batch_update():
            for page in self.pages[lowest:]:
                page.fit_window()
            # Textual's stack is `pages`, on top of a blank screen of its own.
            while (shown := self.screen_stack[1:]) != self.pages[: len(shown)]:
                await self.pop_screen()
            for page in self.pages[len(shown) :]:
                await self.push_screen(page)
            for page in self.pages[lowest:]:
                await page.draw()

    async def on_event(self, event: events.Event) -> None:
        match event:
            case events.Key():
                await self.press(key_of(event))
            case events.Paste():
                await self.press(Key("paste", tidy(event.text)))
            case events.AppBlur():
                pass  # Textual would take the focus out of a half-written line of chat.
            case _:
                await super().on_event(event)

    async def press(self, key: Key) -> None:
        """Deal with a key in full before the next.

        Textual would queue each key for the widget that has the focus when it arrives. Keys that
        arrive together, as over ssh, would then overtake the Tab that moves the focus to the chat.
        """
        last, self._last_key = self._last_key, key
        if key.name == "ctrl+c":
            self.fail(KeyboardInterrupt())
        elif key.name == "ctrl+z":
            with self.suspend():
                stop_job()
        elif self.cramped or (key.name == "enter" and is_echo(key, last)):
            pass  # No move is made blind, and a double Enter does not land on what comes next.
        else:
            if self.screen is not self.pages[-1]:
                await self.draw()
            await self._offer(key, self.pages[-1])
            await self.draw()

    async def _offer(self, key: Key, page: "Page") -> None:
        """The page has the first refusal of a key, and the widget with the focus the second."""
        page.complaint = ""
        try:
            if page.press(key):
                return
        except Failure as failure:
            page.complain(failure)
            return
        if key.text and isinstance(page.focused, Input):
            page.focused.replace(key.text, *page.focused.selection)
        elif bound := page.active_bindings.get(key.name):
            await self.run_action(bound.binding.action, bound.node)


class Page(Screen[None], inherit_bindings=False):
    """What the application needs of each screen."""

    AUTO_FOCUS = ""
    app = getters.app(CardRoom)

    def __init__(self) -> None:
        super().__init__()
        self.complaint = ""
        self._too_small = Static(id="too-small", markup=False)

    def compose(self) -> ComposeResult:
        yield from self.parts()
        yield self._too_small

    def parts(self) -> ComposeResult:
        raise NotImplementedError

    async def draw(self) -> None:
        """Bring the widgets into step with the page's state."""

    def press(self, key: Key) -> bool:
        """False leaves the key to the focused widget. A Failure goes to `complain`."""
        return False

    def complain(self, failure: Failure) -> None:
        self.complaint = str(failure)

    def opened(self) -> None:
        """Start whatever runs behind the page."""

    def uncovered(self) -> None:
        """The page that was over this one has closed."""

    def closed(self) -> None:
        """Stop what `opened` started. It runs on every exit."""

    def on_resize(self) -> None:
        self.app.redraw()

    def fit_window(self) -> None:
        """Tell the style sheet what shape the window has."""
        width, height = self.app.size
        shapes = {"narrow": self.app.narrow, "wide": width >= 110, "tall": height >= 32}
        self.update_classes({**shapes, "cramped": self.app.cramped})
        if self.app.cramped:
            line = _("This window is {size}. Make it at least {least}, or start with --plain.")
            least = f"{LEAST_WIDTH}x{LEAST_HEIGHT}"
            self._too_small.update(line.format(size=f"{width}x{height}", least=least))
