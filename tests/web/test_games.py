"""Each game against bots, tapped to its end at the size of a phone."""

from random import Random

from tests.web.browser import DESKTOP

SHORT_GAMES = {
    "Durak": {"Bots": "1", "Cards in the deck": "24"},
    "Pedrosky": {"Bots": "1", "Rounds": "1", "Turn limit": "10"},
    "Mighty": {},
    "Egyptian Rat Slap": {"Bots": "1", "Cards burned": "3", "Slapping back in": "off"},
    "War": {"Bots": "5", "Battle limit": "12"},
    "Blackjack": {"Bots": "5", "Kind of game": "casino", "Rounds": "2"},
}


def test_every_other_game_is_played_to_its_end(database, friend):
    """They share one page, because starting Python in it takes longer than a game."""
    bo, rng = friend(), Random(7)
    bo.page.goto(database.page)
    bo.hurry()
    for game, choices in SHORT_GAMES.items():
        bo.deal(game, choices)
        bo.play_out(rng)
        bo.shoot(f"{game.split()[-1].lower()}-result")
        bo.sees(bo.screen["body"]["ending"]["text"])
        bo.tap("Another game")
        bo.tap("Close")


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
