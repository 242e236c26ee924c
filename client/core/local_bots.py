"""The bots that this machine runs in one game."""

from random import Random
from typing import Any

from client.core.updates import Begun
from engine.bots import find_bot
from engine.bots.bot import Bot, Thinking, Turn
from engine.engine import Engine
from engine.game import Event
from engine.moves import Move
from engine.simulation import audience
from models.player import Seat


class LocalBots:
    """The player's own seat has one too, for autoplay, hints and timers."""

    def __init__(self, engine: Engine, begun: Begun, autoplay: str | None, rng: Random) -> None:
        self._engine, self._rng, self._attended = engine, rng, not autoplay
        self._public: list[Event] = []
        self._bots: dict[Seat, Bot[Any, Any]] = {}
        for seat, player in enumerate(engine.players):
            if seat == begun.seat:
                level = player.bot or autoplay or ("normal" if begun.room else "hard")
                self._add(seat, level, attended=False)
            elif player.bot and (not begun.room or player.runner == begun.seat):
                self._add(seat, player.bot, attended=self._attended)
        self._tell = audience(self._bots)

    def hear(self, event: Event, to: Seat | None) -> None:
        if to is None:
            self._public.append(event)
        self._tell(event, to)

    def choose(self, seat: Seat) -> Move:
        return self._at(seat).choose(Turn(self._engine, seat))

    def think(self, seat: Seat) -> Thinking[Move]:
        return self._at(seat).think(Turn(self._engine, seat))

    def _at(self, seat: Seat) -> Bot[Any, Any]:
        if seat not in self._bots:  # This machine has taken over the seat of one that has gone.
            self._add(seat, self._engine.players[seat].bot or "normal", attended=self._attended)
            for event in self._public:
                self._bots[seat].observe(event)
            self._tell = audience(self._bots)
        return self._bots[seat]

    def _add(self, seat: Seat, level: str, *, attended: bool) -> None:
        kind, rng = find_bot(self._engine.game.name, level), Random(self._rng.getrandbits(64))
        self._bots[seat] = kind(seat, self._engine.options, rng, attended)
