"""Blackjack: the pot game, played against each other, and the casino game, against the house."""

from engine.game import MOST_SEATS, Game, Outcome
from engine.games.blackjack import casino, pot
from engine.games.blackjack.events import WentOut
from engine.games.blackjack.state import BlackjackOptions, BlackjackState
from engine.games.blackjack.view import view
from engine.steps import Script
from engine.table import Table
from models.card_group import CardGroup


def seats(options: BlackjackOptions) -> range:
    return range(options.fewest_players, MOST_SEATS + 1)


def new_state(options: BlackjackOptions, hands: list[CardGroup]) -> BlackjackState:
    return (pot.PotState if options.mode == "pot" else casino.CasinoState)(options, hands)


def script(table: Table, state: pot.PotState | casino.CasinoState) -> Script[Outcome]:
    """Play the rounds, or as many as the players can pay for."""
    options = state.options
    while state.round < options.rounds and len(state.seated) >= options.fewest_players:
        if isinstance(state, pot.PotState):
            yield from pot.play_round(table, state)
        else:
            yield from casino.play_round(table, state)
        state.settled = state.round
        for seat in [seat for seat in state.seated if state.spots[seat].chips < options.price]:
            state.seated.remove(seat)
            table.emit(WentOut(seat))
    chips = state.standing()
    house_won = options.mode == "casino" and max(chips) <= options.chips
    richest = tuple(seat for seat in table.seats if chips[seat] == max(chips))
    reason = "rounds" if state.round == options.rounds else "broke"
    return Outcome(() if house_won else richest, reason, chips)


def repairable(options: BlackjackOptions) -> bool:
    """For a pot, a new hole card could contradict the cards that its player went on to take."""
    return options.mode == "casino"


GAME = Game("blackjack", BlackjackOptions, seats, 3, new_state, script, view, repairable)
