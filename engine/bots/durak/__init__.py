"""Bots for Durak."""

from random import Random

from engine.bots.bot import Bot, RandomBot, Turn
from engine.bots.durak.habits import candidates
from engine.bots.durak.memory import Guesser, Memory
from engine.bots.durak.position import Play, bits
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


class Normal(Bot[DurakOptions, DurakView]):
    """Plays by rules of thumb, and remembers nothing."""

    effort = 600

    def choose(self, turn: Turn[DurakView]) -> Move:
        view = turn.view
        guesser = Guesser(view, self.seat, self.options, Memory())
        plays = candidates(guesser.guess(self.rng))
        return as_move(best_on_average(plays, guesser, self.rng, self.effort), view, self.seat)


class Hard(Bot[DurakOptions, DurakView]):
    """Follows every card shown, tries its plays on guessed deals, and works out the ending."""

    effort = 2000

    def __init__(self, seat: Seat, options: DurakOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self.memory = Memory()

    def observe(self, event: Event) -> None:
        self.memory.observe(event)

    def choose(self, turn: Turn[DurakView]) -> Move:
        view = turn.view
        guesser = Guesser(view, self.seat, self.options, self.memory)
        position = guesser.guess(self.rng)
        plays = candidates(position)
        if len(plays) > 1 and len(position.ring) == 2 and guesser.certain:
            plays = Solver().best(position, plays)
        return as_move(best_on_average(plays, guesser, self.rng, self.effort), view, self.seat)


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
