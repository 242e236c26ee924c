"""Every figure beside its baseline: `python -m tests.bench [SECTION...]`, on a quiet machine."""

import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from statistics import mean, stdev

from engine.games.mighty.laws import NO_TRUMP
from engine.simulation import Z95, Tally
from tests.bench import (
    blackjack,
    bots,
    database,
    durak,
    engine,
    launch,
    mighty,
    rooms,
    sealing,
    web,
)

MIGHTY_ONLINE = 62_000
"""Moves a second of the Mighty-Online engine on this kind of machine. It is not run here."""
PYTHONCHEAT = "7, 3 new"
"""Requests and connections for a turn in aparande/PythonCheat. It is not run here."""
HOUSE_EDGE = 0.0042


def row(figure, value, baseline="", ratio="", goal="", holds=None):
    verdict = {None: "", True: "yes", False: "NO"}[holds]
    print(f"| {' | '.join((figure, value, baseline, ratio, goal, verdict))} |", flush=True)


def ms(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.2f} s"


def at_most(figure, value, baseline, most, unit=ms):
    ratio = value / baseline
    row(figure, unit(value), unit(baseline), f"{ratio:.2f}", f"≤ {most}", ratio <= most)


def at_least(figure, value, baseline):
    row(
        figure,
        f"{value:,.0f}",
        f"{baseline:,.0f}",
        f"{value / baseline:.2f}",
        "≥ 1",
        value >= baseline,
    )


def share_of_wins(figure, tally, goal):
    low, high = tally.win_interval
    share = f"{tally.wins / tally.games:.1%} ({low:.1%} to {high:.1%}) of {tally.games:,}"
    row(figure, share, goal=f"≥ {goal:.0%}", holds=tally.wins >= goal * tally.games)


def in_rooms():
    hop = rooms.hop_seconds()
    seconds, requests, connections = rooms.uncalled_turns()
    at_most("An uncalled turn, against 2 hops", seconds, 2 * hop, 1.2)
    floor = 5 * hop + sealing.call_proof_seconds()
    at_most("A called turn, against 5 hops and its proofs", rooms.called_turn_seconds(), floor, 1)
    made, holds = f"{requests:g}, {connections:g} new", (requests, connections) == (3, 0)
    row("Requests and connections in a turn", made, PYTHONCHEAT, "", "3, 0 new", holds)
    seconds = rooms.resume_seconds()
    row("Back on screen after 150 turns", ms(seconds), goal="≤ 3 s", holds=seconds <= 3)
    cpu, megabytes = rooms.idle_host()
    holds = cpu < 0.02 and megabytes < 120
    row("An idle host", f"{cpu:.1%}, {megabytes:.0f} MB", goal="< 2%, 120 MB", holds=holds)
    row("Downloaded in a game of four", f"{rooms.game_bytes() / 1e6:.2f} MB")
    row("Downloaded for four heartbeats", f"{rooms.heartbeat_bytes() / 1e3:.1f} kB")


def on_one_machine():
    at_most("A sealed deal, against its multiplications", *sealing.deal_seconds(), 1.5)
    at_most("A repair, against the deal", *sealing.repair_seconds(), 1.5)
    seconds = launch.seconds()
    for flag in ("--plain", "--json"):
        figure = f"Launch with `{flag}`, against `import pyrebase`"
        at_most(figure, seconds[flag], seconds["pyrebase"], 0.6)
    at_least("Blackjack rounds a second, against rlcard", *blackjack.speed())
    usual, best = engine.mighty_moves_a_second()
    at_least("Mighty moves a second, the median lap", usual, MIGHTY_ONLINE)
    at_least("The same, the best lap", best, MIGHTY_ONLINE)
    early, late = engine.move_costs()
    at_most("A move at turn 1,000, against 100", late, early, 1.2, lambda s: f"{s * 1e6:.1f} µs")


def in_the_database():
    one, some, many = database.figures()
    at_most("Database p99, 25 tables against 1", some.p99_ms / 1000, one.p99_ms / 1000, 5)
    lost = f"{many.lost} of {many.events:,}"
    row("Events lost at 250 tables", lost, goal="0", holds=not many.lost)
    row("Database p99 at 250 tables", ms(many.p99_ms / 1000))
    extra = [(each.memory_mb - one.memory_mb) * 1024 / (each.tables - 1) for each in (many, some)]
    at_most("Memory for each table, 250 against 25", *extra, 1.2, lambda kb: f"{kb:.0f} kB")


def in_a_browser():
    first, second = web.downloads()
    row("Downloaded on a first visit", f"{first / 1e6:.2f} MB", goal="≤ 8 MB", holds=first <= 8e6)
    row("On a second", f"{second / 1e3:.1f} kB", goal="≤ 50 kB", holds=second <= 50e3)
    asked, seated, bare = web.start_seconds()
    row("From the link to the name field", ms(asked), goal="≤ 1 s", holds=asked <= 1)
    at_most("From the link to a seat, against Pyodide's start", seated, bare, 1.5)
    at_most("CPU for a sealed deal, against CPython", *web.deal_seconds(), 2)
    longest, early, late = web.evening()
    task = f"{longest:.0f} ms" if longest else "under 50 ms"
    row("The page's longest task in a deal", task, goal="≤ 50 ms", holds=not longest)
    memory, holds = (f"{late:.0f} MB", f"{early:.0f} MB"), late <= min(250, early)
    row("The tab after 20 games, against 2", *memory, f"{late / early:.2f}", "≤ 1, 250 MB", holds)


def between_bots():
    with ProcessPoolExecutor() as pool:
        edge = pool.submit(blackjack.edge)
        three = ",easy" * 3
        practice = 3000, {"mode": "practice"}
        wins = {
            (f"{name.title()}, {who}", goal): pool.submit(bots.series, name, *series)
            for name, who, goal, *series in (
                ("cheat", "`hard` against 3 `easy`", 0.6, "hard" + three, 1000),
                ("cheat", "`normal` against 3 `easy`", 0.4, "normal" + three, 1000),
                ("pedrosky", "a round, `hard` against 3 `easy`", 0.4, "hard" + three, *practice),
                (
                    "pedrosky",
                    "a round, `normal` against 3 `easy`",
                    0.33,
                    "normal" + three,
                    *practice,
                ),
                ("pedrosky", "a match, `normal` against `easy`", 0.6, "normal,easy", 200),
                ("pedrosky", "a match, `hard` against `normal`", 0.6, "hard,normal", 200),
            )
        }
        alike = {
            level: pool.submit(bots.series, "cheat", ",".join([level] * 4), 500)
            for level in ("normal", "hard")
        }
    for (figure, goal), result in wins.items():
        share_of_wins(figure, result.result().first, goal)
    for level, result in alike.items():
        _first, turns, stopped, _slowest = result.result()
        figure, holds = (
            f"Cheat, four `{level}`: median turns, stopped",
            turns <= 100 and stopped < 0.01,
        )
        row(figure, f"{turns:g}, {stopped:.1%}", goal="≤ 100, < 1%", holds=holds)
    lost, margin = edge.result()
    figure, holds = "Blackjack, house edge against `hard`", abs(lost - HOUSE_EDGE) <= margin
    row(figure, f"{lost:.2%} ± {margin:.2%}", f"{HOUSE_EDGE:.2%}", "", "within", holds)
    slowest = max(each.result().slowest for each in (*wins.values(), *alike.values()))
    row("The slowest move in those games", ms(slowest), goal="< 200 ms", holds=slowest < 0.2)


def at_durak():
    with ProcessPoolExecutor() as pool:
        easy = pool.submit(bots.series, "durak", "hard,easy", 40)
        games = [*pool.map(durak.play_game, range(300))]
    share_of_wins("Durak, `hard` against `easy`", easy.result().first, 0.65)
    decided = [game.result for game in games if game.result != 0.5]
    share_of_wins("Durak, against the plain search", Tally(len(decided), int(sum(decided))), 0.5)
    good = [game for game in games if game.played_ending and (game.result or game.thrown_away)]
    lost = sum(bool(game.thrown_away) for game in good)
    figure, holds = "Durak, won or drawn endings thrown away", lost <= len(good) / 100
    row(figure, f"{lost} of {len(good)}", goal="≤ 1%", holds=holds)
    row("Durak, endings too large to judge", str(sum(game.thrown_away is None for game in games)))
    slowest = max(game.slowest for game in games)
    row("Durak, the slowest move", ms(slowest), goal="< 500 ms", holds=slowest < 0.5)


def at_mighty():
    with ProcessPoolExecutor() as pool:
        easy = pool.submit(bots.series, "mighty", "hard" + ",easy" * 4, 150)
        deals = [*pool.map(mighty.play_deal, range(200))]
    tally, scores = easy.result().first, [mean(deal.scores) for deal in deals]
    for rivals, score, margin in (
        ("`easy`", tally.mean, tally.margin),
        ("of release 1", mean(scores), Z95 * stdev(scores) / sqrt(len(scores))),
    ):
        figure = f"Mighty, mean score of `hard` among 4 {rivals}"
        row(figure, f"{score:+.2f} ± {margin:.2f}", goal="> 0", holds=score > margin)
    bids = [each for deal in deals for each in deal.declared]
    for what, count in {
        "made": sum(each.made for each in bids),
        "at the minimum": sum(each.contract.points <= each.minimum for each in bids),
        "at no trump": sum(each.contract.trump == NO_TRUMP for each in bids),
        "with no friend": sum(each.alone for each in bids),
    }.items():
        row(f"Mighty, its contracts {what}", f"{count} of {len(bids)}")
    slowest = max(deal.slowest for deal in deals)
    row("Mighty, the slowest move", ms(slowest), goal="< 200 ms", holds=slowest < 0.2)


SECTIONS = {
    "rooms": in_rooms,
    "machine": on_one_machine,
    "database": in_the_database,
    "browser": in_a_browser,
    "bots": between_bots,
    "durak": at_durak,
    "mighty": at_mighty,
}


def main(names):
    if not set(names) <= set(SECTIONS):
        sys.exit(f"The sections are: {', '.join(SECTIONS)}.")
    print("| Figure | Measured | Baseline | Ratio | Goal | Holds |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(CHEAT_HOME=home, TMPDIR=home, CHEAT_DISCOVERY="off", LC_ALL="C.UTF-8")
        for name in names or SECTIONS:
            SECTIONS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
