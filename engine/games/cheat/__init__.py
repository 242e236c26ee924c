"""Cheat: get rid of your cards, telling the truth about them when you must."""

from engine.game import Game, always
from engine.games.cheat.events import (
    Called,
    CalledOff,
    Cleared,
    Dealt,
    Discarded,
    Found,
    Laid,
    Passed,
    PickedUp,
    Played,
    Revealed,
    Skipped,
    WentOut,
)
from engine.games.cheat.laws import CheatOptions, is_lie, is_true, next_claims
from engine.games.cheat.moves import Call, Discard, Play, Shout, Skip
from engine.games.cheat.rules import script
from engine.games.cheat.state import CheatState, CheatView, view

__all__ = [
    "GAME",
    "Call",
    "Called",
    "CalledOff",
    "CheatOptions",
    "CheatState",
    "CheatView",
    "Cleared",
    "Dealt",
    "Discard",
    "Discarded",
    "Found",
    "Laid",
    "Passed",
    "PickedUp",
    "Play",
    "Played",
    "Revealed",
    "Shout",
    "Skip",
    "Skipped",
    "WentOut",
    "is_lie",
    "is_true",
    "next_claims",
]

GAME = Game("cheat", CheatOptions, lambda options: range(2, 7), 4, CheatState, script, view, always)
