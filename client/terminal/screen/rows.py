"""A form: the model's inputs and buttons, one to a row, with a cursor."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual import events, getters
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label, Select

from client.i18n import _
from client.model.screen import Button, Input
from client.terminal.screen.app import CardRoom
from client.terminal.screen.keys import Key
from client.terminal.screen.paint import Cap
from client.terminal.screen.widgets import Entry, JobButton
from client.terminal.text import steady

FormRow = Input | Button | str
"""A text is a caption, which the cursor skips."""


class Dial(Select[str]):
    app = getters.app(CardRoom)

    def __init__(self, labels: dict[str, str], value: str, picked: Callable[[str], object]) -> None:
        self._labels, self._shown, self._picked = labels, value, picked
        self._showing = self._reporting = False
        super().__init__(_options(labels), value=value, allow_blank=False, compact=True)

    def show(self, labels: dict[str, str], value: str) -> None:
        before, self._labels, self._shown, self._showing = self._labels, labels, value, True
        if [*labels.items()] != [*before.items()]:
            self.set_options(_options(labels))
            self.mutate_reactive(type(self).value)  # The value may stay, and its label change.
        if not self._reporting:
            self.value = value
        self._showing = False

    def watch_value(self, value: str) -> None:
        if not self._showing and value != self._shown and value in self._labels:
            self._reporting = True
            self.app.soon(self._report)

    def _report(self) -> None:
        self._reporting = False
        self._picked(str(self.value))


def _options(labels: dict[str, str]) -> list[tuple[Content, str]]:
    return [(Content(label), value) for value, label in labels.items()]


class RowView(HorizontalGroup):
    """A label that can be clicked, then whatever widget suits the row."""

    app = getters.app(CardRoom)

    def __init__(self, row: FormRow, clicked: Callable[["RowView"], object]) -> None:
        self.row = row
        self._kept = ""
        """The item that the player has turned to, in an input that has no id."""
        self.button, self._note = JobButton(lambda: clicked(self)), Label(markup=False)
        self.control: Widget = self.button
        if (field := self.field) and field.items:
            self.control = Dial(self._labels(field), self.value, self.change)
        elif field:
            longest = len(str(field.span[1])) + 1 if field.span else field.longest
            self.control = Entry(longest, digits=bool(field.span))
            self.control.put(field.value)
        parts = dict.fromkeys((self.button, self.control, self._note))
        super().__init__(*parts, classes="number" if field and field.span else "")

    @property
    def field(self) -> Input | None:
        """The row, if it is an input that the player can use."""
        return (
            self.row if isinstance(self.row, Input) and (self.row.id or self.row.submit) else None
        )

    @property
    def action(self) -> str:
        """The control that Enter presses."""
        return (
            self.row.id if isinstance(self.row, Button) else self.field.submit if self.field else ""
        )

    @property
    def live(self) -> bool:
        return bool(self.action or self.field)

    @property
    def value(self) -> str:
        if not isinstance(row := self.row, Input):
            return ""
        return (
            self._kept
            if any(item.value == self._kept for item in row.items) and self._kept
            else row.value
        )

    def _labels(self, field: Input) -> dict[str, str]:
        labels = {item.value: steady(item.label) for item in field.items}
        return {**labels, self.value: labels.get(self.value, self.value)}

    def show(self, row: FormRow, column: int, *, chosen: bool) -> None:
        before, self.row = self.row, row
        pointer = self.app.look.glyph("❯", ">") if chosen else " "
        self.button.label = Content(f"{pointer} {row if isinstance(row, str) else row.label} ")
        self.button.can_focus = self.live and self.control is self.button
        self.button.styles.width = column if isinstance(row, Input) else "1fr"
        self.button.update_classes({"chosen": chosen, "caption": not self.live})
        note = ""
        if isinstance(row, Input):
            note = row.unit if self.field else f"{self._labels(row)[row.value]} {row.unit}".strip()
        self._note.display = bool(note)
        if self._note.content != note:
            self._note.update(note)
        if isinstance(self.control, Dial) and self.field:
            self.control.show(self._labels(self.field), self.value)
        if isinstance(self.control, Entry) and self.field and isinstance(before, Input):
            self.control.placeholder = self.field.placeholder
            if self.field.value != before.value:
                self._put(self.control)

    def change(self, value: str) -> None:
        if self.field and self.field.id:
            self.app.use(self.field.id, value)
        else:
            self._kept = value

    def turn(self, step: int) -> None:
        if (field := self.field) and field.span:
            wanted = int(field.value) + step * field.stride
            self.change(str(max(field.span[0], min(field.span[1], wanted))))
        elif field and (values := [item.value for item in field.items]):
            at = values.index(self.value) + step if self.value in values else 0
            self.change(values[at % len(values)])

    def commit(self) -> None:
        """Hand over what has been typed. The next drawing shows what the model made of it."""
        if isinstance(self.control, Entry) and (typed := self.control.value) != self.value:
            self._put(self.control)
            self.change(typed)

    def _put(self, entry: Entry) -> None:
        entry.put(self.value)
        if self.field and self.field.span:
            entry.select_all()  # So that the next digit starts a new number.


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    BINDINGS = [
        Binding("up,shift+tab", "step(-1)"),
        Binding("down,tab", "step(1)"),
        Binding("home", "jump(0)"),
        Binding("end", "jump(-1)"),
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
        Binding("enter", "go"),
        Binding("space", "list"),
    ]
    app = getters.app(CardRoom)

    def __init__(self) -> None:
        super().__init__()
        self.first = ""
        """The cursor starts on the row that has this action, or else on the first that has any."""
        self.cursor: RowView | None = None
        self._views: list[RowView] = []

    @property
    def about(self) -> str:
        """What the chosen row is for, or the item that it shows."""
        if not self.cursor or isinstance(row := self.cursor.row, str):
            return ""
        items = row.items if isinstance(row, Input) and not row.id else []
        own = next((item.about for item in items if item.value == self.cursor.value), "")
        return own or row.about

    @property
    def choosing(self) -> bool:
        """Whether a row's list of values is open."""
        control = self.cursor and self.cursor.control
        return isinstance(control, Dial) and control.expanded

    async def show(self, rows: Sequence[FormRow], *, focus: bool = True) -> None:
        await self._make_views(rows)
        column = max((cell_len(row.label) for row in rows if isinstance(row, Input)), default=0) + 5
        column = min(column, (self.size.width or self.app.size.width) * 2 // 3)
        for view, row in zip(self._views, rows, strict=True):
            if isinstance(row, Input) and row.wanted and self.app.shown.message:
                self.cursor = view
        for view, row in zip(self._views, rows, strict=True):
            view.show(row, column, chosen=view is self.cursor and focus)
        if focus and self.cursor and not self.cursor.has_focus_within:
            self.screen.set_focus(self.cursor.control, scroll_visible=False)
            self.scroll_to_widget(self.cursor, animate=False, immediate=True)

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
        if self.cursor is None:
            self.cursor = min(live, key=self._unlikeliness, default=None)
        elif self.cursor in spare:
            if self.has_focus_within:
                self.screen.set_focus(None)  # Textual would pass it on, and the cursor follow.
            place = self._views.index(self.cursor)
            self.cursor = min(live, key=lambda view: abs(views.index(view) - place), default=None)
        new, self._views = [view for view in views if view not in self._views], views
        await self.remove_children(spare)
        await self.mount_all(new)
        self.sort_children(key={view: at for at, view in enumerate[Widget](views)}.__getitem__)

    def _unlikeliness(self, view: RowView) -> tuple[bool, bool]:
        return not view.action, view.action != self.first

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """A click has put the focus in a row, so the cursor follows."""
        view = event.widget.query_ancestor(RowView) if event.widget.is_attached else None
        if view and view is not self.cursor and event.widget is self.screen.focused:
            self.cursor = view
            self.app.soon(self.commit)

    def commit(self) -> None:
        for view in self._views:
            view.commit()

    def _click(self, view: RowView) -> None:
        if view.live and view in self._views:
            self.cursor = view
            self.commit()
            if view.action and not isinstance(view.control, Entry):
                self.app.use(view.action, view.value)

    def edits(self, key: Key) -> bool:
        """Whether the key is for the row's own widget: its open list, or its line of text."""
        field = self.cursor and self.cursor.field
        if field and field.span:
            return key.text.isdecimal() or key.name in ("backspace", "delete")
        leaving = key.name in ("up", "down", "tab", "shift+tab", "enter", "escape")
        return self.choosing or bool(field and field.longest and not leaving)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.cursor and (action != "list" or isinstance(self.cursor.control, Dial)))

    def action_step(self, step: int) -> None:
        live = [view for view in self._views if view.live]
        self.action_jump((live.index(self.cursor) + step) % len(live) if self.cursor else 0)

    def action_jump(self, place: int) -> None:
        self.commit()
        self.cursor = [view for view in self._views if view.live][place]

    def action_turn(self, step: int) -> None:
        assert self.cursor
        self.commit()
        self.cursor.turn(step)

    def action_go(self) -> None:
        assert self.cursor
        self.commit()
        if self.cursor.action:
            self.app.use(self.cursor.action, self.cursor.value)
        else:
            self.action_list()

    def action_list(self) -> None:
        if self.cursor and isinstance(self.cursor.control, Dial):
            self.cursor.control.action_show_overlay()

    def caps(self) -> list[Cap]:
        field = self.cursor and self.cursor.field
        if self.choosing:
            choosing = [Cap("enter", _("choose"), urgent=True), Cap("upright", _("move"))]
            return [*choosing, Cap("escape", _("cancel"))]
        caps = {
            Cap("enter", _("go"), urgent=True): self.cursor and self.cursor.action,
            Cap("upright", _("move")): self.cursor,
            Cap("sideways", _("change")): field and (field.items or field.span),
            Cap("space", _("list")): field and field.items,
        }
        return [cap for cap, works in caps.items() if works]


def _identity(row: FormRow) -> object:
    if isinstance(row, Input):
        return row.id, row.submit, bool(row.items), row.span
    return row if isinstance(row, str) else (row.id,)
