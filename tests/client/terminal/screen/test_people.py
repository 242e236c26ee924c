"""People come and go: names, seats, onlookers and the next game."""

import pytest
from msgspec.structs import replace

from client.core import actions, updates
from client.core.plans import Setup
from client.core.updates import Member
from client.files import settings
from tests.client.terminal.screen.desk import Stage
from tests.support.games import Puzzle

pytestmark = pytest.mark.anyio

MEMBERS = (Member("Ann", None, True, False, "here"), Member("Bo", None, False, True, "here"))
LOBBY = updates.Lobby("friday", "friday@127.0.0.1:8765", Setup(), MEMBERS, hosting=False)


@pytest.fixture
def stage():
    return Stage()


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
    desk.page.closed()
    assert kinds(stage) == [actions.StepAway]


@pytest.mark.parametrize(("reason", "remembered"), [("", "Cy"), ("Bo is taken.", "")])
async def test_a_name_is_asked_for(desk, stage, reason, remembered):
    await stage.tell(updates.NameWanted("Bo", reason))
    assert reason in desk.text
    await desk.hit("ctrl+u", *"Cy", "enter")
    assert stage.actions == [actions.Rename("Cy")]
    assert settings.load().name == remembered


async def test_a_first_name_that_was_taken_is_not_the_one_remembered(desk, stage):
    await stage.tell(updates.NameWanted("Bo"))
    await desk.hit("enter")
    await stage.tell(updates.NameWanted("Bo", "Bo is taken."))
    await desk.hit(*"Cy", "enter")
    assert settings.load().name == "Cy"


async def test_a_latecomer_is_dealt_in_next(desk, stage):
    await stage.tell(updates.NoSeat("The game has begun."))
    assert "Deal me in next" in desk.text
    await desk.hit("enter")
    assert kinds(stage) == [actions.Sit]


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


async def test_a_guest_takes_over_from_a_host_who_has_gone(desk, stage):
    await stage.tell(replace(LOBBY, may_take_over=True))
    assert "The host has gone." in desk.text
    await desk.hit("enter", "down", "enter")
    assert kinds(stage) == [actions.TakeOver, actions.Rematch]


async def test_the_result_stays_until_the_game_is_changed(desk, stage, engine):
    await stage.begin(engine, 1)
    ready = replace(LOBBY, members=(replace(MEMBERS[0], ready=True), MEMBERS[1]))
    await stage.tell(updates.Over(None, engine.view(1), "It is void.", "", None, ()), ready)
    assert "It is void." in desk.text
    assert "Next game: Ann (ready), Bo." in desk.text
    await desk.hit("enter")
    assert kinds(stage) == [actions.Rematch]
    await stage.tell(replace(LOBBY, setup=Setup("durak")))
    assert "Friends join with" in desk.text


async def test_a_result_is_said_again_if_the_next_deal_takes_it_away(desk, stage, engine):
    await stage.begin(engine, 1)
    await stage.tell(updates.Over(None, engine.view(1), "It is void.", "", None, ()))
    await stage.begin(engine, 1)
    await desk.hit("right")
    assert "Last game: It is void." in desk.text


async def test_enter_asks_for_a_game_once_a_waiting_player_has_a_seat(desk, stage, engine):
    await stage.begin(engine, None)
    await stage.tell(updates.Onlookers(("Bo",), (), "waiting"))
    await stage.tell(updates.Over(None, engine.view(None), "It is void.", "", None, ()))
    away = replace(LOBBY, members=(replace(MEMBERS[0], status="away"), MEMBERS[1]))
    await stage.tell(away, updates.Onlookers())
    assert "Next game: Ann (away), Bo." in desk.text
    await desk.hit("enter")
    assert kinds(stage) == [actions.Rematch]


async def test_the_lobby_button_only_changes_this_screen(desk, stage, engine):
    await stage.begin(engine, 1)
    await stage.tell(updates.Over(None, engine.view(1), "It is void.", "", None, ()), LOBBY)
    await desk.click("Lobby")
    await desk.choose("Your name")
    await desk.hit("b", "enter")
    assert stage.actions == [actions.Rename("Bob")]


async def test_a_second_leave_cuts_a_slow_one_short(desk, stage, engine):
    await stage.begin(engine, 1, needed=True)
    await desk.hit("escape", "enter", "escape")
    assert stage.actions == [actions.Leave(bot=True), actions.Leave()]


async def test_a_question_about_leaving_the_lobby_is_withdrawn_by_a_deal(desk, stage, engine):
    await stage.tell(LOBBY)
    await desk.hit("escape")
    assert "Leave this room?" in desk.text
    await stage.begin(engine, 1)
    assert "Leave this room?" not in desk.text


async def test_the_host_ends_the_deal(desk, stage, engine):
    await stage.tell(updates.Begun(Setup(), engine.players, 0, "friday", hosting=True))
    await desk.hit("escape", "right", "enter")
    assert kinds(stage) == [actions.EndDeal]
    await stage.tell(LOBBY)
    assert "Friends join with" in desk.text
