"""The review on the page: how it fits, and where a reload leads."""

import json
from pathlib import Path
from random import Random

from client.core.plans import Setup, Solo
from client.core.review import Review
from client.files.languages import use_language
from engine.record import record_of
from tests.support.games import finished
from tests.web.browser import SIDEWAYS
from tests.web.puppet import PLAIN_WORKER, Puppet
from tests.web.test_bookmark import Tab

GAMES = [
    ("cheat", 6, {"cards": 4, "limit": 8}),
    ("cheat", 2, {"decks": 2, "limit": 6}),
    ("durak", 4, {"limit": 3}),
    ("pedrosky", 4, {"mode": "practice", "limit": 6}),
    ("blackjack", 5, {"mode": "casino", "rounds": 2}),
    ("blackjack", 5, {"mode": "casino", "rounds": 2}, "ru"),
]


def steps_of(name, count, options, language="en"):
    puppet = Puppet()
    use_language(language)  # A puppet has no compiled catalogues of its own.
    puppet.app.model.review(Review(record_of(finished(name, count, options, 1), seat=0)))
    puppet.wait(0)
    for step in range(min(3, puppet.body["steps"])):
        puppet.press("step", str(step))
        yield puppet.screen


def test_the_table_the_hand_and_the_advice_are_all_in_sight(database, friend):
    bo, screens = friend(reduced_motion="reduce"), [s for game in GAMES for s in steps_of(*game)]
    bo.page.add_init_script(PLAIN_WORKER)
    bo.page.add_init_script(path=Path(__file__).with_name("audit.js"))
    bo.page.goto(database.page)
    bo.page.wait_for_function("() => window.show")
    faults = {}
    for width, height in (320, 568), SIDEWAYS:
        bo.page.set_viewport_size({"width": width, "height": height})
        for at, screen in enumerate(screens):
            found = bo.page.evaluate("screen => audit(JSON.parse(screen))", json.dumps(screen))
            faults |= {(width, at): found} if found else {}
            bo.shoot(f"review-{width}-{at}")
    assert not faults


def test_a_reload_comes_back_to_the_same_step_and_then_to_the_game_from_it():
    tab, rng = Tab(), Random(0)
    tab.app.model.sit(Solo("Bo", Setup("cheat", {"limit": "12"}), seed=1))
    tab.wait(0)
    while not tab.body["ending"]:
        tab.step(rng)
    tab.press("review")
    tab.press("step", "1")
    before, tab = tab.body, tab.reloaded()
    assert (tab.body["step"], tab.body["critique"]) == (1, before["critique"])
    tab.press("play from here")
    hands = (
        [card["held"] for card in table["hand"]] for table in (before["table"], tab.reloaded().body)
    )
    assert next(hands) == next(hands)
