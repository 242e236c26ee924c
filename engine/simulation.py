"""Bots against bots, on the open dealer."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import sqrt
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct

from engine.bots import arena_of, find_bot
from engine.bots.bot import Bot, Turn
from engine.dealing.open import OpenDealer
from engine.engine import Engine
from engine.game import Event, Game, Outcome
from engine.options import Options
from engine.table import Listener
from models.player import Player, Seat

Z95 = 1.96

Seater = Callable[[Engine, Seat], Bot[Any, Any]]
"""Seats a player from outside at a game that is about to start."""


def audience(bots: Mapping[Seat, Bot[Any, Any]]) -> Listener:
    """A listener that tells each bot what its seat may hear."""
    listening = [(seat, bot) for seat, bot in bots.items() if type(bot).observe is not Bot.observe]

    def tell(event: Event, to: Seat | None) -> None:
        for seat, bot in listening:
            if to is None or to == seat:
                bot.observe(event)

    return tell


def play_out(game: Game, options: Options, levels: Sequence[str | Seater], rng: Random) -> Engine:
    """One whole game, with a bot of each level in turn from seat 0."""
    players = _line_up(tuple([level if isinstance(level, str) else None for level in levels]))
    engine = Engine(game, options, players, OpenDealer(rng))
    bots = {
        seat: _kind(game.name, level)(seat, options, rng, False)
        if isinstance(level, str)
        else level(engine, seat)
        for seat, level in enumerate(levels)
    }
    engine.start(audience(bots))
    while engine.outcome is None:
        seat = engine.awaited[0]
        engine.play(seat, bots[seat].choose(Turn(engine, seat)))
    return engine


@cache
def _kind(game: str, name: str) -> type[Bot[Any, Any]]:
    return arena_of(game).get(name) or find_bot(game, name)


@cache
def _line_up(levels: tuple[str | None, ...]) -> list[Player]:
    return [Player(f"{level or 'guest'} {seat}", level) for seat, level in enumerate(levels)]


class Result(NamedTuple):
    """All that is counted of a game."""

    number: int
    outcome: Outcome
    moves: int


class Tally(Struct):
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
    """A series in which the players move on one seat after each game.

    A game depends only on the seed and its own number, so games may be played in any order.
    """

    def __init__(
        self, game: Game, options: Options, levels: Sequence[str | Seater], seed: int
    ) -> None:
        self.game, self.options, self.levels, self.seed = game, options, list(levels), seed
        self.tallies = [Tally() for _ in levels]
        self.games = self.moves = self.unfinished = self.draws = 0
        self.scored = False

    def play(self, number: int) -> Engine:
        levels = [self.levels[player] for player in self._order(number)]
        return play_out(self.game, self.options, levels, Random(f"{self.seed}/{number}"))

    def result(self, number: int) -> Result:
        return _result(number, self.play(number))

    def play_one(self) -> Engine:
        """Play the next game, and count it."""
        engine = self.play(self.games)
        self.count(_result(self.games, engine))
        return engine

    def count(self, result: Result) -> None:
        outcome = result.outcome
        draw = outcome.is_draw(len(self.levels))
        self.games += 1
        self.moves += result.moves
        self.unfinished += outcome.reason == "limit"
        self.draws += draw
        self.scored |= outcome.scores is not None
        for seat, player in enumerate(self._order(result.number)):
            tally, score = self.tallies[player], outcome.scores[seat] if outcome.scores else 0
            tally.games += 1
            tally.wins += seat in outcome.winners and not draw
            tally.total += score
            tally.squares += score * score

    def _order(self, number: int) -> list[int]:
        """Which player has each seat in this game."""
        count = len(self.levels)
        return [(seat - number) % count for seat in range(count)]


def _result(number: int, engine: Engine) -> Result:
    assert engine.outcome
    return Result(number, engine.outcome, len(engine.moves))
