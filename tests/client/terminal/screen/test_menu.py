"""The menu and the pages behind it."""

import re

import pytest
from textual.events import Paste

from client.core.plans import Hosting, Joining
from client.core.stored import KnownRoom
from client.files import archive, settings
from client.files.storage import FileStorage
from engine.record import record_of
from tests.client.terminal.screen.desk import Puppet, play_by_keys
from tests.support.games import every_game, finished, variants_of

pytestmark = pytest.mark.anyio


@pytest.fixture
async def desk(sit):
    return await sit()


@pytest.fixture
def no_network(monkeypatch):
    monkeypatch.setattr("client.terminal.screen.device.Runner", lambda *_any: Puppet())


async def test_a_newcomer_plays_a_card_by_pressing_enter_twice(desk):
    await desk.press("enter")
    await desk.sees("Your turn")
    await desk.press("enter")
    await desk.sees("Ann claims a two.")


@pytest.mark.parametrize("size", [(50, 24), (80, 30), (100, 32)], ids=str)
async def test_the_rooms_come_first_and_leave_space_for_the_advice(sit, no_network, size):
    for number, room in enumerate(["old", "monday", "tuesday", "[bold]x"]):
        note = KnownRoom(3, "", f"r{number:032}", 0, None, f"{room}@127.0.0.1:9", "Bo", number)
        FileStorage().save_known(note)
    desk = await sit(size=size)
    await desk.sees("[bold]x - No answer")
    await desk.choose("Watch a room")
    assert "Follow a game, and chat." in desk.text
    await desk.hit("home", "down", "enter")
    assert desk.app.model.visit.plan == Joining("Bo", "tuesday@127.0.0.1:9", name_from="settings")


async def test_a_game_is_set_up_played_counted_and_replayed(desk):
    await desk.enter("Set up a game")
    await desk.choose("Bots")
    await desk.hit("left")
    await desk.choose("Turn limit")
    await desk.hit("0", "2", "enter")
    await desk.enter("Deal")
    await play_by_keys(desk, 5)
    assert len(desk.table.seats) == 3
    assert "The turn limit is reached" in desk.text
    await desk.hit("escape")
    await desk.sees("A card room")
    await desk.enter("Statistics")
    assert "Bluffs" in desk.text
    await desk.hit("escape")
    await desk.enter("Replays")
    await desk.hit("enter", "end")
    assert "The turn limit is reached" in desk.text


async def test_a_number_out_of_range_is_refused(desk):
    await desk.enter("Set up a game")
    await desk.choose("Turn limit")
    await desk.hit(*"9999999", "enter")
    assert "Type a number from 0 to 1000000." in desk.text
    await desk.hit(*"9999999")
    await desk.click("Deal")
    assert "Type a number from 0 to 1000000." in desk.text


async def test_settings_show_at_once_and_are_remembered(desk):
    await desk.enter("Settings")
    await desk.hit("ctrl+u", *"小明")
    await desk.choose("Four-colour deck")
    await desk.hit("right")
    await desk.choose("Moving cards")
    await desk.hit("right", "left")
    await desk.choose("Sort your hand")
    await desk.hit("left")
    await desk.choose("Language")
    await desk.hit("left")
    assert "Настройки" in desk.text
    assert settings.load() == settings.Settings(
        name="小明", language="ru", four_colour=True, animation=False, sort="suit"
    )


async def test_a_room_is_created_under_a_name_that_is_remembered(desk, no_network):
    await desk.enter("Create a room")
    await desk.hit("enter")
    assert "A name cannot be empty." in desk.text
    await desk.hit(*"friday", "down", "a", "down", "down", "down", "right")
    await desk.enter("Open the room")
    assert desk.plan == Hosting("Anna", "friday", private=True)
    assert settings.load().name == "Anna"


async def test_a_newcomer_is_asked_for_a_name_before_watching(sit, no_network):
    desk = await sit(name="")
    assert "Your name" in desk.text
    await desk.enter("Watch a room")
    await desk.hit(*"friday", "enter")
    assert "Type your name too" in desk.text
    await desk.hit(*"Cy", "enter")
    assert desk.plan == Joining("Cy", "friday", watch=True)


async def test_the_cursor_moves_within_a_text_field(desk):
    await desk.enter("Settings")
    await desk.press("left", "left", "backspace", "J", "o", "end", "a", "enter")
    assert settings.load().name == "Jonna"


async def test_forms_work_with_the_mouse(desk):
    await desk.click("Set up a game")
    await desk.click("normal")
    await desk.click("hard")
    await desk.click("Deal")
    assert desk.plan.level == "hard"


async def test_the_menu_lists_the_presets(desk, no_network):
    await desk.enter("Preset")
    await desk.hit("down", "enter")
    assert "Up to four cards" in desk.text
    await desk.enter("Play against bots")
    assert desk.plan.setup.options == {"cards": "4", "start": "A", "callers": "first"}


async def test_a_preset_is_picked_from_its_list_and_sets_the_options(desk):
    await desk.enter("Set up a game")
    await desk.enter("Preset")
    await desk.hit("down", "enter")
    await desk.until(lambda: re.search(r"Cards in a play +4", desk.text))
    await desk.choose("Decks")
    await desk.hit("right")
    assert re.search(r"Preset +custom", desk.text)


@pytest.mark.parametrize("size", [(50, 24), (120, 40)])
@pytest.mark.parametrize("label", ["Set up a game", "Create a room", "Rules", "Settings"])
async def test_every_page_can_be_drawn_in_ascii(sit, label, size):
    desk = await sit(None, size, ascii=True)
    assert desk.text.isascii()
    await desk.enter(label)
    await desk.hit("down", "down", "enter")
    assert desk.text.isascii(), desk.text
    assert "Esc" in desk.lines[0]


async def test_a_hosts_whole_command_can_be_pasted_to_join(desk, no_network):
    await desk.enter("Join a room")
    desk.app.post_message(Paste(" python3 cheat.py join friday@127.0.0.1:1\r\n"))
    await desk.sees("friday@")
    await desk.hit("enter")
    assert desk.plan == Joining("Ann", "friday@127.0.0.1:1")


async def test_a_room_that_is_not_found_is_reported_and_the_form_is_kept(desk):
    await desk.enter("Join a room")
    await desk.hit(*"nowhere", "enter")
    await desk.sees("Try again")
    assert "nowhere" in desk.text
    await desk.hit("escape")
    assert re.search("❯ Name or invite +nowhere", desk.text)


async def test_a_damaged_record_is_reported(desk):
    archive.save_record(record_of(finished("cheat", 2, {"limit": 1}, 1)), "x").write_text("{")
    await desk.enter("Replays")
    await desk.hit("enter")
    assert "damaged" in desk.text


@every_game
async def test_a_replay_steps_forwards_and_back(sit, name):
    record = record_of(finished(name, *variants_of(name)[0], 1))
    desk = await sit(record)
    forwards = []
    for _step in range(4):
        forwards.append(desk.text)
        await desk.hit("right")
    for earlier in reversed(forwards):
        assert desk.text != earlier
        await desk.hit("left")
        assert desk.text == earlier
    await desk.hit("end", "tab")
    assert "seen by Bo" in desk.text
