"""Bots for Blackjack. Each level is a pair of players, one for each game."""

from random import Random
from typing import ClassVar

from engine.bots.blackjack import casino, pot
from engine.bots.bot import Bot, RandomBot, Turn
from engine.game import Event
from engine.games.blackjack.state import BlackjackOptions
from engine.games.blackjack.view import BlackjackView
from engine.moves import Move
from models.player import Seat


class EitherGame(Bot[BlackjackOptions, BlackjackView]):
    modes: ClassVar[dict[str, type[Bot[BlackjackOptions, BlackjackView]]]]

    def __init__(self, seat: Seat, options: BlackjackOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self._player = self.modes[options.mode](seat, options, rng, attended)

    def observe(self, event: Event) -> None:
        self._player.observe(event)

    def choose(self, turn: Turn[BlackjackView]) -> Move:
        return self._player.choose(turn)


class Easy(EitherGame):
    modes = {"pot": pot.Easy, "casino": casino.Easy}


class Normal(EitherGame):
    modes = {"pot": pot.Normal, "casino": casino.Normal}


class Hard(EitherGame):
    modes = {"pot": pot.Hard, "casino": casino.Hard}


BOTS = {"random": RandomBot, "easy": Easy, "normal": Normal, "hard": Hard}
