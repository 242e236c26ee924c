"""The sections that measure how well the bots play. Their seeds are fixed."""

from concurrent.futures import ProcessPoolExecutor

from engine.simulation import Tally
from tests.bench import blackjack, bots, cheat, durak, sparring
from tests.bench.rows import row, share_won, slowest_move

HOUSE_EDGE = 0.0042


def at_cheat():
    normals, hards = cheat.Match(["normal"] * 4).play(500), cheat.Match(["hard"] * 4).play(300)
    run, called = normals.longest_run, normals.called
    row("Four `normal`: longest run with no call", f"{run:g}", goal="≤ 12", holds=run <= 12)
    row("Four `normal`: plays called", f"{called:.1%}", goal="20-45%", holds=0.2 <= called <= 0.45)
    for match in normals, hards:
        stopped = match.stopped / match.tally.games
        figure = f"Four `{match.players[0]}`: median turns, stopped"
        holds = match.turns <= 120 and stopped < 0.01
        row(figure, f"{match.turns:g}, {stopped:.1%}", goal="≤ 120, < 1%", holds=holds)
    slowest = hards.slowest
    for level, rivals, goal in (
        ("hard", "easy", 0.6),
        ("normal", "easy", 0.4),
        ("hard", "normal", 0.4),
    ):
        series = bots.series("cheat", level + f",{rivals}" * 3, 1000)
        share_won(f"Cheat, `{level}` against 3 `{rivals}`", series.first, goal)
        slowest = max(slowest, series.slowest)
    slowest_move("Cheat", slowest, 0.2)


def against_scripts():
    slowest = 0
    for options in {"cards": 1}, {"cards": 4}:
        baiter = cheat.Match([sparring.BAITER, "hard"], options).play(100)
        for which, match in ("baiting", baiter), ("best", cheat.best_script(options, 300)):
            script = "; ".join(match.players[0])
            figure = f"The {which} script ({script}) against `hard`, `cards={options['cards']}`"
            share_won(figure, match.tally, most=0.45)
            slowest = max(slowest, match.slowest)
    slowest_move("Cheat for two", slowest, 0.2)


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
