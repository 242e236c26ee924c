"""Who sits at a table."""

import unicodedata
from dataclasses import dataclass

Seat = int
"""A place in playing order, from 0."""

_JOINERS = "\u200c\u200d"


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    bot: str | None = None
    """The bot's level, or None for a person."""
    runner: Seat | None = None
    """For a bot in a room, the person whose machine plays it and so knows its cards."""


def tidy(text: str) -> str:
    """One printable line: single spaces, and nothing that could steer a terminal."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = "".join(char for char in spaced if char.isprintable() or char in _JOINERS)
    return " ".join(kept.split())


def name_key(name: str) -> str:
    """Equal for names that people would take for the same: `Ann`, ` ANN ` and `Ａｎｎ`."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())
    return "".join(char for char in folded if char not in _JOINERS + "\ufe0e\ufe0f").strip()
