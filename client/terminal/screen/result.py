"""How a game ended, and how the evening stands."""

from rich.text import Text
from textual.containers import VerticalGroup

from client.model.screen import Button, Columns, TableBody
from client.present.look import Look
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.captions import sentence
from client.terminal.screen.widgets import Buttons, entitle
from client.terminal.text import GOOD, MUTED, Picture, fit, steady, styled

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
            parts = [
                sentence(styled(ending.text, look, "bold"), width, most=5),
                _scores(ending.scores, table, width, look) if ending.scores else [],
                sentence(Text(steady(ending.next_game), MUTED), width, most=3),
            ]
        else:
            parts = [sentence(Text(table.prompt.advice), width, most=3)]
        gap = [Text()] if self.app.size.height >= 30 else []
        self._words.show([line for part in parts if part for line in (*part, *gap)])
        self.update_classes({"ended": bool(ending), "void": bool(ending and ending.mood == "void")})
        entitle(self, ending.title if ending else table.prompt.text)


def _scores(scores: Columns, table: TableBody, width: int, look: Look) -> Picture:
    """Lines are scarcer than columns, so each seat has a column."""
    first = max(Text(label).cell_len for label in scores.headings)
    column = min(WIDEST_COLUMN, (width - first) // len(table.seats))
    lines = []
    for label, *values in zip(scores.headings, *scores.rows, strict=True):
        styles = (GOOD if seat.won else "" for seat in table.seats)
        cells = (fit(styled(v, look, s), column - 1) for v, s in zip(values, styles, strict=True))
        lines.append(Text(" ").join([fit(Text(label, MUTED), first, "left"), *cells]))
    return lines
