"""What a player on a phone needs: wide choices, the game in front, Back, and iOS's guard."""

from random import Random

import pytest

from tests.web.browser import DESKTOP, SIDEWAYS
from tests.web.puppet import PLAIN_WORKER, Puppet

SIZES = [(320, 568), (390, 720), SIDEWAYS, DESKTOP]
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
COVERED = """() => [...document.querySelectorAll(".held")].some(card => {
    const [a, b] = [card, document.querySelector("dialog")].map(e => e.getBoundingClientRect());
    return a.top < b.bottom - 12 && a.bottom > b.top && a.left < b.right && a.right > b.left;
})"""


def choice_sheets(game, choices):
    """The screen with each kind of sheet of moves that a player comes to."""
    puppet, rng, screens = Puppet(call_bar="ask"), Random(1), {}
    puppet.deal(game, choices)
    for _tap in range(60):
        if sheets := puppet.screen["sheets"]:
            first = sheets[-1]["inputs"][0]
            screens.setdefault(first["items"][0]["value"].split()[0], puppet.screen)
            if first["items"][0]["value"].startswith("bid"):
                puppet.press(first["submit"], "bid N 20")
                continue
        bid = [each for each in puppet.body["buttons"] if each["id"].startswith("bid")]
        puppet.press(bid[0]["id"]) if bid and not sheets else puppet.step(rng)
    return screens


def test_a_sheet_of_moves_fits_and_leaves_the_hand_in_sight(database, friend, monkeypatch):
    monkeypatch.setattr("client.core.solo.Random", lambda seed=None: Random(seed or 3))
    screens = choice_sheets("mighty", {})
    screens["bet"] = choice_sheets("blackjack", {"Preset": "casino", "Highest bet": "50"})["bet"]
    screens["claim"] = choice_sheets("cheat", {"Preset": "bluff"})["play"]
    assert {"bid", "friend"} <= screens.keys()
    bo = friend(reduced_motion="reduce")
    bo.page.add_init_script(PLAIN_WORKER)
    bo.page.goto(database.page)
    for width, height in SIZES:
        bo.page.set_viewport_size({"width": width, "height": height})
        for name, screen in screens.items():
            bo.page.evaluate("screen => show(screen)", screen)
            bo.shoot(f"choice-{name}-{width}")
            assert not bo.page.evaluate(COVERED), (name, width)
            assert bo.in_sight("dialog h2"), (name, width)
            for button in bo.page.locator("dialog button").all():
                button.click(trial=True, timeout=5000)


def test_an_iphone_bets_any_amount_and_back_stays_in_the_game(database, friend):
    bo = friend(user_agent=IPHONE)
    bo.page.goto("about:blank")
    bo.page.goto(database.page)
    bo.deal("Blackjack", {"Preset": "casino", "Bots": "0", "Highest bet": "50"})
    worker = next(each for each in bo.page.workers if each.url.endswith("start.js"))
    assert "iPhone" in worker.evaluate("navigator.userAgent")
    assert worker.evaluate("navigator.maxTouchPoints") == 1

    bo.tap("Bet")
    bo.sees("+")
    bo.page.go_back()
    bo.page.wait_for_function("() => !window.shown.sheets.length")
    bo.tap("Bet")
    bo.page.locator(".stepper input").fill("12")
    bo.page.get_by_role("button", name="More").click()
    bo.page.locator(".stepper .main").click()
    bo.until("body.log.some(line => / 14\\b/.test(line.text))")

    bo.page.go_back()
    bo.sees("Leave this game?")
    bo.page.get_by_role("dialog").get_by_role("button", name="Leave").click()
    bo.until("body.kind === 'menu'")
    bo.page.evaluate("history.back()")
    bo.page.wait_for_url("about:blank")


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
def test_an_open_chat_shows_the_question_and_its_buttons(database, friend, size, monkeypatch):
    monkeypatch.setattr("client.core.solo.Random", lambda seed=None: Random(seed or 3))
    puppet, rng = Puppet(call_bar="ask"), Random(1)
    puppet.deal("cheat", {})
    while not any(each["weight"] == "shout" for each in puppet.body["buttons"]):
        puppet.step(rng)
    puppet.screen["talk"]["say"] = "say"
    bo = friend(size, reduced_motion="reduce")
    bo.page.add_init_script(PLAIN_WORKER)
    bo.page.goto(database.page)
    bo.page.evaluate("screen => show(screen)", puppet.screen)
    bo.page.get_by_role("button", name="Chat").click()
    bo.shoot(f"chat-{size[0]}")
    assert bo.page.inner_text(".asked") == puppet.body["prompt"]["text"]
    assert all(map(bo.in_sight, (".asked", ".moves .shout")))
    bo.page.go_back()
    assert not bo.page.is_visible(".talk")
