"""Mighty: bid for point cards, and win them with a friend whom nobody knows yet."""

from engine.game import Game
from engine.games.mighty.laws import PLAYERS
from engine.games.mighty.rules import script
from engine.games.mighty.state import MightyOptions, MightyState, view

SEATS = range(PLAYERS, PLAYERS + 1)

GAME = Game("mighty", MightyOptions, lambda options: SEATS, PLAYERS, MightyState, script, view)
