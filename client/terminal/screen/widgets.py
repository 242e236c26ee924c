"""Textual's widgets, set up as every page wants them. None of them reads text as markup."""

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import Self

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events, getters
from textual.containers import Grid, HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.strip import Strip
from textual.widgets import Button, Input, Label, RichLog, Static

from client.i18n import _
from client.present.look import Look
from client.present.story import Story
from client.terminal import pages
from client.terminal.screen import paint
from client.terminal.screen.app import CardRoom, Job
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.keys import Key
from client.terminal.story import draw_story

KEPT_ENTRIES = 300
"""How far back the log and the chat go."""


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


class Prompt(HorizontalGroup):
    """An Entry with a label before it, which is hidden until it is wanted."""

    def __init__(self, most: int) -> None:
        self.entry, self._label = Entry(most), Label(markup=False)
        super().__init__(self._label, self.entry)
        self.display = False

    def show(self, label: str | None) -> None:
        self.display = label is not None
        if label and label != self._label.content:
            self._label.update(label)


class JobButton(Button):
    app = getters.app(CardRoom)

    def __init__(self, job: Job) -> None:
        super().__init__(Content(), compact=True)
        self.job = job

    def press(self) -> Self:
        self.app.soon(self.job)
        return self


class Buttons(Grid):
    """A few buttons in a line, or in several where they do not fit."""

    app = getters.app(CardRoom)

    def __init__(self) -> None:
        super().__init__()
        self._buttons: dict[str, JobButton] = {}
        self._moved_to = ""

    @property
    def _chosen(self) -> str:
        """The first button, until the player moves. Buttons may be added in front of it."""
        return self._moved_to or next(iter(self._buttons), "")

    async def show(self, jobs: Mapping[str, Job], width: int) -> None:
        if list(jobs) != list(self._buttons):
            await self.remove_children()
            self._buttons = {label: JobButton(job) for label, job in jobs.items()}
            await self.mount_all(self._buttons.values())
        if self._moved_to not in jobs:
            self._moved_to = ""
        for label, button in self._buttons.items():
            chosen = label == self._chosen
            pointer = self.app.look.glyph("❯", ">") if chosen else " "
            button.label, button.job = Content(f"[{pointer} {label}  ]"), jobs[label]
            button.can_focus = False  # A click must not take the focus out of the chat.
            button.set_class(chosen, "chosen")
        widths = [cell_len(label) + 8 for label in jobs]
        fitting = (
            across
            for across in (len(jobs), 2)
            if sum(max(widths[at::across], default=0) for at in range(across)) <= width
        )
        self.styles.grid_size_columns = next(fitting, 1) or 1

    def press(self, key: Key) -> None:
        labels = list(self._buttons)
        steps = {"left": -1, "up": -1, "shift+tab": -1, "right": 1, "down": 1, "tab": 1}
        if labels and key.name in steps:
            self._moved_to = labels[(labels.index(self._chosen) + steps[key.name]) % len(labels)]
        elif labels and key.name == "enter":
            self._buttons[self._chosen].job()


class LogPanel(RichLog, can_focus=False):
    """The log or the chat. The latest entry is bold, and all are wrapped again at a new width."""

    def __init__(self, title: str, id: str) -> None:
        super().__init__(id=id, min_width=1, max_lines=3 * KEPT_ENTRIES, auto_scroll=False)
        self.border_title = Content(title)
        self._entries: Sequence[Text] = ()
        self._latest: Text | None = None
        self._latest_lines = 0
        self._wrapped_at = 0
        self._following = True

    def show(self, entries: Sequence[Text]) -> None:
        self._entries, width = entries, self.size.width - 1  # The last cell is the scroll bar's.
        if width < 2:
            return
        new = list(takewhile(lambda entry: entry is not self._latest, reversed(entries)))
        if width != self._wrapped_at or len(new) == len(entries):
            new, self._wrapped_at, self._following = list(reversed(entries)), width, True
            if self.lines:
                self.clear()
        for entry in reversed(new):
            lines = paint.wrap(entry, width - 1)
            self.write(Text("\n ").join(lines), width=width)
            self._latest, self._latest_lines = entry, len(lines)
        if self._following:
            self.scroll_end(animate=False, immediate=True, x_axis=False, force=True)

    def on_resize(self, event: events.Resize) -> None:
        self.call_next(self.show, self._entries)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._following = new_value >= self.max_scroll_y

    def press(self, key: Key) -> bool:
        page = max(1, self.size.height - 1)
        steps = {"pageup": -page, "pagedown": page, "wheel": key.at}
        if key.name in steps:
            self.scroll_relative(y=steps[key.name], animate=False, immediate=True, force=True)
        return key.name in steps

    def render_line(self, y: int) -> Strip:
        latest = self.scroll_offset.y + y >= len(self.lines) - self._latest_lines
        return super().render_line(y).apply_style(Style(bold=latest or None))


class StoryPanel(VerticalScroll, can_focus=False):
    """How the game went. It lies in the table's place."""

    def __init__(self) -> None:
        self._canvas = Canvas()
        super().__init__(self._canvas)
        self.border_title = Content(_("How it went"))
        self.display = False
        self._shown: tuple[Story, Look] | None = None

    def show(self, story: Story | None, look: Look) -> None:
        if story and not self.display:
            self.scroll_home(animate=False)
        self.display, self._shown = bool(story), (story, look) if story else None
        self.on_resize()

    def on_resize(self) -> None:
        width, height = self.size
        if self._shown and width > 1:  # The last cell is the scroll bar's.
            self._canvas.show(draw_story(*self._shown, width - 1, height))

    def press(self, key: Key) -> bool:
        page = max(1, self.size.height - 1)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "wheel": key.at}
        if key.name in steps:
            self.scroll_relative(y=steps[key.name], animate=False, immediate=True, force=True)
        return key.name in steps


class RulesPanel(VerticalScroll, can_focus=False):
    """How the chosen game is played. The style sheet shows it where there is room to spare."""

    def __init__(self) -> None:
        self._text = Static(markup=False)
        super().__init__(self._text)
        self._shown = ""

    def show(self, game: str, title: str) -> None:
        """`title` changes with the language, and the rules are then written again too."""
        if self.display and self._shown != game + title:
            self._shown, self.border_title = game + title, Content(title)
            self._text.update(pages.how_to_play(game))
            self.scroll_home(animate=False)
