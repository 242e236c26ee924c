"""The lines under the table: the question with its clock, and the message."""

from math import ceil
from time import monotonic

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from client.i18n import _
from client.model.screen import Countdown, Line, Prompt
from client.present.look import Look
from client.terminal.screen import paint
from client.terminal.screen.app import CardRoom
from client.terminal.text import GOLD, LINE_STYLES, MUTED, RED, Picture, cut, steady, styled

HURRY = 5
"""Seconds left at which a countdown turns red."""
LONG_BAR, SHORT_BAR = 30, 8
SPIN = 0.25


def message_line(message: Line | None) -> Text:
    if not message:
        return Text()
    text = f"{message.speaker}: {message.text}" if message.speaker else message.text
    return Text(steady(text), LINE_STYLES.get(message.kind, ""))


def spinner(text: str, app: CardRoom) -> Text:
    frames = app.look.glyph("♠♥♣♦", "|/-\\")
    app.redraw(within=SPIN)
    frame = frames[int(monotonic() / SPIN) % len(frames)]
    return Text.assemble((frame, paint.URGENT), " ", steady(text))


def question(prompt: Prompt, app: CardRoom, look: Look, *, short_bar: bool) -> Picture:
    """With `short_bar`, the line on which a bar usually runs is taken."""
    width, countdown = app.size.width, prompt.countdown
    if prompt.ask and countdown and countdown.length:
        beside = Text(" ") + _bar(countdown, SHORT_BAR, look) if short_bar else Text()
        return _asking(prompt.text, beside, width, look, 2)
    if prompt.ask:
        lines = 4 if prompt.kind == "lesson" else 2
        return _asking(steady(prompt.text), clock(countdown), width, look, lines)
    if prompt.kind == "progress":
        return paint.centred(spinner(prompt.text, app), width, look)
    style = "bold" if prompt.kind == "glimpse" else MUTED
    return paint.centred(styled(prompt.text, look, style), width, look)


def clock(countdown: Countdown | None) -> Text:
    if not countdown:
        return Text()
    style = f"bold reverse {RED}" if countdown.left <= HURRY else "bold"
    return Text.assemble(" ", (countdown.words, style))


def long_bar(countdown: Countdown, look: Look) -> Text:
    """Its label keeps its width, so that the bar holds still when someone calls."""
    label = set_cell_size(countdown.words, max(cell_len(countdown.words), len(_("Silence passes"))))
    style = paint.BAD if countdown.kind == "joining" else MUTED
    return Text.assemble(_bar(countdown, LONG_BAR, look), " ", (label, style))


def _bar(countdown: Countdown, width: int, look: Look) -> Text:
    cells = min(width, ceil(width * countdown.left / countdown.length))
    full, empty = look.glyph("━", "#"), look.glyph("·", ".")
    style = paint.BAD if countdown.kind == "joining" else paint.URGENT
    return Text.assemble((full * cells, style), (empty * (width - cells), MUTED))


def _asking(question: str, clock: Text, width: int, look: Look, most: int) -> Picture:
    """The question as a gold block of up to `most` lines, with the clock beside it."""
    lines = paint.wrap(Text(question), width - clock.cell_len - 2)
    if len(lines) >= most:
        lines[most - 1 :] = [Text(" ").join(lines[most - 1 :])]
    inner = min(width - clock.cell_len - 2, max(line.cell_len for line in lines))
    block = [paint.banner(cut(line, inner, look).plain, GOLD, inner + 2, look) for line in lines]
    beside = paint.block([clock], clock.cell_len, len(block), look)
    return paint.middle(paint.row(block, beside), width, len(block), look)
