"""What may be behind one play of a rival's, and the guesses played on from it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import compress

from engine.bots.cheat.guess import WILD, Guess, Holding
from engine.bots.cheat.liars import Case, Situation
from engine.bots.cheat.spares import SpareFirst
from engine.games.cheat import Played

MISCOUNT = 0.06
"""The chance that every guess is wrong about a hand."""
PLANNED = 0.8
"""How often a liar is taken to lay the cards that we would, rather than any."""
CREDIT, MODESTY, LEADING, GOING_OUT = 0.83, 0.6, 1.7, 0.1
"""What the odds of a lie are multiplied by, the power that long odds are raised to, and further
factors for a round's first play and a player's last. They were fitted to games between bots."""


class Claim:
    def __init__(
        self,
        played: Played,
        holdings: Sequence[Holding],
        likelihoods: Mapping[Case, float],
        unseen: int,
        spare_first: SpareFirst,
    ) -> None:
        """There is a holding for each guess. So many true cards are `unseen` by us."""
        self._played, self._holdings, self._spare_first = played, holdings, spare_first
        self._weights: dict[Holding, dict[Case, float]] = {}
        totals = {
            case: MISCOUNT * likelihood / 2**case.true
            for case, likelihood in likelihoods.items()
            if case.true <= unseen
        }
        for holding, guesses in Counter(holdings).items():
            self._weights[holding] = weights = {
                case: holding[case.true] * likelihoods[case]
                for case in totals
                if case.true < len(holding)
            }
            for case, weight in weights.items():
                totals[case] += weight * guesses / len(holdings)
        self._total = sum(totals.values())
        self.cases = {case: weight / self._total for case, weight in totals.items()}
        """The chance of each."""

    def doubt(self, situation: Situation) -> float:
        """The chance of a lie, corrected for what the guesses are known to get wrong."""
        truth = sum(share for case, share in self.cases.items() if not case.lied)
        if not truth:
            return 1
        odds: float = max(0, 1 - truth) / truth
        if not situation.duel:  # One to one, we know which cards the rival had.
            odds = CREDIT * min(odds, odds**MODESTY) * (LEADING if situation.leads else 1)
        if self._played.count == situation.held:
            odds *= GOING_OUT
        return odds / (1 + odds)

    def share_of(self, marked: Sequence[bool]) -> float | None:
        """How likely the guesses that are `marked` now seem, if any guess fits the play."""
        fits = [sum(self._weights[holding].values()) for holding in self._holdings]
        return sum(compress(fits, marked)) / sum(fits) if any(fits) else None

    def play_on(self, guesses: Sequence[Guess], lie: float, truth: float) -> None:
        """What has happened since would be this likely after a lie, and after the truth.

        A guess that fits the play badly is not dropped, or soon all would be copies of one. It is
        mended to fit a case that is drawn from what they all say together.
        """
        evidence = {case: lie if case.lied else truth for case in self.cases}
        common = [share * evidence[case] for case, share in self.cases.items()]
        if not any(common):  # Only a forged record shows what cannot be.
            common = [*self.cases.values()]
        usual = sum(common) * self._total
        for guess, holding in zip(guesses, self._holdings, strict=False):
            weights = self._weights[holding]
            own = [weight * evidence[case] for case, weight in weights.items()]
            if guess.rng.random() * usual < sum(own):
                (case,) = guess.rng.choices([*weights], own)
            else:
                (case,) = guess.rng.choices([*self.cases], common)
            self._lay(guess, case)

    def _lay(self, guess: Guess, case: Case) -> None:
        seat, claim = self._played.seat, self._played.claim
        guess.settle(seat, claim, case.true)
        hand, count = guess.hands[seat], self._played.count
        if case.lied:
            laid = guess.rng.sample(hand, len(hand))
            if guess.rng.random() < PLANNED:
                laid = self._spare_first(laid)
            # The spare cards may all be true, and a lie needs one that is not.
            if false := [at for at, rank in enumerate(laid) if rank not in (claim, WILD)]:
                laid.insert(0, laid.pop(false[0]))
        else:
            laid = sorted(hand, key=lambda rank: (rank != claim, rank != WILD))
        guess.lay(seat, laid[:count])
