"""Every game, played through the model's controls alone."""

from random import Random

import pytest

from client.core.actions import Answer
from client.core.plans import Learning
from client.core.updates import Declined
from tests.client.model.player import Player
from tests.simulator.device import press_something
from tests.support.games import every_game, every_variant

MOST_PRESSES = 1500


@every_variant
def test_a_game_is_played_to_its_end_and_no_button_that_stands_out_is_refused(name, count, options):
    player, rng = Player("page", call_bar="ask"), Random(count)
    short = {key: str(value) for key, value in options.items()}
    short |= {"limit": "8"} if int(short.get("limit", 0)) > 8 else {}
    player.play(name, short, count - 1)
    refused = []
    player.device._watch = lambda update: refused.extend([update] * isinstance(update, Declined))
    for _press in range(MOST_PRESSES):
        if player.until_asked().ending:
            break
        idle = any(button.weight == "idle" for button in player.body.buttons)
        refused.clear()
        if player.body.prompt.race and rng.random() < 0.9:
            player.wait(1.1)
            continue
        assert press_something(player.app, rng)
        player.wait(0.01)
        assert idle or not refused, refused
    assert player.body.ending.text
    assert len(player.machine.records) == 1


@every_game
def test_a_lesson_ends_for_one_who_presses_what_stands_out(name):
    player, weights = Player("page"), ["main", "shout", "plain", "idle"]
    player.app.sit(Learning("Ann", name))
    for _press in range(100):
        if (body := player.until_asked()).ending:
            break
        if (sheet := player.sheet) and sheet.inputs:
            player.app.press(sheet.inputs[0].submit, sheet.inputs[0].value)
        else:
            best = min((sheet or body).buttons, key=lambda each: weights.index(each.weight))
            player.app.press(best.id, f"{body.moment} 300")
        player.wait(0.01)
        assert not player.message
    assert body.prompt.advice
    player.press("Play a real game")
    assert player.until_asked().game == name
    assert player.body.prompt.kind == "question"


@pytest.mark.parametrize("name", ["cheat", "durak", "pedrosky", "mighty", "blackjack"])
def test_a_hinted_move_can_be_made_by_the_button_that_then_stands_out(ann, name):
    ann.play(name)
    ann.press("hint")
    assert ann.message.startswith("Hint: ")
    (button,) = [each for each in ann.body.buttons if each.weight == "main"]
    ann.app.press(button.id)
    if ann.sheet:
        ann.app.press(ann.sheet.inputs[0].submit, ann.sheet.inputs[0].value)
    ann.wait(0.01)
    assert isinstance(ann.device.actions[-1], Answer)
    assert not ann.message
