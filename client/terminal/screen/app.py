"""The Textual application: a stack of pages, the keys that reach them, and a clean exit."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding

from client.errors import Failure
from client.files.settings import Settings
from client.i18n import _
from client.present.look import Look
from client.terminal.screen import paint
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.guard import is_echo
from client.terminal.screen.keys import Key, name_of
from client.terminal.screen.page import Page
from client.terminal.text import Picture

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
FRAME = 1 / 30
"""Seconds between two drawings, however fast the news comes."""
SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class CardRoom(App[None], inherit_bindings=False):
    CSS_PATH = "screen.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("tab", "press('tab')", priority=True),
    ]

    def __init__(self, prefs: Settings, autoplay: str | None = None) -> None:
        super().__init__(ansi_color=True)
        self.prefs = prefs
        self.autoplay = autoplay
        self.pages: list[Page] = []
        self.canvas = Canvas(self.press, self.redraw)
        self.error: BaseException | None = None
        """What to raise once the terminal is restored."""
        self._last_key = Key("")
        self._drawn_at = 0.0
        self._frame: asyncio.TimerHandle | None = None

    @property
    def look(self) -> Look:
        return Look(ascii=self.prefs.ascii, four_colour=self.prefs.four_colour)

    def serve(self, first: Page) -> None:
        """Run until `first` closes."""
        self.pages.append(first)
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
            asyncio.get_running_loop().add_signal_handler(number, self.action_interrupt)
        await self.run_async()

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        self.pages[0].opened()

    def open(self, page: Page) -> None:
        self.pages.append(page)
        page.opened()
        self.redraw()

    def close(self, page: Page) -> None:
        """Close a page and all that lie over it."""
        if page is self.pages[0]:
            self.exit()
        elif page in self.pages:
            self.close_pages(self.pages.index(page))
            self.pages[-1].uncovered()
            self.redraw()

    def swap(self, old: Page, new: Page) -> None:
        self.close_pages(self.pages.index(old))
        self.open(new)

    def close_pages(self, keep: int = 0) -> None:
        while len(self.pages) > keep:
            self.pages.pop().closed()

    def fail(self, error: BaseException) -> None:
        self.error = error
        self.exit()

    def soon(self, job: Callable[[], object]) -> None:
        """Run `job` on the screen's thread, and draw. Any thread may call this."""
        with suppress(RuntimeError):  # The screen has closed.
            self._events.call_soon_threadsafe(self.call_later, self._do, job)

    def later(self, seconds: float, job: Callable[[], object]) -> None:
        self._events.call_later(seconds, self.soon, job)

    def _do(self, job: Callable[[], object]) -> None:
        job()
        self.redraw()

    def redraw(self, within: float = 0) -> None:
        """Draw again in `within` seconds, unless that is due sooner. Else nothing ticks."""
        wait = max(within, self._drawn_at + FRAME - monotonic())
        if self._frame and self._frame.when() <= self._events.time() + wait:
            return
        if self._frame:
            self._frame.cancel()
        self._frame = self._events.call_later(wait, self.call_later, self.draw)

    def draw(self) -> None:
        self._frame, self._drawn_at = None, monotonic()
        self.canvas.set_classes(self.prefs.theme)
        self.canvas.show(self._picture(*self.size))

    def _picture(self, width: int, height: int) -> Picture:
        if self._cramped:
            line = _("This window is {size}. Please make it at least {least}.").format(
                size=f"{width}x{height}", least=f"{LEAST_WIDTH}x{LEAST_HEIGHT}"
            )
            return paint.middle(paint.wrap(Text(line), max(2, width)), width, height, self.look)
        under = next(page for page in reversed(self.pages) if not page.floating)
        picture = paint.block(under.draw(width, height), width, height, self.look)
        if self.pages[-1] is under:
            return picture
        return paint.overlay(picture, self.pages[-1].draw(width, height), self.look)

    @property
    def _cramped(self) -> bool:
        return self.size.width < LEAST_WIDTH or self.size.height < LEAST_HEIGHT

    def press(self, key: Key) -> None:
        last, self._last_key = self._last_key, key
        if self._cramped:  # No move is made blind.
            return
        if key.name == "enter" and is_echo(key, last):  # It would land on whatever came next.
            return
        page = self.pages[-1]
        page.complaint = ""
        try:
            page.press(key)
        except Failure as failure:
            page.complain(failure)
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        text = (event.character or "") if event.is_printable else ""
        if text or not event.key.startswith(("left_", "right_")):  # Shift alone is no key press.
            self.press(Key(name_of(text) or event.key, text, time=event.time))

    def on_paste(self, event: events.Paste) -> None:
        self.press(Key("paste", event.text))

    def action_press(self, name: str) -> None:
        self.press(Key(name))

    def action_interrupt(self) -> None:
        self.fail(KeyboardInterrupt())
