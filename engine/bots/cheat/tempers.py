"""The characters that bots have. Each draws one for a game, so no seat is always the same."""

from typing import NamedTuple


class Temper(NamedTuple):
    name: str
    cheek: float
    """How much it likes to lie. At 1, a lie that costs nothing is as likely as the truth."""
    suspicion: float
    """How much less sure than others it has to be, to call."""
    spite: float
    """How much less again, against whoever last made it pick up."""


TEMPERS = (
    Temper("steady", cheek=0.0, suspicion=0.0, spite=0.05),
    Temper("hothead", cheek=0.3, suspicion=0.1, spite=0.1),
    Temper("rogue", cheek=1.2, suspicion=0.0, spite=0.0),
    Temper("wary", cheek=-1.0, suspicion=-0.07, spite=0.0),
    Temper("vengeful", cheek=0.0, suspicion=-0.03, spite=0.3),
)
