"""The sections that measure how well the bots play. Their seeds are fixed."""

from concurrent.futures import ProcessPoolExecutor

from client.present.games.cheat.manual import PRESETS
from engine.simulation import Tally
from tests.bench import blackjack, bots, cheat, durak, review
from tests.bench.rows import ms, row, share, share_won, slowest_move

HOUSE_EDGE = 0.0042
TABLES = {name: preset.options for name, preset in PRESETS.items()} | {"cards=4": {"cards": 4}}


def at_cheat():
    normals, hards = cheat.Match(["normal"] * 4).play(500), cheat.Match(["hard"] * 4).play(40)
    run, called = normals.longest_run, normals.called
    row("Four `normal`: longest run with no call", f"{run:g}", goal="≤ 12", holds=run <= 12)
    row("Four `normal`: plays called", f"{called:.1%}", goal="20-45%", holds=0.2 <= called <= 0.45)
    for match in normals, hards:
        stopped = match.stopped / match.tally.games
        figure = f"Four `{match.players[0]}`: median turns, stopped"
        holds = match.turns <= 120 and stopped < 0.01
        row(figure, f"{match.turns:g}, {stopped:.1%}", goal="≤ 120, < 1%", holds=holds)
    slowest = hards.slowest
    for level, games, goal in ("hard", 400, 0.6), ("normal", 1000, 0.4):
        series = bots.series("cheat", level + ",easy" * 3, games)
        share_won(f"Cheat, `{level}` against 3 `easy`", series.first, goal)
        slowest = max(slowest, series.slowest)
    slowest_move("Cheat", slowest, 0.2)


def under_each_preset():
    slowest = 0
    for name, options in TABLES.items():
        games = 1000 if name == "one-card" else 400
        match = cheat.Match(["hard", *["normal"] * 3], options).play(games)
        share_won(f"`{name}`, `hard` against 3 `normal`", match.tally, 0.4)
        _manner(name, match, 0)
        slowest = max(slowest, match.slowest)
    slowest_move("Cheat's presets", slowest, 0.2)


def of_the_quick_game():
    for level, games in ("easy", 200), ("normal", 300), ("hard", 60):
        match = cheat.Match([level] * 4, TABLES["quick"]).play(games)
        turns = f"{match.turns:g} ({'{} to {}'.format(*match.turns_interval)}) of {games}"
        row(f"`quick`, four `{level}`: median turns", turns, goal="≤ 35", holds=match.turns <= 35)
        row("The same: plays called", f"{match.called:.0%}")
        _manner("quick", match, 0)


def against_scripts():
    slowest = 0
    for name, options in TABLES.items():
        script = cheat.best_script(options)
        for hards, games in ({1: 160, 3: 240} if name == "one-card" else {1: 400, 3: 60}).items():
            match = cheat.Match([script, *["hard"] * hards], options).play(games)
            share_won(f"`{name}`, {script} against {hards} `hard`", match.tally, most=0.35)
            _manner(name, match, 1)
            slowest = max(slowest, match.slowest)
    row("`cards=4` for two, deals that `counter` wins by force", share(cheat.forced_wins(20_000)))
    slowest_move("Cheat against scripts", slowest, 0.2)


def _manner(table, match, player):
    """A bot that never lies, always calls or drags the game out is no fun, however it scores."""
    figure = f"`{table}`, `{match.players[player]}`: lies, calls, median turns, stopped"
    lies, calls = match.manner(player)
    row(figure, f"{lies:.0%}, {calls:.0%}, {match.turns:g}, {match.stopped}")


def of_the_review():
    forecasts = []
    for name, preset in PRESETS.items():
        advised = review.AdvisedMatch(["normal"] * 3, preset.options).play(160)
        alone = cheat.Match(["normal"] * 4, preset.options).play(400)
        more = advised.tally.win_interval[0] > alone.tally.win_interval[1]
        figure = f"`{name}`, wins of `normal` with the review's advice, and without"
        row(figure, share(advised.tally), share(alone.tally), goal="more", holds=more)
        mixed = review.AdvisedMatch(["easy", "hard", "normal"], preset.options).play(20)
        forecasts += advised.forecasts + mixed.forecasts
        tenths = [*review.tenths(advised.forecasts + mixed.forecasts)]
        gap = max(abs(chance - lies.wins / lies.games) for _tenth, chance, lies in tenths)
        row(f"`{name}`, `lie_chance` in its worst tenth", f"{100 * gap:.0f} points off")
    for tenth, chance, lies in review.tenths(forecasts):
        figure = f"Real lies, where `lie_chance` is {10 * tenth} to {10 * tenth + 10}%"
        holds = abs(chance - lies.wins / lies.games) <= 0.1
        row(figure, share(lies), f"{chance:.1%}", goal="± 10 points", holds=holds)
    for seats, name in (4, "one-card"), (2, "one-card"), (4, "classic"), (4, "bluff"):
        seconds = review.seconds_to_review(seats, dict(PRESETS[name].options))
        figure = f"`{name}` for {seats}, a review of {review.TURNS} turns"
        row(figure, ms(seconds), goal="≤ 3 s", holds=seconds <= 3)


def at_durak():
    with ProcessPoolExecutor() as pool:
        easy = pool.submit(bots.series, "durak", "hard,easy", 40)
        games = [*pool.map(durak.play_game, range(300))]
    share_won("Durak, `hard` against `easy`", easy.result().first, 0.65)
    decided = [game.result for game in games if game.result != 0.5]
    share_won("Durak, against the plain search", Tally(len(decided), int(sum(decided))), 0.5)
    good = [game for game in games if game.played_ending and (game.result or game.thrown_away)]
    lost = sum(bool(game.thrown_away) for game in good)
    figure, holds = "Durak, won or drawn endings thrown away", lost <= len(good) / 100
    row(figure, f"{lost} of {len(good)}", goal="≤ 1%", holds=holds)
    row("Durak, endings too large to judge", str(sum(game.thrown_away is None for game in games)))
    slowest_move("Durak", max(game.slowest for game in games), 0.5)


def at_mighty():
    tally, slowest = bots.series("mighty", "hard" + ",easy" * 4, 150)
    figure = "Mighty, mean score of `hard` among 4 `easy`"
    score, margin = tally.mean, tally.margin
    row(figure, f"{score:+.2f} ± {margin:.2f}", goal="> 0", holds=score > margin)
    slowest_move("Mighty", slowest, 0.2)


def at_pedrosky():
    one_round = 3000, {"mode": "practice"}
    with ProcessPoolExecutor() as pool:
        played = {
            (who, goal): pool.submit(bots.series, "pedrosky", *series)
            for who, goal, *series in (
                ("a round, `hard` against 3 `easy`", 0.4, "hard,easy,easy,easy", *one_round),
                ("a round, `normal` against 3 `easy`", 0.33, "normal,easy,easy,easy", *one_round),
                ("a match, `normal` against `easy`", 0.6, "normal,easy", 200),
                ("a match, `hard` against `normal`", 0.6, "hard,normal", 200),
            )
        }
    for (who, goal), series in played.items():
        share_won(f"Pedrosky, {who}", series.result().first, goal)
    slowest_move("Pedrosky", max(series.result().slowest for series in played.values()), 0.2)


def at_blackjack():
    lost, margin = blackjack.edge()
    figure, holds = "Blackjack, house edge against `hard`", abs(lost - HOUSE_EDGE) <= margin
    row(figure, f"{lost:.2%} ± {margin:.2%}", f"{HOUSE_EDGE:.2%}", "", "within", holds)
