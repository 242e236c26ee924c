"""The house rules, and the judgements that the rules and the bots share."""

from collections.abc import Container, Iterable
from typing import Annotated, Literal

from msgspec import Meta

from engine.options import Options
from engine.refusal import Refusal
from models.card import ACE, JOKER, RANKS, SUITS, Card
from models.decks import FRENCH, FRENCH_36


class CheatOptions(Options, frozen=True):
    cards: Annotated[int, Meta(ge=1, le=8)] = 1
    ranks: Literal["up", "adjacent", "free", "same"] = "up"
    decks: Annotated[int, Meta(ge=1, le=2)] = 1
    limit: Annotated[int, Meta(ge=0, le=1_000_000)] = 1000
    start: Literal["2", "A"] = "2"
    deck: Literal[52, 36] = 52
    jokers: Annotated[int, Meta(ge=0, le=2)] = 0
    callers: Literal["all", "next", "first"] = "all"
    fours: Literal["keep", "discard"] = "keep"
    places: bool = False

    def check(self, *, sealed: bool) -> None:
        if self.cards > self.copies:
            raise Refusal("cards_need_decks")

    @property
    def copies(self) -> int:
        """How many cards there are of each rank."""
        return len(SUITS) * self.decks

    @property
    def all_ranks(self) -> tuple[int, ...]:
        return RANKS[-self.deck // len(SUITS) :]

    @property
    def all_cards(self) -> tuple[Card, ...]:
        return (FRENCH if self.deck == 52 else FRENCH_36) * self.decks + (JOKER,) * self.jokers

    def cards_of(self, ranks: Container[str]) -> list[Card]:
        """The deck without the ranks that have been discarded."""
        return [card for card in self.all_cards if card.index in ranks or card is JOKER]


def is_true(card: Card, claim: str) -> bool:
    return card.index == claim or card is JOKER


def is_lie(cards: Iterable[Card], claim: str) -> bool:
    """One wrong card makes a lie of the whole play."""
    return not all(is_true(card, claim) for card in cards)


def next_claims(options: CheatOptions, ranks: tuple[int, ...], last: int | None) -> tuple[int, ...]:
    """Which of the `ranks` in the game may follow the claim `last`, or open if that is None."""
    if options.ranks == "same" and last in ranks:
        return (last,)
    if options.ranks in ("free", "same"):
        return ranks
    if last is None:
        return (ACE,) if options.start == "A" and ACE in ranks else ranks[:1]
    above = next((rank for rank in ranks if rank > last), ranks[0])
    if options.ranks == "up":
        return (above,)
    below = next((rank for rank in reversed(ranks) if rank < last), ranks[-1])
    return tuple(rank for rank in dict.fromkeys((below, last, above)) if rank in ranks)
