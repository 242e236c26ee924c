"""Pedrosky's bots. Each knows only the cards that its seat was shown."""

from engine.bots.pedrosky.hard import Hard
from engine.bots.pedrosky.normal import Normal
from engine.bots.pedrosky.simple import Careless, Easy

BOTS = {"random": Careless, "easy": Easy, "normal": Normal, "hard": Hard}
