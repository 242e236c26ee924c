"""The bots that remember nothing and plan nothing."""

from abc import abstractmethod
from collections.abc import Sequence

from engine.bots.bot import Bot, Turn
from engine.games.cheat import (
    Call,
    CheatOptions,
    CheatView,
    Discard,
    Play,
    Played,
    Shout,
    Skip,
)
from engine.moves import Move, Pass
from models.card import JOKER, Card, read_rank

SHOUT_MS = 1500, 4000
"""How long a call takes where the quickest counts, so that a person has time to be first."""

Laying = tuple[Sequence[Card], str]
"""The cards to play, and what to say that they are. No cards is a skip."""


class CheatBot(Bot[CheatOptions, CheatView]):
    def choose(self, turn: Turn[CheatView]) -> Move:
        view = turn.view
        if Play not in turn.kinds:
            assert view.played
            if not self.calls(view, view.played):
                return Pass()
            return Shout(self.rng.randint(*SHOUT_MS)) if Shout in turn.kinds else Call()
        return self.discard(turn) or self.as_move(self.lay(view, turn.allows(Skip())))

    def discard(self, turn: Turn[CheatView]) -> Discard | None:
        for kind in turn.kinds:
            if issubclass(kind, Discard):
                return next(filter(turn.allows, map(kind.of, self.options.all_ranks)), None)
        return None

    def as_move(self, laying: Laying) -> Move:
        cards, claim = laying
        named = None if self.options.ranks == "up" else read_rank(claim)
        return Play(tuple(cards), claim=named) if cards else Skip()

    @abstractmethod
    def lay(self, view: CheatView, may_skip: bool) -> Laying: ...

    @abstractmethod
    def calls(self, view: CheatView, played: Played) -> bool: ...

    def best_claims(self, view: CheatView) -> list[str]:
        """Those of which it holds most come first. Ties fall by chance, or lies could be read."""
        claims = self.rng.sample(view.claims, len(view.claims))
        return sorted(claims, key=lambda claim: -len(true_cards(view.hand, claim)))

    def is_proven(self, view: CheatView, played: Played) -> bool:
        """Whether its own hand shows that a play is a lie."""
        return len(true_cards(view.hand, played.claim)) + played.count > self.copies

    @property
    def copies(self) -> int:
        """How many cards are true for any one claim."""
        return self.options.copies + self.options.jokers


class RandomCheat(CheatBot):
    def lay(self, view: CheatView, may_skip: bool) -> Laying:
        count = self.rng.randint(0 if may_skip else 1, min(view.most, len(view.hand)))
        return self.rng.sample(view.hand, count), self.rng.choice(view.claims)

    def calls(self, view: CheatView, played: Played) -> bool:
        return self.rng.choice((True, False))


class Easy(CheatBot):
    """Lies only when it has to, and calls only a proven lie or a last card."""

    def lay(self, view: CheatView, may_skip: bool) -> Laying:
        claim = self.best_claims(view)[0]
        true = true_cards(view.hand, claim)[: view.most]
        return true if true or may_skip else [self.rng.choice(view.hand)], claim

    def calls(self, view: CheatView, played: Played) -> bool:
        return self.is_proven(view, played) or not view.counts[played.seat]


def true_cards(cards: Sequence[Card], claim: str) -> list[Card]:
    """The jokers come last, since they are worth keeping."""
    return [card for card in cards if card.index == claim] + [JOKER] * cards.count(JOKER)


def without(hand: Sequence[Card], cards: Sequence[Card]) -> list[Card]:
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return rest
