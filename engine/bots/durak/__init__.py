"""Bots for Durak."""

from abc import abstractmethod
from random import Random
from typing import ClassVar

from engine.bots.bot import Bot, RandomBot, Turn
from engine.bots.durak.habits import LAST_DRAWS, candidates, habit
from engine.bots.durak.memory import Guesser, Memory
from engine.bots.durak.position import TRUMPS, Play, Position, bits
from engine.bots.durak.search import Solver, best_on_average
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


class Thinker(Bot[DurakOptions, DurakView]):
    """Tries its plays on deals that agree with what it remembers."""

    lowest_noted: ClassVar[int]
    """It forgets the cards below this rank, unless they are trumps."""
    effort: ClassVar[int]
    """About how many plays it tries for one move."""

    def __init__(self, seat: Seat, options: DurakOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self.memory = Memory(self.lowest_noted)

    def observe(self, event: Event) -> None:
        self.memory.observe(event)

    def choose(self, turn: Turn[DurakView]) -> Move:
        view = turn.view
        guesser = Guesser(view, self.seat, self.options, self.memory)
        plays = self.shortlist(guesser.guess(self.rng), guesser)
        return as_move(best_on_average(plays, guesser, self.rng, self.effort), view, self.seat)

    @abstractmethod
    def shortlist(self, position: Position, guesser: Guesser) -> list[Play]: ...


class Normal(Thinker):
    """Notes trumps and high cards, and plays mostly by habit until the stock is gone."""

    lowest_noted, effort = 10, 600
    second_thoughts = 0.2
    """How often it looks past its habit before then, so that its leads are no sure sign."""

    def shortlist(self, position: Position, guesser: Guesser) -> list[Play]:
        if position.stock and self.rng.random() > self.second_thoughts:
            return [habit(position)]
        usual, *others = candidates(position)
        if not position.table and len(position.stock) > LAST_DRAWS:
            # On so few guesses a trump can look like a good lead by luck alone.
            others = [play for play in others if not play[0] & TRUMPS]
        return [usual, *others]


class Hard(Thinker):
    """Follows every card shown, weighs every play, and works out the ending."""

    lowest_noted, effort = 2, 2000

    def shortlist(self, position: Position, guesser: Guesser) -> list[Play]:
        plays = candidates(position)
        if len(plays) > 1 and len(position.ring) == 2 and guesser.certain:
            return Solver().best(position, plays)
        return plays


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
