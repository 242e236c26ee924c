"""A form: the model's inputs and buttons, one to a row, with a cursor."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual import getters
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label, OptionList, Select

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

    def __init__(self, picked: Callable[[str], object]) -> None:
        super().__init__([("", "")], allow_blank=False, compact=True)
        self._picked = picked
        self._labels: dict[str, str] = {}

    def show(self, labels: dict[str, str], value: str) -> None:
        if self.expanded:
            return
        if labels != self._labels:
            self._labels = labels
            self.set_options((Content(label), value) for value, label in labels.items())
            self.mutate_reactive(type(self).value)  # The value may stay, and its label change.
        self.value = value

    def watch_value(self, value: str) -> None:
        if self.expanded:
            self.app.soon(partial(self._picked, value))

    @property
    def pointed(self) -> str:
        """The value under the cursor of the open list."""
        return [*self._labels][self.query_one(OptionList).highlighted or 0]


class RowView(HorizontalGroup):
    """A label that can be clicked, then whatever widget suits the row."""

    app = getters.app(CardRoom)

    def __init__(self, row: Input, clicked: Callable[["RowView"], object]) -> None:
        self.row, self.live = row, bool(row.id or row.submit)
        self._kept: str | None = None
        """The item that the player has turned to, in an input that has no id."""
        self._button, self._note = JobButton(lambda: clicked(self)), Label(markup=False)
        self.control: Dial | Entry | None = None
        if self.live and row.items:
            self.control = Dial(self.change)
        elif self.live and (row.span or row.longest):
            longest = len(str(row.span[1])) + 1 if row.span else row.longest
            self.control = Entry(longest, digits=bool(row.span))
            self.control.put(row.value)
        parts = filter(None, (self._button, self.control, self._note))
        super().__init__(*parts, classes="number" if self.live and row.span else "")

    @property
    def value(self) -> str:
        kept = (item.value for item in self.row.items if item.value == self._kept)
        return next(kept, self.row.value)

    def show(self, row: Input, column: int, *, chosen: bool) -> None:
        before, self.row = self.row, row
        self._button.label = Content(f"{'❯' if chosen else ' '} {row.label} ")
        self._button.styles.width = column if _has_value(row) else "1fr"
        self._button.update_classes({"chosen": chosen, "caption": not self.live})
        labels = {item.value: steady(item.label) for item in row.items}
        labels.setdefault(self.value, self.value)
        note = row.unit if self.live else f"{labels[row.value]} {row.unit}".strip()
        self._note.display = bool(note)
        if self._note.content != note:
            self._note.update(note)
        if isinstance(self.control, Dial):
            self.control.show(labels, self.value)
        elif self.control:
            self.control.placeholder = row.placeholder
            if row.value != before.value:
                self._reset(self.control)

    def change(self, value: str) -> None:
        if self.row.id:
            self.app.use(self.row.id, value)
        else:
            self._kept = value

    def turn(self, step: int) -> None:
        if span := self.row.span:
            wanted = int(self.row.value) + step * self.row.stride
            self.change(str(max(span[0], min(span[1], wanted))))
        elif values := [item.value for item in self.row.items]:
            at = values.index(self.value) + step if self.value in values else 0
            self.change(values[at % len(values)])

    def commit(self) -> None:
        """Hand over what has been typed. The next drawing shows what the model made of it."""
        if isinstance(self.control, Entry) and (typed := self.control.value) != self.value:
            self._reset(self.control)
            self.change(typed)

    def _reset(self, entry: Entry) -> None:
        entry.put(self.value)
        if self.row.span:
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
        self.cursor = RowView(_as_input(""), self._click)
        """It rests on a caption while no row suits it."""
        self._views: list[RowView] = []
        self._scrolled_to: RowView | None = None

    @property
    def choosing(self) -> Dial | None:
        """The row's list of values, if it is open."""
        control = self.cursor.control
        return control if isinstance(control, Dial) and control.expanded else None

    @property
    def about(self) -> str:
        """What the chosen row is for, or the item that is about to be picked from it."""
        row, dial = self.cursor.row, self.choosing
        value = dial.pointed if dial else None if row.id else self.cursor.value
        return next((item.about for item in row.items if item.value == value), "") or row.about

    async def show(self, given: Sequence[FormRow], *, first: str = "", focus: bool = True) -> None:
        """The cursor starts on the row that submits to `first`, or else on one that submits."""
        rows = [*map(_as_input, given)]
        await self._make_views(rows, first)
        column = max((cell_len(row.label) for row in rows if _has_value(row)), default=0) + 5
        column = min(column, (self.size.width or self.app.size.width) * 2 // 3)
        for view, row in zip(self._views, rows, strict=True):
            if row.wanted and self.app.shown.message:
                self.cursor = view
        for view, row in zip(self._views, rows, strict=True):
            view.show(row, column, chosen=view is self.cursor and view.live and focus)
        if focus and not self.choosing:
            self.screen.set_focus(self.cursor.control, scroll_visible=False)
        if self.cursor is not self._scrolled_to and self.cursor.is_mounted:
            self._scrolled_to = self.cursor
            self.scroll_to_widget(self.cursor, animate=False, immediate=True)

    def on_resize(self) -> None:
        self._scrolled_to = None
        self.app.redraw()

    async def _make_views(self, rows: Sequence[Input], first: str) -> None:
        """A row that stays keeps its widgets, and the cursor keeps its row or else its place."""
        spare, views = list(self._views), []
        for row in rows:
            same = [each for each in spare if _identity(each.row) == _identity(row)]
            views.append(spare.pop(spare.index(same[0])) if same else RowView(row, self._click))
        if views == self._views:
            return
        if self.cursor in spare or not self.cursor.live:
            self._place_cursor(views, first)
        new, self._views = [view for view in views if view not in self._views], views
        await self.remove_children(spare)
        await self.mount_all(new)
        self.sort_children(key={view: at for at, view in enumerate[Widget](views)}.__getitem__)

    def _place_cursor(self, views: list[RowView], first: str) -> None:
        """It never strays into a line of text that would take words meant for the chat."""
        chat = self.app.shown.talk and self.app.shown.talk.say
        fit = [view for view in views if view.live and not (chat and view.row.longest)]
        fit = fit or [view for view in views if not view.live]
        if self.has_focus_within:
            self.screen.set_focus(None)  # Textual would pass it on, and the cursor follow.
        if self.cursor.live:
            place = self._views.index(self.cursor)
            self.cursor = min(fit, key=lambda view: abs(views.index(view) - place))
        else:
            self.cursor = min(fit, key=lambda view: (not view.row.submit, view.row.submit != first))

    def on_descendant_focus(self) -> None:
        self.app.soon(self._follow_focus)

    def _follow_focus(self) -> None:
        """A click may have put the focus in another row."""
        for view in self._views:
            if view.has_focus_within:
                self._move_to(view)

    def _move_to(self, view: RowView) -> None:
        if view is not self.cursor and view in self._views:
            self.cursor.commit()
            self.cursor = view

    def _click(self, view: RowView) -> None:
        if view.live:
            self.app.model.dismiss()
            self._move_to(view)
            if view.row.submit and not isinstance(view.control, Entry):
                self.action_go()

    def edits(self, key: Key) -> bool:
        """Whether the key is for the row's own widget: its open list, or its line of text."""
        if self.cursor.row.span:
            return key.text.isdecimal() or key.name in ("backspace", "delete")
        leaving = key.name in ("up", "down", "tab", "shift+tab", "enter", "escape")
        return bool(self.choosing or (self.cursor.row.longest and not leaving))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "list":
            return isinstance(self.cursor.control, Dial)
        return self.cursor.live or (action == "step" and any(view.live for view in self._views))

    def action_step(self, step: int) -> None:
        stops = [view for view in self._views if view.live or view is self.cursor]
        self._move_to(stops[(stops.index(self.cursor) + step) % len(stops)])

    def action_jump(self, place: int) -> None:
        self._move_to([view for view in self._views if view.live][place])

    def action_turn(self, step: int) -> None:
        self.cursor.commit()
        self.cursor.turn(step)

    def action_go(self) -> None:
        self.cursor.commit()
        if not self.cursor.row.submit:
            self.action_list()
        elif not self.app.model.shell.message:  # It would say that what was typed is refused.
            self.app.use(self.cursor.row.submit, self.cursor.value)

    def action_list(self) -> None:
        if isinstance(self.cursor.control, Dial):
            self.cursor.control.action_show_overlay()

    def caps(self) -> list[Cap]:
        row, move = self.cursor.row, Cap("upright", _("move"))
        if self.choosing:
            return [Cap("enter", _("choose"), urgent=True), move, Cap("escape", _("cancel"))]
        caps = {
            Cap("enter", _("go"), urgent=True): row.submit,
            move: any(view.live for view in self._views),
            Cap("sideways", _("change")): self.cursor.live and (row.items or row.span),
            Cap("space", _("list")): isinstance(self.cursor.control, Dial),
        }
        return [cap for cap, works in caps.items() if works]


def _as_input(row: FormRow) -> Input:
    """A button is a row that has nothing but `submit`, and a caption has not even that."""
    if isinstance(row, Button):
        return Input("", row.label, "", row.about, submit=row.id)
    return row if isinstance(row, Input) else Input("", row, "")


def _has_value(row: Input) -> bool:
    return bool(row.items or row.span or row.longest)


def _identity(row: Input) -> object:
    return row.id, row.submit, bool(row.items), row.span
