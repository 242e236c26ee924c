"""The Textual application: it draws the model's screen as a stack of pages, and routes keys.

Keys, clicks and a session's updates reach the model one at a time, on the application's own queue.
`draw` then brings the widgets into step with it. A key always means what the last drawing showed.
"""

import asyncio
import signal
from collections.abc import Callable, Mapping, Sequence
from time import monotonic
from typing import Any

from rich.console import RenderableType
from textual import events, getters
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widgets import Input, Static

from client.core.settings import Settings
from client.errors import Failure
from client.i18n import _
from client.model import app, screen
from client.model.shell import Shell
from client.present.look import Look
from client.terminal.screen.device import ScreenDevice
from client.terminal.screen.driver import AsciiFilter, adjust_driver, stop_job
from client.terminal.screen.guard import is_echo
from client.terminal.screen.keys import Key, key_of
from client.terminal.text import BLUE, GOLD, GREEN, MUTED, RED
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


class CardRoom(App[None], inherit_bindings=False):
    CSS_PATH = "screen.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [Binding("ctrl+c", "interrupt"), Binding("ctrl+z", "stop_job")]

    shown: screen.Screen
    """What was drawn last."""

    def __init__(
        self,
        settings: Settings,
        autoplay: str | None,
        kinds: Mapping[type[screen.Body] | str, type["Page"]],
        begin: Callable[["CardRoom"], object],
    ) -> None:
        self.device = ScreenDevice(self.call_later, self.redraw, self.end)
        self.model = app.App(Shell(self.device, settings, autoplay))
        self.use, self.soon = self.model.press, self.device.soon
        super().__init__(ansi_color=True)
        self.animation_level = "none"
        self.pages: list[Page] = []
        self.key = Key("")
        """The latest, which an action may need the time of."""
        self.draft, self.chatting = "", False
        """They last from a lobby to its table and back, so that no sentence turns into a move."""
        self.verdict = ""
        self.error: BaseException | None = None
        """What to raise once the terminal is restored."""
        self._kinds, self._begin = kinds, begin
        self._styled = settings.theme, settings.ascii
        self._ending = False
        self._drawn_at = 0.0
        self._frame: asyncio.TimerHandle | None = None

    @property
    def settings(self) -> Settings:
        return self.model.shell.settings

    @property
    def look(self) -> Look:
        return self.model.shell.look

    @property
    def narrow(self) -> bool:
        """Whether the window has room for one column only."""
        return self.size.width < 80

    @property
    def cramped(self) -> bool:
        return self.size.width < LEAST_WIDTH or self.size.height < LEAST_HEIGHT

    def get_css_variables(self) -> dict[str, str]:
        colours = {"blue": BLUE, "gold": GOLD, "green": GREEN, "red": RED, "muted": MUTED}
        return super().get_css_variables() | colours | THEMES[self.settings.theme]

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([_ASCII] if self.settings.ascii else [])]

    def serve(self) -> None:
        """Run until `end` is called."""
        adjust_driver()
        handlers = {number: signal.getsignal(number) for number in SIGNALS}
        try:
            asyncio.run(self._serve())
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
            self.device.stop()
        if self.error:
            raise self.error
        if self.return_code:
            raise SystemExit(self.return_code)

    async def _serve(self) -> None:
        for number in SIGNALS:
            asyncio.get_running_loop().add_signal_handler(number, self.action_interrupt)
        await self.run_async()

    async def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda app: app.refresh(layout=True))
        try:
            self._begin(self)
        except Failure as failure:
            self.end(failure)
        await self.draw()

    def end(self, error: BaseException | None = None) -> None:
        self.error, self._ending = error, True
        self.exit()

    def panic(self, *renderables: RenderableType) -> None:
        """Textual ends this way when its keyboard thread crashes, and would exit with status 0."""
        self.error = self.error or SystemExit(1)
        super().panic(*renderables)

    def action_interrupt(self) -> None:
        self.end(KeyboardInterrupt())

    def action_stop_job(self) -> None:
        with self.suspend():
            stop_job()

    def redraw(self, within: float = 0) -> None:
        """Draw again in `within` seconds, unless that is due sooner. Nothing else ticks."""
        due = max(monotonic() + within, self._drawn_at + FRAME)
        if self._frame and self._frame.when() <= due:
            return
        if self._frame:
            self._frame.cancel()
        self._frame = asyncio.get_running_loop().call_at(due, self.call_later, self.draw)

    async def draw(self) -> None:
        if self._ending:
            return
        self.shown = self.model.draw()
        if self._frame:
            self._frame.cancel()
        self._frame, self._drawn_at = None, monotonic()
        if self._styled != (styled := (self.settings.theme, self.settings.ascii)):
            self._styled = styled
            self.refresh_css(animate=False)
        if not self.shown.talk:
            self.draft, self.chatting = "", False
        with self.batch_update():
            await self._stack_pages()
            lowest = max(at for at, page in enumerate(self.pages) if not page.is_modal)
            for page in self.pages[lowest:]:
                page.fit_window()
                await page.draw()

    async def _stack_pages(self) -> None:
        """A page stays for as long as it has the same kind of body, or the same sheet."""
        body, sheets = self.shown.body, self.shown.sheets
        wanted: list[tuple[type[Page], str, object]] = [(self._kinds[type(body)], "", body)]
        wanted += [(self._kinds[s.kind], s.id, s) for s in sheets if s.kind in self._kinds]
        names = [(kind, id) for kind, id, _data in wanted]
        while [(type(page), page.name) for page in self.pages] != names[: len(self.pages)]:
            self.pages.pop()
            await self.pop_screen()
        for at, (kind, id, data) in enumerate(wanted):
            if at == len(self.pages):
                self.pages.append(page := kind(id))
                page.data = data
                page.fit_window()
                await self.push_screen(page)
            self.pages[at].follow(data)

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
        last, self.key = self.key, key
        if await self.run_bindings(self) or self.cramped or self._ending:
            return  # No move is made blind.
        if key.name != "enter" or not is_echo(key, last):  # Or it would land on what comes next.
            self.model.dismiss()
            await self.pages[-1].take(key)
            await self.draw()

    async def run_bindings(self, *nodes: DOMNode) -> bool:
        """Give the latest key to the first of these that has a use for it just now."""
        for node in nodes:
            for binding in bindings_of(node):
                bound = self.key.name in binding.key.split(",")
                if bound and await self.run_action(binding.action, node):
                    return True
        return False


def bindings_of(node: DOMNode) -> list[Binding]:
    return [binding for binding in node.BINDINGS if isinstance(binding, Binding)]


class Page(Screen[None], inherit_bindings=False):
    """What the application needs of each screen. One that draws a sheet is named by its id."""

    AUTO_FOCUS = ""
    BINDINGS = [Binding("escape", "back")]
    app = getters.app(CardRoom)
    data: Any
    """The body or the sheet that it draws."""

    def compose(self) -> ComposeResult:
        yield from self.parts()
        yield Static(id="too-small", markup=False)

    def parts(self) -> ComposeResult:
        raise NotImplementedError

    def follow(self, data: Any) -> None:
        """This comes before each drawing, even while another page covers this one."""
        self.data = data

    async def draw(self) -> None:
        """Bring the widgets into step with the data."""

    async def take(self, key: Key) -> None:
        if not await self.app.run_bindings(self):
            await self.edit(key)

    async def edit(self, key: Key) -> None:
        """Give the key to the widget that has the focus, such as a line being typed."""
        if key.text and isinstance(self.focused, Input):
            self.focused.replace(key.text, *self.focused.selection)
        elif (bound := self.active_bindings.get(key.name)) and bound.node is self.focused:
            await self.app.run_action(bound.binding.action, bound.node)

    def action_use(self, id: str) -> None:
        self.app.use(id)

    def action_back(self) -> None:
        self.app.use(self.data.close if self.name else "leave")

    def on_option_list_option_selected(self) -> None:
        self.app.call_later(self.app.press, Key("item"))

    def on_resize(self) -> None:
        self.app.redraw()

    def fit_window(self) -> None:
        """Tell the style sheet what shape the window has."""
        width, height = self.app.size
        shapes = {"narrow": self.app.narrow, "wide": width >= 110, "tall": height >= 32}
        self.update_classes({**shapes, "cramped": self.app.cramped})
        for notice in self.query("#too-small").results(Static) if self.app.cramped else ():
            line = _("This window is {size}. Make it at least {least}, or start with --plain.")
            least = f"{LEAST_WIDTH}x{LEAST_HEIGHT}"
            notice.update(line.format(size=f"{width}x{height}", least=least))
