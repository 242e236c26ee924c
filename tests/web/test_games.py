"""Games against bots, in the browser's own Python. `test_layout.py` plays them all to the end."""

from random import Random

from tests.web.browser import DESKTOP

EVENTS = 5


def test_every_game_runs_and_war_is_fast_forwarded_to_its_end(database, friend):
    """They share one page, because starting Python in it takes longer than a game."""
    bo, rng = friend(reduced_motion="reduce"), Random(7)
    bo.page.goto(database.page)
    bo.deal("War", {"Bots": "5", "Battle limit": "12"})
    bo.tap("fast-forward")
    bo.sees(bo.until("body.ending")["ending"]["text"])
    assert bo.in_sight(".felt .banner")
    bo.tap("Another game")
    bo.tap("Close")
    for game in ("Durak", "Pedrosky", "Mighty", "Egyptian Rat Slap", "Blackjack"):
        bo.deal(game, {})
        first = bo.screen["body"]["moment"]
        while bo.screen["body"]["moment"] < first + EVENTS or bo.screen["sheets"]:
            bo.step(rng)
        bo.tap("Leave")
        bo.tap("Give it up")


def test_the_keyboard_plays_and_the_language_changes(database, friend):
    bo = friend(DESKTOP, call_bar="ask")
    bo.page.goto(database.page)
    bo.deal("Cheat", {"Bots": "1"})
    assert "Your hand: " in bo.page.locator("main").aria_snapshot()
    for key in ("ArrowRight", "ArrowRight", "Space"):
        bo.page.keyboard.press(key)
    bo.until("body.hand[1].state === 'picked'")
    bo.page.locator(".moves .main").click(trial=True)
    bo.page.keyboard.press("Enter")
    bo.until("body.log.some(line => line.text === 'Player claims a two.')")

    bo.tap("Settings")
    bo.set("Language", "es")
    bo.sees("Idioma")
    bo.shoot("settings-es")
    assert bo.page.locator("html").get_attribute("lang") == "es"
