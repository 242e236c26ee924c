"""The lines at the top and the bottom of a page. Nothing here reads text as markup."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.text import Text

from client.present.look import Look
from client.terminal.screen.keys import target
from client.terminal.text import GOLD, GREEN, MUTED, Picture, cut, fit, steady


class Cap(NamedTuple):
    """A key and what it does, as a bar lists it."""

    key: str
    label: str
    urgent: bool = False


def apart(left: Text, right: Text, width: int) -> Text:
    """One at each end of a line. The left one gives way."""
    return Text.assemble(fit(left, width - right.cell_len, "left"), right)


def key_name(key: str, look: Look) -> str:
    names = {
        "escape": "Esc",
        "sideways": look.glyph("←→", "<>"),
        "left": look.glyph("←", "<-"),
        "right": look.glyph("→", "->"),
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
    return apart(title, bar, width)


def banner(words: str, colour: str, width: int) -> Text:
    return fit(Text(steady(words), f"bold reverse {colour}"), width)
