"""A card counter: it follows the cards that it has seen, learns who lies, and plays the odds."""

from math import exp
from random import Random

from engine.bots.bot import Advice, Thinking, Turn
from engine.bots.cheat.advice import advise
from engine.bots.cheat.normal import Normal
from engine.bots.cheat.prospects import Prospects
from engine.bots.cheat.reader import Reader
from engine.bots.cheat.simple import Laying
from engine.game import Event
from engine.games.cheat import CheatOptions, CheatView, Dealt, Played
from engine.moves import Move
from models.card import rank_name
from models.player import Seat

WOBBLE = 0.01
"""Plays whose chances differ by about this share of the best are each chosen at times."""
RESTRAINT = 0.04
"""What a call must add to its chance of winning, once it is as weary as 1."""
DUEL_MARGIN = 0.02
"""So few duels are played out that a smaller gain than this is probably chance."""
PLAIN = 0.8
"""In a duel, a lie that is this likely is called, whatever it seems to gain."""


class Hard(Normal):
    def __init__(self, seat: Seat, options: CheatOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self._reader: Reader | None = None

    def observe(self, event: Event) -> None:
        super().observe(event)
        if isinstance(event, Dealt):
            ranks = [*map(rank_name, self.options.all_ranks)]
            self._reader = Reader(self.seat, self.options, ranks, event.counts, 0, self.rng)
        elif self._reader:
            self._reader.observe(event)

    def advise(self, turn: Turn[CheatView], played: Move) -> Thinking[Advice]:
        yield from ()
        return advise(self.prospects(turn.view), turn, played)

    def prospects(self, view: CheatView) -> Prospects:
        if not self._reader:  # It has taken over a game in progress.
            table = view.ranks, view.counts, view.pile
            self._reader = Reader(self.seat, self.options, *table, self.rng)
        self._reader.look(view.hand)
        return Prospects(self, self._reader, view)

    def lay(self, view: CheatView, may_skip: bool) -> Laying:
        plays = self.prospects(view).plays(may_skip)
        best = max(play.chance for play in plays)
        if best == 1:
            return next(play.laying for play in plays if play.chance == 1)
        weights = [exp((play.chance - best) / (WOBBLE * best + 1e-4)) for play in plays]
        return self.rng.choices(plays, weights)[0].laying

    def calls(self, view: CheatView, played: Played) -> bool:
        """One to one, a pass has nothing to hide: the rival can tell what we hold."""
        if view.counts[played.seat] and (prospects := self.prospects(view)).duelling:
            doubt, gain, *_ = prospects.call(played)
            # In rounds a right call wins the lead, and letting lies go only drags the game out.
            if self.options.ranks == "same" and doubt > 0.5:
                return doubt == 1 or gain > -2 * DUEL_MARGIN
            return gain > DUEL_MARGIN or doubt > PLAIN
        return super().calls(view, played)

    def wants_to_call(self, view: CheatView, played: Played) -> bool:
        call = self.prospects(view).call(played)
        return call.is_due or call.gain > RESTRAINT * self.weariness(view) ** 2
