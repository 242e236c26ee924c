"""What a move costs the Engine."""

from random import Random
from statistics import median
from time import process_time

from engine.dealing.open import OpenDealer
from engine.engine import Engine
from engine.games import cheat, mighty
from engine.moves import Pass
from engine.simulation import Simulation
from models.player import Player

LAPS = 60
GAMES_A_LAP = 30
EARLY, LATE = 100, 1000
WINDOW = 48
"""Turns timed round each of those: a whole number of the long game's rounds."""
SEATS = 4


def mighty_moves_a_second():
    """Random moves a second of CPU time, dealing included, played as `sim` plays them.

    The median lap, and the best: on a shared machine a core's speed can swing by half.
    """
    series = Simulation(mighty.GAME, mighty.GAME.options(), ["random"] * 5, seed=1)
    rates = []
    for _lap in range(LAPS):
        moves, began = series.moves, process_time()
        for _game in range(GAMES_A_LAP):
            series.play_one()
        rates.append((series.moves - moves) / (process_time() - began))
    return median(rates), max(rates)


def move_costs():
    """CPU seconds for a move of Cheat round turn 100, and round turn 1,000 of the same game.

    Each is the median over many such games.
    """
    early, late = zip(*map(_costs_in_one_game, range(LAPS // 2)), strict=True)
    return median(early), median(late)


def _costs_in_one_game(seed):
    rng = Random(seed)
    players = [Player(str(seat)) for seat in range(SEATS)]
    engine = Engine(cheat.GAME, cheat.GAME.options(limit=0), players, OpenDealer(rng))
    engine.start()
    costs = []
    for turn in (EARLY, LATE):
        _play_until(engine, turn - WINDOW // 2, rng)
        began = process_time()
        moves = _play_until(engine, turn + WINDOW // 2, rng)
        costs.append((process_time() - began) / moves)
    return costs


def _play_until(engine, turn, rng):
    """Keep the game endless and the hands level, so that only its age differs. Counts the moves.

    Every third turn a lie is called. As four sit, each in turn picks up the three cards laid.
    """
    moves = 0
    while engine.state.turns < turn:
        seat = engine.awaited[0]
        view, called = engine.view(seat), engine.state.turns % 3 == 2
        if seat == view.player:
            lies = [face for face in view.hand if face.index not in view.claims]
            engine.play(seat, cheat.Play((rng.choice(lies),)))
        else:
            engine.play(seat, cheat.Call() if called else Pass())
        moves += 1
    return moves
