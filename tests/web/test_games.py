"""Each game against bots, tapped to its end at the size of a phone."""

from random import Random

from tests.web.browser import DESKTOP, PHONE, SIDEWAYS

SHORT_GAMES = {
    "Durak": {"Bots": "1", "Cards in the deck": "24"},
    "Pedrosky": {"Rounds": "1"},
    "Mighty": {},
    "Egyptian Rat Slap": {"Bots": "1", "Cards burned": "3", "Slapping back in": "off"},
    "War": {"Bots": "5", "Battle limit": "12"},
    "Blackjack": {"Bots": "5", "Kind of game": "casino", "Rounds": "2"},
}


def deal(friend, game, choices):
    friend.tap(game)
    for label, value in choices.items():
        friend.set(label, value)
    friend.tap("Deal")
    friend.until("body.kind === 'table' && body.buttons.length")


def assert_fits_everywhere(friend, name):
    for shape, size in {"desktop": DESKTOP, "sideways": SIDEWAYS, "phone": PHONE}.items():
        friend.resize(size)
        friend.shoot(f"{name}-{shape}")
        assert not friend.overflows(), (name, shape)


def test_every_other_game_is_played_to_its_end(database, friend):
    """They share one page, because starting Python in it takes longer than a game."""
    bo, rng = friend(), Random(7)
    bo.page.goto(database.page)
    for game, choices in SHORT_GAMES.items():
        deal(bo, game, choices)
        bo.play_out(rng, moves=3)
        assert_fits_everywhere(bo, game.split()[-1].lower())
        bo.play_out(rng)
        bo.shoot(f"{game.split()[-1].lower()}-result")
        bo.sees(bo.screen["body"]["ending"]["text"])
        bo.tap("Another game")


def test_over_fifty_cards_fit_and_can_be_played_by_keyboard(database, friend):
    bo = friend(call_bar="0", reduced_motion="reduce")
    bo.page.goto(database.page)
    deal(bo, "Cheat", {"Bots": "1", "Decks": "2"})
    assert len(hand := bo.hand()) == 52
    assert_fits_everywhere(bo, "fifty-cards")
    for key in ("ArrowRight", "ArrowRight", "Space"):
        bo.page.keyboard.press(key)
    bo.until("body.hand[1].state === 'picked'")
    bo.page.locator(".moves .main").click(trial=True)
    bo.page.keyboard.press("Enter")
    bo.until("body.hand.length !== 52 || body.log.length > 2")
    assert "Player claims a two." in bo.screen["body"]["log"]
    assert hand[1] in bo.page.locator("main").aria_snapshot() or len(bo.hand()) == 51

    bo.tap("Settings")
    bo.set("Language", "es")
    bo.sees("Idioma")
    bo.shoot("settings-es")
    assert bo.page.locator("html").get_attribute("lang") == "es"
