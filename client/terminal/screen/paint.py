"""Lines and bars of an exact size. Nothing here reads text as markup."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from rich.console import Console
from rich.text import Text

from client.present.look import Look
from client.terminal.screen.keys import target
from client.terminal.text import GOLD, GREEN, MUTED, RED, Picture, cut, steady

URGENT = f"bold {GOLD}"
BAD = f"bold {RED}"
GOOD = f"bold {GREEN}"

Align = Literal["left", "centre"]

_CONSOLE = Console(markup=False, emoji=False, highlight=False, color_system="truecolor")


class Cap(NamedTuple):
    """A key and what it does, as a bar lists it."""

    key: str
    label: str
    urgent: bool = False


def fit(line: Text, width: int, look: Look, align: Align = "left") -> Text:
    line = cut(line, width, look)
    spare = width - line.cell_len
    before = spare // 2 if align == "centre" else 0
    return Text.assemble(" " * before, line, " " * (spare - before))


def apart(left: Text, right: Text, width: int, look: Look) -> Text:
    """One at each end of a line. The left one gives way."""
    right = cut(right, width, look)
    return Text.assemble(fit(left, width - right.cell_len, look), right)


def block(lines: Sequence[Text], width: int, height: int, look: Look) -> Picture:
    padded = [*lines[:height], *[Text()] * (height - len(lines))]
    return [fit(line, width, look) for line in padded]


def middle(lines: Sequence[Text], width: int, height: int, look: Look) -> Picture:
    above = [Text()] * ((height - len(lines)) // 2)
    centred = [fit(line, width, look, "centre") for line in lines]
    return block(above + centred, width, height, look)


def row(*pictures: Picture) -> Picture:
    """Pictures of one height, side by side."""
    return [Text.assemble(*lines) for lines in zip(*pictures, strict=True)]


def wrap(line: Text, width: int) -> Picture:
    lines = list(line.wrap(_CONSOLE, width))
    for each in lines:
        each.rstrip()
    return lines


def key_name(key: str, look: Look) -> str:
    names = {
        "escape": "Esc",
        "sideways": look.glyph("←→", "<>"),
        "upright": look.glyph("↑↓", "^v"),
        "pageup": "PgUp",
    }
    return names.get(key, key.title() if len(key) > 1 else key)


def caps(items: Iterable[Cap], width: int, look: Look) -> Picture:
    """As many keys as fit on a line, and any urgent ones on the next. Each can be clicked."""
    bars = [Text()]
    for key, label, urgent in items:
        cap = Text.assemble(
            (f" {key_name(key, look)} ", f"bold reverse {GOLD if urgent else MUTED}"),
            (f" {label}", "bold" if urgent else ""),
            style=target(key),
        )
        longer = Text.assemble(bars[-1], "  " if bars[-1] else "", cap)
        if longer.cell_len <= width:
            bars[-1] = longer
        elif urgent:
            bars.append(cap)
    return bars


def centred(line: Text, width: int, look: Look, most: int = 2) -> Picture:
    """A sentence on as many lines as it needs, up to `most`. An empty one needs none."""
    lines = wrap(line, width) if line.cell_len > width else [*filter(None, [line])]
    if len(lines) > most:
        lines[most - 1 :] = [Text(" ").join(lines[most - 1 :])]
    return middle(lines, width, len(lines), look)


def heading(parts: Sequence[str], keys: Sequence[Cap], width: int, look: Look) -> Text:
    """The top line of a page: where the player is, and the keys that always work."""
    first, *rest = map(steady, parts)
    title = Text.assemble(" ", (look.glyph("♠ ", ""), GREEN), (first, "bold"))
    bar = Text.assemble(" ", caps(keys, width * 3 // 5, look)[0], " ")
    notes = [look.glyph(" · ", " - ") + part for part in rest if part]
    # The last note matters most, and the title gives way to it.
    last = Text(notes.pop() if notes else "", MUTED)
    title.append("".join(notes), MUTED)
    title = Text.assemble(cut(title, width - bar.cell_len - last.cell_len, look), last)
    return apart(title, bar, width, look)


def banner(words: str, colour: str, width: int, look: Look) -> Text:
    return Text(fit(Text(words), width, look, "centre").plain, f"bold reverse {colour}")
