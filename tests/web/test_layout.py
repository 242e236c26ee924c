"""Every game is played to its end, and `audit.js` looks at its screens in four sizes of window.

It looks at the fullest screens of each kind. With `AUDIT=all` it looks at every one.
"""

import json
import os
from pathlib import Path
from random import Random

import pytest

from client.core.plans import Learning, Setup, Solo
from client.files.languages import use_language
from client.present.presenter import find_presenter
from engine.games import NAMES
from tests.web.browser import DESKTOP, SIDEWAYS
from tests.web.puppet import PLAIN_WORKER, Puppet

SIZES = [(320, 568), (390, 720), SIDEWAYS, DESKTOP]
NARROWEST = SIZES[0], SIDEWAYS
"""These leave the least room for a button's words."""
EXHAUSTIVE = os.environ.get("AUDIT") == "all"
TABLES = {
    "cheat": ("cheat", 5, {"cards": "4", "limit": "60"}),
    "bluff": ("cheat", 5, {**find_presenter("cheat").presets["bluff"].options, "limit": "60"}),
    "fifty-cards": ("cheat", 1, {"decks": "2", "limit": "12"}),
    "durak": ("durak", 4, {}),
    "durak-for-two": ("durak", 1, {}),
    "pedrosky": ("pedrosky", 3, {"mode": "wins", "rounds": "2"}),
    "long-rows": ("pedrosky", 3, {"mode": "practice", "decks": "2"}),
    "mighty": ("mighty", 4, {"deals": "2"}),
    "ers": ("ers", 5, {"limit": "60"}),
    "war": ("war", 5, {"limit": "30"}),
    "casino": (
        "blackjack",
        5,
        {"mode": "casino", "rounds": "6", "max_bet": "50", "surrender": "on"},
    ),
    "pot": ("blackjack", 5, {"rounds": "4"}),
}
WORDY = ("bluff", "pedrosky", "casino")
"""Their buttons have the longest words, so they are always looked at in Russian too."""
NAME = "Bartholomew"
MOST_TAPS = 5000


def played(plan, language):
    """Each screen at which the game waits for the player, and at its first, each other sheet."""
    puppet, rng, screens = Puppet(call_bar="ask"), Random(1), []
    use_language(language)  # A puppet has no compiled catalogues of its own.
    puppet.app.model.sit(plan)
    puppet.wait(0)
    for _tap in range(MOST_TAPS):
        if puppet.body["buttons"]:
            screens.append(puppet.screen)
        if puppet.body["ending"]:
            return screens
        # They are much the same in every game, and Mighty's are the longest.
        if len(screens) == 1 and (EXHAUSTIVE or puppet.body["game"] == "mighty"):
            screens += other_sheets(puppet)
        if isinstance(plan, Learning):
            puppet.follow_advice()
            puppet.wait(3)
        else:
            step(puppet, rng)
    raise AssertionError(f"It does not end: {puppet.screen}")


def other_sheets(puppet):
    for ids in (["help"], ["help", "rules"], ["settings"]):
        for id in ids:
            puppet.press(id)
        yield puppet.screen
        while puppet.screen["sheets"]:
            puppet.press(puppet.screen["sheets"][-1]["close"])
    if puppet.body["prompt"]["kind"] != "lesson":
        puppet.press("leave")
        yield puppet.screen
        puppet.press("stay")


def step(puppet, rng):
    """Tap at random, but win every auction, since only a declarer meets all the sheets."""
    bid = next((each for each in puppet.body["buttons"] if each["id"].startswith("bid")), None)
    if bid and puppet.screen["sheets"]:
        puppet.press(puppet.body["move"], "bid N 20")
    elif bid:
        puppet.press(bid["id"])
    else:
        puppet.step(rng)


def measures(screen):
    """The sizes that a layout depends on."""
    body, sheets = screen["body"], screen["sheets"]
    rows = [len(zone.get("cards") or zone.get("pairs") or ()) for zone in body["zones"]]
    return {
        "hand": len(body["hand"]),
        "cards": sum(rows),
        "row": max(rows),
        "labels": sum(len(zone["label"]) for zone in body["zones"]),
        "buttons": sum(len(each["label"]) for each in body["buttons"]),
        "words": len(body["prompt"]["text"] + body["mishap"]),
        "latest": len(body["log"][-1]["text"]) if body["log"] else 0,
        "sheet": len(json.dumps(sheets)),
    }


def worth_a_look(screens):
    """Of each kind of screen, the one that is largest by each measure."""
    largest = {}
    for at, screen in enumerate(screens):
        body = screen["body"]
        sheets = tuple((each["id"], len(each["inputs"])) for each in screen["sheets"])
        kind = body["prompt"]["kind"], bool(body["ending"]), sheets
        for measure, size in measures(screen).items():
            largest[kind, measure] = max(largest.get((kind, measure), (0, at)), (size, at))
    return sorted({at for _size, at in largest.values()})


def screens_of(language):
    plans = {
        name: Solo(NAME, Setup(game, options), bots, "easy", seed=3)
        for name, (game, bots, options) in TABLES.items()
    }
    plans |= {f"lesson-{game}": Learning(NAME, game) for game in NAMES}
    if language != "en" and not EXHAUSTIVE:
        plans = {name: plans[name] for name in WORDY}
    chosen = {}
    for name, plan in plans.items():
        screens = played(plan, language)
        for at in range(len(screens)) if EXHAUSTIVE else worth_a_look(screens):
            screens[at]["talk"]["say"] = "say"  # As in a room, there is a chat.
            chosen[f"{name}-{language}-{at}"] = json.dumps(screens[at])
    return chosen


@pytest.mark.parametrize("language", ["en", "ru", "es"] if EXHAUSTIVE else ["en", "ru"])
def test_all_can_be_seen_and_pressed(language, database, friend):
    bo, faults, screens = friend(reduced_motion="reduce"), {}, screens_of(language)
    bo.page.add_init_script(PLAIN_WORKER)
    bo.page.add_init_script(path=Path(__file__).with_name("audit.js"))
    bo.page.goto(database.page)
    for width, height in SIZES if language == "en" or EXHAUSTIVE else NARROWEST:
        bo.page.set_viewport_size({"width": width, "height": height})
        # In one call, the browser lays each screen out but paints none, which is much quicker.
        found = bo.page.evaluate(
            "all => all.map(each => audit(JSON.parse(each)))", [*screens.values()]
        )
        for name, its_faults in zip(screens, found, strict=True):
            for fault in its_faults:
                if (key := f"{width}: {fault}") not in faults:
                    bo.page.evaluate("screen => show(JSON.parse(screen))", screens[name])
                    bo.shoot(f"fault-{width}-{name}")
                faults.setdefault(key, {})[name] = None
    assert not faults, "\n".join(f"{each} in {len(at)}: {[*at][:4]}" for each, at in faults.items())
