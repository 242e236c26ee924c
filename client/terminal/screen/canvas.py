"""The widget that shows a Rich picture, and turns clicks on it into keys."""

from collections.abc import Callable

from rich.align import AlignMethod
from rich.text import Text
from textual import events, getters
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from client.terminal.screen.app import CardRoom
from client.terminal.screen.keys import Key
from client.terminal.table.grid import strip_of
from client.terminal.text import Picture, fit

REPEATABLE = ("card", "space", "+", "-")
"""On anything else a double click counts once."""


class Canvas(Widget):
    """It aligns each line as the style sheet says, and cuts one that is too long."""

    app = getters.app(CardRoom)

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self._picture: Picture = []
        self._painter: Callable[[int, int], Picture] | None = None
        self._filled = Size()

    def show(self, picture: Picture) -> None:
        """Take the height of this picture."""
        self.styles.height = len(picture) + self.styles.gutter.height
        self._change(picture)

    def fill(self, painter: Callable[[int, int], Picture]) -> None:
        """Show what `painter` draws for the width and height that the layout gives."""
        self._painter, self._filled = painter, self.size
        if self.size.area:
            self._change(painter(*self.size))

    def _change(self, picture: Picture) -> None:
        """Only the lines that changed go to the terminal."""
        before, self._picture = self._picture, picture
        if len(before) != len(picture):
            self.refresh()
            return
        for y, (old, new) in enumerate(zip(before, picture, strict=True)):
            if old != new or old.style != new.style:
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        if self._painter and self._filled != self.size:  # A Resize event would come a frame late.
            self._picture, self._filled = self._painter(*self.size), self.size
        align: AlignMethod = "center" if self.styles.text_align == "center" else "left"
        line = fit(Text.assemble(*self._picture[y : y + 1]), self.size.width, align)
        return strip_of(line).apply_style(self.rich_style).simplify()

    def on_click(self, event: events.Click) -> None:
        meta = event.style.meta
        if "key" in meta and (event.chain == 1 or meta["key"] in REPEATABLE):
            self._press(Key(meta["key"], at=meta["at"], twice=event.chain == 2))

    def on_mouse_scroll_up(self) -> None:
        self._press(Key("wheelup"))

    def on_mouse_scroll_down(self) -> None:
        self._press(Key("wheeldown"))

    def _press(self, key: Key) -> None:
        self.app.call_later(self.app.press, key)
