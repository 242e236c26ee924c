"""Key presses, and the clicks that stand for them."""

from dataclasses import dataclass, field
from functools import cache
from time import monotonic
from unicodedata import category

from rich.style import Style
from textual import events

_FROM_RUSSIAN = str.maketrans("йцукенгшщзфывапролдячсмитьбю", "qwertyuiopasdfghjklzxcvbnm<>")


@dataclass(frozen=True)
class Key:
    name: str
    """The character itself, Textual's name for any other key, `paste`, or what was clicked."""
    text: str = ""
    """What it types."""
    at: int = 0
    """Which card or item was clicked."""
    twice: bool = False
    time: float = field(default_factory=monotonic)


def key_of(event: events.Key) -> Key:
    """A key has the same name with Caps Lock on, and on a Russian layout."""
    # Not `is_printable`, which refuses every emoji that is newer than this Python.
    text = event.character or ""
    if event.key.startswith("alt+") or any(category(each) == "Cc" for each in text):
        text = ""
    name = (text.strip() or event.key).lower().translate(_FROM_RUSSIAN)
    return Key(name, text, time=event.time)


@cache
def target(name: str, at: int = 0) -> Style:
    """Clicking text of this style presses the key `name`."""
    return Style.from_meta({"key": name, "at": at})
