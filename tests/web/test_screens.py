"""What the page is told to show, and what its buttons do."""

from random import Random

import pytest

from client.core.forms import game_titles
from tests.web.puppet import Puppet


def follow_advice(puppet):
    """Tap whatever stands out, and nothing else."""
    sheet = puppet.screen["sheet"]
    buttons = (sheet or puppet.body)["buttons"]
    if buttons:
        weights = ["main", "shout", "plain", "idle"]
        puppet.press(min(buttons, key=lambda each: weights.index(each["weight"]))["id"])
    puppet.wait(2)


@pytest.mark.parametrize("title", game_titles().values())
def test_a_lesson_ends_for_one_who_taps_what_stands_out(title):
    puppet = Puppet()
    puppet.tap(title)
    puppet.tap("Learn")
    for _tap in range(80):
        if not puppet.body["ending"]:
            follow_advice(puppet)
    assert puppet.body["ending"], puppet.screen["toast"]
    assert puppet.screen["toast"][1] == ""


def test_silence_passes_and_a_late_tap_does_nothing():
    puppet = Puppet(call_bar="4")
    puppet.deal("Cheat", {"Bots": "1"})
    while not (puppet.body["countdown"] and puppet.body["countdown"]["bar"]):
        puppet.step(Random(puppet.now))
    shout = puppet.body["buttons"][-1]
    assert (shout["label"], shout["weight"]) == ("Cheat!", "shout")
    puppet.wait(4.1)
    log = puppet.body["log"]
    puppet.press(shout["id"])
    assert puppet.body["log"] == log
    assert shout not in puppet.body["buttons"]


def test_a_move_without_cards_says_what_to_do_and_undo_takes_one_back():
    puppet = Puppet(call_bar="0")
    puppet.deal("Cheat", {})
    hand = puppet.body["hand"]
    puppet.tap("Play")
    assert puppet.screen["toast"][1] == "First tap the cards that you want to use."
    for held in hand[:2]:
        puppet.press(held["id"])
    assert [held["state"] == "picked" for held in puppet.body["hand"][:2]] == [False, True]
    puppet.tap("Claim a two")
    puppet.tap("Undo")
    assert puppet.body["hand"] == hand


def test_a_bad_option_is_refused_and_changes_nothing():
    puppet = Puppet()
    puppet.tap("War")
    before = puppet.screen["sheet"]
    puppet.set("Battle limit", "-3")
    assert puppet.screen["toast"][1].startswith("Type a number from 0")
    assert puppet.screen["sheet"] == before


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("http://party.test/#", "not a whole invite"),
        ("http://party.test/#friday@host:port", "not a whole invite"),
        ("https://cards.test/#friday@192.168.1.5:8765", "Open http://192.168.1.5:8765/#friday"),
    ],
)
def test_a_link_that_leads_nowhere(url, words):
    puppet = Puppet(url)
    puppet.press("join", "Bo")
    assert words in puppet.body["text"]


def test_an_unknown_preference_costs_none_of_the_others():
    puppet = Puppet(name="Bo", theme="sepia", shoe_size=9)
    puppet.tap("Settings")
    puppet.set("On your turn", "sound")
    assert {"name": "Bo", "theme": "auto", "alert": "sound"}.items() <= puppet.remembered.items()
