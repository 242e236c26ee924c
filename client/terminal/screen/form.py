"""Menus and forms: rows to move over, turn, type in and press."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rich.text import Text

from client.errors import Failure
from client.i18n import _
from client.present.look import Look
from client.terminal.screen import paint
from client.terminal.screen.keys import Key, edited, target
from client.terminal.screen.paint import Cap
from client.terminal.text import Picture

Act = Callable[[], object]


@dataclass
class Row:
    """A button if it has `act`. A plain Row without one is a caption, which is skipped."""

    label: str = ""
    act: Act | None = field(default=None, kw_only=True)
    help: str = field(default="", kw_only=True)
    note: str = field(default="", kw_only=True)

    @property
    def live(self) -> bool:
        return self.act is not None or type(self) is not Row

    def value(self, width: int, chosen: bool, look: Look) -> Text:
        return Text(self.note)

    def turn(self, step: int) -> None:
        pass


@dataclass
class Dial(Row):
    """One of a few values. `values` gives each its label."""

    current: str = ""
    values: Mapping[str, str] = field(default_factory=dict)
    change: Callable[[str], object] = str

    def value(self, width: int, chosen: bool, look: Look) -> Text:
        return _arrows(self.values.get(self.current, self.current), width, chosen, look)

    def turn(self, step: int) -> None:
        keys = list(self.values)
        at = keys.index(self.current) + step if self.current in keys else 0
        self.change(keys[at % len(keys)])


@dataclass
class Number(Row):
    """Turned by `stride`, or typed."""

    current: int = 0
    span: range = range(1)
    change: Callable[[int], object] = int
    stride: int = 1

    def value(self, width: int, chosen: bool, look: Look) -> Text:
        return _arrows(self.note or str(self.current), width, chosen, look)

    def turn(self, step: int) -> None:
        self.change(max(self.span[0], min(self.span[-1], self.current + step * self.stride)))

    def enter(self, digits: str) -> None:
        if int(digits) not in self.span:
            line = _("Type a number from {least} to {most}.")
            raise Failure(line.format(least=self.span[0], most=self.span[-1]))
        self.change(int(digits))


@dataclass
class Field(Row):
    text: str = ""
    change: Callable[[str], object] = str
    most: int = 60

    def value(self, width: int, chosen: bool, look: Look) -> Text:
        if chosen:
            return paint.typing("  ", self.text, width)
        return Text("  " + (self.text or look.glyph("…", "...")))


def _arrows(value: str, width: int, chosen: bool, look: Look) -> Text:
    style = paint.URGENT if chosen else paint.MUTED
    return Text.assemble(
        Text(look.glyph("◂ ", "< "), style),
        paint.cut(Text(value, "bold" if chosen else ""), width - 4, look),
        Text(look.glyph(" ▸", " >"), style),
    )


class Form:
    """The rows are asked for afresh each time, so they always show their owner's state."""

    def __init__(self, rows: Callable[[], list[Row]]) -> None:
        self.rows = rows
        self._label = ""
        self._at = 0
        self._digits = ""

    @property
    def row(self) -> Row:
        rows = self.rows()
        return rows[self._cursor(rows)] if rows else Row()

    def _cursor(self, rows: list[Row]) -> int:
        """Rows come and go, so the cursor holds on to a label rather than to a number."""
        live = [at for at, row in enumerate(rows) if row.live]
        same = [at for at in live if rows[at].label == self._label]
        return min(same or live, key=lambda at: abs(at - self._at), default=0)

    def press(self, key: Key) -> bool:
        """Whether the key meant anything here."""
        row = self.row
        if isinstance(row, Field) and (text := edited(row.text, key, row.most)) is not None:
            row.change(text)
            return True
        if isinstance(row, Number):
            if key.text.isdecimal() or (self._digits and key.name == "backspace"):
                self._digits = edited(self._digits, key, 9) or ""
                return True
            digits, self._digits = self._digits, ""
            if digits and key.name != "escape":
                row.enter(digits)
            if digits and key.name in ("enter", "escape"):
                return True
        return self._steer(key)

    def _steer(self, key: Key) -> bool:
        rows = self.rows()
        live = [at for at, row in enumerate(rows) if row.live]
        if not live:
            return False
        at = self._cursor(rows)
        match key.name:
            case "up" | "down" | "tab" | "wheel":
                step = key.at or (-1 if key.name == "up" else 1)
                at = live[(live.index(at) + step) % len(live)]
            case "home" | "end":
                at = live[0 if key.name == "home" else -1]
            case "row" | "less" | "more" if key.at in live:
                at = key.at
            case "left" | "right" | "enter" | "space":
                pass
            case _:
                return False
        self._at, self._label, row = at, rows[at].label, rows[at]
        if key.name in ("enter", "space", "row") and row.act:
            if not (key.name == "row" and isinstance(row, Field)):
                row.act()
        elif key.name in ("left", "less"):
            row.turn(-1)
        elif key.name in ("right", "more") or (key.name == "enter" and isinstance(row, Dial)):
            row.turn(1)
        return True

    def draw(self, width: int, height: int, look: Look) -> Picture:
        rows = self.rows()
        cursor = self._cursor(rows)
        valued = [row for row in rows if row.note or type(row) is not Row]
        widest = max((Text(row.label).cell_len for row in valued), default=0)
        column = min(widest + 5, width * 3 // 5)
        first = max(0, min(cursor - height // 2, len(rows) - height))
        lines = [
            self._line(row, at, at == cursor and row.live, column, width, look)
            for at, row in list(enumerate(rows))[first : first + height]
        ]
        if first:
            lines[0] = Text(look.glyph("  ▴ ▴ ▴", "  ^ ^ ^"), paint.MUTED)
        if first + height < len(rows):
            lines[-1] = Text(look.glyph("  ▾ ▾ ▾", "  v v v"), paint.MUTED)
        return lines

    def _line(self, row: Row, at: int, chosen: bool, column: int, width: int, look: Look) -> Text:
        value = row.value(width - column, chosen, look)
        if chosen and self._digits:
            value = paint.typing("  ", self._digits, width - column)
        pointer = look.glyph("❯ ", "> ") if chosen else "  "
        style = paint.CHOSEN if chosen else "" if row.live else paint.MUTED
        label = Text(f"{pointer}{row.label} ", style)
        if value:
            label = paint.fit(paint.cut(label, column - 1, look), column, look)
        line = paint.fit(Text.assemble(label, value), width, look)
        line.stylize(target("row", at))
        if isinstance(row, Dial | Number):
            line.stylize(target("less", at), len(label), len(label) + 2)
            line.stylize(target("more", at), len(label) + 2, len(label) + len(value))
        return line

    def caps(self) -> list[Cap]:
        row = self.row
        return [
            *[Cap("enter", _("go"), urgent=True)] * bool(row.act),
            *[Cap("upright", _("move"))] * row.live,
            *[Cap("sideways", _("change"))] * isinstance(row, Dial | Number),
        ]


class Buttons:
    """A few actions in one line."""

    def __init__(self, actions: Mapping[str, Act]) -> None:
        self._actions = actions
        self.labels = list(actions)
        self._at = 0

    def press(self, key: Key) -> None:
        if key.name in ("left", "up", "right", "down"):
            self._at = (self._at + (1 if key.name in ("right", "down") else -1)) % len(
                self._actions
            )
        elif key.name == "button" and key.at < len(self._actions):
            list(self._actions.values())[key.at]()
        elif key.name == "enter":
            list(self._actions.values())[self._at]()

    def draw(self, look: Look) -> Text:
        buttons = []
        for at, label in enumerate(self._actions):
            pointer = look.glyph("❯", ">") if at == self._at else " "
            button = Text(f"[{pointer} {label}  ]", paint.CHOSEN if at == self._at else "")
            button.stylize(target("button", at))
            buttons.append(button)
        return Text("  ").join(buttons)
