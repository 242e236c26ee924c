"""Key presses, and the clicks that stand for them."""

from dataclasses import dataclass, field
from functools import cache
from time import monotonic

from rich.style import Style

from models.player import tidy

_FROM_RUSSIAN = str.maketrans("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm")


@dataclass(frozen=True)
class Key:
    name: str
    """The character itself, Textual's name for any other key, `paste`, or what was clicked."""
    text: str = ""
    """What it types."""
    at: int = 0
    """Which card, row or item was clicked."""
    twice: bool = False
    time: float = field(default_factory=monotonic)


def name_of(text: str) -> str:
    """The key that typed `text`. It is the same key with Caps Lock on, or a Russian layout."""
    return text.strip().lower().translate(_FROM_RUSSIAN)


@cache
def target(name: str, at: int = 0) -> Style:
    """Clicking text of this style presses the key `name`."""
    return Style.from_meta({"key": name, "at": at})


def edited(line: str, key: Key, most: int) -> str | None:
    """A line of text after a key, or None if the key is not one for editing."""
    match key.name:
        case "backspace":
            return line[:-1]
        case "ctrl+u":
            return ""
        case "ctrl+w":
            return line[: line.rstrip().rfind(" ") + 1]
        case "paste":
            return (line + tidy(key.text))[:most]
    return (line + key.text)[:most] if key.text else None
