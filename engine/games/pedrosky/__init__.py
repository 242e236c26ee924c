"""Pedrosky: remember your face-down cards, and call when you believe that they sum lowest."""

from engine.game import Game
from engine.games.pedrosky.match import script
from engine.games.pedrosky.state import PedroskyOptions, PedroskyState, seats, view

GAME = Game("pedrosky", PedroskyOptions, seats, 4, PedroskyState, script, view)
