"""The menu and the pages behind it."""

import pytest
from textual.events import Paste

from client.core.plans import Hosting, Joining
from client.core.recording import recording_of
from client.files import archive, settings
from client.terminal.screen.menu import Menu
from client.terminal.screen.replay import ReplayPage
from engine.record import record_of
from tests.client.terminal.screen.desk import Puppet, play_by_keys
from tests.support.games import every_game, finished, variants_of

pytestmark = pytest.mark.anyio


@pytest.fixture
async def desk(sit):
    return await sit(Menu)


@pytest.fixture
def no_network(monkeypatch):
    monkeypatch.setattr("client.terminal.screen.session.Runner", Puppet)


def enter(desk, label):
    desk.choose(label)
    desk.hit("enter")


async def test_a_newcomer_plays_a_card_by_pressing_enter_twice(desk):
    await desk.press("enter")
    await desk.sees("Your turn")
    await desk.press("enter")
    await desk.sees("Ann claims a two.")


async def test_a_game_is_set_up_played_counted_and_replayed(desk):
    enter(desk, "Set up a game")
    desk.choose("Bots")
    desk.hit("left")
    desk.choose("  limit")
    desk.hit("0", "2", "enter")
    enter(desk, "Deal")
    await play_by_keys(desk, 5)
    assert len(desk.table.board.begun.players) == 3
    assert "The turn limit is reached" in desk.text
    desk.hit("escape")
    await desk.sees("A card room")
    enter(desk, "Statistics")
    assert "Bluffs" in desk.text
    desk.hit("escape")
    enter(desk, "Replays")
    desk.hit("enter", "end")
    assert "The turn limit is reached" in desk.text


async def test_a_number_out_of_range_is_refused(desk):
    enter(desk, "Set up a game")
    desk.choose("Bots")
    desk.hit("9", "enter")
    assert "Type a number from 1 to 5." in desk.text


async def test_settings_show_at_once_and_are_remembered(desk):
    enter(desk, "Settings")
    desk.hit("ctrl+u", *"小明")
    desk.choose("Four-colour deck")
    desk.hit("right")
    desk.choose("Language")
    desk.hit("left")
    assert "Настройки" in desk.text
    assert settings.load() == settings.Settings(name="小明", language="ru", four_colour=True)


async def test_a_room_is_created_under_a_name_that_is_remembered(desk, no_network):
    enter(desk, "Create a room")
    desk.hit("enter")
    assert "A name cannot be empty." in desk.text
    desk.hit(*"friday", "down", "a", "down", "down", "right")
    enter(desk, "Open the room")
    assert desk.page.plan == Hosting("Anna", "friday", private=True)
    assert settings.load().name == "Anna"


async def test_a_hosts_whole_command_can_be_pasted_to_join(desk, no_network):
    enter(desk, "Join a room")
    desk.app.post_message(Paste(" python3 cheat.py join friday@127.0.0.1:1\r\n"))
    await desk.sees("friday@")
    desk.hit("enter")
    assert desk.page.plan == Joining("Ann", "friday@127.0.0.1:1")


async def test_a_room_that_is_not_found_is_reported_over_the_form(desk):
    enter(desk, "Join a room")
    desk.hit(*"nowhere", "enter")
    await desk.sees("OK")
    assert "invite" in desk.app.pages[-1]._text
    desk.hit("enter")
    assert "❯ Name or invite" in desk.text


async def test_a_damaged_record_is_reported(desk):
    archive.save_record(record_of(finished("cheat", 2, {"limit": 1}, 1)), "x").write_text("{")
    enter(desk, "Replays")
    desk.hit("enter")
    assert desk.app.pages[-1].complaint


@every_game
async def test_a_replay_steps_forwards_and_back(sit, name):
    record = record_of(finished(name, *variants_of(name)[0], 1))
    desk = await sit(lambda app: ReplayPage(app, record, recording_of(record)))
    forwards = []
    for _step in range(4):
        forwards.append(desk.text)
        desk.hit("right")
    for earlier in reversed(forwards):
        assert desk.text != earlier
        desk.hit("left")
        assert desk.text == earlier
    desk.hit("end", "tab")
    assert "seen by Bo" in desk.text
