"""People come and go: names, seats, onlookers and the next game."""

import pytest
from msgspec.structs import replace

from client.core import actions, updates
from client.core.plans import Setup
from client.core.updates import Member
from tests.support.games import Puzzle

pytestmark = pytest.mark.anyio

MEMBERS = (Member("Ann", None, True, False, "here"), Member("Bo", None, False, True, "here"))
LOBBY = updates.Lobby("friday", "friday@127.0.0.1:8765", Setup(), MEMBERS, hosting=False)


@pytest.fixture
async def desk(sit, stage):
    return await sit(stage)


@pytest.fixture
def engine():
    return Puzzle("cheat", ["S2 S5", "H3 D4"]).engine


def kinds(stage):
    return [type(action) for action in stage.actions]


async def test_an_interruption_keeps_the_seat(desk, stage):
    await stage.tell(LOBBY)
    desk.app.device.stop()
    assert kinds(stage) == [actions.StepAway]


async def test_a_name_is_typed_over_the_one_that_is_suggested(desk, stage):
    await stage.tell(updates.NameWanted("Bo"))
    await desk.hit("enter")
    await stage.tell(updates.NameWanted("Bo", "Bo is taken."))
    assert "Bo is taken." in desk.text
    await desk.hit(*"Cy", "enter")
    assert stage.actions == [actions.Rename("Bo"), actions.Rename("Cy")]


async def test_the_host_is_asked_about_those_who_are_away(desk, stage):
    await stage.tell(LOBBY, updates.Absent(("Cy",)), updates.Absent(()))
    assert "Cy is away." not in desk.text
    await stage.tell(updates.Absent(("Cy",)))
    await desk.hit("right", "enter")
    assert stage.actions == [actions.Start(anyway=True)]


async def test_a_watcher_chats_and_takes_a_seat(desk, stage, engine):
    await stage.begin(engine, None)
    await stage.tell(
        updates.Onlookers((), ("Cy",), "watching"), updates.Said("Cy", "hi", watcher=True)
    )
    assert "Watching: Cy." in desk.text
    assert "Cy (watching): hi" in desk.text
    await desk.hit("tab", "o", "enter", "tab", "enter")
    assert kinds(stage) == [actions.Say, actions.Sit]


async def test_the_result_stays_until_the_game_is_changed(desk, stage, engine):
    await stage.begin(engine, 1)
    ready = replace(LOBBY, members=(replace(MEMBERS[0], ready=True), MEMBERS[1]))
    await stage.tell(updates.Over(None, engine.view(1), "It is void.", "", None), ready)
    assert "It is void." in desk.text
    assert "Next game: Ann (ready), Bo." in desk.text
    await desk.hit("enter")
    assert kinds(stage) == [actions.Ready]
    await stage.tell(replace(LOBBY, setup=Setup("durak")))
    assert "Friends join with" in desk.text


async def test_enter_asks_for_a_game_once_a_waiting_player_has_a_seat(desk, stage, engine):
    await stage.begin(engine, None)
    await stage.tell(updates.Onlookers(("Bo",), (), "waiting"))
    await stage.tell(updates.Over(None, engine.view(None), "It is void.", "", None))
    away = replace(LOBBY, members=(replace(MEMBERS[0], status="away"), MEMBERS[1]))
    await stage.tell(away, updates.Onlookers())
    assert "Next game: Ann (away), Bo." in desk.text
    await desk.hit("enter")
    assert kinds(stage) == [actions.Ready]


async def test_a_button_under_the_result_is_clicked(desk, stage, engine):
    await stage.begin(engine, 1)
    await stage.tell(updates.Over(None, engine.view(1), "It is void.", "", None), LOBBY)
    await desk.click("Lobby")
    await desk.choose("Your name")
    await desk.hit("b", "enter")
    assert stage.actions == [actions.Rename("Bob")]


async def test_words_that_a_ready_guest_types_are_chat_and_no_new_name(desk, stage):
    await stage.tell(LOBBY)
    await stage.tell(replace(LOBBY, members=(MEMBERS[0], replace(MEMBERS[1], ready=True))))
    await desk.hit(*"hi", "enter", "tab", "down", "b", "enter")
    assert stage.actions == [actions.Say("hi"), actions.Rename("Bob")]


async def test_a_sentence_that_is_begun_in_the_lobby_is_finished_at_the_table(desk, stage, engine):
    await stage.tell(LOBBY)
    await desk.hit(*"ni")
    await stage.begin(engine, 1)
    await desk.hit(*"ce", "enter")
    assert stage.actions == [actions.Say("nice")]
