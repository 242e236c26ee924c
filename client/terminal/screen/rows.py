"""Forms. A page lists its rows afresh at each drawing, and `Form` keeps a widget for each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from rich.cells import cell_len
from textual import events, getters
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label, Select

from client.core.forms import read_number
from client.i18n import _
from client.terminal.screen.app import CardRoom, Job
from client.terminal.screen.keys import Key
from client.terminal.screen.paint import Cap
from client.terminal.screen.widgets import Entry, JobButton

FEW = 12
"""Up to this many numbers are chosen from a list, and any more are typed."""


@dataclass
class FormRow:
    """A button if it has `act`. A plain row without one is a caption, which the cursor skips."""

    label: str = ""
    act: Job | None = field(default=None, kw_only=True)
    help: str = field(default="", kw_only=True)
    note: str = field(default="", kw_only=True)
    """Shown after the value, or in its place."""

    @property
    def shown(self) -> str:
        return self.note

    def turn(self, step: int) -> None:
        """Left or Right was pressed."""


@dataclass
class Dial(FormRow):
    """One of a few values. `values` gives each its label."""

    current: str = ""
    values: Mapping[str, str] = field(default_factory=dict)
    change: Callable[[str], object] = str

    @property
    def shown(self) -> str:
        return self.values.get(self.current, self.current)

    def turn(self, step: int) -> None:
        keys = list(self.values)
        at = keys.index(self.current) + step if self.current in keys else 0
        self.change(keys[at % len(keys)])


@dataclass
class Field(FormRow):
    """A line of text. `change` hears of it on Enter, or when the cursor leaves the row."""

    text: str = ""
    change: Callable[[str], object] = str
    most: int = 60
    placeholder: str = field(default="", kw_only=True)

    @property
    def shown(self) -> str:
        return f"{self.text} {self.note}".strip()


@dataclass
class Number(Field):
    span: range = range(1)
    stride: int = 1

    def turn(self, step: int) -> None:
        wanted = int(self.text) + step * self.stride
        self.change(str(max(self.span[0], min(self.span[-1], wanted))))


def number_row(
    label: str, current: int, span: range, change: Callable[[int], object], stride: int = 1
) -> FormRow:
    def read(digits: str) -> None:
        change(read_number(digits, span))

    if len(span) <= FEW:
        return Dial(label, str(current), {str(each): str(each) for each in span}, read)
    return Number(label, str(current), read, len(str(span[-1])) + 1, span, stride)


class DialSelect(Select[str]):
    app = getters.app(CardRoom)

    def __init__(self, dial: Dial) -> None:
        self._dial = dial
        self._showing = False
        self._picked = False
        """A value was picked from the list, and the page has yet to hear of it."""
        super().__init__(_options(dial), value=dial.current, allow_blank=False, compact=True)

    def show(self, dial: Dial) -> None:
        before, self._dial = self._dial, dial
        self._showing = True
        if _options(dial) != _options(before):
            self.set_options(_options(dial))
            self.mutate_reactive(type(self).value)  # The value may stay, and its label change.
        if not self._picked:
            self.value = dial.current
        self._showing = False

    def watch_value(self, value: str) -> None:
        if not self._showing and value != self._dial.current and value in self._dial.values:
            self._picked = True
            self.app.soon(self._report)

    def _report(self) -> None:
        self._picked = False
        self._dial.change(str(self.value))


def _options(dial: Dial) -> list[tuple[Content, str]]:
    labels = {**dial.values, dial.current: dial.shown}
    return [(Content(label), value) for value, label in labels.items()]


class RowView(HorizontalGroup):
    """A label that can be clicked, then whatever widget suits the row."""

    app = getters.app(CardRoom)

    def __init__(self, row: FormRow, clicked: Callable[["RowView"], object]) -> None:
        self.row = row
        self.button = JobButton(lambda: clicked(self))
        self.note = Label(markup=False)
        self.control: Widget = self.button
        if isinstance(row, Dial):
            self.control = DialSelect(row)
        elif isinstance(row, Field):
            self.control = Entry(row.most, digits=isinstance(row, Number))
            self.control.put(row.text)
        parts = dict.fromkeys((self.button, self.control, self.note))
        super().__init__(*parts, classes=type(row).__name__.lower())

    @property
    def live(self) -> bool:
        return bool(self.row.act) or self.control is not self.button

    def show(self, row: FormRow, column: int, *, chosen: bool) -> None:
        before, self.row = self.row, row
        pointer = self.app.look.glyph("❯", ">") if chosen else " "
        self.button.label = Content(f"{pointer} {row.label} ")
        self.button.can_focus = self.live and self.control is self.button
        self.button.styles.width = column if row.shown or type(row) is not FormRow else "1fr"
        self.button.update_classes({"chosen": chosen, "caption": not self.live})
        self.note.display = bool(row.note)
        if self.note.content != row.note:
            self.note.update(row.note)
        if isinstance(self.control, DialSelect) and isinstance(row, Dial):
            self.control.show(row)
        if isinstance(self.control, Entry) and isinstance(row, Field):
            self.control.placeholder = row.placeholder
            if row.shown != before.shown:
                self._put(self.control, row)

    def commit(self) -> None:
        """Hand over what has been typed. The next drawing shows what the page made of it."""
        entry, row = self.control, self.row
        if isinstance(entry, Entry) and isinstance(row, Field) and entry.value != row.text:
            typed = entry.value
            self._put(entry, row)
            row.change(typed)

    @staticmethod
    def _put(entry: Entry, row: Field) -> None:
        entry.put(row.text)
        if isinstance(row, Number):
            entry.select_all()  # So that the next digit starts a new number.


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    app = getters.app(CardRoom)

    def __init__(self, rows: Callable[[], Sequence[FormRow]]) -> None:
        super().__init__()
        self._rows = rows
        self._views: list[RowView] = []
        self._cursor: RowView | None = None

    @property
    def row(self) -> FormRow:
        return self._cursor.row if self._cursor else FormRow()

    async def draw(self, *, focus: bool = True) -> None:
        rows = self._rows()
        await self._make_views(rows)
        valued = [row for row in rows if row.shown or type(row) is not FormRow]
        column = max((cell_len(row.label) for row in valued), default=0) + 5
        column = min(column, (self.size.width or self.app.size.width) * 2 // 3)
        for view, row in zip(self._views, rows, strict=True):
            view.show(row, column, chosen=view is self._cursor and focus)
        if focus and self._cursor and not self.choosing:
            self.screen.set_focus(self._cursor.control)

    def on_resize(self) -> None:
        self.app.redraw()

    async def _make_views(self, rows: Sequence[FormRow]) -> None:
        """A row that stays keeps its widgets, and the cursor keeps its row or else its place."""
        spare, views = list(self._views), []
        for row in rows:
            same = [each for each in spare if _identity(each.row) == _identity(row)]
            views.append(spare.pop(spare.index(same[0])) if same else RowView(row, self._click))
        if views == self._views:
            return
        live = [view for view in views if view.live]
        if self._cursor is None:
            self._cursor = min(live, key=lambda view: not view.row.act, default=None)
        elif self._cursor in spare:
            if self.has_focus_within:
                self.screen.set_focus(None)  # Textual would pass it on, and the cursor follow.
            place = self._views.index(self._cursor)
            self._cursor = min(live, key=lambda view: abs(views.index(view) - place), default=None)
        new, self._views = [view for view in views if view not in self._views], views
        await self.remove_children(spare)
        await self.mount_all(new)
        self.sort_children(key={view: at for at, view in enumerate[Widget](views)}.__getitem__)

    @property
    def choosing(self) -> bool:
        """Whether a row's list of values is open."""
        control = self._cursor and self._cursor.control
        return isinstance(control, DialSelect) and control.expanded

    def point_at(self, label: str) -> None:
        self._cursor = next(view for view in self._views if view.row.label == label)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """A click has put the focus in a row, so the cursor follows."""
        view = event.widget.query_ancestor(RowView) if event.widget.is_attached else None
        if view and view is not self._cursor and event.widget is self.screen.focused:
            self._cursor = view
            self.app.soon(self._commit)

    def _commit(self) -> None:
        for view in self._views:
            view.commit()

    def _click(self, view: RowView) -> None:
        if view.live and view in self._views:
            self._cursor = view
            self._commit()
            if view.row.act and not isinstance(view.row, Field):
                view.row.act()

    def edits(self, key: Key) -> bool:
        """Whether the key is for the row's own widget: its open list, or its line of text."""
        row = self.row
        if isinstance(row, Number):
            return key.text.isdecimal() or key.name in ("backspace", "delete")
        leaving = key.name in ("up", "down", "tab", "shift+tab", "enter", "escape", "wheel")
        return self.choosing or (isinstance(row, Field) and not leaving)

    def press(self, key: Key) -> bool:
        """Whether the key meant anything here."""
        if not (view := self._cursor):
            return False
        self._commit()
        live = [each for each in self._views if each.live]
        steps = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
        match key.name:
            case name if name in steps:
                self._cursor = live[(live.index(view) + steps[name]) % len(live)]
            case "home" | "end":
                self._cursor = live[0 if key.name == "home" else -1]
            case "left" | "right":
                view.row.turn(-1 if key.name == "left" else 1)
            case "enter" if view.row.act:
                view.row.act()
            case "enter" | "space" if isinstance(view.control, DialSelect):
                view.control.action_show_overlay()
            case _:
                return key.name == "enter"
        return True

    def caps(self) -> list[Cap]:
        row = self.row
        if self.choosing:
            choosing = [Cap("enter", _("choose"), urgent=True), Cap("upright", _("move"))]
            return [*choosing, Cap("escape", _("cancel"))]
        return [
            *[Cap("enter", _("go"), urgent=True)] * bool(row.act),
            *[Cap("upright", _("move"))] * bool(self._cursor),
            *[Cap("sideways", _("change"))] * isinstance(row, Dial | Number),
            *[Cap("space", _("list"))] * isinstance(row, Dial),
        ]


def _identity(row: FormRow) -> tuple[object, ...]:
    return type(row), row.label, bool(row.act), isinstance(row, Field) and row.most
