"""Full tables of every game, at moments all through it, in three shapes of window."""

from random import Random

import pytest

from tests.web.browser import DESKTOP, PHONE, SIDEWAYS
from tests.web.puppet import PLAIN_WORKER, Puppet

FULL_TABLES = {
    "cheat": ("cheat", {"Bots": "5", "Cards in a play": "4"}),
    "fifty-cards": ("cheat", {"Bots": "1", "Decks": "2"}),
    "durak": ("durak", {"Bots": "4"}),
    "pedrosky": ("pedrosky", {"Bots": "3", "Rounds": "1"}),
    "mighty": ("mighty", {}),
    "ers": ("ers", {"Bots": "5"}),
    "war": ("war", {"Bots": "5", "Battle limit": "30"}),
    "casino": ("blackjack", {"Bots": "5", "Kind of game": "casino"}),
    "pot": ("blackjack", {"Bots": "5"}),
}
MOMENTS = (0, 4, 9, 16, 40)


def screens_of(game, choices, monkeypatch):
    monkeypatch.setattr("client.core.solo.Random", lambda seed=None: Random(seed or 3))
    puppet, rng, screens = Puppet(name="Bartholomew", call_bar="ask"), Random(1), []
    puppet.deal(game, choices)
    while len(screens) <= MOMENTS[-1] and not puppet.body["ending"]:
        if puppet.body["buttons"] and not puppet.screen["sheets"]:
            screens.append(puppet.screen)
        puppet.step(rng)
    return [screens[at] for at in MOMENTS if at < len(screens)]


@pytest.mark.parametrize("shape", ["phone", "sideways", "desktop"])
def test_all_is_in_sight_with_no_scrolling(shape, database, friend, monkeypatch):
    size = {"phone": PHONE, "sideways": SIDEWAYS, "desktop": DESKTOP}[shape]
    bo = friend(size, color_scheme="dark" if size == DESKTOP else "light", reduced_motion="reduce")
    bo.page.add_init_script(PLAIN_WORKER)
    bo.page.goto(database.page)
    overflowing = []
    for name, table in FULL_TABLES.items():
        for number, screen in enumerate(screens_of(*table, monkeypatch)):
            bo.page.evaluate("screen => show(screen)", screen)
            bo.shoot(f"{shape}-{name}-{number}")
            if bo.overflows():
                overflowing.append((name, number))
    assert overflowing == []


def test_a_mishap_the_latest_line_and_a_sheet_are_in_sight(database, friend, monkeypatch):
    monkeypatch.setattr("client.core.solo.Random", lambda seed=None: Random(seed or 3))
    puppet, rng = Puppet(call_bar="ask"), Random(1)
    puppet.deal("cheat", {})
    while not (puppet.body["mishap"] and puppet.body["prompt"]["alone"]):
        puppet.step(rng)
    puppet.body["log"][-1]["text"] = "The latest line."  # The felt's banner is not repeated.
    bo = friend(reduced_motion="reduce")
    bo.page.add_init_script(PLAIN_WORKER)
    bo.page.goto(database.page)
    for width, height in (PHONE, SIDEWAYS, DESKTOP):
        bo.page.set_viewport_size({"width": width, "height": height})
        bo.page.evaluate("screen => show(screen)", puppet.screen)
        bo.shoot(f"mishap-{width}")
        assert bo.page.inner_text(".mishap") == puppet.body["mishap"]
        assert bo.in_sight(".mishap")
        assert bo.in_sight(".latest")
        assert not bo.overflows()
    bo.page.set_viewport_size({"width": SIDEWAYS[0], "height": SIDEWAYS[1]})
    puppet.press("help")
    bo.page.evaluate("screen => show(screen)", puppet.screen)
    title, words = (bo.page.locator(f".sheet {part}").bounding_box() for part in ("h2", ".reading"))
    assert title["y"] + title["height"] <= words["y"]
