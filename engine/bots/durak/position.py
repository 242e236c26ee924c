"""Durak with every card placed, small and quick enough to be played thousands of times a move.

A set of cards is an int. Its bits rise with the cards' worth, the trumps above all others, so
the lowest bit is the cheapest card. The tests hold this model to the real rules.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from engine.games.durak.state import FULL_HAND, LONGEST_ATTACK, DurakOptions, beats, partner, worth
from models.card import Card
from models.decks import FRENCH
from models.player import Seat

Cards = int
Play = tuple[Cards, Cards]
"""The cards laid and, for a defence, the attack card that is covered."""

NOTHING: Play = (0, 0)
"""The defender takes, or an attacker passes."""


@cache
def bits(trump: str) -> dict[Card, Cards]:
    ordered = sorted(FRENCH, key=lambda face: worth(face, trump))
    return {face: 1 << place for place, face in enumerate(ordered)}


# The bits relate alike whichever suit is trump, so any suit will do for these tables.
_BITS = bits("S")
TRUMPS = sum(bit for face, bit in _BITS.items() if face.suit == "S")
RANK = {bit: face.rank for face, bit in _BITS.items()}
SAME_RANK = {bit: sum(other for other in RANK if RANK[other] == RANK[bit]) for bit in RANK}
BEATERS = {
    bit: sum(_BITS[other] for other in FRENCH if beats(other, face, "S"))
    for face, bit in _BITS.items()
}


def each(cards: Cards) -> Iterator[Cards]:
    """Cheapest first."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


def dearest(cards: Cards) -> Cards:
    return 1 << cards.bit_length() - 1


def cheapest(cards: Cards, count: int) -> Cards:
    while cards.bit_count() > count:
        cards ^= dearest(cards)
    return cards


def team_ring(turns: tuple[Seat, ...], playing: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Give the turns of those who are out to their partners."""
    ring = tuple([seat if seat in playing else partner(seat) for seat in turns])
    if not set(ring) <= set(playing):
        return playing[:1]
    return ring if len(set(ring)) > 2 else ring[:2]


@dataclass(slots=True)
class Position:
    options: DurakOptions
    hands: list[Cards]
    stock: list[Cards]
    """Drawn from the end."""
    ring: tuple[Seat, ...]
    """Those who are not out, in playing order: the lead attacker, the defender, the rest.

    A player whose partner is out comes twice, until both teams are down to one.
    """
    mover: Seat
    room: int
    longest: int
    """The most attack cards that this bout could have against a large hand."""
    table: Cards = 0
    uncovered: Cards = 0
    throwable: Cards = 0
    """Every card whose rank is on the table."""
    taking: bool = False
    bouts: int = 0
    """How many have been finished in this model."""

    def copy(self) -> "Position":
        return Position(
            self.options, self.hands[:], self.stock[:], self.ring, self.mover, self.room,
            self.longest, self.table, self.uncovered, self.throwable, self.taking, self.bouts,
        )  # fmt: skip

    def at_risk(self, seat: Seat) -> bool:
        """Whether this player can still be a fool or, once the game is over, is one."""
        return seat in self.ring or (self.options.teams and partner(seat) in self.ring)

    def result(self, seat: Seat) -> float:
        """For a player whose game is over: 1 if they are safe, 0 for a fool, a half for a draw."""
        return float(not self.at_risk(seat)) if self.ring else 0.5

    def most_to_transfer(self) -> int:
        """How many cards the defender may add, to send the attack on."""
        if not self.options.transfer or self.table != self.uncovered:
            return 0
        return self.hands[self.ring[2 % len(self.ring)]].bit_count() - self.table.bit_count()

    def play(self, cards: Cards, covered: Cards) -> None:
        defending = self.mover == self.ring[1]
        if cards:
            self.hands[self.mover] ^= cards
            self.table |= cards
            for card in each(cards):
                self.throwable |= SAME_RANK[card]
        if not defending:
            self._attack(cards)
        elif covered:
            self.uncovered ^= covered
            if not self.uncovered:
                self._ask(self._attackers())
        elif cards:
            self.uncovered |= cards
            self._give_lead(self.ring[1:] + self.ring[:1])
            self.mover = self.ring[1]
        elif self.options.pile_on:
            self.taking = True
            self._ask(self._attackers())
        else:
            self.taking = True
            self._end_bout()

    def _attack(self, cards: Cards) -> None:
        self.uncovered |= cards
        self.room -= cards.bit_count()
        if cards and not self.taking:
            self.mover = self.ring[1]
        else:
            attackers = self._attackers()
            self._ask(attackers[attackers.index(self.mover) + 1 :])

    def _attackers(self) -> tuple[Seat, ...]:
        ring, options = self.ring, self.options
        if options.teams:
            return tuple(dict.fromkeys(ring[::2]))
        return ring[:1] + ring[2 : 3 if options.throwers == "neighbours" else None]

    def _ask(self, attackers: tuple[Seat, ...]) -> None:
        """Turn to the first who has something to throw. Here the others need no asking."""
        if self.room:
            for seat in attackers:
                if self.hands[seat] & self.throwable:
                    self.mover = seat
                    return
        self._end_bout()

    def _end_bout(self) -> None:
        hands, stock, ring = self.hands, self.stock, self.ring
        defender = ring[1]
        if self.taking:
            hands[defender] |= self.table
        if stock:
            for seat in (ring[0], *ring[2:], defender):
                while stock and hands[seat].bit_count() < FULL_HAND:
                    hands[seat] |= stock.pop()
        start = 2 if self.taking else 1
        ring = ring[start:] + ring[:start]
        if not stock:
            playing = tuple([seat for seat in ring if hands[seat]])
            ring = team_ring(ring, playing) if self.options.teams else playing
        self.table = self.uncovered = self.throwable = 0
        self.taking = False
        self.bouts += 1
        self.longest = LONGEST_ATTACK
        if len(ring) > 1:
            self._give_lead(ring)
            self.mover = ring[0]
        else:
            # The game is over, and the ring holds a fool.
            self.ring = ring if ring or self.options.draws else (defender,)

    def _give_lead(self, ring: tuple[Seat, ...]) -> None:
        self.ring = ring
        self.room = min(self.longest, self.hands[ring[1]].bit_count()) - self.table.bit_count()
