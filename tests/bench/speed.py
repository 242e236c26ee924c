"""The sections that measure time, memory and traffic."""

from tests.bench import blackjack, database, engine, lasting, launch, rooms, sealing, server, web
from tests.bench.rows import at_least, at_most, ms, row

MIGHTY_ONLINE = 62_000
"""Moves a second of the Mighty-Online engine on this kind of machine. It is not run here."""
PYTHONCHEAT = "7, 3 new"
"""Requests and connections for a turn in aparande/PythonCheat. It is not run here."""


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
    holds = cpu < 0.02 and megabytes <= 105
    row("An idle host", f"{cpu:.1%}, {megabytes:.0f} MB", goal="< 2%, 105 MB", holds=holds)
    row("Downloaded in a game of four", f"{rooms.game_bytes() / 1e6:.2f} MB")
    row("Downloaded for four heartbeats", f"{rooms.heartbeat_bytes() / 1e3:.1f} kB")


def after_many_evenings():
    old, new = lasting.room_after(100), lasting.room_after(0)
    size = lasting.idle_bytes(old)
    row("An idle room", f"{size / 1000:.1f} kB", goal="≤ 20 kB", holds=size <= 20_000)
    for who, used, fresh in zip(("first", "second"), *lasting.joining([old, new]), strict=True):
        figure = f"Coming {who} to a room after 100 evenings"
        at_most(f"{figure}, in time", used[0], fresh[0], 1.2)
        at_most(f"{figure}, in bytes", used[1], fresh[1], 1.2, "{:,.0f}".format)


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


def on_a_server():
    figure = "A turn through nginx with TLS, against a direct one"
    at_most(figure, *server.turns_through_nginx(rooms.DELAY_MS), 1.15)
    proxied, direct = server.turns_through_nginx(0)
    row("The same, with no delay", ms(proxied), ms(direct), f"{proxied / direct:.2f}")
    crowded, empty = server.among_idle_rooms()
    at_most("A turn among 10,000 idle rooms, against none", crowded.turn, empty.turn, 1.2)
    row("The start of that server", ms(crowded.start), ms(empty.start))
    row("Its memory", f"{crowded.megabytes:.0f} MB", f"{empty.megabytes:.0f} MB")
    wait, usual = server.longest_wait()
    row("The longest wait beside a big read", ms(wait), ms(usual), "", "≤ 100 ms", wait <= 0.1)


def in_a_browser():
    first, second = web.downloads()
    size = f"{first / 1e6:.2f} MB"
    row("Downloaded on a first visit", size, goal="≤ 7.5 MB", holds=first <= 7.5e6)
    row("On a second", f"{second / 1e3:.1f} kB", goal="≤ 50 kB", holds=second <= 50e3)
    (asked, *first_visit), (_asked, *second_visit) = web.start_seconds()
    row("From the link to the name field", ms(asked), goal="≤ 1.5 s", holds=asked <= 1.5)
    at_most("From the link to a seat, against Pyodide's start", *first_visit, 1.5)
    at_most("The same on a second visit", *second_visit, 0.8)
    at_most("A turn from another origin, against the same", *web.turn_seconds(), 1.15)
    tap = web.tap_seconds()
    row("From a tap to its move, at a quarter speed", ms(tap), goal="≤ 100 ms", holds=tap <= 0.1)
    at_most("CPU for a sealed deal, against CPython", *web.deal_seconds(), 2)
    longest, early, late = web.evening()
    task = f"{longest:.0f} ms" if longest else "under 50 ms"
    row("The page's longest task in a deal", task, goal="≤ 50 ms", holds=not longest)
    memory, holds = (f"{late:.0f} MB", f"{early:.0f} MB"), late <= min(250, early)
    row("The tab after 20 games, against 2", *memory, f"{late / early:.2f}", "≤ 1, 250 MB", holds)
