"""How the others choose their plays, and so what a play says about the cards behind it."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from engine.bots.cheat.habits import DUEL_PRIOR, Habits, Occasion
from engine.games.cheat import CheatOptions
from models.player import Seat

USUAL = {"covers": 0.07, "pads": 0.2, "bluffs": 0.2, "dares": 0.35}
"""How often a stranger lies with no need, claims more true cards than they have, lies where they
could skip, and adds one more card to a lie."""
LEADER_USUAL = USUAL | {"covers": 0.3}
"""The first play of a round is seldom called, so it invites a lie."""
DUEL_USUAL = USUAL | {"pads": 0.05, "bluffs": 0.1, "slips": 0.4}
"""One to one, a claim of too many cards is seen through, so other lies take its place. `slips` is
`covers` for a player who has a card that would wait longer than their true ones."""
ROUND_DUEL_USUAL = DUEL_USUAL | {"covers": 0.3}
"""Where a rank is claimed again and again, true cards are worth keeping."""
HOLDS_BACK = 0.1
"""How often a player claims fewer true cards than they could."""
LIKING = (0.015, 0.15, 1.0, 2.5)
"""How readily a rank is chosen, by how many of it are held."""
LAST_LIE = 0.1
"""A last play is always called, so one that need not be a lie seldom is."""


class Case(NamedTuple):
    """What may be behind a play."""

    true: int
    """How many true cards the player had."""
    lied: bool


class Situation(NamedTuple):
    """A player who has to move."""

    seat: Seat
    held: int
    may_skip: bool
    has_choice: bool
    """Whether there is more than one rank to claim."""
    leads: bool
    """Whether they begin a round."""
    again: bool
    """Whether they have already laid in this round."""
    cheap: bool
    """Whether the pile is so small that what is done on it may only be bait."""
    duel: bool
    fullest: int
    """The most cards that they hold of one rank, where that is known and ranks rise. Else 0."""


class Liars:
    def __init__(self, options: CheatOptions) -> None:
        self._options, self._habits = options, Habits()
        self._duel_usual = ROUND_DUEL_USUAL if options.ranks == "same" else DUEL_USUAL

    def rate(self, habit: str, situation: Situation) -> float:
        occasion = _occasion(habit, situation)
        if situation.duel:
            return self._habits.rate(occasion, self._duel_usual[habit], DUEL_PRIOR)
        return self._habits.rate(occasion, (LEADER_USUAL if situation.leads else USUAL)[habit])

    def likelihoods(self, situation: Situation, count: int) -> dict[Case, float]:
        """How likely a play of so many cards is, in each case. With none, it is a skip."""
        options = self._options
        pads, bluffs, dares = (self.rate(each, situation) for each in ("pads", "bluffs", "dares"))
        most, bluffs = min(options.cards, situation.held), bluffs if situation.may_skip else 1
        possible = range(min(options.copies + options.jokers, situation.held) + 1)
        if not count:
            return {Case(true, False): HOLDS_BACK / 4 if true else 1 - bluffs for true in possible}

        likelihoods: dict[Case, float] = {}
        for true in possible:
            padding = pads if situation.has_choice or situation.duel or true < 2 else pads**2
            if count > true:
                size = dares ** (count - true - 1) * (1 - dares if count < most else 1)
                lie, truth = size * (padding if true else bluffs), 0.0
            else:
                size = 1 - HOLDS_BACK if count == min(true, most) else HOLDS_BACK / (true - 1)
                size *= 1 - padding if true < most else 1
                covers = self.rate(self._needless(situation, true), situation)
                lie, truth = size * covers, size * (1 - covers)
            if count == situation.held:
                forced = count == 1 and not (situation.may_skip or situation.has_choice)
                lie, truth = (0, 1) if truth else (lie if forced else lie * LAST_LIE, 0)
            liking = LIKING[min(true, len(LIKING) - 1)] if situation.has_choice else 1
            if options.fours == "discard" and true >= options.copies:
                liking *= HOLDS_BACK
            likelihoods |= {Case(true, True): lie * liking, Case(true, False): truth * liking}
        return {case: likelihood for case, likelihood in likelihoods.items() if likelihood}

    def note_play(self, situation: Situation, count: int, cases: Mapping[Case, float]) -> None:
        """Learn what the size of a play shows, before any card of it is seen."""
        most = min(self._options.cards, situation.held)
        shares = [(true, share) for (true, _lied), share in cases.items()]
        if situation.may_skip:
            self._note("bluffs", situation, [(count > 0, s) for true, s in shares if not true])
        self._note(
            "pads",
            situation,
            [
                (count > true, s)
                for true, s in shares
                if 0 < true < most and (true == 1 or situation.duel)
            ],
        )
        dares = [(count > true + 1, s) for true, s in shares if true < min(count, most - 1)]
        self._note("dares", situation, dares)

    def note_cards(
        self, situation: Situation, count: int, cases: Mapping[Case, float], lie: float
    ) -> None:
        """It is now this likely to have been a `lie`. One that was forced says nothing."""
        needless = defaultdict(list)
        for lied, chance in (True, lie), (False, 1 - lie):
            fitting = {case.true: share for case, share in cases.items() if case.lied == lied}
            total = sum(fitting.values())
            for true, share in fitting.items():
                if true >= count and share:
                    needless[self._needless(situation, true)].append((lied, chance * share / total))
        for habit, shares in needless.items():
            self._note(habit, situation, shares)

    def _needless(self, situation: Situation, true: int) -> str:
        """The habit that would make a player lie who has so many true cards."""
        most, fullest = self._options.cards, situation.fullest
        # With one card a turn, a true one is itself the best to shed, unless another rank has more.
        return "slips" if fullest > most and (most > 1 or true < fullest) else "covers"

    def _note(self, habit: str, situation: Situation, shares: list[tuple[bool, float]]) -> None:
        happened = sum(share for did, share in shares if did)
        weight = sum(share for _did, share in shares)
        self._habits.note(_occasion(habit, situation), happened, weight)


def _occasion(habit: str, situation: Situation) -> Occasion:
    """One to one, a lead is like any other first claim: we know what the player holds."""
    kind = habit, situation.leads and not situation.duel
    in_round = situation.leads or situation.may_skip
    return kind, situation.seat, situation.again if in_round else situation.cheap
