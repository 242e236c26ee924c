"""The characters that bots have. Each draws one for a game, so no seat is always the same."""

from typing import NamedTuple


class Temper(NamedTuple):
    name: str
    cheek: float
    """How many turns a lie is worth to it, for the fun of lying."""
    suspicion: float
    """How much less sure than others it has to be, to call."""
    spite: float
    """How much less again, against whoever last made it pick up."""


TEMPERS = (
    Temper("steady", cheek=0.0, suspicion=0.0, spite=0.05),
    Temper("hothead", cheek=0.1, suspicion=0.1, spite=0.1),
    Temper("rogue", cheek=0.45, suspicion=0.0, spite=0.0),
    Temper("wary", cheek=-0.3, suspicion=-0.07, spite=0.0),
    Temper("vengeful", cheek=0.0, suspicion=-0.03, spite=0.3),
)
