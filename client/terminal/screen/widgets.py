"""Textual's widgets, set up as every page wants them. None of them reads text as markup."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Self

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events, getters
from textual.binding import Binding
from textual.containers import Grid, HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Button, Input, Label, RichLog, Static

from client.core.tasks import Job
from client.i18n import _
from client.model import screen
from client.model.log import KEPT_LINES
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.story import Story
from client.terminal.screen.app import CardRoom
from client.terminal.screen.canvas import Canvas
from client.terminal.story import draw_story
from client.terminal.text import BAD, BLUE, MUTED, steady, styled, wrap

LOG_STYLES = {"note": "italic", "aside": MUTED, "warning": BAD}


def entitle(widget: Widget, title: str) -> None:
    """Setting even the same title would send the whole widget to the terminal again."""
    if widget.border_title != Content(title).markup:
        widget.border_title = Content(title)


class Entry(Input):
    """One line to type in. Its cursor does not blink, so an idle screen draws nothing."""

    def __init__(self, most: int, *, digits: bool = False) -> None:
        super().__init__(
            compact=True,
            max_length=most,
            restrict=r"\d*" if digits else None,
            select_on_focus=digits,
        )
        self.cursor_blink = False
        self.edited: Callable[[str], object] = str
        """Called with the new text at each change."""

    def watch_value(self, value: str) -> None:
        self.edited(value)

    def put(self, text: str) -> None:
        if text != self.value:
            self.value = text
            self.cursor_position = len(text)

    def replace(self, text: str, start: int, end: int) -> None:
        """Keep as much of a long paste as fits, where Input would refuse all of it."""
        room = (self.max_length or 0) - len(self.value) + abs(end - start)
        super().replace(text[: max(0, room)], start, end)


class PromptLine(HorizontalGroup):
    """An Entry with a label before it, which is hidden until it is wanted."""

    def __init__(self, most: int) -> None:
        self.entry, self._label = Entry(most), Label(markup=False)
        super().__init__(self._label, self.entry)
        self.display = False

    def show(self, label: str | None) -> None:
        self.display = label is not None
        if label and label != self._label.content:
            self._label.update(label)


class JobButton(Button, can_focus=False):
    """A click on it leaves the focus where it is, which may be in the chat."""

    app = getters.app(CardRoom)

    def __init__(self, job: Job) -> None:
        super().__init__(Content(), compact=True)
        self.job = job

    def press(self) -> Self:
        self.app.soon(self.job)
        return self


class Buttons(Grid):
    """A few buttons in a line, or in several where they do not fit."""

    BINDINGS = [
        Binding("left,up,shift+tab", "step(-1)"),
        Binding("right,down,tab", "step(1)"),
        Binding("enter", "go"),
    ]
    app = getters.app(CardRoom)

    def __init__(self, value: Callable[[], str] = str, chosen: str = "") -> None:
        """`value` gives what a button is pressed with."""
        super().__init__()
        self._value = value
        self._ids: list[str] = []
        self._moved_to = chosen

    @property
    def _chosen(self) -> str:
        """The first button, until the player moves. Buttons may be added in front of it."""
        return self._moved_to or self._ids[0]

    async def show(self, buttons: Sequence[screen.Button], width: int) -> None:
        labels = {button.id: button.label for button in buttons}
        if [*labels] != self._ids:
            self._ids = [*labels]
            self._moved_to = self._moved_to if self._moved_to in labels else ""
            await self.remove_children()
            await self.mount_all(JobButton(partial(self._press, id)) for id in labels)
        for (id, label), button in zip(labels.items(), self.query(JobButton), strict=True):
            button.label = Content(f"[{'❯' if id == self._chosen else ' '} {label}  ]")
            button.set_class(id == self._chosen, "chosen")
        widths = [cell_len(label) + 8 for label in labels.values()]
        fitting = (
            across
            for across in (len(labels), 2)
            if sum(max(widths[at::across], default=0) for at in range(across)) <= width
        )
        self.styles.grid_size_columns = next(fitting, 1) or 1

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._ids)

    def action_step(self, step: int) -> None:
        self._moved_to = self._ids[(self._ids.index(self._chosen) + step) % len(self._ids)]

    def action_go(self) -> None:
        self._press(self._chosen)

    def _press(self, id: str) -> None:
        self.app.use(id, self._value())


class Scrolled(Widget):
    """A panel that keys scroll, though it never has the focus."""

    BINDINGS = [
        Binding("pageup", "scroll_by(0, -1)"),
        Binding("pagedown", "scroll_by(0, 1)"),
        Binding("wheelup", "scroll_by(-1, 0)"),
        Binding("wheeldown", "scroll_by(1, 0)"),
    ]

    def action_scroll_by(self, lines: int, pages: int) -> None:
        lines += pages * max(1, self.size.height - 1)
        self.scroll_relative(y=lines, animate=False, immediate=True, force=True)


class LogPanel(RichLog, Scrolled, can_focus=False):
    """The log or the chat. The latest entry is bold, and all are wrapped again at a new width."""

    BINDINGS = Scrolled.BINDINGS

    def __init__(self, id: str) -> None:
        super().__init__(id=id, min_width=1, max_lines=3 * KEPT_LINES, auto_scroll=False)
        self._entries: list[screen.Line] = []
        self._written: list[screen.Line] = []
        self._look = Look()
        self._latest_lines = self._wrapped_at = 0
        self._following = True

    def show(self, entries: list[screen.Line], look: Look) -> None:
        self._entries, self._look = entries, look
        width = self.size.width - 1  # The last cell is the scroll bar's.
        if width < 2:
            return
        last = self._written[-1].number if self._written else 0
        old = [entry for entry in entries if entry.number <= last]
        if width != self._wrapped_at or not old or old != self._written[-len(old) :]:
            old, self._wrapped_at, self._following = [], width, True
            if self.lines:
                self.clear()
        for entry in entries[len(old) :]:
            text = styled(entry.text, look, LOG_STYLES.get(entry.kind, ""))
            if entry.speaker:
                text = Text.assemble((f"{steady(entry.speaker)}: ", f"bold {BLUE}"), text.plain)
            lines = wrap(text, width - 1)
            self.write(Text("\n ").join(lines), width=width)
            self._latest_lines = len(lines)
        self._written = entries
        if self._following:
            self.scroll_end(animate=False, immediate=True, x_axis=False, force=True)

    def on_resize(self, event: events.Resize) -> None:
        self.call_next(lambda: self.show(self._entries, self._look))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._following = new_value >= self.max_scroll_y

    def render_line(self, y: int) -> Strip:
        latest = self.scroll_offset.y + y >= len(self.lines) - self._latest_lines
        return super().render_line(y).apply_style(Style(bold=latest or None))


class StoryPanel(VerticalScroll, Scrolled, can_focus=False):
    """How the game went. It lies in the table's place."""

    BINDINGS = [
        *Scrolled.BINDINGS,
        Binding("up", "scroll_by(-1, 0)"),
        Binding("down", "scroll_by(1, 0)"),
    ]

    def __init__(self) -> None:
        self._canvas = Canvas()
        super().__init__(self._canvas)
        self.display = False
        self._shown: tuple[Story, Look] | None = None

    def show(self, story: Story | None, look: Look) -> None:
        entitle(self, _("How it went"))
        if story and not self.display:
            self.scroll_home(animate=False)
        self.display, self._shown = bool(story), (story, look) if story else None
        self.on_resize()

    def on_resize(self) -> None:
        width, height = self.size
        if self._shown and width > 1:  # The last cell is the scroll bar's.
            self._canvas.show(draw_story(*self._shown, width - 1, height))


class RulesPanel(VerticalScroll, can_focus=False):
    """How the chosen game is played. The style sheet shows it where there is room to spare."""

    def __init__(self) -> None:
        self._text = Static(markup=False)
        super().__init__(self._text)
        self._shown = ""

    def show(self, game: str) -> None:
        title = _("How to play")  # It changes with the language, and so do the rules.
        if self.display and self._shown != game + title:
            self._shown, self.border_title = game + title, Content(title)
            self._text.update(Text("\n\n".join(map(_, find_presenter(game).rules))))
            self.scroll_home(animate=False)
