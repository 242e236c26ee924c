"""The story of a finished game, drawn at any width. Nothing in it depends on colour."""

import re
from collections.abc import Sequence

from rich.text import Text

from client.i18n import ngettext
from client.present.look import Look
from client.present.story import Deed, Story, Thread
from client.terminal.text import BAD, BLUE, GREEN, MUTED, URGENT, Picture, cut, steady, styled, wrap

MARKS: dict[Deed, tuple[str, str, str]] = {
    "caught": ("X", "X", BAD),
    "right": ("+", "+", GREEN),
    "wrong": ("-", "-", BAD),
    "lie": ("●", "o", URGENT),
    "true": ("·", ".", ""),
    "unknown": ("?", "?", MUTED),
}
"""A mark, its ASCII form and its style. In a shared column, the first here wins."""
LEVELS = 8
"""How many heights of bar one line can show."""
TALLEST = 4
WIDEST_NAME = 14
WIDEST_PLAY = 4


def draw_story(story: Story, look: Look, width: int, height: int = 0) -> Picture:
    """The chart grows to fill `height`. What matters least comes last, in case it is too long."""
    words = [line for text in _words(story, look) for line in wrap(text, width)]
    rows = max(1, min(TALLEST, (height - len(words)) // len(story.threads) - 1))
    return [*_chart(story.threads, look, width, rows), *words]


def _chart(threads: Sequence[Thread], look: Look, width: int, rows: int) -> Picture:
    """For each player, their place and name, their hand as bars, and their deeds under those."""
    names = [cut(_placing(thread, look), WIDEST_NAME, look) for thread in threads]
    margin, plays = max(name.cell_len for name in names) + 1, len(threads[0].sizes)
    columns = max(1, min(width - margin - 4, WIDEST_PLAY * plays))
    spans = [slice(at * plays // columns, (at + 1) * plays // columns) for at in range(columns)]
    most, bars = _largest_hand(threads), look.glyph(" ▁▂▃▄▅▆▇█", " __--==##")
    lines = []
    for thread, name in zip(threads, names, strict=True):
        sizes = [thread.sizes[max(span.start, span.stop - 1)] for span in spans]
        heights = [-(-size * rows * LEVELS // most) for size in sizes]
        for row in reversed(range(rows)):
            cells = "".join(bars[max(0, min(LEVELS, each - row * LEVELS))] for each in heights)
            left, right = (Text(), "") if row else (name, f" {thread.sizes[-1]}")
            gap = " " * (margin - left.cell_len)
            lines.append(Text.assemble(left, gap, (cells, _colour(thread, look) or MUTED), right))
        marks = (_mark(thread.deeds[span], look) for span in spans)
        lines.append(Text.assemble(" " * margin, *marks))
    return lines


def _largest_hand(threads: Sequence[Thread]) -> int:
    return max(1, *(size for thread in threads for size in thread.sizes))


def _colour(thread: Thread, look: Look) -> str:
    return GREEN if thread.place == 1 else BLUE if thread.seat == look.seat else ""


def _placing(thread: Thread, look: Look) -> Text:
    name = steady(look.names[thread.seat])
    return Text(f"{thread.place}. {name}", f"bold {_colour(thread, look)}")


def _mark(deeds: Sequence[Deed | None], look: Look) -> Text:
    for deed, (fancy, plain, style) in MARKS.items():
        if deed in deeds:
            return Text(look.glyph(fancy, plain), style)
    return Text(" ")


def _sentence(text: str, look: Look) -> Text:
    """A story writes its cards with symbols, whoever reads it."""
    for letter, suit in look.suits.items():
        text = re.sub(rf"(?<=[\dJQKA]){suit.symbol}", look.suit(letter), text)
    return styled(steady(text), look)


def _words(story: Story, look: Look) -> list[Text]:
    plays, most = len(story.threads[0].sizes), _largest_hand(story.threads)
    scale = ngettext(
        "Bars: cards held, up to {most}, over {count} play.",
        "Bars: cards held, up to {most}, over {count} plays.",
        plays,
    )
    legend = (
        Text.assemble(_mark([deed], look), (f" {meaning}", MUTED))
        for deed, meaning in story.legend.items()
    )
    return [
        Text("  ").join(legend),
        Text(f"{scale.format(most=most, count=plays)} {story.note}".strip(), MUTED),
        *(
            Text.assemble((f"{each.title}: ", URGENT), _sentence(each.text, look))
            for each in story.highlights
        ),
        *(Text.assemble(_placing(each, look), "  ", each.summary) for each in story.threads),
    ]
