"""One line of the table that the benchmarks print."""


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


def share(tally):
    low, high = tally.win_interval
    return f"{tally.wins / tally.games:.1%} ({low:.1%} to {high:.1%}) of {tally.games:,}"


def share_won(figure, tally, least=0, most=1):
    goal = f"≥ {least:.0%}" if least else f"≤ {most:.0%}"
    row(figure, share(tally), goal=goal, holds=least <= tally.wins / tally.games <= most)


def slowest_move(where, seconds, limit):
    row(f"{where}, the slowest move", ms(seconds), goal=f"< {ms(limit)}", holds=seconds < limit)
