"""What the page costs: its download, its start, a turn, a tap, a deal's CPU and its memory."""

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
from tests.bench.rooms import DELAY_MS
from tests.support.games import PEOPLE
from tests.support.players import ROOT, Party
from tests.support.relay import Relay
from tests.web.browser import OTHER_SITE, SITE, Friend, by_name, chromium, give_runtime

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
import { loadPyodide } from "./LIBRARIES/pyodide/pyodide.mjs";
import { NO_PACKAGES } from "./VERSION/given.js";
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
const {{ loadSodium }} = await import("./VERSION/worker/sodium.js");
for (const name of ["LIBRARIES/msgspec.whl", "VERSION/game.zip"]) {{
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

TIME_SCREENS = """
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => data[0] === "show" && window.onshow?.(data[1]));
  }
};
"""
TIME_A_MOVE = """() => new Promise((done) => {
    const [cards, tapped] = [shown.body.hand.length, performance.now()];
    let screens = 0;
    window.onshow = ({ body }) => {
        screens += 1;
        if (body.hand.length === cards) return;
        const at = screens - 1;
        requestAnimationFrame(() => setTimeout(() => done([at, performance.now() - tapped])));
    };
    document.querySelector(".moves .main").click();
})"""
"""Which of the screens that follow a tap has its move, and the milliseconds until that is drawn."""
TIME_THE_WORKER = """() => {
    const [hear, post] = [onmessage, postMessage];
    let pressed;
    onmessage = (event) => {
        [pressed, self.answers] = [performance.now(), []];
        hear(event);
    };
    self.postMessage = (message) => {
        post(message);
        if (message[0] === "show") self.answers?.push(performance.now() - pressed);
    };
}"""
"""Keeps `answers`: the milliseconds from the latest press until each screen was sent."""
SLOWDOWN = 4


class SiteWithTrials(Site):
    def file(self, name):
        if name in TRIALS:
            text = TRIALS[name].replace("LIBRARIES", self.libraries)
            return PageFile(gzip.compress(text.replace("VERSION", self.version).encode()), '"a"')
        return super().file(name)


@contextmanager
def setting():
    """A database with the page, a browser, and a way to start terminals."""
    if not Path(os.environ["CHEAT_HOME"], "web").exists():
        give_runtime(os.environ["CHEAT_HOME"])
    site = SiteWithTrials(exported=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        EmbeddedDatabase(Path(folder, "database"), pages=site) as database,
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
    """Bytes of a first visit and of a second, until the page has kept itself for use offline."""
    with setting() as (database, browser, _party), Relay(database.port) as relay:
        friend, sizes = Friend(browser), []
        for _visit in range(2):
            relay.reset_counters()
            friend.page = friend.new_tab()
            friend.page.goto(relay.url)
            friend.page.evaluate("async () => { await navigator.serviceWorker.ready; }")
            friend.until("true")
            sizes.append(relay.bytes_down)
        return sizes


def start_seconds(times=5):
    """Medians for a first visit and a second: to the name field, to a seat, and Pyodide's start.

    Pyodide is as it is published, and has a cache of its own that is as empty or as full.
    """
    firsts, seconds = [], []
    with setting() as (database, browser, party):
        for lap in range(times):
            friend, other = Friend(browser), Friend(browser)
            for visit, laps in enumerate((firsts, seconds)):
                host = _open_room(party, database, f"room{lap}-{visit}")
                laps.append((*_take_a_seat(friend, host), _start_bare(other, database)))
                host.kill()
            friend.context.close(), other.context.close()
    return [[*map(statistics.median, zip(*laps, strict=True))] for laps in (firsts, seconds)]


def _take_a_seat(friend, host):
    with friend.new_tab() as page:
        began = monotonic()
        page.goto(host.link, wait_until="commit")
        page.get_by_label("Your name").fill("Bo")
        asked = monotonic() - began
        page.keyboard.press("Enter")
        host.expect("room", players=["Ann", "Bo"])
        return asked, monotonic() - began


def _start_bare(friend, database):
    with friend.new_tab() as page:
        began = monotonic()
        page.goto(f"{by_name(database.url)}/blank.html")
        page.evaluate(IN_A_WORKER, "bare.js")
        return monotonic() - began


def turn_seconds(turns=15):
    """The median uncalled turn of a page from another origin, and of one from the database's.

    Only the page's link is slow. A turn runs from its play until the terminal is asked for its own.
    """
    with setting() as (database, browser, party), Relay(database.port, DELAY_MS) as relay:
        tables, address = [], by_name(relay.url).removeprefix("http://")
        for room, site in {"other": OTHER_SITE, "same": SITE}.items():
            host = _open_room(party, database, room, "--start-at", 2)
            friend = Friend(browser, call_bar="ask", reduced_motion="reduce")
            friend.join(f"http://{site}:{relay.port}/#{room}@{address}", "Bo")
            tables.append(_turns(host, friend))
        laps = [[*map(next, tables)] for _turn in range(turns)]
    return map(statistics.median, zip(*laps, strict=True))


def _turns(host, friend):
    view = host.expect("prompt")["view"]
    while True:
        host.type(view["hand"][0])
        friend.tap("Pass")
        _pick_a_card(friend)
        began = monotonic()
        friend.page.evaluate("document.querySelector('.moves .main').click()")
        host.expect("prompt")
        host.type("pass")
        view = host.expect("prompt")["view"]
        yield monotonic() - began


def _pick_a_card(friend):
    friend.until("body.prompt.wants_cards")
    friend.pick(0)
    friend.until("body.buttons.some(each => each.weight === 'main')")
    sleep(0.5)


def tap_seconds(moves=9):
    """The median from a tap on a play of Cheat until the card has left the hand on the screen.

    Chromium can slow only the page's own thread, so the worker's time is multiplied here.
    """
    with setting() as (database, browser, _party):
        friend, laps = Friend(browser, pace="fast", call_bar="ask"), []
        friend.context.add_init_script(TIME_SCREENS)
        friend.page.goto(by_name(database.url))
        friend.deal("Cheat", {"Level": "easy", "Cards in a play": "1"})
        session = friend.context.new_cdp_session(friend.page)
        worker = next(each for each in friend.page.workers if each.url.endswith("start.js"))
        worker.evaluate(TIME_THE_WORKER)
        for _move in range(moves):
            while not friend.until("body.prompt.ask")["prompt"]["wants_cards"]:
                ask = friend.screen["body"]["prompt"]["ask"]
                friend.tap("Pass")
                friend.until(f"body.prompt.ask !== {ask}")
            _pick_a_card(friend)
            session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            screen, drawn = friend.page.evaluate(TIME_A_MOVE)
            session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
            worked = worker.evaluate("answers")[screen]
            laps.append(((SLOWDOWN - 1) * worked + drawn) / 1000)
    return statistics.median(laps)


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
