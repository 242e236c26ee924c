"""`sim`: bots against bots."""

import sys
from collections.abc import Iterable, Sequence
from secrets import randbits
from time import perf_counter

from client.core.plans import Setup
from client.i18n import _
from client.present.refusals import explained
from client.terminal import stdio
from client.terminal.lines.json_lines import emit
from engine.engine import require_seats
from engine.simulation import Simulation


def simulate(
    setup: Setup, levels: Sequence[str] | None, games: int, seed: int | None, as_json: bool
) -> None:
    game, options = setup.rules()
    levels = levels or ["normal"] * game.usual_seats
    with explained():
        require_seats(game, options, len(levels))
    series = Simulation(game, options, levels, randbits(32) if seed is None else seed)
    began = perf_counter()
    for _game in _with_progress(range(games)) if sys.stderr.isatty() else range(games):
        series.play_one()
    seconds = perf_counter() - began
    if as_json:
        emit(_summary(series, seconds))
    else:
        _print_table(series, seconds)


def _with_progress(games: range) -> Iterable[int]:
    from rich.progress import track

    return track(games, _("Playing"), console=stdio.console(stderr=True), transient=True)


def _summary(series: Simulation, seconds: float) -> dict[str, object]:
    tallies = series.tallies
    return {
        "games": series.games,
        "moves": series.moves,
        "seconds": round(seconds, 4),
        "unfinished": series.unfinished,
        "wins": [tally.wins for tally in tallies],
        "mean_scores": [tally.mean for tally in tallies],
        "draws": series.draws,
        "win_intervals": [tally.win_interval for tally in tallies],
        "score_margins": [tally.margin for tally in tallies],
        "seed": series.seed,
    }


def _print_table(series: Simulation, seconds: float) -> None:
    from client.terminal.pages import grid

    scores = (_("Mean score"), _("95% interval")) if series.scored else ()
    table = grid(_("Player"), _("Wins"), _("Share"), _("95% interval"), *scores)
    for level, tally in zip(series.levels, series.tallies, strict=True):
        low, high = tally.win_interval
        row = [
            level,
            str(tally.wins),
            f"{tally.wins / tally.games:.1%}",
            f"{low:.1%} .. {high:.1%}",
        ]
        if series.scored:
            low, high = tally.mean - tally.margin, tally.mean + tally.margin
            row += [f"{tally.mean:.2f}", f"{low:.2f} .. {high:.2f}"]
        table.add_row(*row)
    console = stdio.console()
    console.print(table)
    line = _("Games: {games}. Draws: {draws}. Stopped by the limit: {unfinished}. Seed: {seed}.")
    console.print(line.format(**_summary(series, seconds)))
    line = _("Moves: {moves}, in {seconds} s.")
    console.print(line.format(moves=series.moves, seconds=f"{seconds:.1f}"))
