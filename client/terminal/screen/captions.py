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
from client.terminal.text import BAD, BLUE, GOLD, GOOD, MUTED, URGENT, Picture, steady, styled, wrap

HURRY = 5
"""Seconds left at which a countdown turns red."""
LONG_BAR, SHORT_BAR = 30, 8
SPIN = 0.25
MESSAGE_STYLES = {"note": URGENT, "aside": "bold", "chat": f"bold {BLUE}", "hint": GOOD}
"""Any other kind of message is bad news."""


def message_line(message: Line | None) -> Text:
    if not message:
        return Text()
    text = f"{message.speaker}: {message.text}" if message.speaker else message.text
    return Text(steady(text), MESSAGE_STYLES.get(message.kind, BAD))


def sentence(text: Text, width: int, most: int = 2) -> Picture:
    """On as many lines as it needs, up to `most`. An empty one needs none."""
    return wrap(text, width, most) if text else []


def spinner(text: str, app: CardRoom) -> Text:
    frames = app.look.glyph("♠♥♣♦", "|/-\\")
    app.redraw(within=SPIN)
    frame = frames[int(monotonic() / SPIN) % len(frames)]
    return Text.assemble((frame, URGENT), " ", steady(text))


def question(prompt: Prompt, app: CardRoom, look: Look, *, short_bar: bool) -> Picture:
    """With `short_bar`, the line on which a bar usually runs is taken."""
    width, countdown = app.size.width, prompt.countdown
    if prompt.ask:
        beside = clock(countdown)
        if countdown and countdown.length:
            beside = Text(" ") + _bar(countdown, SHORT_BAR, look) if short_bar else Text()
        return _asking(prompt.text, beside, width, most=4 if prompt.kind == "lesson" else 2)
    if prompt.kind == "progress":
        return wrap(spinner(prompt.text, app), width, 2)
    return wrap(styled(prompt.text, look, "bold" if prompt.kind == "glimpse" else MUTED), width, 2)


def clock(countdown: Countdown | None) -> Text:
    if not countdown:
        return Text()
    style = f"reverse {BAD}" if countdown.left <= HURRY else "bold"
    return Text.assemble(" ", (countdown.words, style))


def long_bar(countdown: Countdown, look: Look) -> Text:
    """Its label keeps its width, so that the bar holds still when someone calls."""
    label = set_cell_size(countdown.words, max(cell_len(countdown.words), len(_("Silence passes"))))
    style = BAD if countdown.kind == "joining" else MUTED
    return Text.assemble(_bar(countdown, LONG_BAR, look), " ", (label, style))


def _bar(countdown: Countdown, width: int, look: Look) -> Text:
    cells = min(width, ceil(width * countdown.left / countdown.length))
    full, empty = look.glyph("━", "#"), look.glyph("·", ".")
    style = BAD if countdown.kind == "joining" else URGENT
    return Text.assemble((full * cells, style), (empty * (width - cells), MUTED))


def _asking(question: str, clock: Text, width: int, most: int) -> Picture:
    """The question as a gold block of up to `most` lines, with the clock beside it."""
    room = width - clock.cell_len - 2
    lines = wrap(Text(question), room, most)
    inner = min(room, max(line.cell_len for line in lines))
    first, *rest = (paint.banner(line.plain, GOLD, inner + 2) for line in lines)
    return [Text.assemble(first, clock), *(Text.assemble(e, " " * clock.cell_len) for e in rest)]
