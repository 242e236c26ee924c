"""What each move would make of a seat's chance of winning."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from engine.bots.cheat.duelling import DUELLINGS
from engine.bots.cheat.guess import Guess
from engine.bots.cheat.normal import Normal
from engine.bots.cheat.odds import mean
from engine.bots.cheat.race import Race
from engine.bots.cheat.reader import Reader
from engine.bots.cheat.simple import Laying, true_cards, without
from engine.games.cheat import CheatView, Played, is_lie
from models.card import JOKER, Card, card
from models.player import Seat

PILES = 6
"""How many guesses at the pile are tried before a move."""
CLAIMS = 6
"""How many ranks are considered, where there is a choice."""
LIKELY = 0.55
"""The doubt at which a lie is called, where letting such lies go would lose the game."""
LIVELY = 2
"""After so many wrong calls by the others, they can be relied on to do some of the calling."""
HARMLESS = 3
"""A rival with this many cards more than we hold is not worth a risk."""
PLAYED_OUT = 0.9
"""In a duel, how much the games that are played out count. The race breaks their ties."""


class PlayProspect(NamedTuple):
    laying: Laying
    risk: float
    """The chance that it is called."""
    chance: float
    wants_pile: bool = False
    """Whether it is a lie that does best by being caught."""


class CallProspect(NamedTuple):
    doubt: float
    """The chance that the play is a lie."""
    gain: float
    """How much likelier we are to win if we call than if we pass."""
    wants_pile: bool
    """Whether even a wrong call would gain something."""
    is_due: bool
    """Whether it must be called, whatever that seems to gain."""


class Prospects:
    def __init__(self, bot: Normal, reader: Reader, view: CheatView) -> None:
        self.bot, self.reader, self.view = bot, reader, view
        self._me, self._rng = bot.seat, bot.rng
        self._rivals = [seat for seat in bot.seats(view) if seat != bot.seat]
        kind = DUELLINGS.get(bot.options.ranks) if len(self._rivals) == 1 else None
        self.duelling = kind(bot, reader, view, *self._rivals) if kind else None
        counts, guesses = range(1, min(view.most, len(view.hand)) + 1), reader.count.guesses
        self._race = cache(lambda claim: Race(bot.seat, bot.options, view, claim))
        self._risks = cache(lambda claim: reader.risks(bot.seat, claim, counts, guesses))
        self._caught = cache(lambda claim, caller: self._picking_up(claim, self._piles, caller))

    def plays(self, may_skip: bool) -> list[PlayProspect]:
        """Those that are worth a thought."""
        layings = [*self._layings(), *([((), self.view.claims[0])] if may_skip else [])]
        plays = sorted(map(self._in_race, layings), key=lambda play: -play.chance)
        if not self.duelling:
            return plays
        tried = self.duelling.shortlist([(play.laying, play.risk) for play in plays])
        return [self._played_out(play) for play in plays if play.laying in tried]

    def play(self, laying: Laying) -> PlayProspect:
        return self._played_out(self._in_race(laying))

    def saving(self, cards: Sequence[Card]) -> float:
        """What it would gain to be rid of these cards for nothing."""
        race, hand = self._race(self.view.claims[0]), self.view.hand
        return race.chance(without(hand, cards)) - race.chance(hand)

    def doubt(self, played: Played) -> float:
        if self.bot.is_proven(self.view, played):
            return 1
        doubt = self.reader.doubt()
        return self.bot.doubt(self.view, played) if doubt is None else doubt

    def call(self, played: Played) -> CallProspect:
        doubt = self.doubt(played)
        gain = self.duelling.gain if self.duelling else self._gain
        right, wrong = gain(played, lied=True), gain(played, lied=False) if doubt < 1 else 0
        is_due = doubt == 1 or (doubt > LIKELY and self._would_run_away(played.seat))
        return CallProspect(doubt, doubt * right + (1 - doubt) * wrong, wrong > 0, is_due)

    def _would_run_away(self, rival: Seat) -> bool:
        """Whether letting this rival's likely lies go costs more than the race shows.

        In rounds, they lay a whole hand away on one rank. With one card a turn and nobody else
        calling, they lay one at every turn, and keep trying to go out.
        """
        view, held = self.view, len(self.view.hand)
        if self.duelling:
            return False
        if self.bot.options.ranks == "same":
            return True
        behind = any(view.counts[seat] < held for seat in self._rivals)
        alone = view.most == 1 and self.reader.wrong_calls < LIVELY
        return alone and behind and view.counts[rival] < held + HARMLESS

    def _gain(self, played: Played, lied: bool) -> float:
        """What a call would gain, if the play is a lie or if it is not."""
        race, hand, pile = self._race(played.claim), self.view.hand, self.view.pile
        guesses = self.reader.imagine(lied, PILES)
        risks = self.reader.risks(played.seat, played.claim, [played.count], guesses)[played.count]
        if lied:
            ours = race.chance(hand, self._me, played.seat, pile)
            theirs = {seat: race.chance(hand, seat, played.seat, pile) for seat in risks}
        else:
            ours = self._picking_up(played.claim, _piles_of(guesses), played.seat)
            theirs = {seat: race.chance(hand, played.seat, seat, pile) for seat in risks}
        # Where another calls as well, we share what comes of it or are the quicker half the time.
        joined = sum(risk * (ours - theirs[seat]) / 2 for seat, risk in risks.items())
        return joined + (1 - sum(risks.values())) * (ours - race.chance(hand))

    def _layings(self) -> Iterator[Laying]:
        view = self.view
        hand = self._rng.sample(view.hand, len(view.hand))
        claims = self.bot.best_claims(view)
        if self.duelling:  # Ranks of which we hold as many are alike there.
            claims = [*{len(true_cards(hand, claim)): claim for claim in claims}.values()]
        for claim in claims[:CLAIMS]:
            true, plan = true_cards(hand, claim), self._race(claim).plan
            false = without(hand, true)
            for count in range(1, min(view.most, len(hand)) + 1):
                lies = [plan.lie(hand, count)]
                if count <= len(true):
                    yield true[:count], claim
                elif true:
                    lies.append([*true, *plan.lie(false, count - len(true))])
                if true and count <= len(false):
                    lies.append(plan.lie(false, count))
                unlike = {tuple(sorted(face.rank for face in lie)): lie for lie in lies}
                yield from ((lie, claim) for lie in unlike.values() if is_lie(lie, claim))

    def _in_race(self, laying: Laying) -> PlayProspect:
        cards, claim = laying
        race, rest = self._race(claim), without(self.view.hand, cards)
        if not cards:
            return PlayProspect(laying, 0, race.chance(rest))
        risks, lie = self._risks(claim)[len(cards)], is_lie(cards, claim)
        risk, quiet = sum(risks.values()) if rest else 1, race.chance(rest)
        if lie:
            caught = self._caught(claim, max(risks, key=risks.__getitem__))
            return PlayProspect(laying, risk, risk * caught + (1 - risk) * quiet, caught > quiet)
        if not rest:
            return PlayProspect(laying, risk, 1)
        pile = self.view.pile + len(cards)
        lured = sum(each * race.chance(rest, self._me, seat, pile) for seat, each in risks.items())
        return PlayProspect(laying, risk, lured + (1 - risk) * quiet)

    def _played_out(self, play: PlayProspect) -> PlayProspect:
        if not self.duelling or play.chance == 1:
            return play
        chance = self.duelling.chance(play.laying, play.risk)
        return PlayProspect(
            play.laying, play.risk, PLAYED_OUT * chance + (1 - PLAYED_OUT) * play.chance
        )

    def _picking_up(self, claim: str, piles: Sequence[list[Card]], right: Seat) -> float:
        race = self._race(claim)
        return mean(race.chance([*self.view.hand, *pile], right) for pile in piles)

    @cached_property
    def _piles(self) -> list[list[Card]]:
        return _piles_of(self.reader.count.guesses[:PILES])


def _piles_of(guesses: Sequence[Guess]) -> list[list[Card]]:
    """A plan minds only ranks, so any suit will do."""
    piles = (guess.filled(guess.pile) for guess in guesses)
    return [[JOKER if rank == JOKER.index else card("S" + rank) for rank in each] for each in piles]
