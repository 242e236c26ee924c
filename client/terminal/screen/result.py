"""How a game ended, and how the evening stands."""

from collections.abc import Mapping, Sequence

from rich.text import Text
from textual.containers import VerticalGroup
from textual.content import Content

from client.core import wording
from client.core.updates import Lobby, Member, Over, Remedy
from client.i18n import _
from client.present.look import Look
from client.terminal.screen import paint
from client.terminal.screen.app import Job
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

    async def show(
        self,
        over: Over | None,
        room: Lobby | None,
        offers: Mapping[str, Job],
        remedies: Sequence[Remedy],
        look: Look,
    ) -> None:
        self.display, (width, height) = bool(offers), self.app.size
        width -= 2
        await self.buttons.show(offers, width)
        if not offers:
            return
        if over:
            won = over.outcome is not None and look.seat in over.outcome.winners
            title = _("You win!") if won else _("Game over")
            title, colour = (title, GREEN) if over.outcome else (_("The deal is void"), RED)
            verdict = styled(steady(over.text), look, "bold")
            parts = [paint.centred(verdict, width, look, most=5), _scores(over, width, look)]
            parts += [paint.centred(_next_game(room), width, look, most=3)] if room else []
        else:
            title, colour = _("The table is waiting"), GOLD
            line = _("A new deal keeps the scores, and gives each empty seat to a bot.")
            if "carry on" in remedies:
                line = _("If you carry on, a bot takes each empty seat, and all keep their cards.")
            parts = [paint.centred(Text(line), width, look, most=3)]
        gap = [Text()] * (height >= 30)
        lines = [line for part in parts if part for line in (*part, *gap)]
        self._words.show(paint.middle(lines, width, len(lines), look))
        if self.styles.border_title_color.hex.lower() != colour:
            self.styles.border, self.styles.border_title_color = ("heavy", colour), colour
        self.border_title = Content(title)


def _next_game(room: Lobby) -> Text:
    """Who is in the next game, and who is ready for it or away."""
    names = Text(", ").join(map(_readiness, room.members))
    before, _names, after = _("Next game: {names}.").partition("{names}")
    gone = Text(f"{_('The host has gone.')} " * room.may_take_over, paint.URGENT)
    return Text.assemble(gone, (before, MUTED), names, (after, MUTED))


def _readiness(member: Member) -> Text:
    style = paint.BAD if member.status != "here" else paint.GOOD if member.ready else ""
    return Text(steady(wording.readiness(member)), style)


def _scores(over: Over, width: int, look: Look) -> Picture:
    """A column for each seat."""
    rows = wording.score_rows(over, look.names)
    first = max(Text(label).cell_len for label in rows)
    column = min(WIDEST_COLUMN, (width - first) // len(look.names))
    winners = over.outcome.winners if over.outcome else ()
    lines = []
    for label, values in rows.items():
        cells = [
            paint.fit(
                Text(value, paint.GOOD if seat in winners else ""), column - 1, look, "centre"
            )
            for seat, value in enumerate(values)
        ]
        lines.append(Text(" ").join([paint.fit(Text(label, MUTED), first, look), *cells]))
    return lines if len(lines) > 1 else []
