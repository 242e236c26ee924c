"""Bots for Mighty."""

from engine.bots.mighty.planner import Hard
from engine.bots.mighty.players import Easy, Normal, RandomMighty

BOTS = {"random": RandomMighty, "easy": Easy, "normal": Normal, "hard": Hard}
