"""What cards count, which ones match, and what a round is worth."""

from collections.abc import Iterable, Mapping, Sequence

from models.card import JOKER, Card, card
from models.player import Seat

FREE_CARD = card("S12")
JOKER_VALUE = 20
LOOK, SPY, TRADE = 7, 8, 9
"""The numbers that have a power when drawn."""
LEAGUE_WIN = 3


def value(face: Card) -> int:
    if face is JOKER:
        return JOKER_VALUE
    return 0 if face is FREE_CARD else face.rank


def total(faces: Iterable[Card]) -> int:
    return sum(map(value, faces))


def burns(faces: Sequence[Card]) -> bool:
    """Whether cards may be burned on their own. Jokers have a rank that no other card has."""
    return faces[0] is JOKER if len(faces) == 1 else matches(faces, faces[0])


def matches(faces: Sequence[Card], target: Card, *, wild: bool = False) -> bool:
    """With `wild`, a joker as the target stands for the number of any one card."""
    if wild and target is JOKER and len(faces) == 1:
        return True
    return all(face.rank == target.rank for face in faces)


def lowest(sums: Mapping[Seat, int]) -> tuple[Seat, ...]:
    least = min(sums.values())
    return tuple(seat for seat in sorted(sums) if sums[seat] == least)


def points(sums: Mapping[Seat, int], caller: Seat | None, penalty: int) -> dict[Seat, int]:
    changes = dict(sums)
    if caller is not None:
        changes[caller] = -sums[caller] if lowest(sums) == (caller,) else sums[caller] + penalty
    return changes


def prizes(sums: Mapping[Seat, int], *, league: bool) -> dict[Seat, int]:
    """Without points the lowest sums win, whoever called."""
    winners = lowest(sums)
    prize = LEAGUE_WIN if league and len(winners) == 1 else 1
    return {seat: prize if seat in winners else 0 for seat in sums}
