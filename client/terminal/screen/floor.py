"""How a window is shared out between the table, the log and the hand."""

from typing import NamedTuple

BARS = 4
"""The heading, the question, the message and the keys each take a line."""


class Floor(NamedTuple):
    middle: int
    hand: int
    log_width: int

    @classmethod
    def of(cls, width: int, height: int, hand: int) -> "Floor":
        return cls(height - BARS - hand, hand, min(48, 30 + (width - 80) // 8))
