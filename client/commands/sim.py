"""`sim`: bots against bots."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from secrets import randbits
from time import perf_counter
from typing import TypeVar

from client.commands import cores
from client.commands.seats import count_seats
from client.core.plans import Setup
from client.i18n import _
from client.terminal import stdio
from client.terminal.lines.json_lines import emit
from engine.simulation import Result, Seater, Simulation

T = TypeVar("T")

HEAD_START = 0.2
"""Seconds of play before other cores are called in. A short run is over by then."""


@dataclass(frozen=True)
class Contest:
    setup: Setup
    players: Sequence[str] | None
    """Levels, and names from `programs`. None: each program, and `normal` in the other seats."""
    programs: Mapping[str, Sequence[str]]
    """The command of each outside bot."""
    games: int
    seed: int | None
    jobs: int | None
    bot_timer: int


def simulate(contest: Contest, as_json: bool) -> None:
    names = [*(contest.players or contest.programs)]
    if not contest.players:
        names += ["normal"] * (count_seats(contest.setup, None) - len(names))
    count_seats(contest.setup, len(names))
    seed = randbits(32) if contest.seed is None else contest.seed
    play = _with_guests if contest.programs.keys() & names else _on_all_cores
    began = perf_counter()
    series = play(contest, names, seed)
    seconds = perf_counter() - began
    if as_json:
        emit(_summary(series, seconds))
    else:
        _print_table(series, names, seconds)


def _on_all_cores(contest: Contest, levels: Sequence[str], seed: int) -> Simulation:
    series = Simulation(*contest.setup.rules(), levels, seed)
    until = perf_counter() + HEAD_START
    while not series.games or (series.games < contest.games and perf_counter() < until):
        series.play_one()
    rest, jobs = range(series.games, contest.games), contest.jobs or cores.usable()
    with ExitStack() as stack:
        results: Iterable[Result] = map(series.result, rest)
        if jobs > 1 and len(rest) > series.games:
            batch = series.games
            results = stack.enter_context(
                cores.shared_out(contest.setup, series, rest, jobs, batch)
            )
        for result in _with_progress(results, len(rest)):
            series.count(result)
    return series


def _with_guests(contest: Contest, names: Sequence[str], seed: int) -> Simulation:
    """A program may learn as it plays, so it gets every game, one after another."""
    from client.commands.arena import Guest, Program

    with ExitStack() as stack:
        guests: list[Guest] = []
        players: list[str | Seater] = [*names]
        for place, name in enumerate(names):
            if command := contest.programs.get(name):
                program = stack.enter_context(closing(Program(name, command, contest.bot_timer)))
                guests.append(Guest(program, contest.setup))
                players[place] = guests[-1].sit
        series = Simulation(*contest.setup.rules(), players, seed)
        for _game in _with_progress(range(contest.games), contest.games):
            series.play_one()
            for guest in guests:
                guest.finish()
    return series


def _with_progress(games: Iterable[T], count: int) -> Iterable[T]:
    if not (count and sys.stderr.isatty()):
        return games
    from rich.progress import track

    return track(games, _("Playing"), count, console=stdio.console(stderr=True), transient=True)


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


def _print_table(series: Simulation, names: Sequence[str], seconds: float) -> None:
    from client.model.screen import Columns
    from client.terminal.pages import draw_columns

    scores = (_("Mean score"), _("95% interval")) if series.scored else ()
    table = Columns([_("Player"), _("Wins"), _("Share"), _("95% interval"), *scores], [])
    for name, tally in zip(names, series.tallies, strict=True):
        low, high = tally.win_interval
        row = [
            name,
            str(tally.wins),
            f"{tally.wins / tally.games:.1%}",
            f"{low:.1%} .. {high:.1%}",
        ]
        if series.scored:
            low, high = tally.mean - tally.margin, tally.mean + tally.margin
            row += [f"{tally.mean:.2f}", f"{low:.2f} .. {high:.2f}"]
        table.rows.append(row)
    console = stdio.console()
    console.print(draw_columns(table))
    line = _("Games: {games}. Draws: {draws}. Stopped by the limit: {unfinished}. Seed: {seed}.")
    console.print(line.format(**_summary(series, seconds)))
    line = _("Moves: {moves}, in {seconds} s.")
    console.print(line.format(moves=series.moves, seconds=f"{seconds:.1f}"))
