"""The menu, its forms, the settings and what has been saved."""

import re

import pytest

from client.core.plans import Hosting, Joining, Setup
from tests.client.model.player import Player, PuppetDevice


@pytest.fixture
def offline_ann():
    """Her sessions go nowhere."""
    return type("Offline", (Player,), {"device_class": PuppetDevice})()


def move(player):
    player.app.press(player.until_asked().go, player.body.hand[0].id)
    player.wait(0.1)


def leave(player):
    player.press("Leave")
    player.press("Leave")
    player.wait(1)


def test_a_game_is_set_up_played_counted_and_replayed(ann):
    ann.press("Set up a game")
    ann.set("Bots", "2")
    ann.set("Turn limit", "1")
    ann.press("Deal")
    move(ann)
    verdict = ann.until_asked().ending.text
    assert len(ann.body.seats) == 3
    ann.press("Leave")
    ann.press("Statistics")
    assert ann.sheet.grids[0].rows[0][:2] == ["Cheat", "1"]
    ann.app.press(ann.sheet.close)
    ann.press("Replays")
    ann.press("Replays")
    ann.app.press(ann.body.go, "99")
    assert ann.body.caption == verdict
    ann.press("Back")
    assert ann.sheet.id == "replays"


@pytest.mark.parametrize("medium", ["screen", "page"])
def test_each_games_preset_outlasts_a_restart(medium):
    ann = Player(medium)
    ann.set("Preset", "classic")
    ann.set("Play against bots", "blackjack")
    ann.press("Set up a game")
    ann.set("Preset", "casino")
    ann = ann.restarted()
    assert ann.control("Preset").value == "classic"
    ann.set("Play against bots", "blackjack")
    ann.press("Play against bots")
    assert ann.app.visit.plan.setup.options["mode"] == "casino"


@pytest.mark.parametrize("medium", ["screen", "page"])
def test_a_newcomer_is_pointed_to_the_quick_game(medium):
    ann = Player(medium)
    ann.press("Set up a game")
    assert "Quick" in ann.control("Preset").about
    ann.set("Preset", "quick")
    ann.press("Deal")
    assert ann.app.visit.plan.setup.options == {"cards": "3", "deck": "36"}


def test_options_of_no_preset_are_called_custom_and_are_not_remembered(ann):
    ann.press("Set up a game")
    ann.set("Decks", "2")
    assert (ann.control("Preset").value, ann.machine.settings.presets) == ("custom", {})


@pytest.mark.parametrize("medium", ["screen", "page"])
def test_who_starts_goes_round(medium):
    ann, seats = Player(medium, call_bar="ask"), []
    for _game in range(2):
        ann.press("Set up a game")
        ann.set("Turn limit", "1")
        ann.press("Deal")
        seats.append(ann.until_asked().seat)
        move(ann) if ann.body.prompt.wants_cards else ann.press("Pass")
        assert ann.until_asked().ending
        ann.press("Leave")
    assert seats == [0, 3]


@pytest.mark.parametrize("medium", ["screen", "page"])
def test_every_unfinished_game_is_listed_until_the_player_deletes_it(medium):
    ann = Player(medium, call_bar="ask")
    for _game in range(12):
        ann.press("Play against bots")
        move(ann)
        hand = ann.until_asked().hand
        leave(ann)
    ann = ann.restarted()
    latest, second, *rest = ann.control("Resume a game").items
    assert len(rest) == 10
    ann.press("Delete a game", second.value)
    ann.press("Keep it")
    ann.press("Delete a game", second.value)
    ann.press("Delete it")
    assert ann.control("Resume a game").items == [latest, *rest]
    ann.press("Resume a game")
    assert [card.id for card in ann.until_asked().hand] == [card.id for card in hand]


def test_another_game_opens_the_form_as_it_was(ann):
    ann.play(options={"limit": "1"}, bots=2)
    move(ann)
    ann.until_asked()
    ann.press("Another game")
    assert [ann.control(label).value for label in ("Bots", "Level")] == ["2", "easy"]


def test_a_room_is_created_under_a_name_that_is_remembered(offline_ann):
    ann = offline_ann
    ann.press("Create a room")
    ann.press("Open the room")
    assert ann.control("A name for the room").wanted
    for label, value in {"A name": " friday ", "Your name": "Anna", "Who can": "invited"}.items():
        ann.set(label, value)
    ann.press("Open the room")
    assert ann.app.visit.plan == Hosting("Anna", "friday", Setup("cheat", {}, 90, 30), private=True)
    assert ann.machine.settings.name == "Anna"


def test_a_hosts_whole_command_can_be_pasted_to_join(offline_ann):
    offline_ann.press("Watch a room")
    offline_ann.set("Name or invite", " python3 cheat.py join friday@127.0.0.1:1 ")
    offline_ann.press("Name or invite")
    assert offline_ann.app.visit.plan == Joining("Ann", "friday@127.0.0.1:1", watch=True)


def test_a_room_that_is_not_found_leaves_the_form_as_it_was_typed(ann):
    ann.press("Join a room")
    ann.set("Name or invite", "nowhere")
    ann.press("Name or invite")
    ann.wait(10)
    assert "nowhere" in ann.body.text
    ann.press("Back")
    assert ann.control("Name or invite").value == "nowhere"


def test_settings_show_at_once_reach_the_game_and_are_remembered(ann):
    ann.play()
    ann.press("Settings")
    ann.set("Time to call", "6")
    ann.set("Four-colour deck", "True")
    ann.wait(0.1)
    settings = ann.machine.settings
    assert (settings.call_bar, settings.four_colour) == (6, True)
    assert ann.device.session.game.options.call_bar == 6


def english_on(player):
    """The words that the player reads, and that are in Latin letters."""
    screen, body = player.screen, player.body
    ending = body.ending
    texts = [screen.title, player.message, body.prompt.text, body.prompt.advice, *body.sentences]
    texts += [line.text for line in (*body.log, *screen.talk.lines)]
    texts += [each.label for each in (*body.zones, *body.buttons, *body.extras, *screen.tools)]
    texts += [text for seat in body.seats for text in (*seat.about, seat.remark, seat.badge.note)]
    if ending:
        story = ending.story
        texts += [ending.title, ending.text, *ending.scores.headings, *story.legend.values()]
        texts += [each.summary for each in story.threads] + [each.text for each in story.highlights]
    words = set(re.findall(r"[A-Za-z]{3,}", " ".join(filter(None, texts))))
    return words - {seat.name for seat in body.seats}


@pytest.mark.parametrize("moment", ["in the game", "at its end"])
def test_a_change_of_language_changes_everything(moment):
    ann = Player("page", call_bar="ask")
    ann.play(options={"limit": "3"}, bots=1, turn_timer=5)
    move(ann)
    ann.press("undo")
    ann.wait(6)
    ann.press("Ha!")
    for _turn in range(6 if moment == "at its end" else 0):
        if ann.until_asked().ending:
            break
        move(ann) if ann.body.prompt.wants_cards else ann.press("Cheat!")
    assert len(english_on(ann)) > 20
    ann.press("Settings")
    ann.set("Language", "ru")
    assert english_on(ann) == set()
