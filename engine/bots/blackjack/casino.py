"""Casino players: a flat bet, no insurance, and a chart."""

from abc import abstractmethod

from engine.bots.blackjack.strategy import Strategy, basic_strategy, like_the_house, rules_of_thumb
from engine.bots.bot import Bot, Turn
from engine.games.blackjack.casino import Bet, Insure
from engine.games.blackjack.state import BlackjackOptions
from engine.games.blackjack.view import BlackjackView
from engine.moves import Move, Pass

FLAT_BET = 10


class ChartPlayer(Bot[BlackjackOptions, BlackjackView]):
    @abstractmethod
    def strategy(self) -> Strategy: ...

    def choose(self, turn: Turn[BlackjackView]) -> Move:
        if Insure in turn.kinds:
            return Pass()
        view = turn.view
        if Bet in turn.kinds:
            return Bet(min(FLAT_BET, view.most_bet))
        assert view.house
        (house,) = filter(None, view.house.cards)
        return next(filter(turn.allows, self.strategy().moves([*filter(None, view.hand)], house)))


class Easy(ChartPlayer):
    def strategy(self) -> Strategy:
        return like_the_house()


class Normal(ChartPlayer):
    def strategy(self) -> Strategy:
        return rules_of_thumb()


class Hard(ChartPlayer):
    def strategy(self) -> Strategy:
        return basic_strategy(self.options.decks, self.options.soft17)
