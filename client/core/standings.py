"""Adding up who has won what. A line goes by name, in any letter case."""

from collections.abc import Iterable, Sequence

from client.core.updates import Standing
from models.player import name_key


def totals(standings: Iterable[Standing], game: str = "") -> list[Standing]:
    """One line for each name, at one game or at all, the leader first."""
    lines: dict[str, Standing] = {}
    for each in standings:
        if game in ("", each.game):
            was = lines.get(key := name_key(each.name), Standing(each.name))
            counts = was.games + each.games, was.wins + each.wins, was.abandoned + each.abandoned
            lines[key] = Standing(each.name, game, *counts)
    return sorted(lines.values(), key=lambda line: (-line.wins, line.games, name_key(line.name)))


def merged(standings: Sequence[Standing]) -> tuple[Standing, ...]:
    """One line for each name at each game."""
    games = sorted({each.game for each in standings})
    return tuple(line for game in games for line in totals(standings, game))


def total_of(name: str, standings: Iterable[Standing]) -> Standing:
    own = (each for each in standings if name_key(each.name) == name_key(name))
    return next(iter(totals(own)), Standing(name))
