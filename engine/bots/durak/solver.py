"""Perfect play for the last two players, once neither hand is a secret.

The search only ever asks whether a player can clear a bar, since one good move settles that. A
win clears every bar, a loss none, and a draw those below zero. Each method answers for the player
who attacks in the present bout, and the bar changes its sign when the roles change.
"""

from itertools import combinations
from math import inf

from engine.bots.durak.duel import odds
from engine.bots.durak.position import (
    BEATERS,
    NOTHING,
    RANK,
    SAME_RANK,
    TRUMPS,
    Cards,
    Play,
    Position,
    dearest,
    each,
)
from engine.games.durak.state import FULL_HAND, LONGEST_ATTACK, DurakOptions
from models.card import ACE

WIN, DRAW = 1.0, -1.0
"""The bars that take a win, and at least a draw."""
DEEPEST = 40
"""In bouts. A longer line could overflow Python's stack."""

COST = {card: rank - 4 if card & TRUMPS else rank - ACE - 1 for card, rank in RANK.items()}
"""Orders the attacks: the more plain cards and the lower the better, and trumps after a pass."""


class OutOfWork(Exception):
    """The solver has used up its work. Asked again, it goes on from what it has settled."""


class Solver:
    """With `sight`, it looks only so many bouts ahead, and there holds the odds against the bar."""

    def __init__(self, options: DurakOptions, sight: int | None = None) -> None:
        self.work = 0
        """How many more plays it may try."""
        self._options, self._sight = options, sight
        self._settled: dict[tuple[Cards, Cards, Cards, Cards, float], bool] = {}
        self._choices: dict[tuple[Cards, int, bool], list[Cards]] = {}

    def plays(self, position: Position) -> list[Play]:
        """All that the mover can do, in the order of the search. Covers go dearest attack first."""
        hand = position.hands[position.mover]
        if position.mover == position.ring[0]:
            choices = self._attacks(hand, position.throwable, position.room)
            return [(cards, 0) for cards in choices]
        attack = dearest(position.uncovered)
        transfers = self._attacks(hand, position.throwable, position.most_to_transfer())
        return [
            *((cards, 0) for cards in transfers if cards),
            *((card, attack) for card in each(hand & BEATERS[attack])),
            NOTHING,
        ]

    def clears(self, before: Position, play: Play, bar: float) -> bool:
        """Whether the mover can clear the bar with this play. The stock holds at most one card."""
        after = before.copy()
        after.play(*play)
        if len(after.ring) < 2:
            return {1: inf, 0.5: 0, 0: -inf}[after.result(before.mover)] > bar
        attacking = after.ring[0] == before.mover
        attacker, defender = (after.hands[seat] for seat in after.ring)
        sight = DEEPEST if self._sight is None else self._sight - (after.bouts - before.bouts)
        rest = sum(after.stock), bar if attacking else -bar, sight
        bout = attacker, defender, after.table, after.throwable, after.room
        if not after.table:
            return self._lead(attacker, defender, *rest) == attacking
        if after.taking:
            return self._pile_on(*bout, *rest) == attacking
        if after.uncovered:
            return self._defend(after.uncovered, *bout, *rest) == attacking
        return self._attack(*bout, *rest) == attacking

    def _lead(self, attacker: Cards, defender: Cards, stock: Cards, bar: float, sight: int) -> bool:
        if not (stock or self._options.transfer) and _runs_out(attacker, defender):
            return True
        if sight > 0:
            room = min(LONGEST_ATTACK, defender.bit_count())
            return self._attack(attacker, defender, 0, 0, room, stock, bar, sight)
        if self._sight is None:
            raise OutOfWork
        self.work -= 3
        return odds(attacker, defender) > bar

    def _attack(
        self, attacker: Cards, defender: Cards, table: Cards, throwable: Cards, room: int,
        stock: Cards, bar: float, sight: int,
    ) -> bool:  # fmt: skip
        """The attacker is to lead or, with all on the table covered, to throw or pass."""
        key = attacker, defender, table, stock, bar
        if (cleared := self._settled.get(key)) is not None:
            return cleared
        # Transfers can lead back here, and going round for ever is a draw.
        self._settled[key] = bar < 0
        try:
            for cards in self._attacks(attacker, throwable, room):
                if cards:
                    cleared = self._defend(
                        cards, attacker ^ cards, defender, table | cards,
                        throwable or SAME_RANK[cards & -cards], room - cards.bit_count(),
                        stock, bar, sight,
                    )  # fmt: skip
                else:
                    cleared = self._end_bout(attacker, defender, False, stock, bar, sight)
                if cleared:
                    break
        except OutOfWork:
            del self._settled[key]
            raise
        self._settled[key] = cleared = bool(cleared)
        return cleared

    def _defend(
        self, waiting: Cards, attacker: Cards, defender: Cards, table: Cards, throwable: Cards,
        room: int, stock: Cards, bar: float, sight: int,
    ) -> bool:  # fmt: skip
        """The defender is to transfer, to cover the `waiting` cards, or to take."""
        self.work -= 1
        if self._options.transfer and table == waiting and defender & throwable:
            most = attacker.bit_count() - table.bit_count()
            for cards in filter(None, self._attacks(defender, throwable, most)):
                laid = table | cards
                left = min(LONGEST_ATTACK, attacker.bit_count()) - laid.bit_count()
                if self._defend(
                    laid, defender ^ cards, attacker, laid, throwable, left, stock, -bar, sight
                ):
                    return False
        if not self._cover(waiting, attacker, defender, table, throwable, room, stock, bar, sight):
            return False
        if self._options.pile_on:
            return self._pile_on(attacker, defender, table, throwable, room, stock, bar, sight)
        return self._end_bout(attacker, defender | table, True, stock, bar, sight)

    def _cover(
        self, waiting: Cards, attacker: Cards, defender: Cards, table: Cards, throwable: Cards,
        room: int, stock: Cards, bar: float, sight: int,
    ) -> bool:  # fmt: skip
        """Tries each way to cover all the `waiting` cards. To cover some and take gains nothing."""
        if self.work < 0:
            raise OutOfWork
        attack = 1 << waiting.bit_length() - 1
        waiting ^= attack
        able = defender & BEATERS[attack]
        while able:
            self.work -= 1
            card = able & -able
            able ^= card
            hand, laid, ranks = defender ^ card, table | card, throwable | SAME_RANK[card]
            if waiting:
                cleared = self._cover(waiting, attacker, hand, laid, ranks, room, stock, bar, sight)
            elif room and attacker & ranks:
                cleared = self._attack(attacker, hand, laid, ranks, room, stock, bar, sight)
            else:
                cleared = self._end_bout(attacker, hand, False, stock, bar, sight)
            if not cleared:
                return False
        return True

    def _pile_on(
        self, attacker: Cards, defender: Cards, table: Cards, throwable: Cards, room: int,
        stock: Cards, bar: float, sight: int,
    ) -> bool:  # fmt: skip
        for cards in self._attacks(attacker, throwable, room):
            self.work -= 1
            if self._end_bout(attacker ^ cards, defender | table | cards, True, stock, bar, sight):
                return True
        return False

    def _end_bout(
        self, attacker: Cards, defender: Cards, taken: bool, stock: Cards, bar: float, sight: int
    ) -> bool:
        if stock and attacker.bit_count() < FULL_HAND:
            attacker, stock = attacker | stock, 0
        elif stock and defender.bit_count() < FULL_HAND:
            defender, stock = defender | stock, 0
        if not attacker:
            return bool(defender) or not self._options.draws or bar < 0
        if not defender:
            return False
        if taken:
            return self._lead(attacker, defender, stock, bar, sight - 1)
        return not self._lead(defender, attacker, stock, -bar, sight - 1)

    def _attacks(self, hand: Cards, throwable: Cards, most: int) -> list[Cards]:
        """The ways to lead if nothing is `throwable`. Otherwise the ways to throw, or not to."""
        key = hand & throwable if throwable else hand, most, not throwable
        if (choices := self._choices.get(key)) is None:
            ranks = [throwable] if throwable else sorted({SAME_RANK[card] for card in each(hand)})
            costs = [(0, 0)] if throwable else []
            for alike in ranks:
                cards = [*each(hand & alike)]
                for count in range(1, min(most, len(cards)) + 1):
                    some = combinations(cards, count)
                    costs += [(sum(map(COST.__getitem__, laid)), sum(laid)) for laid in some]
            self.work -= len(costs)
            self._choices[key] = choices = [laid for _cost, laid in sorted(costs)]
        return choices


def _runs_out(attacker: Cards, defender: Cards) -> bool:
    """Whether the attacker wins by leading what cannot be beaten, lowest first, then one rank."""
    last, rest = 0, attacker
    while rest:
        card = rest & -rest
        if defender & BEATERS[card]:
            if last:
                return False
            last = attacker & SAME_RANK[card]
        rest &= ~(card | last)
    return defender.bit_count() + (attacker ^ last).bit_count() > last.bit_count()
