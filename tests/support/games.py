"""Setting games up for tests."""

import dataclasses
from importlib import import_module
from random import Random

import msgspec
import pytest

from engine.bots import find_bot
from engine.bots.bot import Turn
from engine.dealing.open import Layout, OpenDealer, StackedDealer
from engine.engine import Engine
from engine.games import NAMES, find_game
from engine.record import Record, Replay
from engine.refusal import Refusal
from engine.simulation import audience
from models.card_group import CardGroup
from models.player import Player

PEOPLE = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
AWKWARD = ["Bartholomew the Bold", "小明", "Ann♥️", "[bold]x", "Zoe\u0308 J.R.", "{name}"]
KINGS = {
    "format": 1,
    "game": "cheat",
    "options": {"cards": 4, "ranks": "free"},
    "players": ["Ann", "Bo", "Cy"],
    "seat": 1,
    "deal": {"hands": [["S2", "H9", "H8"], ["DK", "CK", "HK"], ["H4", "SA"]], "stock": []},
    "moves": [[0, "play H9 H8 as K"], [1, "pass"], [2, "pass"]],
}
"""A record in which the player lets a certain lie go by."""


def variants_of(name):
    return import_module(f"tests.support.variants.{name}").VARIANTS


def short_variant(name):
    """A game's first variant, cut short for tests that do much work at each step."""
    count, options = variants_of(name)[0]
    return count, options | ({"limit": min(options["limit"], 12)} if "limit" in options else {})


every_game = pytest.mark.parametrize("name", NAMES)
every_variant = pytest.mark.parametrize(
    ("name", "count", "options"),
    [
        pytest.param(name, count, options, id=f"{name}-{number}")
        for name in NAMES
        for number, (count, options) in enumerate(variants_of(name))
    ],
)


def new_engine(name, count, options, dealer):
    game = find_game(name)
    players = [Player(person) for person in PEOPLE[:count]]
    return Engine(game, game.options.read(options), players, dealer)


class Puzzle:
    """A game dealt from texts such as "S2 H9", and played with typed moves."""

    def __init__(self, name, hands, stock="", trump=None, redeals=(), shuffles=(), **options):
        layouts = [_layout(hands, stock, trump), *(_layout(*deal) for deal in redeals)]
        dealer = StackedDealer(layouts, [order.split() for order in shuffles])
        self.engine = new_engine(name, len(hands), options, dealer)
        self.state = self.engine.state
        self.events = []
        self.engine.start(lambda event, to: self.events.append(event))

    def play(self, *moves):
        """Each move is a seat and its words: "0 play S2"."""
        for move in moves:
            seat, text = move.split(" ", 1)
            self.engine.play(int(seat), self.engine.read(int(seat), text))
        return self

    def refusal(self, move):
        """The code that the move is refused with."""
        with pytest.raises(Refusal) as refused:
            self.play(move)
        return refused.value.code

    def hand(self, seat):
        return [str(slot.known_face) for slot in self.state.held(seat)]


def _layout(hands, stock="", trump=None):
    return Layout([hand.split() for hand in hands], stock.split(), trump)


def turns(name, count, options, seed, level="random", hear=None):
    """Play a game with bots, yielding the engine and the seat before each move, and at the end."""
    rng = Random(seed)
    engine = new_engine(name, count, options, OpenDealer(rng))
    bots = {seat: find_bot(name, level)(seat, engine.options, rng, False) for seat in range(count)}
    tell = audience(bots)

    def listener(event, to):
        tell(event, to)
        if hear:
            hear(engine, event, to)

    engine.start(listener)
    while not engine.outcome:
        seat = rng.choice(engine.awaited)
        yield engine, seat
        engine.play(seat, bots[seat].choose(Turn(engine, seat)))
    yield engine, None


def finished(name, count, options, seed, level="random"):
    *_, (engine, _seat) = turns(name, count, options, seed, level)
    return engine


def replayed(record):
    """The engine after a record has been written as JSON, read back and played."""
    replay = Replay(msgspec.json.decode(msgspec.json.encode(record), type=Record))
    replay.engine.start()
    list(replay.play())
    return replay.engine


def slots_in(state):
    """Every slot in every CardGroup that can be reached from a game's state."""
    groups = {}

    def walk(value):
        if isinstance(value, CardGroup):
            groups[id(value)] = value
        elif dataclasses.is_dataclass(value):
            walk([getattr(value, field.name) for field in dataclasses.fields(value)])
        elif isinstance(value, dict):
            walk(list(value.values()))
        elif isinstance(value, list | tuple):
            for part in value:
                walk(part)

    walk(state)
    return [slot for group in groups.values() for slot in group]
