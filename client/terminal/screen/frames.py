"""The pages outside a game: the menu, a form, a list, and a text to read."""

from functools import partial

from msgspec.structs import replace
from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import OptionList, Static

from client.i18n import _
from client.model.screen import Button, Columns, MenuBody, Sheet, TableBody
from client.terminal import cards, pages
from client.terminal.qr import draw_qr
from client.terminal.screen import paint
from client.terminal.screen.app import Page
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.captions import message_line, sentence
from client.terminal.screen.keys import Key
from client.terminal.screen.paint import Cap
from client.terminal.screen.rows import Form, FormRow
from client.terminal.screen.widgets import RulesPanel
from client.terminal.table import grid
from client.terminal.table.felt import DARK_CLOTH, LIGHT_CLOTH
from client.terminal.text import GOLD, MUTED, RED, Picture, cut, steady
from models.card import Card

ALERT_COLOURS = {"offline": RED, "missing": GOLD, "asked": GOLD, "ended": MUTED}
TURNS = {"earlier season": "left", "later season": "right"}
FRAME_LINES = 5
"""The menu's border, the advice under it, and the keys."""
LOGO = [Card(suit, 0, letter) for suit, letter in zip("SHCDS", "CHEAT", strict=True)]


class FramedPage(Page):
    """A page with a heading, and a bottom line that lists the keys that work now."""

    def parts(self) -> ComposeResult:
        self._top, self._bottom, self.advice = Canvas(), Canvas(), Canvas("advice")
        yield self._top
        yield from self.body()
        yield self._bottom

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def where(self) -> list[str]:
        """The title, and then any notes on it."""
        return [self.data.title if self.name else self.app.shown.title or "Cheat"]

    def caps(self) -> list[Cap]:
        return []

    def key_table(self) -> Columns:
        """The keys of this page, for the full rules to end with."""
        return Columns([], [])

    def key_lines(self) -> Picture:
        return paint.caps(self.caps(), self.app.size.width, self.app.look)

    async def draw(self) -> None:
        alert = self.app.shown.alert
        self._top.show([self._banner(alert.text, alert.kind)] if alert else self.heading())
        self._bottom.show(self.key_lines())

    def heading(self) -> Picture:
        shown, keys = self.app.shown, {"help": "?", "leave": "escape"}
        caps = [Cap(keys[t.id], t.label.lower()) for t in shown.tools[::-1] if t.id in keys]
        if self.name:
            caps = [Cap("escape", _("back"))]
        return [paint.heading(self.where(), caps, self.app.size.width, self.app.look)]

    def _banner(self, text: str, kind: str) -> Text:
        body, width = self.app.shown.body, self.app.size.width
        countdown = body.prompt.countdown if isinstance(body, TableBody) else None
        if countdown and countdown.kind == "return":
            room = width - len(countdown.words) - 1
            text = f"{cut(Text(text), room, self.app.look).plain} {countdown.words}"
        return paint.banner(text, ALERT_COLOURS[kind], width)

    def advise(self, advice: str) -> None:
        """Show the passing message, or else what the chosen row is for."""
        line = message_line(self.app.shown.message) or Text(steady(advice), MUTED)
        self.advice.fill(partial(sentence, line))


class FormPage(FramedPage):
    data: Sheet | MenuBody

    def body(self) -> ComposeResult:
        self.form, self._rules = Form(), RulesPanel()
        rules = [self._rules] if self.data.game else []
        yield Horizontal(Vertical(self.form, self.advice, id="sheet"), *rules, id="columns")

    async def draw(self) -> None:
        if isinstance(data := self.data, MenuBody):
            await self.form.show(_menu_rows(data, self.app.shown.tools), first=data.first)
        elif not data.buttons and not data.paragraphs:
            await self.form.show(data.inputs)
        elif any(each.longest for each in data.inputs):
            await self.form.show([*data.inputs, "", *data.paragraphs, *data.buttons])
        else:  # Nothing has to be typed, so the buttons come first, and Enter goes straight on.
            await self.form.show([*data.buttons, "", *data.inputs])
        self.advise(self.form.about)
        if data.game:
            self._rules.show(data.game)
        await super().draw()

    def caps(self) -> list[Cap]:
        return self.form.caps()

    async def take(self, key: Key) -> None:
        if self.form.edits(key):
            await self.edit(key)
        else:
            await self.app.run_bindings(self.form, self)

    def action_back(self) -> None:
        self.form.cursor.commit()
        super().action_back()


class MenuPage(FormPage):
    data: MenuBody

    def heading(self) -> Picture:
        lines, rows = self._logo(), len(_menu_rows(self.data, self.app.shown.tools))
        spare = self.app.size.height - len(lines) - rows - FRAME_LINES
        motto = [Text(_("A card room for the terminal"), MUTED)] if spare >= 0 else []
        return [Text()] * ((spare - 1) // 3) + lines + motto

    def _logo(self) -> Picture:
        """Five cards that spell the name, every other one raised. The cloth sets them off."""
        size = cards.LARGE if self.app.size.height >= 30 else cards.SMALL
        cloth = LIGHT_CLOTH if self.app.settings.theme == "light" else DARK_CLOTH
        logo = grid.Grid(len(LOGO) * (size.width + 1) + 3, size.height + 1, cloth)
        for at, face in enumerate(LOGO):
            card = cards.draw(face, self.app.look, size)
            logo.paste(2 + at * (size.width + 1), at % 2, card, cloth)
        return logo.picture()

    def caps(self) -> list[Cap]:
        return [*super().caps(), *([] if self.form.choosing else [Cap("escape", _("quit"))])]


def _menu_rows(menu: MenuBody, tools: list[Button]) -> list[FormRow]:
    rooms = [replace(room, label=steady(pages.room_line(room))) for room in menu.rooms]
    rows: list[FormRow] = [*menu.rows, *tools]
    return [menu.rooms_title, *rooms, "", *rows] if rooms else rows


class ListPage(FramedPage):
    BINDINGS = [*Page.BINDINGS, Binding("enter,item", "pick(0)"), Binding("r", "pick(1)")]
    data: Sheet

    def body(self) -> ComposeResult:
        self._list = OptionList(*(Text(f" {item.label}") for item in self.data.inputs[0].items))
        self._list.highlighted = 0
        yield Horizontal(Vertical(self._list, self.advice, id="sheet"), id="columns")

    async def draw(self) -> None:
        self.set_focus(self._list)
        self.advise(self.data.inputs[0].items[self._list.highlighted or 0].about)
        await super().draw()

    def caps(self) -> list[Cap]:
        other = [Cap("r", each.label.lower()) for each in self.data.inputs[1:]]
        return [Cap("enter", _("go"), urgent=True), *other, Cap("upright", _("move"))]

    def action_pick(self, at: int) -> None:
        for choice in self.data.inputs[at : at + 1]:
            self.app.use(choice.submit, choice.items[self._list.highlighted or 0].value)


class Reader(FramedPage):
    BINDINGS = [
        Binding("?", "read_on"),
        Binding("escape,enter,q", "back"),
        Binding("space", "page"),
        *(Binding(key, f"turn('{id}')") for id, key in TURNS.items()),
    ]
    data: Sheet

    def body(self) -> ComposeResult:
        self._text = Static(markup=False)
        self._drawn: Sheet | None = None
        self._scroller = VerticalScroll(self._text, id="reading")
        yield Horizontal(self._scroller, id="columns")

    async def draw(self) -> None:
        sheet, lowest = self.data, self.app.pages[0]
        if sheet.title in self.where():
            sheet = replace(sheet, title="")
        if sheet.id == "rules" and isinstance(lowest, FramedPage):
            sheet = replace(sheet, grids=[*sheet.grids, lowest.key_table()])
        if sheet != self._drawn and sheet.kind == "code":
            self._text.update(Group(*draw_qr(sheet.paragraphs[0])))
        elif sheet != self._drawn:
            self._text.update(pages.draw_sheet(sheet, self.app.look))
        self._drawn = sheet
        self.set_focus(self._scroller)
        await super().draw()

    def where(self) -> list[str]:
        return [self.app.shown.title or self.data.title]

    def caps(self) -> list[Cap]:
        if self.data.id == "guide":
            return [Cap("?", _("full rules and keys"), urgent=True), Cap("enter", _("back"))]
        turns = [Cap(TURNS[each.id], each.label) for each in self.data.buttons]
        return [*turns, Cap("upright", _("scroll")), Cap("space", _("next page"))]

    def action_read_on(self) -> None:
        self.app.use("rules" if self.data.id == "guide" else self.data.close)

    def action_turn(self, id: str) -> None:
        self.app.use(id)

    def action_page(self) -> None:
        self._scroller.scroll_page_down()
