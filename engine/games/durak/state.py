"""Durak's options, where its cards lie, and what a seat sees of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.game import State, View
from engine.options import Options
from models.card import Card
from models.card_group import CardGroup
from models.decks import FRENCH, FRENCH_36
from models.player import Seat

FULL_HAND = 6
LONGEST_ATTACK = 6


class DurakOptions(Options, frozen=True):
    transfer: bool = False
    pile_on: bool = False
    throwers: Literal["all", "neighbours"] = "all"
    draws: bool = True
    deck: Literal[36, 52] = 36
    limit: Annotated[int, Meta(ge=0, le=1_000_000_000)] = 500

    @property
    def cards(self) -> tuple[Card, ...]:
        return FRENCH_36 if self.deck == len(FRENCH_36) else FRENCH


class Pair(Struct, frozen=True):
    attack: Card
    defence: Card | None = None


def beats(defence: Card, attack: Card, trump: str) -> bool:
    return defence.rank > attack.rank if defence.suit == attack.suit else defence.suit == trump


def worth(face: Card, trump: str) -> tuple[bool, int, str]:
    """A sort key: low ranks first, trumps last."""
    return face.suit == trump, face.rank, face.suit


def uncovered(pairs: Iterable[Pair]) -> list[Card]:
    return [pair.attack for pair in pairs if not pair.defence]


def cards_in(pairs: Iterable[Pair]) -> list[Card]:
    return [face for pair in pairs for face in (pair.attack, pair.defence) if face]


def ranks_in(pairs: Iterable[Pair]) -> list[int]:
    """The ranks that may be thrown in."""
    return sorted({face.rank for face in cards_in(pairs)})


@dataclass
class DurakState(State[DurakOptions]):
    laid: CardGroup = field(default_factory=CardGroup)
    pairs: list[Pair] = field(default_factory=list)
    """How the cards in `laid` are arranged."""
    discard: CardGroup = field(default_factory=CardGroup)
    trump: str = ""
    out: list[Seat] = field(default_factory=list)
    bout: int = 0
    """The present one, counting from 1."""
    lead: Seat = 0
    defender: Seat = 0
    cap: int = 0
    """The most attack cards that this bout may have."""
    taking: bool = False
    passed: list[Seat] = field(default_factory=list)
    """Who has passed since the last card was covered."""

    @property
    def room(self) -> int:
        return self.cap - len(self.pairs)

    def playing_from(self, seat: Seat) -> list[Seat]:
        """Those who are not out, in playing order."""
        count = len(self.hands)
        order = (each % count for each in range(seat, seat + count))
        return [each for each in order if each not in self.out]

    def after(self, seat: Seat) -> Seat:
        return self.playing_from(seat + 1)[0]

    def opponents(self) -> list[Seat]:
        """All but the defender, from the lead attacker."""
        return [seat for seat in self.playing_from(self.lead) if seat != self.defender]

    def attackers(self) -> list[Seat]:
        # The defender sits between the first two.
        return self.opponents()[: 2 if self.options.throwers == "neighbours" else None]

    def give_lead(self, seat: Seat) -> None:
        self.lead, self.defender = seat, self.after(seat)
        self.cap = min(LONGEST_ATTACK, len(self.hands[self.defender]))

    def hand_of(self, seat: Seat) -> list[Card]:
        return sorted(self.hands[seat].cards_for(seat), key=lambda face: worth(face, self.trump))


class DurakView(View, frozen=True):
    hand: tuple[Card, ...]
    counts: tuple[int, ...]
    trump: str
    """The suit. Empty until the cards are dealt."""
    trump_card: Card | None
    """The card under the stock, until it is drawn."""
    stock: int
    discard: int
    pairs: tuple[Pair, ...]
    bout: int
    """Counts from 1. While it is 0, nobody attacks or defends yet."""
    lead: Seat
    defender: Seat
    attackers: tuple[Seat, ...]
    cap: int
    """The most attack cards that this bout may have."""
    taking: bool
    passed: tuple[Seat, ...]
    out: tuple[Seat, ...]

    @property
    def room(self) -> int:
        return self.cap - len(self.pairs)


def view(state: DurakState, seat: Seat | None) -> DurakView:
    return DurakView(
        hand=() if seat is None else tuple(state.hand_of(seat)),
        counts=tuple(map(len, state.hands)),
        trump=state.trump,
        trump_card=state.stock.bottom.face_for(None) if state.stock else None,
        stock=len(state.stock),
        discard=len(state.discard),
        pairs=tuple(state.pairs),
        bout=state.bout,
        lead=state.lead,
        defender=state.defender,
        attackers=tuple(state.attackers()) if state.bout else (),
        cap=state.cap,
        taking=state.taking,
        passed=tuple(state.passed),
        out=tuple(state.out),
    )
