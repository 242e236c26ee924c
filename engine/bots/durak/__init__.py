"""Bots for Durak."""

from engine.bots.bot import Bot, RandomBot, Turn
from engine.games.durak.state import DurakOptions, DurakView, worth
from engine.moves import CardMove, Move


class Easy(Bot[DurakOptions, DurakView]):
    """Always plays its lowest legal card, trumps last."""

    def choose(self, turn: Turn[DurakView]) -> Move:
        moves, trump = turn.moves, turn.view.trump
        singles = [move for move in moves if isinstance(move, CardMove) and len(move.cards) == 1]
        return min(singles, key=lambda move: worth(move.cards[0], trump)) if singles else moves[0]


BOTS = {"random": RandomBot, "easy": Easy, "normal": Easy, "hard": Easy}
