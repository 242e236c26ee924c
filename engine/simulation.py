"""Bots against bots, on the open dealer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import sqrt
from random import Random
from typing import Any

from engine.bots import find_bot
from engine.bots.bot import Bot, Turn
from engine.dealing.open import OpenDealer
from engine.engine import Engine
from engine.game import Event, Game
from engine.options import Options
from engine.table import Listener
from models.player import Player, Seat

Z95 = 1.96


def audience(bots: Mapping[Seat, Bot[Any, Any]]) -> Listener:
    """A listener that tells each bot what its seat may hear."""
    listening = [(seat, bot) for seat, bot in bots.items() if type(bot).observe is not Bot.observe]

    def tell(event: Event, to: Seat | None) -> None:
        for seat, bot in listening:
            if to is None or to == seat:
                bot.observe(event)

    return tell


def play_out(game: Game, options: Options, levels: Sequence[str], rng: Random) -> Engine:
    """One whole game, with a bot of each level in turn from seat 0."""
    players, kinds = _line_up(game.name, tuple(levels))
    engine = Engine(game, options, players, OpenDealer(rng))
    bots = {seat: kind(seat, options, rng, False) for seat, kind in enumerate(kinds)}
    engine.start(audience(bots))
    while engine.outcome is None:
        seat = engine.awaited[0]
        engine.play(seat, bots[seat].choose(Turn(engine, seat)))
    return engine


@cache
def _line_up(game: str, levels: tuple[str, ...]) -> tuple[list[Player], list[type[Bot[Any, Any]]]]:
    players = [Player(f"{level} {seat}", level) for seat, level in enumerate(levels)]
    return players, [find_bot(game, level) for level in levels]


@dataclass
class Tally:
    """One player's results."""

    games: int = 0
    wins: int = 0
    total: int = 0
    squares: int = 0

    @property
    def win_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share of games won."""
        weight = self.games + Z95**2
        centre = (self.wins + Z95**2 / 2) / weight
        margin = Z95 * sqrt(self.wins * (1 - self.wins / self.games) + Z95**2 / 4) / weight
        return max(0.0, centre - margin), min(1.0, centre + margin)

    @property
    def mean(self) -> float:
        return self.total / self.games

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval for the mean score."""
        spread = max(0.0, self.squares - self.total * self.mean) / max(1, self.games - 1)
        return Z95 * sqrt(spread / self.games)


class Simulation:
    """A series in which the players move on one seat after each game."""

    def __init__(self, game: Game, options: Options, levels: Sequence[str], seed: int) -> None:
        self.game, self.options, self.levels, self.seed = game, options, list(levels), seed
        self.tallies = [Tally() for _ in levels]
        self.games = self.moves = self.unfinished = self.draws = 0
        self.scored = False

    def play_one(self) -> Engine:
        count = len(self.levels)
        order = [(seat - self.games) % count for seat in range(count)]
        rng = Random(f"{self.seed}/{self.games}")
        engine = play_out(self.game, self.options, [self.levels[each] for each in order], rng)
        outcome = engine.outcome
        assert outcome
        draw = outcome.reason == "draw" or len(outcome.winners) == count > 1
        self.games += 1
        self.moves += len(engine.moves)
        self.unfinished += outcome.reason == "limit"
        self.draws += draw
        self.scored |= outcome.scores is not None
        for seat, player in enumerate(order):
            tally, score = self.tallies[player], outcome.scores[seat] if outcome.scores else 0
            tally.games += 1
            tally.wins += seat in outcome.winners and not draw
            tally.total += score
            tally.squares += score * score
        return engine
