"""Words for a terminal: its colours, and sentences with their cards picked out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from rich.align import AlignMethod
from rich.console import Console
from rich.text import Text

from client.model.screen import TableBody
from client.present.look import Ink, Look
from client.present.presenter import find_presenter

Picture = list[Text]

# These are mid tones, which read on a light terminal, a dark one and the white of a card.
RED, BLUE, GREEN, GOLD = "#d7303a", "#2b7bd6", "#1f9248", "#b07d00"
MUTED = "#858585"
INKS: dict[Ink, str] = {"black": "", "red": RED, "blue": BLUE, "green": GREEN, "gold": GOLD}
URGENT, BAD, GOOD = f"bold {GOLD}", f"bold {RED}", f"bold {GREEN}"

CONSOLE = Console()
"""Rich needs one to wrap or render a text. Nothing is printed on it."""
_UNSTEADY = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200d"))


def steady(words: str) -> str:
    """Drop variation selectors and joiners: terminals disagree on how wide they make an emoji."""
    return words.translate(_UNSTEADY)


def styled(sentence: str, look: Look, style: str = "") -> Text:
    """A sentence with its cards in colour. It is never read as markup, so names are safe in it."""
    text = Text(steady(sentence), style)
    for suit in look.suits:
        text.highlight_regex(_card_pattern(look.suit(suit)), f"bold {INKS[look.ink(suit)]}")
    return text


def look_at(table: TableBody, usual: Look) -> Look:
    names, suits = [steady(plate.name) for plate in table.seats], find_presenter(table.game).suits
    return replace(usual, names=names, seat=table.seat, suits=suits)


def cut(line: Text, width: int, look: Look) -> Text:
    if line.cell_len <= width:
        return line
    line = line.copy()
    line.truncate(max(0, width - 1), overflow="crop")
    return line.append(look.glyph("…", "~")[:width])


def fit(line: Text, width: int, align: AlignMethod = "center") -> Text:
    """Exactly so wide. The line's style covers its padding too."""
    line = line.copy()
    line.overflow = "ellipsis"
    line.align(align, width)
    return line


def wrap(text: Text, width: int, most: int | None = None) -> Picture:
    """The last of `most` lines takes all that is left, and so may be too long."""
    if text.cell_len <= width:
        return [text]
    lines = list(text.wrap(CONSOLE, max(2, width)))
    for line in lines:
        line.rstrip()
    if most and len(lines) > most:
        lines[most - 1 :] = [Text(" ").join(lines[most - 1 :])]
    return lines


def box(
    lines: Sequence[Text],
    width: int,
    look: Look,
    *,
    title: Text | None = None,
    foot: Text | None = None,
    rim: str = MUTED,
    heavy: bool = False,
) -> Picture:
    """A frame round centred lines, with words set into its top and its bottom."""
    frame = look.glyph("┏┓┗┛━┃", "####=#") if heavy else look.glyph("╭╮╰╯─│", "++++-|")
    inner, across, down = width - 2, frame[4], frame[5]

    def centred(words: Text, ends: str, fill: str) -> Text:
        words = cut(words, inner, look)
        if words and words.cell_len <= inner - 2:
            words = Text.assemble(" ", words, " ")
        spare = inner - words.cell_len
        before, after = fill * (spare // 2), fill * (spare - spare // 2)
        return Text.assemble((ends[0] + before, rim), words, (after + ends[1], rim))

    return [
        centred(title or Text(), frame[:2], across),
        *(centred(line, down * 2, " ") for line in lines),
        centred(foot or Text(), frame[2:4], across),
    ]


@cache
def _card_pattern(symbol: str) -> re.Pattern[str]:
    """A suit's symbol counts by itself, but in ASCII its letter does so only after a rank."""
    rank = "(?:1[012]|[1-9JQKA])" + ("" if symbol.isascii() else "?")
    return re.compile(rf"(?<!\w){rank}{re.escape(symbol)}(?!\w)")
