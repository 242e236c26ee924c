"""Bots for Cheat."""

from engine.bots.cheat import scripts
from engine.bots.cheat.hard import Hard
from engine.bots.cheat.normal import Normal
from engine.bots.cheat.simple import Easy, RandomCheat

BOTS = {"random": RandomCheat, "easy": Easy, "normal": Normal, "hard": Hard}
SCRIPTS = {
    "counter": scripts.Counter,
    "tallier": scripts.Tallier,
    "tracker": scripts.Tracker,
    "padder": scripts.Padder,
    "doubler": scripts.Doubler,
    "gambler": scripts.Gambler,
}
