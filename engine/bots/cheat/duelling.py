"""Trying moves out in duels, from what a seat believes about its one rival."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

from engine.bots.cheat.callers import Exposure
from engine.bots.cheat.duel import RIVAL, US, Duel, Style, draw_lucks
from engine.bots.cheat.guess import Guess, ranks_of
from engine.bots.cheat.odds import mean
from engine.bots.cheat.reader import Reader
from engine.bots.cheat.round_duel import HOLD_BACK, Rival, Round, RoundDuel
from engine.bots.cheat.simple import CheatBot, Laying, true_cards, without
from engine.games.cheat import CheatView, Played, is_lie
from models.card import Card
from models.player import Seat

DUELS = 20
"""How many games are played out for each move that is tried."""
TRIED = 5
"""How many of the likeliest plays are tried, where the ranks rise."""
OUR_CALLS = [0.97 if each >= Exposure.PILE else 0.02 for each in Exposure]
"""How often we expect to call there, at each `Exposure` of the rival's."""
HUNCH = 0.15
"""Calls for no reason would be our good luck, so they count only beyond this rate."""

Lucks = Sequence[tuple[float, float]]


class Duelling(ABC):
    caught = 1.0
    """How far the games that are played out after a caught lie of ours are believed."""

    def __init__(self, bot: CheatBot, reader: Reader, view: CheatView, rival: Seat) -> None:
        self._bot, self._reader, self._view, self._rival = bot, reader, view, rival
        self._lucks = [draw_lucks(bot.rng) for _ in range(DUELS)]

    @abstractmethod
    def shortlist(self, plays: Sequence[tuple[Laying, float]]) -> list[Laying]:
        """Those that are worth playing out. They come with their risks, the likeliest first."""

    def chance(self, laying: Laying, risk: float) -> float:
        """Of winning after a play of ours, which has this risk of a call."""
        (cards, claim), guesses = laying, self._reader.count.guesses
        taker, weight = (US, risk * self.caught) if is_lie(cards, claim) else (RIVAL, risk)
        takers = {taker: weight, None: 1 - risk}
        return sum(p * self._chance(guesses, claim, each, cards) for each, p in takers.items() if p)

    def gain(self, played: Played, lied: bool) -> float:
        """What a call would gain, if the play is a lie or if it is not."""
        guesses = self._reader.imagine(lied, DUELS)
        called = self._chance(guesses, played.claim, RIVAL if lied else US, None)
        return called - self._chance(guesses, played.claim, None, None)

    def _chance(
        self, guesses: Sequence[Guess], claim: str, taker: int | None, cards: Sequence[Card] | None
    ) -> float:
        """After this claim, made with our `cards` or else by the rival, and any pick-up."""
        hand, laid = ranks_of(without(self._view.hand, cards or ())), ranks_of(cards or ())
        results = []
        for guess, lucks in zip(guesses, self._lucks, strict=False):
            theirs = guess.hands[self._rival]
            unseen = guess.filled([*theirs, *guess.pile])
            hands, pile = [hand, unseen[: len(theirs)]], unseen[len(theirs) :] + laid
            if taker is not None:
                hands[taker], pile = hands[taker] + pile, []
            results.append(self._play_out(hands, pile, claim, taker, cards, lucks))
        return (1 + mean(results)) / 2

    @abstractmethod
    def _play_out(
        self,
        hands: list[list[str]],
        pile: list[str],
        claim: str,
        taker: int | None,
        cards: Sequence[Card] | None,
        lucks: Lucks,
    ) -> float: ...

    def _rival_habit(self, habit: str, *, again: bool = False) -> float:
        situation = self._reader.situation(self._rival)._replace(cheap=False, again=again)
        return self._reader.liars.rate(habit, situation)


class RisingDuelling(Duelling):
    def shortlist(self, plays: Sequence[tuple[Laying, float]]) -> list[Laying]:
        return [laying for laying, _risk in plays[:TRIED]]

    def _play_out(
        self,
        hands: list[list[str]],
        pile: list[str],
        claim: str,
        taker: int | None,
        cards: Sequence[Card] | None,
        lucks: Lucks,
    ) -> float:
        return self._duel.play_out(hands, pile, RIVAL if cards is None else US, claim, lucks)

    @cached_property
    def _duel(self) -> Duel:
        calls, cheap_calls = self._rival_calls(cheap=False), self._rival_calls(cheap=True)
        covers = 1 - max(calls[Exposure.CLOSE], cheap_calls[Exposure.CLOSE])
        theirs = Style(self._rival_habit("slips"), calls, cheap_calls)
        styles = Style(covers, OUR_CALLS, OUR_CALLS), theirs
        return Duel(self._view.most, self._bot.copies, self._view.ranks, styles)

    def _rival_calls(self, *, cheap: bool) -> list[float]:
        calls = self._reader.callers.rates(self._rival, cheap)
        for hunch in Exposure.NONE, Exposure.CLOSE:
            calls[hunch] = max(0, calls[hunch] - HUNCH) / (1 - HUNCH)
        return [*calls.values()]


class RoundDuelling(Duelling):
    caught = 0.6
    """The lead is worth more to a real rival than to the one that we imagine."""

    def shortlist(self, plays: Sequence[tuple[Laying, float]]) -> list[Laying]:
        """One of each kind, with no lie so large that the rival must see through it."""
        kinds: dict[tuple[int, int, bool], Laying] = {}
        held = {claim: len(true_cards(self._view.hand, claim)) for (_, claim), _risk in plays}
        oddest = min(filter(None, held.values()), default=0)
        for (cards, claim), risk in plays:
            true, lie = held[claim], is_lie(cards, claim)
            # Who calls every lead may soon stop, and then our larger sets must still be there.
            if risk >= HOLD_BACK and oddest < true < len(self._view.hand):
                continue
            keeps_one = not lie and risk < HOLD_BACK
            if not cards or min(true, self._view.most) - keeps_one <= len(cards) <= max(1, true):
                kinds.setdefault((true, len(cards), lie), (cards, claim))
        return [*kinds.values()]

    def _play_out(
        self,
        hands: list[list[str]],
        pile: list[str],
        claim: str,
        taker: int | None,
        cards: Sequence[Card] | None,
        lucks: Lucks,
    ) -> float:
        reader = self._reader
        if taker is not None:
            return self._duel.play_out(hands, pile, Round(1 - taker), lucks)
        if cards is not None and not cards and self._view.skipped:
            return self._duel.play_out(hands, [], Round(US), lucks)
        ours = reader.claimed(self._bot.seat, claim) + len(cards or ())
        true = reader.count.true_in_pile(claim) + len(true_cards(cards or (), claim))
        player, skipped = (US, False) if cards is None else (RIVAL, not cards)
        start = Round(player, claim, (ours, len(pile) - ours), true, skipped)
        return self._duel.play_out(hands, pile, start, lucks)

    @cached_property
    def _duel(self) -> RoundDuel:
        rival = Rival(
            covers=self._rival_habit("covers"),
            covers_again=self._rival_habit("covers", again=True),
            pads=self._rival_habit("pads"),
            bluffs=self._rival_habit("bluffs", again=True),
            calls=[*self._reader.callers.rates(self._rival, cheap=True).values()],
        )
        return RoundDuel(self._bot.options, self._view.ranks, rival)


DUELLINGS: dict[str, type[Duelling]] = {"up": RisingDuelling, "same": RoundDuelling}
"""By how the ranks follow each other."""
