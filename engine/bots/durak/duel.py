"""Two players with cards still to draw: a quick play-out, and the odds when the stock is gone."""

from math import exp, log

from engine.bots.durak.position import (
    BEATERS,
    RANK,
    SAME_RANK,
    TRUMPS,
    Cards,
    Play,
    Position,
    cheapest,
)
from engine.games.durak.state import FULL_HAND, LONGEST_ATTACK

PLAIN = TRUMPS ^ sum(RANK)
MOST_STEPS = 300
"""A play-out stops here, because transfers can go round for ever."""
SETUP = 25
"""What it costs to begin and judge a play-out, counted in steps."""
SOLVABLE, CROWDING = 13, 0.25
"""An ending of more cards is often beyond the solver, so each further card counts against it."""

# What a hand is worth once the stock is gone, in log odds of winning. The weights come from a
# logistic regression on about 8,000 endings of 36-card games, with the solver's results.
LEAD, ANY_TRUMP, BEST_TRUMP = 1.1, 1.55, 0.35
EACH_RANK, LOG_SIZE = -0.75, -3.5
CARD = {
    card: 1.8 + 0.07 * (rank - 6) if card & TRUMPS else -0.35 + 0.15 * (rank - 6)
    for card, rank in RANK.items()
}


def odds(attacker: Cards, defender: Cards) -> float:
    """The log odds that the player who is to lead wins the ending. Both must hold cards."""
    best_trump = BEST_TRUMP if attacker > defender else -BEST_TRUMP
    return LEAD + best_trump + _worth(attacker) - _worth(defender)


def _worth(hand: Cards) -> float:
    worth = LOG_SIZE * log(hand.bit_count()) + (ANY_TRUMP if hand & TRUMPS else 0)
    ranks = 0
    while hand:
        card = hand & -hand
        hand ^= card
        worth += CARD[card]
        ranks |= SAME_RANK[card]
    return worth + EACH_RANK * (ranks & TRUMPS).bit_count()


def play_out(start: Position, play: Play) -> tuple[float, int]:
    """The mover's chances if both go on with their cheapest cards, and the work that it took.

    This runs thousands of times a move, so it keeps the position in local variables.
    """
    position = start.copy()
    position.play(*play)
    if len(position.ring) < 2:
        return position.result(start.mover), SETUP
    attacker, defender = position.hands[position.ring[0]], position.hands[position.ring[1]]
    attacking = position.ring[0] == start.mover
    stock, table, waiting = position.stock, position.table, position.uncovered
    throwable, room, taking = position.throwable, position.room, position.taking
    transfer, pile_on = position.options.transfer, position.options.pile_on
    steps = 0
    while (table or stock) and steps < MOST_STEPS:
        steps += 1
        if not table:
            table = waiting = attacker & -attacker
            attacker ^= table
            throwable = SAME_RANK[table]
            room = min(LONGEST_ATTACK, defender.bit_count()) - 1
        if waiting and not taking:
            alike = transfer and table == waiting and defender & throwable & PLAIN
            if alike and attacker.bit_count() > table.bit_count():
                table = waiting = table | alike & -alike
                attacker, defender, attacking = defender & ~table, attacker, not attacking
                room = min(LONGEST_ATTACK, defender.bit_count()) - table.bit_count()
                continue
            attack = waiting & -waiting
            if able := defender & BEATERS[attack]:
                card = able & -able
                defender ^= card
                table |= card
                throwable |= SAME_RANK[card]
                if waiting := waiting ^ attack:
                    continue
            else:
                taking = True
        matching = attacker & throwable & PLAIN
        if taking:
            piled = cheapest(matching, room) if pile_on else 0
            attacker ^= piled
            defender |= table | piled
        elif matching and room:
            waiting = matching & -matching
            attacker ^= waiting
            table |= waiting
            room -= 1
            continue
        while stock and attacker.bit_count() < FULL_HAND:
            attacker |= stock.pop()
        while stock and defender.bit_count() < FULL_HAND:
            defender |= stock.pop()
        if not taking:
            attacker, defender, attacking = defender, attacker, not attacking
        table, taking = 0, False
    chance = 1 / (1 + exp(-odds(attacker, defender))) if attacker and defender else not attacker
    crowding = 1 + CROWDING * max(0, (attacker | defender).bit_count() - SOLVABLE)
    return (chance if attacking else 1 - chance) / crowding, steps + SETUP
