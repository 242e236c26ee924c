"""When the others call, and so how risky a play is."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from engine.bots.cheat.guess import Holding
from engine.bots.cheat.habits import DUEL_PRIOR, PRIOR, Habits
from engine.games.cheat import CheatOptions
from models.player import Seat


class Exposure(IntEnum):
    """What would show a rival that a play is a lie."""

    NONE = 0
    CLOSE = 1
    """Nothing, but it is true only if the player had every such card that they cannot place."""
    ONE_OVER = 2
    """There is a card too many, if the earlier claims on the pile were true."""
    FAR_OVER = 3
    PILE = 4
    """Their own hand, with the cards that they laid on this pile."""
    HAND = 5


USUAL = dict(zip(Exposure, (0.03, 0.13, 0.2, 0.65, 0.6, 0.93), strict=True))
"""How often a stranger is taken to call."""
ONE_CARD_USUAL = USUAL | {Exposure.NONE: 0.09, Exposure.CLOSE: 0.4, Exposure.ONE_OVER: 0.4}
"""With one card a turn, piles are small and a player is more easily tempted."""
ROUND_DUEL_USUAL = USUAL | {Exposure.NONE: 0.3, Exposure.CLOSE: 0.4, Exposure.ONE_OVER: 0.6}
"""In rounds for two a caught lie loses the lead, so a stranger is given no benefit of the doubt."""


class Witness(NamedTuple):
    """What a rival may know of a rank, in one guess."""

    holding: Holding
    laid: int
    """How many true cards they have put on the pile."""
    heard: int
    """How many cards of the pile the other players have claimed to be of that rank."""


class Callers:
    def __init__(self, options: CheatOptions) -> None:
        self._copies, self._habits = options.copies + options.jokers, Habits()
        self._usual = ONE_CARD_USUAL if options.cards == 1 else USUAL
        self._rounds, self._prior = options.ranks == "same", PRIOR

    def begin_duel(self) -> None:
        if self._rounds:
            self._usual, self._prior = ROUND_DUEL_USUAL, DUEL_PRIOR

    def rates(self, seat: Seat, cheap: bool) -> dict[Exposure, float]:
        return {
            each: self._habits.rate((each, seat, cheap), usual, self._prior)
            for each, usual in self._usual.items()
        }

    def chances(
        self, seat: Seat, cheap: bool, witnesses: Sequence[Witness], count: int
    ) -> list[float]:
        """The chance that a rival calls a play of so many cards, in each guess."""
        rates, room = self.rates(seat, cheap), self._copies - count
        chances = {
            witness: sum(share * rates[each] for each, share in _exposures(witness, room))
            for witness in dict.fromkeys(witnesses)
        }
        return [chances[witness] for witness in witnesses]

    def note(
        self, seat: Seat, cheap: bool, witnesses: Mapping[Witness, int], count: int, called: bool
    ) -> None:
        """`witnesses` says in how many guesses each is found."""
        rates, fits = self.rates(seat, cheap), dict.fromkeys(Exposure, 0.0)
        for witness, guesses in witnesses.items():
            for each, share in _exposures(witness, self._copies - count):
                fits[each] += guesses * share * (rates[each] if called else 1 - rates[each])
        total = sum(fits.values())
        for each, fit in fits.items():
            if fit:
                self._habits.note((each, seat, cheap), fit / total if called else 0, fit / total)


@cache
def exposure(held: int, laid: int, heard: int, room: int) -> Exposure:
    """`room` is how many true cards can lie outside the play, if it is true."""
    if held + laid > room:
        return Exposure.HAND if held > room else Exposure.PILE
    over = held + laid + heard - room
    return Exposure(max(Exposure.NONE, min(Exposure.FAR_OVER, Exposure.CLOSE + over)))


@cache
def _exposures(witness: Witness, room: int) -> list[tuple[Exposure, float]]:
    holding, laid, heard = witness
    return [(exposure(held, laid, heard, room), p) for held, p in enumerate(holding) if p]
