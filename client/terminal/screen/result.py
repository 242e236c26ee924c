"""How a game ended, and how the evening stands."""

from rich.text import Text
from textual.containers import VerticalGroup
from textual.content import Content

from client.model.screen import Button, Columns, TableBody
from client.present.look import Look
from client.terminal.screen import paint
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.widgets import Buttons
from client.terminal.text import GOLD, GREEN, MUTED, RED, Picture, steady, styled

WIDEST_COLUMN = 16


class ResultPanel(VerticalGroup):
    """It takes the hand's place at the end of a game, or when the table has waited long enough."""

    def __init__(self) -> None:
        self._words, self.buttons = Canvas(), Buttons()
        super().__init__(self._words, self.buttons)
        self.display = False

    async def show(self, table: TableBody, offers: list[Button], look: Look) -> None:
        self.display, width = bool(offers), self.app.size.width - 2
        await self.buttons.show(offers, width)
        if not offers:
            return
        if ending := table.ending:
            title, colour = ending.title, RED if ending.mood == "void" else GREEN
            parts = [
                paint.centred(styled(ending.text, look, "bold"), width, look, most=5),
                _scores(ending.scores, table, width, look) if ending.scores else [],
                paint.centred(Text(steady(ending.next_game), MUTED), width, look, most=3),
            ]
        else:
            title, colour = table.prompt.text, GOLD
            parts = [paint.centred(Text(table.prompt.advice), width, look, most=3)]
        gap = [Text()] if self.app.size.height >= 30 else []
        lines = [line for part in parts if part for line in (*part, *gap)]
        self._words.show(paint.middle(lines, width, len(lines), look))
        if self.styles.border_title_color.hex.lower() != colour:
            self.styles.border, self.styles.border_title_color = ("heavy", colour), colour
        self.border_title = Content(title)


def _scores(scores: Columns, table: TableBody, width: int, look: Look) -> Picture:
    """Lines are scarcer than columns, so each seat has a column."""
    first = max(Text(label).cell_len for label in scores.headings)
    column = min(WIDEST_COLUMN, (width - first) // len(table.seats))
    lines = []
    for label, *values in zip(scores.headings, *scores.rows, strict=True):
        cells = [
            paint.fit(
                styled(value, look, paint.GOOD if seat.won else ""), column - 1, look, "centre"
            )
            for seat, value in zip(table.seats, values, strict=True)
        ]
        lines.append(Text(" ").join([paint.fit(Text(label, MUTED), first, look), *cells]))
    return lines
