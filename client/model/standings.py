"""Who has won what, tonight and in a season."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from client.core.standings import total_of, totals
from client.core.updates import SeasonRead, Standing, Standings
from client.i18n import _
from client.model.controls import Controls
from client.model.screen import Columns, Sheet
from client.present.presenter import find_presenter
from engine.games import NAMES


def periods(standings: Standings) -> dict[str, Sequence[Standing]]:
    """By their headings, leaving out those with no game."""
    season = _("Season {number}").format(number=standings.number)
    both = {_("Tonight"): standings.tonight, season: standings.season}
    return {heading: lines for heading, lines in both.items() if lines}


def wins_of_games(name: str, lines: Iterable[Standing]) -> str:
    total = total_of(name, lines)
    return f"{total.wins}/{total.games}" if total.games else ""


def leaders(standings: Standings, title: str, game: str = "") -> Columns:
    """The season's leader comes first."""
    at_game = {heading: totals(lines, game) for heading, lines in periods(standings).items()}
    shown = {heading: lines for heading, lines in at_game.items() if lines}
    names = [line.name for line in totals(standings.season, game)]
    rows = [[name, *(wins_of_games(name, lines) for lines in shown.values())] for name in names]
    return Columns([title, *shown], rows)


def season_sheet(
    read: SeasonRead, ended: str, controls: Controls, turn_to: Callable[[str], object]
) -> Sheet:
    """All games together, and then each that has been played."""
    standings, number = read.standings, read.standings.number
    games = [name for name in NAMES if any(line.game == name for line in standings.season)]
    grids = [leaders(standings, _(find_presenter(name).title), name) for name in games]
    if len(grids) > 1:
        grids.insert(0, leaders(standings, _("All games")))
    notes = [_("Wins, out of games played.") if grids else _("This season has had no games yet.")]
    notes += [_("This season ended on {date}.").format(date=ended)] if read.ended else []
    others = {"earlier season": number - 1, "later season": number + 1 if read.ended else 0}
    label = _("Season {number}")
    buttons = [
        controls.button(id, label.format(number=other), partial(turn_to, str(other)))
        for id, other in others.items()
        if other
    ]
    return Sheet(f"season {number}", "reading", _("Standings"), notes, grids, buttons=buttons)
