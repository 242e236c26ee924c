"""What a player on a phone needs: wide choices, the game in front, Back, and iOS's guard."""

from random import Random

import pytest

from tests.web.browser import DESKTOP, SIDEWAYS
from tests.web.puppet import PLAIN_WORKER, Puppet

SIZES = [(320, 568), (390, 720), SIDEWAYS, DESKTOP]
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"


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
