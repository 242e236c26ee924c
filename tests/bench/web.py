"""What the page costs: its download, its start, a deal's CPU, its main thread and its memory."""

import gzip
import json
import os
import statistics
import tempfile
from contextlib import contextmanager
from pathlib import Path
from random import Random
from time import monotonic, sleep

from client.lan.database import EmbeddedDatabase
from client.lan.database.pages import PageFile
from client.web.site.files import Site
from tests.support.games import PEOPLE
from tests.support.players import ROOT, Party
from tests.support.relay import Relay
from tests.web.browser import Friend, by_name, chromium, give_runtime

DEALS = """
from time import perf_counter
from engine.steps import Chore
from tests.support.sealed import SealedRoom

def deal(seed):
    room, began = SealedRoom("cheat", 4, seed=seed), perf_counter()
    next(step for step in room.steps() if not isinstance(step, Chore))
    return (perf_counter() - began) / 4

seconds = min(map(deal, range(5)))
"""
START = """
import { loadPyodide } from "./pyodide/pyodide.mjs";
import { NO_PACKAGES } from "./given.js";
const python = await loadPyodide({ lockFileContents: NO_PACKAGES });
"""
SOURCES = {
    "tests/support/sealed.py": (ROOT / "tests/support/sealed.py").read_text(),
    "tests/support/games.py": f"from models.player import Player\nPEOPLE = {PEOPLE!r}",
}
TRIALS = {
    "blank.html": "",
    "bare.js": START + "postMessage(0);",
    "deals.js": START
    + f"""
const {{ loadSodium }} = await import("./worker/sodium.js");
for (const name of ["msgspec.whl", "game.zip"]) {{
  python.unpackArchive(await (await fetch(name)).arrayBuffer(), "zip");
}}
python.FS.mkdirTree("/home/pyodide/tests/support");
for (const source of Object.entries({json.dumps(SOURCES)})) python.FS.writeFile(...source);
python.globals.set("operate", await loadSodium());
python.runPython("from client.web.worker import sodium; sodium.install(operate)");
postMessage(python.runPython({json.dumps(DEALS + "seconds")}));
""",
}
IN_A_WORKER = """name => new Promise((done, fail) => Object.assign(
    new Worker(name, {type: "module"}), {onmessage: ({data}) => done(data), onerror: fail}))"""
NOTE_LONG_TASKS = """() => {
    window.longest = 0;
    new PerformanceObserver((list) => list.getEntries().forEach(
        ({duration}) => (longest = Math.max(longest, duration)))).observe({type: "longtask"});
}"""


class SiteWithTrials(Site):
    def file(self, name):
        if name in TRIALS:
            return PageFile(gzip.compress(TRIALS[name].encode()), '"trial"')
        return super().file(name)


@contextmanager
def setting():
    """A database with the page, a browser, and a way to start terminals."""
    if not Path(os.environ["CHEAT_HOME"], "web").exists():
        give_runtime(os.environ["CHEAT_HOME"])
    with (
        tempfile.TemporaryDirectory() as folder,
        EmbeddedDatabase(Path(folder, "database"), pages=SiteWithTrials()) as database,
        chromium("--js-flags=--expose-gc") as browser,
        Party(folder) as party,
    ):
        party.defaults = {}
        yield database, browser, party


def _open_room(party, database, room, *flags):
    host = party.host("Ann", "--database", database.url, *flags, room=room)
    host.link = by_name(host.expect("room")["link"])
    return host


def downloads():
    """Bytes of a first visit and of a second, from opening the page to its menu."""
    with setting() as (database, browser, _party), Relay(database.port) as relay:
        friend, sizes = Friend(browser), []
        for _visit in range(2):
            relay.reset_counters()
            friend.page = friend.new_tab()
            friend.page.goto(by_name(relay.url))
            friend.until("true")
            sizes.append(relay.bytes_down)
        return sizes


def start_seconds(times=5):
    """Medians with an empty cache: to the name field, to a seat, and for Pyodide as published."""
    laps = []
    with setting() as (database, browser, party):
        for lap in range(times):
            host, friend = _open_room(party, database, f"room{lap}"), Friend(browser)
            began = monotonic()
            friend.page.goto(host.link, wait_until="commit")
            friend.page.get_by_label("Your name").fill("Bo")
            asked = monotonic() - began
            friend.page.keyboard.press("Enter")
            host.expect("room", players=["Ann", "Bo"])
            seated = monotonic() - began
            host.kill(), friend.context.close()

            friend, began = Friend(browser), monotonic()
            friend.page.goto(f"{by_name(database.url)}/blank.html")
            friend.page.evaluate(IN_A_WORKER, "bare.js")
            laps.append((asked, seated, monotonic() - began))
            friend.context.close()
    return map(statistics.median, zip(*laps, strict=True))


def deal_seconds():
    """The best of five deals for four, on each machine: in a browser, and in CPython."""
    with setting() as (database, browser, _party):
        page = Friend(browser).page
        page.goto(f"{by_name(database.url)}/blank.html")
        in_browser = page.evaluate(IN_A_WORKER, "deals.js")
    exec(DEALS, here := {})
    return in_browser, here["seconds"]


def evening(games=20):
    """The longest task in the first deal, in ms, and the tab's MB after two games and after all.

    The browser reports no task under 50 ms. The tab hosts three bots, for short sealed games.
    """
    with setting() as (database, browser, party):
        host = _open_room(party, database, "friday", "--bots", 3, "--option", "limit=8")
        friend, megabytes = Friend(browser, call_bar="ask"), []
        friend.join(host.link, "Bo")
        host.expect("room", where=lambda line: "Bo" in line["players"])
        host.type("quit")
        friend.until("body.buttons?.[0]?.label === 'Start the game'")
        friend.page.evaluate(NOTE_LONG_TASKS)
        friend.tap("Start the game")
        sleep(5)
        longest = friend.page.evaluate("longest")
        for game in range(1, games + 1):
            friend.until(f"body.number === {game}")
            friend.play_out(Random(game))
            megabytes += [_tab_megabytes(browser, friend)] if game in (2, games) else []
            friend.tap("Rematch")
        return longest, *megabytes


def _tab_megabytes(browser, friend):
    """What the tab's process, with its workers, does not share with the rest of the browser."""
    friend.context.new_cdp_session(friend.page).send("HeapProfiler.collectGarbage")
    for worker in friend.page.workers:
        worker.evaluate("gc()")
    sleep(3)
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    tab = max(
        (each for each in processes if each["type"] == "renderer"), key=lambda p: p["cpuTime"]
    )
    lines = Path(f"/proc/{tab['id']}/smaps_rollup").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("Private_Dirty")) / 1024
