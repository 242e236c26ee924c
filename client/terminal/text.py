"""Words for a terminal: its colours, and sentences with their cards picked out."""

import re
from functools import cache

from rich.text import Text

from client.present.look import Ink, Look

Picture = list[Text]
"""Lines, all of one width."""

# These are mid tones, which read on a light terminal, a dark one and the white of a card.
RED, BLUE, GREEN, GOLD = "#d7303a", "#2b7bd6", "#1f9248", "#b07d00"
MUTED = "#858585"
INKS: dict[Ink, str] = {"black": "", "red": RED, "blue": BLUE, "green": GREEN, "gold": GOLD}

_UNSTEADY = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200d"))


def steady(words: str) -> str:
    """Drop variation selectors and joiners: terminals disagree on how wide they make an emoji."""
    return words.translate(_UNSTEADY)


def styled(sentence: str, look: Look, style: str = "") -> Text:
    """A sentence with its cards in colour. It is never read as markup, so names are safe in it."""
    text = Text(sentence, style)
    for suit in look.suits:
        text.highlight_regex(_card_pattern(look.suit(suit)), f"bold {INKS[look.ink(suit)]}")
    return text


@cache
def _card_pattern(symbol: str) -> re.Pattern[str]:
    """A suit's symbol counts by itself, but in ASCII its letter does so only after a rank."""
    rank = "(?:1[012]|[1-9JQKA])" + ("" if symbol.isascii() else "?")
    return re.compile(rf"(?<!\w){rank}{re.escape(symbol)}(?!\w)")
