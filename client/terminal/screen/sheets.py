"""The three shapes of page outside a game: a form, a text to read, and a question."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from rich.console import RenderableType
from rich.text import Text

from client.core.plans import LONGEST_NAME, good_name
from client.i18n import _
from client.terminal.screen import paint
from client.terminal.screen.app import CardRoom
from client.terminal.screen.form import Act, Buttons, Field, Form, Row
from client.terminal.screen.keys import Key
from client.terminal.screen.page import Page
from client.terminal.screen.paint import Cap
from client.terminal.text import GOLD, Picture

FORM_WIDTH = 66
TEXT_WIDTH = 96
HELP_LINES = 3


class FormPage(Page):
    def __init__(self, app: CardRoom) -> None:
        super().__init__(app)
        self.form = Form(self.rows)

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def rows(self) -> list[Row]: ...

    def press(self, key: Key) -> None:
        if not self.form.press(key) and key.name == "escape":
            self.app.close(self)

    def draw(self, width: int, height: int) -> Picture:
        look = self.app.look
        lines = self.form.draw(FORM_WIDTH - 4, height - 7 - HELP_LINES, look)
        panel = paint.box([Text(), *lines], FORM_WIDTH, len(lines) + 4, look)
        # The form hangs from a fixed line, so it stays put when rows come and go.
        above = [Text()] * (1 + (height - 24) // 4)
        body = [*above, *panel, *advice(self, self.form, FORM_WIDTH + 8)]
        return [
            paint.heading([self.title()], [Cap("escape", _("back"))], width, look),
            *paint.block(paint.middle(body, width, len(body), look), width, height - 2, look),
            paint.fit(paint.caps(self.form.caps(), width, look), width, look, "centre"),
        ]


class NameSheet(FormPage):
    def __init__(
        self,
        app: CardRoom,
        name: str,
        reason: str,
        answer: Callable[[str], object],
        escape: Act | None,
    ) -> None:
        super().__init__(app)
        self._name, self._reason, self._answer, self._escape = name, reason, answer, escape

    def title(self) -> str:
        return _("What shall the others call you?")

    def rows(self) -> list[Row]:
        change, about = partial(setattr, self, "_name"), self._reason
        return [Field(_("Your name"), self._name, change, LONGEST_NAME, act=self._send, help=about)]

    def _send(self) -> None:
        self._answer(good_name(self._name))
        self.app.close(self)

    def press(self, key: Key) -> None:
        super().press(key)
        if key.name == "escape" and self._escape:
            self._escape()


def advice(page: Page, form: Form, width: int) -> Picture:
    """What went wrong, or else what the chosen row is for."""
    line = Text(page.complaint, paint.BAD) if page.complaint else Text(form.row.help, paint.MUTED)
    return paint.wrap(line, width)[:HELP_LINES]


class Reader(Page):
    def __init__(self, app: CardRoom, title: str, text: RenderableType) -> None:
        super().__init__(app)
        self._title = title
        self._lines: Callable[[int], Picture] = lru_cache(1)(partial(paint.render, text))
        self._top = 0

    def press(self, key: Key) -> None:
        page = self.app.size.height - 5
        steps = {"up": -1, "down": 1, "wheel": 3 * key.at, "home": -(10**6), "end": 10**6}
        steps |= {"pageup": -page, "pagedown": page, "space": page}
        self._top += steps.get(key.name, 0)
        if key.name in ("escape", "enter", "?", "q"):
            self.app.close(self)

    def draw(self, width: int, height: int) -> Picture:
        look, outer, room = self.app.look, min(width, TEXT_WIDTH), height - 4
        lines = self._lines(outer - 4)
        self._top = max(0, min(self._top, len(lines) - room))
        below = self._top + room < len(lines)
        foot = Text(look.glyph("▾ ", "v ") + _("more"), paint.URGENT) if below else None
        panel = paint.box(lines[self._top :], outer, min(room, len(lines)) + 2, look, foot=foot)
        keys = [Cap("upright", _("scroll")), Cap("space", _("next page"))] * (len(lines) > room)
        return [
            paint.heading([self._title], [Cap("escape", _("back"))], width, look),
            *paint.middle(panel, width, height - 2, look),
            paint.fit(paint.caps(keys, width, look), width, look, "centre"),
        ]


class Dialog(Page):
    """Any answer closes it, and so does Esc, which changes nothing unless told to."""

    floating = True

    def __init__(
        self, app: CardRoom, text: str, answers: Mapping[str, Act | None], escape: Act | None = None
    ) -> None:
        super().__init__(app)
        self._escape = escape
        self._text = text
        self._buttons = Buttons(
            {label: partial(self._answer, act) for label, act in answers.items()}
        )

    def _answer(self, act: Act | None) -> None:
        self.app.close(self)
        if act:
            act()

    def press(self, key: Key) -> None:
        if key.name == "escape":
            self._answer(self._escape)
        else:
            self._buttons.press(Key("right") if key.name == "tab" else key)

    def draw(self, width: int, height: int) -> Picture:
        look = self.app.look
        buttons = self._buttons.draw(look)
        inner = min(width - 4, max(56, buttons.cell_len + 2))
        lines = [*paint.wrap(Text(self._text, "bold"), inner - 2), Text(), buttons]
        inside = paint.middle(lines, inner, len(lines) + 2, look)
        return paint.box(inside, inner + 4, len(inside) + 2, look, rim=GOLD, heavy=True)
