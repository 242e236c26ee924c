"""Bots for Egyptian Rat Slap. They see every pattern, so what they model is a person's limits."""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import ClassVar

from engine.bots.bot import Advice, Bot, Thinking, Turn
from engine.game import Event
from engine.games.ers import (
    TRIES,
    Burned,
    Dealt,
    ErsOptions,
    ErsView,
    Flip,
    Flipped,
    Slap,
    Taken,
    patterns_in,
)
from engine.moves import Move, Pass
from models.card import Card
from models.player import Seat

QUICKEST, SLOWEST = 250, 900
"""In ms: nobody tells one card from another sooner, and a person has no longer to slap."""
SPREAD = 0.16
"""The standard deviation of the logarithm of a reaction time."""
PUZZLING = {
    "double": 0,
    "marriage": 30,
    "sandwich": 60,
    "divorce": 80,
    "tens": 90,
    "top_bottom": 110,
    "double_sandwich": 120,
    "run": 130,
    "tens_sandwich": 150,
}
"""How many ms longer each pattern takes to see than a double."""


class Human(Bot[ErsOptions, ErsView]):
    reflex: ClassVar[int]
    """The median time in ms to slap a double."""
    misses: ClassVar[float]
    """The share of doubles that go by unseen. Harder patterns do so more often."""
    twitches: ClassVar[float]
    """The share of piles slapped wrongly, of those that look like a pattern."""

    def choose(self, turn: Turn[ErsView]) -> Move:
        return Flip() if Flip in turn.kinds else self.react(turn.view)

    def react(self, view: ErsView) -> Move:
        if patterns := patterns_in(view.top, view.first, view.patterns):
            delay = min(PUZZLING[name] for name in patterns)
            seen = self.rng.random() > self.misses * (1 + delay / 150)
            return self.slap(self.reflex + delay) if seen else Pass()
        chance = self.twitches if deceives(view.top) else self.twitches / 10
        return self.slap(self.reflex) if self.rng.random() < chance else Pass()

    def slap(self, median: int) -> Move:
        ms = max(QUICKEST, round(median * self.rng.lognormvariate(0, SPREAD)))
        return Slap(ms) if ms <= SLOWEST else Pass()


class Flailing(Human):
    """Slaps now and then, without looking."""

    reflex = 780

    def react(self, view: ErsView) -> Move:
        return self.slap(self.reflex) if self.rng.random() < 0.15 else Pass()


class Easy(Human):
    reflex, misses, twitches = 740, 0.18, 0.08


class Normal(Human):
    reflex, misses, twitches = 590, 0.10, 0.05


class Hard(Human):
    """Follows the cards under the stacks, so it often knows what is coming."""

    reflex, misses, twitches = 480, 0.05, 0.03
    ready = 390
    """The median time in ms to slap a card that it was waiting for."""
    recall = 0.7
    """How often a card that it could foresee comes to mind in time."""

    def __init__(self, seat: Seat, options: ErsOptions, rng: Random, attended: bool) -> None:
        super().__init__(seat, options, rng, attended)
        self.stacks: list[deque[Card | None]] = []
        """Top first, with None for a card that has not been seen."""
        self.pile: deque[Card] = deque()
        """Bottom first, as it will go under a stack."""
        self.foreseen = False

    def observe(self, event: Event) -> None:
        match event:
            case Dealt(counts):
                self.stacks = [deque([None] * count) for count in counts]
            case Flipped(seat, card):
                self.foreseen = self.stacks[seat].popleft() is not None
                self.pile.append(card)
            case Burned(seat, cards):
                for card in cards:
                    self.stacks[seat].popleft()
                    self.pile.appendleft(card)
            case Taken(seat):
                self.stacks[seat].extend(self.pile)
                self.pile.clear()

    def react(self, view: ErsView) -> Move:
        right = bool(patterns_in(view.top, view.first, view.patterns))
        if not right and self.should_burn(view):
            return self.slap(self.reflex)
        if self.foreseen and self.rng.random() < self.recall:
            return self.slap(self.ready) if right else Pass()
        return super().react(view)

    def advise(self, turn: Turn[ErsView], played: Move) -> Thinking[Advice]:
        """Advice has none of the lapses that it plays with."""
        yield from ()
        view = turn.view
        if Flip in turn.kinds or (isinstance(played, Slap) and self.should_burn(view)):
            return Advice(played)
        if not patterns_in(view.top, view.first, view.patterns):
            return Advice(Pass())
        return Advice(played if isinstance(played, Slap) else Slap())

    def should_burn(self, view: ErsView) -> bool:
        """Whether a wrong slap would dig out a face card that its tries alone would not reach."""
        if not view.owed or payer(view) != self.seat:
            return False
        stack = enumerate(self.stacks[self.seat])
        depth = next((depth for depth, card in stack if not card or card.rank in TRIES), None)
        if depth is None or depth < view.owed or not self.stacks[self.seat][depth]:
            return False
        return within_reach(depth, view.owed, self.options.burn)


def deceives(top: Sequence[Card]) -> bool:
    """Whether the top two cards are easily taken for a pattern: close ranks, or two faces."""
    if len(top) < 2:
        return False
    return abs(top[0].rank - top[1].rank) == 1 or (top[0].rank in TRIES and top[1].rank in TRIES)


def payer(view: ErsView) -> Seat | None:
    """Who has the next try, seen while the latest card may still be slapped."""
    if view.player != view.challenger:
        return view.player
    others = ((view.player + step) % len(view.counts) for step in range(1, len(view.counts)))
    return next((seat for seat in others if view.counts[seat]), None)


def within_reach(depth: int, tries: int, burn: int) -> bool:
    """Whether the card under `depth` others can be flipped, burning once at most before a try."""
    if depth < 0 or not tries:
        return False
    return depth < tries or depth == burn or within_reach(depth - burn - 1, tries - 1, burn)


BOTS = {"random": Flailing, "easy": Easy, "normal": Normal, "hard": Hard}
