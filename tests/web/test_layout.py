"""Full tables of every game, at moments all through it, in three shapes of window."""

from random import Random

import pytest

from tests.web.browser import DESKTOP, PHONE, SIDEWAYS
from tests.web.puppet import PLAIN_WORKER, Puppet

FULL_TABLES = {
    "cheat": ("Cheat", {"Bots": "5", "Cards in a play": "4"}),
    "fifty-cards": ("Cheat", {"Bots": "1", "Decks": "2"}),
    "durak": ("Durak", {"Bots": "4"}),
    "pedrosky": ("Pedrosky", {"Bots": "3", "Rounds": "1"}),
    "mighty": ("Mighty", {}),
    "ers": ("Egyptian Rat Slap", {"Bots": "5"}),
    "war": ("War", {"Bots": "5", "Battle limit": "30"}),
    "casino": ("Blackjack", {"Bots": "5", "Kind of game": "casino"}),
    "pot": ("Blackjack", {"Bots": "5"}),
}
MOMENTS = (0, 4, 9, 16, 40)


def screens_of(game, choices, monkeypatch):
    monkeypatch.setattr("client.core.solo.Random", lambda seed=None: Random(seed or 3))
    puppet, rng, screens = Puppet(name="Bartholomew", call_bar="0"), Random(1), []
    puppet.deal(game, choices)
    while len(screens) <= MOMENTS[-1] and not puppet.body["ending"]:
        screens += [puppet.screen] * bool(puppet.body["buttons"] and not puppet.screen["sheet"])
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
            overflowing += [(name, number)] * bo.overflows()
    assert overflowing == []
