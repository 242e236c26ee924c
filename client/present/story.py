"""The story of a finished game, as data for a front end to draw."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from client.i18n import N_
from engine.game import Event, View
from models.card import Card
from models.player import Seat

History = Sequence[tuple[Event, View]]
"""Each public event, with the table as it left it."""
Plays = Sequence[Sequence[Card | None]]
"""The cards of each move that was made face down. None is one that is not known."""

Deed = Literal["true", "lie", "caught", "unknown", "right", "wrong"]
"""`lie` is one that got through, and `unknown` a play whose cards were never shown. `right` and
`wrong` are calls on another player's play."""
DEEDS: dict[Deed, str] = {
    "caught": N_("caught"),
    "lie": N_("got away"),
    "right": N_("right call"),
    "wrong": N_("wrong call"),
    "true": N_("true"),
    "unknown": N_("not shown"),
}


class Thread(Struct, frozen=True):
    """One player's game. Both series have a value for every play, whoever made it."""

    seat: Seat
    place: int
    sizes: tuple[int, ...]
    """Their hand when the play was settled."""
    deeds: tuple[Deed | None, ...]
    """None where the play was another player's, and they did not call it."""
    summary: str


class Highlight(Struct, frozen=True):
    title: str
    text: str


class Story(Struct, frozen=True):
    threads: tuple[Thread, ...]
    """The winner's first."""
    highlights: tuple[Highlight, ...]
    note: str = ""
    """Says what is missing, if any play is unknown."""
    legend: dict[Deed, str] = {}
    """What each deed is called."""
