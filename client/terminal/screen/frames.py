"""The shapes of page outside a game: a form, a list, and a text to read."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import OptionList, Static

from client.i18n import _
from client.terminal.screen import paint
from client.terminal.screen.app import Page
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.keys import Key
from client.terminal.screen.paint import Cap
from client.terminal.screen.rows import Form, FormRow
from client.terminal.screen.widgets import RulesPanel
from client.terminal.text import MUTED, Picture, steady


class FramedPage(Page):
    """A page with a heading, and a bottom line that lists the keys that work now."""

    def __init__(self) -> None:
        super().__init__()
        self._top, self._bottom = Canvas(), Canvas()

    def parts(self) -> ComposeResult:
        yield self._top
        yield from self.body()
        yield self._bottom

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def name_of_page(self) -> str:
        return ""

    def heading(self, width: int) -> Picture:
        back = [Cap("escape", _("back"))]
        return [paint.heading([self.name_of_page()], back, width, self.app.look)]

    def caps(self) -> list[Cap]:
        return []

    def key_lines(self) -> Picture:
        width, look = self.app.size.width, self.app.look
        lines = paint.caps(self.caps(), width, look)
        return paint.middle(lines, width, len(lines), look)

    async def draw(self) -> None:
        self._top.show(self.heading(self.app.size.width))
        self._bottom.show(self.key_lines())

    def press(self, key: Key) -> bool:
        if key.name == "escape":
            self.app.close(self)
        return key.name == "escape"

    def advise(self, canvas: Canvas, advice: str) -> None:
        """Show what went wrong, or else what the chosen row is for."""
        line = Text(steady(self.complaint or advice), paint.BAD if self.complaint else MUTED)
        canvas.fill(lambda width, height: paint.centred(line, width, self.app.look, height))


class FormPage(FramedPage):
    def __init__(self) -> None:
        super().__init__()
        self.form = Form(self.rows)
        self._advice, self._rules = Canvas("advice"), RulesPanel()

    def rows(self) -> list[FormRow]:
        raise NotImplementedError

    def game(self) -> str:
        """The game whose rules are shown beside the form in a wide window, if there is one."""
        return ""

    def body(self) -> ComposeResult:
        with Horizontal(id="columns"):
            yield Vertical(self.form, self._advice, id="sheet")
            if self.game():
                yield self._rules

    async def draw(self) -> None:
        await self.form.draw()
        self.advise(self._advice, self.form.row.help)
        if self.game():
            self._rules.show(self.game(), _("How to play"))
        await super().draw()

    def caps(self) -> list[Cap]:
        return self.form.caps()

    def press(self, key: Key) -> bool:
        return not self.form.edits(key) and (self.form.press(key) or super().press(key))


class ListPage(FramedPage):
    def __init__(self, title: str, rows: Sequence[FormRow], at: int = 0) -> None:
        super().__init__()
        self._title, self._rows = title, rows
        lines = (Text.assemble(" ", row.label, "   ", row.note) for row in rows)
        self._list, self._advice = OptionList(*lines), Canvas("advice")
        self._list.highlighted = at

    def name_of_page(self) -> str:
        return self._title

    def body(self) -> ComposeResult:
        yield Horizontal(Vertical(self._list, self._advice, id="sheet"), id="columns")

    @property
    def _row(self) -> FormRow:
        return self._rows[self._list.highlighted or 0]

    async def draw(self) -> None:
        self.set_focus(self._list)
        self.advise(self._advice, self._row.help)
        await super().draw()

    def caps(self) -> list[Cap]:
        return [Cap("enter", _("go"), urgent=True), Cap("upright", _("move"))]

    def press(self, key: Key) -> bool:
        if key.name == "enter" and self._row.act:
            self._row.act()
            return True
        return super().press(key)

    def on_option_list_option_selected(self) -> None:
        self.app.call_later(self.app.press, Key("enter"))


class Reader(FramedPage):
    def __init__(self, title: str, text: RenderableType) -> None:
        super().__init__()
        self._title = title
        self._text = VerticalScroll(Static(text, markup=False), id="reading")

    def name_of_page(self) -> str:
        return self._title

    def body(self) -> ComposeResult:
        yield Horizontal(self._text, id="columns")

    async def draw(self) -> None:
        self.set_focus(self._text)
        await super().draw()

    def caps(self) -> list[Cap]:
        return [Cap("upright", _("scroll")), Cap("space", _("next page"))]

    def press(self, key: Key) -> bool:
        if key.name == "space":
            self._text.scroll_page_down()
        elif key.name in ("enter", "?", "q"):
            self.app.close(self)
        return super().press(key)
