"""The pages outside a game: the menu, a form, a list, and a text to read."""

from collections.abc import Sequence

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.dom import DOMNode
from textual.widgets import OptionList, Static

from client.i18n import _
from client.model.screen import Columns, MenuBody, Sheet
from client.terminal import cards, pages
from client.terminal.qr import draw_qr
from client.terminal.screen import paint
from client.terminal.screen.app import Page
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.captions import message_line
from client.terminal.screen.keys import Key
from client.terminal.screen.paint import Cap
from client.terminal.screen.rows import Form, FormRow
from client.terminal.screen.widgets import RulesPanel
from client.terminal.table import grid
from client.terminal.table.felt import DARK_CLOTH, LIGHT_CLOTH
from client.terminal.text import GOLD, MUTED, RED, Picture, steady
from models.card import Card

ALERT_COLOURS = {"offline": RED, "missing": GOLD, "asked": GOLD, "ended": MUTED}
FRAME_LINES = 5
"""The menu's border, the advice under it, and the keys."""
LOGO = [Card(suit, 0, letter) for suit, letter in zip("SHCDS", "CHEAT", strict=True)]


class FramedPage(Page):
    """A page with a heading, and a bottom line that lists the keys that work now."""

    BINDINGS = [Binding("escape", "back")]

    def __init__(self, sheet_id: str) -> None:
        super().__init__(sheet_id)
        self._top, self._bottom, self._advice = Canvas(), Canvas(), Canvas("advice")

    def parts(self) -> ComposeResult:
        yield self._top
        yield from self.body()
        yield self._bottom

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def heading(self, width: int) -> Picture:
        title = self.app.shown.title or self.sheet.title
        return [paint.heading([title], [Cap("escape", _("back"))], width, self.app.look)]

    def caps(self) -> list[Cap]:
        return []

    def key_table(self) -> Columns | None:
        """The keys of this page, for the full rules to end with."""
        return None

    def key_lines(self) -> Picture:
        width, look = self.app.size.width, self.app.look
        lines = paint.caps(self.caps(), width, look)
        return paint.middle(lines, width, len(lines), look)

    async def draw(self) -> None:
        alert, width = self.app.shown.alert, self.app.size.width
        self._top.show(self.banner(alert.text, alert.kind) if alert else self.heading(width))
        self._bottom.show(self.key_lines())

    def banner(self, text: str, kind: str) -> Picture:
        return [paint.banner(steady(text), ALERT_COLOURS[kind], self.app.size.width, self.app.look)]

    def advise(self, advice: str) -> None:
        """Show the passing message, or else what the chosen row is for."""
        line = message_line(self.app.shown.message) or Text(steady(advice), MUTED)
        self._advice.fill(lambda width, height: paint.centred(line, width, self.app.look, height))


class FormPage(FramedPage):
    def __init__(self, sheet_id: str) -> None:
        super().__init__(sheet_id)
        self.form, self._rules = Form(), RulesPanel()

    def rows(self) -> Sequence[FormRow]:
        """Where nothing has to be typed, the buttons come first, so that Enter goes straight on."""
        sheet = self.sheet
        if any(each.longest for each in sheet.inputs) or not sheet.buttons:
            return [
                *sheet.inputs,
                *([""] if sheet.buttons else []),
                *sheet.paragraphs,
                *sheet.buttons,
            ]
        return [*sheet.buttons, "", *sheet.inputs]

    def game(self) -> str:
        """The game whose rules are shown beside the form in a wide window, if there is one."""
        return self.sheet.game

    def body(self) -> ComposeResult:
        with Horizontal(id="columns"):
            yield Vertical(self.form, self._advice, id="sheet")
            if self.game():
                yield self._rules

    async def draw(self) -> None:
        await self.form.show(self.rows())
        self.advise(self.form.about)
        if self.game():
            self._rules.show(self.game())
        await super().draw()

    def caps(self) -> list[Cap]:
        return self.form.caps()

    def edits(self, key: Key) -> bool:
        return self.form.edits(key)

    def listeners(self) -> list[DOMNode]:
        return [self.form, self]

    def action_back(self) -> None:
        self.form.commit()
        super().action_back()


class MenuPage(FormPage):
    @property
    def _menu(self) -> MenuBody:
        assert isinstance(self.app.shown.body, MenuBody)
        return self.app.shown.body

    def rows(self) -> Sequence[FormRow]:
        self.form.first = self._menu.first
        return [*self._menu.rows, *self.app.shown.tools]

    def game(self) -> str:
        return self._menu.game

    def heading(self, width: int) -> Picture:
        lines = [*self._logo(), Text(_("A card room for the terminal"), MUTED)]
        above = [Text()] * (
            (self.app.size.height - len(lines) - len(self.rows()) - FRAME_LINES) // 3
        )
        return paint.middle([*above, *lines], width, len(above + lines), self.app.look)

    def _logo(self) -> Picture:
        """Five cards that spell the name, every other one raised. The cloth sets them off."""
        size = cards.LARGE if self.app.size.height >= 30 else cards.SMALL
        cloth = LIGHT_CLOTH if self.app.settings.theme == "light" else DARK_CLOTH
        width, height = len(LOGO) * (size.width + 1) + 3, size.height + 1
        logo = grid.Grid(width, height)
        logo.paste(0, 0, [Text(" " * width)] * height, cloth)
        for at, face in enumerate(LOGO):
            card = cards.draw(face, self.app.look, size)
            logo.paste(2 + at * (size.width + 1), at % 2, card, cloth)
        return logo.picture()

    def caps(self) -> list[Cap]:
        return [*super().caps(), *([] if self.form.choosing else [Cap("escape", _("quit"))])]


class ListPage(FramedPage):
    BINDINGS = [Binding("escape", "back"), Binding("enter", "pick")]

    def body(self) -> ComposeResult:
        self._list = OptionList(*(Text(f" {item.label}") for item in self.sheet.inputs[0].items))
        self._list.highlighted = 0
        yield Horizontal(Vertical(self._list, self._advice, id="sheet"), id="columns")

    async def draw(self) -> None:
        self.set_focus(self._list)
        self.advise(self.sheet.inputs[0].items[self._list.highlighted or 0].about)
        await super().draw()

    def caps(self) -> list[Cap]:
        return [Cap("enter", _("go"), urgent=True), Cap("upright", _("move"))]

    def edits(self, key: Key) -> bool:
        return key.name not in ("enter", "escape")

    def action_pick(self) -> None:
        (choice,) = self.sheet.inputs
        self.app.use(choice.submit, choice.items[self._list.highlighted or 0].value)

    def on_option_list_option_selected(self) -> None:
        self.app.call_later(self.app.press, Key("enter"))


class Reader(FramedPage):
    BINDINGS = [
        Binding("?", "read_on"),
        Binding("escape,enter,q", "back"),
        Binding("space", "page"),
    ]

    def body(self) -> ComposeResult:
        self._text = Static(markup=False)
        self._drawn: Sheet | None = None
        self._scroller = VerticalScroll(self._text, id="reading")
        yield Horizontal(self._scroller, id="columns")

    async def draw(self) -> None:
        sheet, lowest = self.sheet, self.app.pages[0]
        if sheet.kind == "code":
            self._text.update(Group(*draw_qr(sheet.paragraphs[0])))
        elif sheet != self._drawn:
            keys = lowest.key_table() if isinstance(lowest, FramedPage) else None
            text = pages.draw_sheet(sheet, self.app.look)
            with_keys = keys and sheet.id == "rules" and Group(text, "", pages.draw_columns(keys))
            self._text.update(with_keys or text)
        self._drawn = sheet
        self.set_focus(self._scroller)
        await super().draw()

    def caps(self) -> list[Cap]:
        if self.sheet.buttons:
            return [Cap("?", _("full rules and keys"), urgent=True), Cap("enter", _("back"))]
        return [Cap("upright", _("scroll")), Cap("space", _("next page"))]

    def edits(self, key: Key) -> bool:
        return key.name in ("up", "down", "home", "end", "pageup", "pagedown")

    def action_read_on(self) -> None:
        self.app.use(self.sheet.buttons[0].id if self.sheet.buttons else self.sheet.close)

    def action_page(self) -> None:
        self._scroller.scroll_page_down()
