"""Bots for Durak."""

from abc import abstractmethod
from random import Random
from typing import ClassVar

from engine.bots.bot import Bot, RandomBot, SlowBot, Thinking, Turn
from engine.bots.durak import duel
from engine.bots.durak.ending import best_ending
from engine.bots.durak.habits import LAST_DRAWS, candidates, habit
from engine.bots.durak.memory import Guesser, Memory
from engine.bots.durak.position import TRUMPS, Play, Position, bits
from engine.bots.durak.search import Method, best_on_average, roll_out
from engine.bots.durak.solver import Solver
from engine.game import Event
from engine.games.durak.moves import Attack, Beat, Take, Throw, Transfer
from engine.games.durak.state import DurakOptions, DurakView, uncovered, worth
from engine.moves import CardMove, Move, Pass
from models.player import Seat


class Easy(Bot[DurakOptions, DurakView]):
    """Always plays its lowest legal card, trumps last."""

    def choose(self, turn: Turn[DurakView]) -> Move:
        moves, trump = turn.moves, turn.view.trump
        singles = [move for move in moves if isinstance(move, CardMove) and len(move.cards) == 1]
        return min(singles, key=lambda move: worth(move.cards[0], trump)) if singles else moves[0]


class Thinker(SlowBot[DurakOptions, DurakView]):
    """Tries its plays on deals that agree with what it remembers."""

    lowest_noted: ClassVar[int]
    """It forgets the cards below this rank, unless they are trumps."""

    def __init__(self, seat: Seat, options: DurakOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self.memory = Memory(self.lowest_noted)

    def observe(self, event: Event) -> None:
        self.memory.observe(event)

    def think(self, turn: Turn[DurakView]) -> Thinking[Move]:
        view = turn.view
        guesser = Guesser(view, self.seat, self.options, self.memory)
        play = yield from self.best_play(guesser.guess(self.rng), guesser)
        return as_move(play, view, self.seat)

    @abstractmethod
    def best_play(self, position: Position, guesser: Guesser) -> Thinking[Play]:
        """`position` is one of the guesser's guesses."""


class Normal(Thinker):
    """Notes trumps and high cards, and plays mostly by habit until the stock is gone."""

    lowest_noted = 10
    method = Method(roll_out, effort=600)
    second_thoughts = 0.2
    """How often it looks past its habit before then, so that its leads are no sure sign."""

    def best_play(self, position: Position, guesser: Guesser) -> Thinking[Play]:
        if position.stock and self.rng.random() > self.second_thoughts:
            return habit(position)
        usual, *others = candidates(position)
        if not position.table and len(position.stock) > LAST_DRAWS:
            # On so few guesses a trump can look like a good lead by luck alone.
            others = [play for play in others if not play[0] & TRUMPS]
        return (yield from best_on_average([usual, *others], guesser, self.rng, self.method))


class Hard(Thinker):
    """Follows every card shown, weighs every play, and works out the ending."""

    lowest_noted = 2
    in_company = Method(roll_out, effort=2000)
    head_to_head = Method(duel.play_out, effort=100_000, edge=0.002)

    def __init__(self, seat: Seat, options: DurakOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self._solver = Solver(options)

    def best_play(self, position: Position, guesser: Guesser) -> Thinking[Play]:
        two_left = len(position.ring) == 2
        if two_left and guesser.certain and len(position.stock) <= 1:
            return best_ending(position, self._solver)
        method = self.head_to_head if two_left and position.stock else self.in_company
        return best_on_average(candidates(position), guesser, self.rng, method)


def as_move(play: Play, view: DurakView, seat: Seat) -> Move:
    laid, covered = play
    bit = bits(view.trump)
    cards = tuple(face for face in view.hand if bit[face] & laid)
    if not view.pairs:
        return Attack(cards)
    if seat != view.defender:
        return Throw(cards) if cards else Pass()
    if covered:
        (attack,) = (face for face in uncovered(view.pairs) if bit[face] == covered)
        return Beat(cards, attack=attack)
    return Transfer(cards) if cards else Take()


BOTS = {"random": RandomBot, "easy": Easy, "normal": Normal, "hard": Hard}
