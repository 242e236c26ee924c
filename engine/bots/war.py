"""Bots for War, which has no decisions: one bot serves for every level."""

from engine.bots import LEVELS
from engine.bots.bot import Bot, Turn
from engine.games.war import Flip, WarOptions, WarView
from engine.moves import Move


class Soldier(Bot[WarOptions, WarView]):
    def choose(self, turn: Turn[WarView]) -> Move:
        return Flip()


BOTS = dict.fromkeys(LEVELS, Soldier)
