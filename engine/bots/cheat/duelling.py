"""Trying moves out in duels, from what a seat believes about its one rival."""

from collections.abc import Sequence
from functools import cached_property

from engine.bots.cheat.callers import Exposure
from engine.bots.cheat.duel import RIVAL, US, Duel, Style, draw_lucks
from engine.bots.cheat.guess import Guess, ranks_of
from engine.bots.cheat.odds import mean
from engine.bots.cheat.reader import Reader
from engine.bots.cheat.simple import CheatBot, Laying, without
from engine.games.cheat import CheatView, Played, is_lie
from models.card import Card
from models.player import Seat

DUELS = 12
"""How many games are played out for each move that is tried."""
OUR_CALLS = [0.97 if each >= Exposure.PILE else 0.02 for each in Exposure]
"""How often we expect to call, at each `Exposure` of the rival's."""
HUNCH = 0.15
"""Calls for no reason would be our good luck, so they count only beyond this rate."""


class Duelling:
    def __init__(self, bot: CheatBot, reader: Reader, view: CheatView, rival: Seat) -> None:
        self._bot, self._reader, self._view, self._rival = bot, reader, view, rival
        self._lucks = [draw_lucks(bot.rng) for _ in range(DUELS)]

    def chance(self, laying: Laying, risk: float) -> float:
        """Of winning after a play of ours, which has this risk of a call."""
        (cards, claim), guesses = laying, self._reader.count.guesses
        called = self._play_out(guesses, claim, US if is_lie(cards, claim) else RIVAL, cards)
        return risk * called + (1 - risk) * self._play_out(guesses, claim, None, cards)

    def gain(self, played: Played, lied: bool) -> float:
        """What a call would gain, if the play is a lie or if it is not."""
        guesses = self._reader.imagine(lied, DUELS)
        called = self._play_out(guesses, played.claim, RIVAL if lied else US)
        return called - self._play_out(guesses, played.claim, None)

    def _play_out(
        self, guesses: Sequence[Guess], claim: str, taker: int | None, cards: Sequence[Card] = ()
    ) -> float:
        """The chance of winning after this claim, if we lay any `cards` and `taker` picks up."""
        hand, results = ranks_of(without(self._view.hand, cards)), []
        for guess, lucks in zip(guesses, self._lucks, strict=False):
            theirs = guess.hands[self._rival]
            unseen = guess.filled([*theirs, *guess.pile])
            hands, pile = [hand, unseen[: len(theirs)]], unseen[len(theirs) :] + ranks_of(cards)
            if taker is not None:
                hands[taker], pile = hands[taker] + pile, []
            results.append(self._duel.play_out(hands, pile, US if cards else RIVAL, claim, lucks))
        return (1 + mean(results)) / 2

    @cached_property
    def _duel(self) -> Duel:
        calls, cheap_calls = self._rival_calls(cheap=False), self._rival_calls(cheap=True)
        covers = 1 - max(calls[Exposure.CLOSE], cheap_calls[Exposure.CLOSE])
        situation = self._reader.situation(self._rival)._replace(cheap=False)
        theirs = Style(self._reader.liars.rate("covers", situation), calls, cheap_calls)
        styles = Style(covers, OUR_CALLS, OUR_CALLS), theirs
        return Duel(self._view.most, self._bot.copies, self._view.ranks, styles)

    def _rival_calls(self, *, cheap: bool) -> list[float]:
        calls = self._reader.callers.rates(self._rival, cheap)
        for hunch in Exposure.NONE, Exposure.CLOSE:
            calls[hunch] = max(0, calls[hunch] - HUNCH) / (1 - HUNCH)
        return [*calls.values()]
