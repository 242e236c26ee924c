"""Who sits at a table."""

import re
from dataclasses import dataclass
from unicodedata import normalize

Seat = int
"""A place in playing order, from 0."""

# These are the control codes, the codes that turn the rest of a line round, a byte order mark, and
# the halves of surrogate pairs, which cannot be encoded.
_HARMFUL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u206f\ufeff\ud800-\udfff]")
# These only change how their neighbours look: format codes, fillers and variation selectors.
_INVISIBLE = re.compile(
    r"[\xad\u034f\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u115f\u1160\u180e\u200b-\u200f"
    r"\u2060-\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufffb\U000110bd\U000110cd\U00013430-\U0001343f"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e00ff\U000e01f0-\U000e0fff]"
)
# Python 3.11 has Unicode 14. Versions 15 to 18 put characters in the ranges below that a later
# Python would reorder, combine or fold. They are left as they are, so that all machines agree.
_FOLDED_ALIKE = re.compile(
    r"[^\u0558\u058b\u058c\u05c8\u05c9\u0897\u1acf-\u1af0\u1c89\u209d-\u209f\ua7cb-\ua7ce\ua7d2"
    r"\ua7d4\ua7da-\ua7f1\uab6c\uab6d\U000105c9-\U000105e4\U000107bb-\U000107bf"
    r"\U00010d50-\U00010d6d\U00010ecb-\U00010eff\U00011382-\U000113d0\U00011f41\U00011f42"
    r"\U0001611e-\U0001612f\U00016d63-\U00016d6a\U00016ea0-\U00016eb8\U0001b123-\U0001b126"
    r"\U0001ccd6-\U0001ccf9\U0001d127\U0001d128\U0001d250-\U0001d281\U0001d6a6"
    r"\U0001df40-\U0001dfff\U0001e030-\U0001e08f\U0001e4ec-\U0001e6f5]+"
)


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    bot: str | None = None
    """The bot's level, or None for a person."""
    runner: Seat | None = None
    """For a bot in a room, the person whose machine plays it and so knows its cards."""


def tidy(text: str) -> str:
    """One line with single spaces, and nothing that could steer a terminal or a page."""
    kept = _HARMFUL.sub("", " ".join(text.split()))
    return " ".join(_FOLDED_ALIKE.sub(lambda run: normalize("NFC", run[0]), kept).split())


def name_key(name: str) -> str:
    """Equal for names that people would take for the same: `Ann`, ` ANN ` and `Ａｎｎ`."""
    visible = _INVISIBLE.sub("", tidy(name))
    return " ".join(_FOLDED_ALIKE.sub(_fold, visible).split())


def _fold(run: re.Match[str]) -> str:
    return normalize("NFKC", normalize("NFKC", run[0]).casefold())
