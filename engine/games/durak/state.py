"""Durak's options, where its cards lie, and what a seat sees of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.game import State, View
from engine.options import Options
from models.card import ACE, SUITS, Card
from models.card_group import CardGroup
from models.decks import FRENCH
from models.player import Seat

FULL_HAND = 6
LONGEST_ATTACK = 6
MOST_PLAYERS, TEAM_PLAYERS = 5, 4


class DurakOptions(Options, frozen=True):
    transfer: bool = False
    pile_on: bool = False
    throwers: Literal["all", "neighbours"] = "all"
    draws: bool = True
    deck: Literal[24, 36, 52] = 36
    limit: Annotated[int, Meta(ge=0, le=1_000_000_000)] = 500
    first_bout: Literal[5, 6] = 6
    teams: bool = False

    @property
    def cards(self) -> tuple[Card, ...]:
        return _highest(self.deck)

    def longest_attack(self, bout: int) -> int:
        return self.first_bout if bout == 1 else LONGEST_ATTACK

    def side(self, seat: Seat) -> int:
        """A number that only partners share."""
        return seat % 2 if self.teams else seat


@cache
def _highest(count: int) -> tuple[Card, ...]:
    return tuple(face for face in FRENCH if face.rank > ACE - count // len(SUITS))


def seats(options: DurakOptions) -> range:
    if options.teams:
        return range(TEAM_PLAYERS, TEAM_PLAYERS + 1)
    return range(2, min(MOST_PLAYERS, options.deck // FULL_HAND) + 1)


def partner(seat: Seat) -> Seat:
    """In a game of teams, the player opposite."""
    return (seat + 2) % TEAM_PLAYERS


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
    attacked: Seat = 0
    """The seat whose turn it is to defend: the defender's own, or a partner's who is out."""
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

    def sides_left(self) -> list[int]:
        return sorted({self.options.side(seat) for seat in self.playing_from(0)})

    def player_for(self, seat: Seat) -> Seat:
        """Who has this seat's turn. If it is out, that is its partner, or else the next in."""
        seat %= len(self.hands)
        if self.options.teams and seat in self.out:
            return partner(seat)
        return self.playing_from(seat)[0]

    def others(self) -> list[Seat]:
        """All but the defender, from the lead attacker."""
        return [seat for seat in self.playing_from(self.lead) if seat != self.defender]

    def attackers(self) -> list[Seat]:
        side = self.options.side
        rivals = [seat for seat in self.others() if side(seat) != side(self.defender)]
        # The defender sits between the first two.
        return rivals[: 2 if self.options.throwers == "neighbours" else None]

    def give_lead(self, seat: Seat) -> None:
        self.lead = self.player_for(seat)
        self.attacked = seat + 1 if self.options.teams else self.player_for(self.lead + 1)
        self.attacked %= len(self.hands)
        self.defender = self.player_for(self.attacked)
        self.cap = min(self.options.longest_attack(self.bout), len(self.hands[self.defender]))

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
    teams: bool
    """Whether those who sit opposite are partners."""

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
        teams=state.options.teams,
    )
