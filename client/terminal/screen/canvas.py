"""The one widget: it shows a picture, and turns clicks on it into keys."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from client.terminal.screen.keys import Key
from client.terminal.text import Picture

REPEATABLE = ("card", "less", "more", "space", "+", "-")
"""On anything else a double click counts once."""


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, press: Callable[[Key], None], resized: Callable[[], None]) -> None:
        super().__init__()
        self.auto_links = False
        self.picture: Picture = []
        self._press = press
        self._resized = resized

    def show(self, picture: Picture) -> None:
        """Only the lines that changed go to the terminal."""
        before, self.picture = self.picture, picture
        if len(before) != len(picture):
            self.refresh()
            return
        for y, (old, new) in enumerate(zip(before, picture, strict=True)):
            if old != new:
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        line = Text.assemble(*self.picture[y : y + 1])
        strip = Strip(line.render(self.app.console)).adjust_cell_length(self.size.width)
        return strip.apply_style(self.rich_style).simplify()

    def on_resize(self) -> None:
        self._resized()

    def on_click(self, event: events.Click) -> None:
        meta = event.style.meta
        if "key" in meta and (event.chain == 1 or meta["key"] in REPEATABLE):
            self._press(Key(meta["key"], at=meta["at"], twice=event.chain == 2))

    def on_mouse_scroll_up(self) -> None:
        self._press(Key("wheel", at=-1))

    def on_mouse_scroll_down(self) -> None:
        self._press(Key("wheel", at=1))
