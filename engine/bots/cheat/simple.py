"""The bots that remember nothing and plan nothing."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from engine.bots.bot import Bot, Turn
from engine.games.cheat import Call, CheatOptions, CheatView, Play, Played
from engine.moves import Move, Pass
from models.card import SUITS, Card, read_rank


class CheatBot(Bot[CheatOptions, CheatView]):
    def choose(self, turn: Turn[CheatView]) -> Move:
        view = turn.view
        if Play in turn.kinds:
            cards, claim = self.lay(view)
            named = None if self.options.ranks == "up" else read_rank(claim)
            return Play(tuple(cards), claim=named)
        assert view.played
        return Call() if self.calls(view, view.played) else Pass()

    @abstractmethod
    def lay(self, view: CheatView) -> tuple[Sequence[Card], str]:
        """The cards to play, and what to say that they are."""

    @abstractmethod
    def calls(self, view: CheatView, played: Played) -> bool: ...

    def best_claim(self, view: CheatView) -> str:
        """A rank of which it holds the most. Ties fall by chance, or its lies could be read."""
        claims = list(view.claims)
        self.rng.shuffle(claims)
        return max(claims, key=lambda claim: len(of_rank(view.hand, claim)))

    @property
    def copies(self) -> int:
        """How many cards there are of each rank."""
        return len(SUITS) * self.options.decks


class RandomCheat(CheatBot):
    def lay(self, view: CheatView) -> tuple[Sequence[Card], str]:
        count = self.rng.randint(1, min(view.most, len(view.hand)))
        return self.rng.sample(view.hand, count), self.rng.choice(view.claims)

    def calls(self, view: CheatView, played: Played) -> bool:
        return self.rng.choice((True, False))


class Easy(CheatBot):
    """Plays true cards when it has any, and calls only a proven lie or a last card."""

    def lay(self, view: CheatView) -> tuple[Sequence[Card], str]:
        claim = self.best_claim(view)
        return of_rank(view.hand, claim)[: view.most] or [self.rng.choice(view.hand)], claim

    def calls(self, view: CheatView, played: Played) -> bool:
        proven = len(of_rank(view.hand, played.claim)) + played.count > self.copies
        return proven or not view.counts[played.seat]


def of_rank(cards: Iterable[Card], claim: str) -> list[Card]:
    return [card for card in cards if card.index == claim]


def without(hand: Sequence[Card], cards: Sequence[Card]) -> list[Card]:
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return rest
