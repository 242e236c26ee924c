"""Bots for Cheat."""

from engine.bots.cheat.hard import Hard
from engine.bots.cheat.normal import Normal
from engine.bots.cheat.simple import Easy, RandomCheat

BOTS = {"random": RandomCheat, "easy": Easy, "normal": Normal, "hard": Hard}
