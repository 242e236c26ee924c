"""Durak: beat off each attack or pick it up, and do not be the last one holding cards."""

from engine.game import Game, always
from engine.games.durak.rules import script
from engine.games.durak.state import DurakOptions, DurakState, seats, view

GAME = Game("durak", DurakOptions, seats, 2, DurakState, script, view, always)
