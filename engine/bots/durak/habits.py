"""Rules of thumb. They read the mover's hand, the table and the counts, and no other card."""

from collections.abc import Iterator

from engine.bots.durak.position import (
    BEATERS,
    NOTHING,
    RANK,
    SAME_RANK,
    TRUMPS,
    Cards,
    Play,
    Position,
    cheapest,
    dearest,
    each,
)

PAIR_BONUS = 3
"""Each further card of a rank makes it as good a lead as one this many ranks lower."""
LAST_DRAWS = 2
"""With no more than this in the stock, being rid of a trump matters more than keeping it."""


def habit(position: Position) -> Play:
    hand = position.hands[position.mover]
    if not position.table:
        return _lead(position, hand), 0
    if position.mover == position.ring[1]:
        return _defend(position, hand)
    return _throw(position, hand), 0


def _lead(position: Position, hand: Cards) -> Cards:
    """Low cards, and the more of a rank the better."""
    if not position.stock and hand & SAME_RANK[hand & -hand] == hand:
        return cheapest(hand, position.room)
    spare = hand & ~TRUMPS or hand
    best, least = 0, 99
    while spare:
        card = spare & -spare
        alike = spare & SAME_RANK[card]
        spare ^= alike
        if (cost := RANK[card] - PAIR_BONUS * alike.bit_count()) < least:
            best, least = alike, cost
    return cheapest(best, position.room)


def _defend(position: Position, hand: Cards) -> Play:
    """Transfer if that is cheap; else cover everything cheaply, or nothing at all."""
    most = position.most_to_transfer()
    transfer = cheapest(hand & position.throwable, most) if most > 0 else 0
    if transfer & ~TRUMPS:
        return transfer & ~TRUMPS, 0
    play, waiting = NOTHING, position.uncovered
    while waiting:
        attack = dearest(waiting)
        waiting ^= attack
        if not (able := hand & BEATERS[attack]):
            return transfer, 0
        # A rank that is on the table already lets nothing new be thrown in.
        able = able & position.throwable & ~TRUMPS or able
        play = able & -able, attack
        hand ^= play[0]
    return (transfer, 0) if transfer and play[0] & TRUMPS else play


def _throw(position: Position, hand: Cards) -> Cards:
    matching = hand & position.throwable
    if matching & ~TRUMPS or len(position.stock) > LAST_DRAWS:
        matching &= ~TRUMPS
    return cheapest(matching, position.room)


def candidates(position: Position) -> list[Play]:
    """The plays worth a thought, the habit first."""
    return list(dict.fromkeys((habit(position), *_plays(position))))


def _plays(position: Position) -> Iterator[Play]:
    hand = position.hands[position.mover]
    if not position.table:
        for card in each(hand):
            yield from _alone_and_with_cheaper(card, hand & SAME_RANK[card], position.room)
        return
    matching, most = hand & position.throwable, position.room
    if position.mover == position.ring[1]:
        attack = dearest(position.uncovered)
        yield from ((card, attack) for card in each(hand & BEATERS[attack]))
        most = position.most_to_transfer()
    for card in each(matching if most > 0 else 0):
        yield from _alone_and_with_cheaper(card, matching, most)
    yield NOTHING


def _alone_and_with_cheaper(card: Cards, among: Cards, most: int) -> tuple[Play, Play]:
    return (cheapest(among & (2 * card - 1), most), 0), (card, 0)
