"""Who sits at a table."""

import re
import unicodedata
from dataclasses import dataclass

Seat = int
"""A place in playing order, from 0."""

_JOINERS = "\u200c\u200d"
# Printable, yet drawn as nothing: joiners, Hangul fillers and variation selectors.
_INVISIBLE = re.compile(f"[{_JOINERS}\u034f\u115f\u1160\u3164\uffa0\ufe00-\ufe0f]")


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    bot: str | None = None
    """The bot's level, or None for a person."""
    runner: Seat | None = None
    """For a bot in a room, the person whose machine plays it and so knows its cards."""


def tidy(text: str) -> str:
    """One printable line: single spaces, and nothing that could steer a terminal."""
    spaced = " ".join(text.split())
    kept = "".join(char for char in spaced if char.isprintable() or char in _JOINERS)
    return " ".join(unicodedata.normalize("NFC", kept).split())


def name_key(name: str) -> str:
    """Equal for names that people would take for the same: `Ann`, ` ANN ` and `Ａｎｎ`."""
    visible = unicodedata.normalize("NFKC", _INVISIBLE.sub("", tidy(name)))
    return " ".join(unicodedata.normalize("NFKC", visible.casefold()).split())
