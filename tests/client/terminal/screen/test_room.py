"""What the screen makes of a room's news."""

import re
from time import monotonic

import pytest
from msgspec.structs import replace

from client.core import actions, updates
from client.core.plans import Setup
from client.core.updates import Member
from client.terminal.qr import draw_qr
from models.player import Player
from tests.support.games import Puzzle

pytestmark = pytest.mark.anyio

NAMES = ["Bartholomew the Bold", "小明", "Ann♥️", "[bold]x", "J.R.", "{name}"]


def lobby(hosting=True, setup=None, invite="friday@127.0.0.1:8765"):
    members = [
        Member(name, None, not at, at == (not hosting), "here") for at, name in enumerate(NAMES)
    ]
    return updates.Lobby("friday", invite, setup or Setup(), tuple(members), hosting)


@pytest.fixture
async def desk(sit, stage):
    return await sit(stage)


@pytest.fixture
async def engine(desk, stage):
    """Bo sits at a table with Ann and a bot of hers."""
    engine = Puzzle("cheat", ["S2 S5", "H3 D4", "C3 C4"]).engine
    await stage.begin(engine, 1, (Player("Ann"), Player("Bo"), Player("Otter", "easy", 0)))
    return engine


async def test_connecting_shows_progress_and_can_be_cancelled(desk, stage):
    await stage.tell(updates.Progress("Looking for the room..."))
    assert "Looking for the room..." in desk.text
    await desk.hit("escape")
    assert stage.actions == [actions.Leave()]


async def test_the_host_sets_the_table_from_the_form(desk, stage):
    await stage.tell(lobby())
    assert "cheat.py join friday@127.0.0.1:8765" in desk.text
    for label, keys in {
        "Add a bot": ["right", "enter"],
        "Remove": ["left", "enter"],
        "Preset": ["right"],
        "Turn timer": ["4", "5", "enter"],
        "Start the game": ["enter"],
    }.items():
        await desk.choose(label)
        await desk.hit(*keys)
    classic = {"cards": "4", "start": "A", "callers": "first"}
    assert stage.actions[:-1] == [
        actions.AddBot("hard"),
        actions.Remove("J.R."),
        actions.Configure(Setup(options=classic)),
        actions.Configure(Setup(options=classic, turn_timer=45)),
    ]
    assert isinstance(stage.actions[-1], actions.Start)


async def test_a_refused_value_does_not_stay_in_its_row(desk, stage):
    await stage.tell(lobby())
    await desk.choose("Cards in a play")
    await desk.hit("left")
    assert "needs 2 decks" in desk.text
    assert re.search("Cards in a play +1", desk.text)
    await desk.choose("Turn timer")
    await desk.hit(*"99999", "enter")
    assert "Type a number from 0" in desk.text
    assert re.search("Turn timer +0 ", desk.text)
    assert not stage.actions


async def test_a_guest_sees_the_plan_and_can_chat(desk, stage):
    await stage.tell(lobby(hosting=False, setup=Setup("durak", turn_timer=45)))
    await desk.hit(*"Hi", "space", "?", "enter")
    assert stage.actions == [actions.Say("Hi ?")]
    assert "45 seconds" in desk.text


async def test_an_emoji_that_is_newer_than_python_can_be_typed(desk, stage):
    await stage.tell(lobby(hosting=False))
    await desk.hit("\U0001fa77", "enter")
    assert stage.actions == [actions.Say("\U0001fa77")]


async def test_a_long_invite_is_shown_whole(desk, stage):
    invite = "friday@" + "abcdefghij" * 20
    await stage.tell(lobby(invite=invite))
    assert invite in "".join(desk.text.split())
    assert "Ctrl+Y" in desk.lines[-1]


async def test_awkward_names_and_chat_stay_text_within_their_borders(desk, stage):
    await stage.tell(lobby(), updates.Said("[bold]x", "[red]{0} 小明♥️"))
    assert "[bold]x: [red]{0} 小明♥" in desk.text
    engine = Puzzle("cheat", ["S2", "S3", "S4", "S5", "S6", "S7"]).engine
    await stage.begin(engine, 0, tuple(map(Player, NAMES)))
    assert all(name in desk.lines[1] for name in ("小明", "Ann♥", "[bold]x", "{name}"))
    assert "\ufe0f" not in desk.text


async def test_the_table_says_whom_it_trusts(desk, engine):
    assert "Ann's bot" in desk.lines[2]
    assert "Ann runs every other seat" in desk.lines[-2]


async def test_the_table_words_come_with_their_purpose_and_stay_in_the_help(desk, stage, engine):
    await stage.tell(updates.TableWords("radio tango hotel piano"))
    assert "radio tango hotel piano" in desk.text
    assert "impostor" in desk.text
    await desk.hit("?", "?")
    assert "radio tango hotel piano" in desk.text


async def test_a_draft_of_chat_is_kept_while_a_turn_is_taken(desk, stage, engine):
    engine.play(0, engine.read(0, "play S2"))
    await stage.ask(engine, 1)
    await desk.hit("tab", *"cp", "tab", "c", "tab", "!", "enter")
    assert stage.answers == ["call"]
    assert stage.actions[-1] == actions.Say("cp!")


async def test_a_timer_counts_down_by_itself(desk, stage, engine):
    await stage.ask(engine, 0, deadline=monotonic() + 1.5)
    await desk.sees(" 0 s")


async def test_reconnecting_is_shown_while_it_lasts(desk, stage, engine):
    await stage.tell(updates.Link(False))
    assert "Reconnecting" in desk.text
    await stage.tell(updates.Link(True))
    assert "Reconnecting" not in desk.text


async def test_a_player_who_has_gone_is_waited_for_or_replaced(desk, stage, engine):
    await stage.tell(updates.Statuses(("away", "here", "away")))
    await stage.tell(updates.Missing((0,), monotonic() + 999))
    assert "Ann has gone. Waiting 9" in desk.lines[0]
    assert "away" in desk.lines[2]
    await stage.tell(updates.Missing((0,), None, ("carry on", "redeal", "wait")))
    assert "all keep their cards" in desk.text
    await desk.hit("enter", "right", "enter", "right", "enter")
    assert [*map(type, stage.actions)] == [actions.CarryOn, actions.Redeal, actions.WaitOn]
    await stage.tell(updates.Missing(()))
    assert "has gone" not in desk.text
    assert "Wait on" not in desk.text


async def test_the_result_outlasts_the_room(desk, stage, engine):
    await stage.tell(updates.Over(None, engine.view(1), "It is void.", "", None))
    await stage.tell(updates.Closed("The room has closed."))
    assert "The room has closed." in desk.lines[0]
    assert "It is void." in desk.text
    await desk.hit("enter")
    assert stage.actions == [actions.Leave()]


async def test_someone_who_is_needed_is_offered_a_bot(desk, stage, engine):
    await stage.begin(engine, 1, needed=True)
    await desk.hit("escape", "escape")
    assert not stage.actions
    await desk.hit("escape", "enter")
    assert stage.actions == [actions.Leave(bot=True)]
    assert "Leaving when the others are done" in desk.text


async def test_a_void_deal_names_its_whole_cause(desk, stage, engine):
    cause = "The deal is void. Ann signed an entry that " + "goes on and " * 6 + "is forged."
    standings = updates.Standings((updates.Standing("Ann", "cheat", 1, 0, 1),), (), 1)
    await stage.tell(updates.Over(None, engine.view(1), cause, "", None, standings))
    assert "is forged." in desk.text
    assert "Abandoned" in desk.text


async def test_the_lobby_shows_the_link_and_its_code_until_the_chat_needs_the_room(desk, stage):
    link = "http://192.168.1.105:8765/#friday"
    await stage.tell(replace(lobby(), members=lobby().members[:2], link=link))
    assert f"or in a browser: {link}" in desk.text
    assert "Only on this network. For friends elsewhere: python3 cheat.py firebase" in desk.text
    assert all(line.plain in desk.text for line in draw_qr(link))
    await stage.tell(updates.Said("Bo", "here"))
    assert draw_qr(link)[1].plain not in desk.text
    await desk.choose("Show the QR code")
    await desk.hit("enter")
    assert all(line.plain in desk.text for line in draw_qr(link))


async def test_enter_alone_does_not_delete_a_room_and_arrows_turn_the_seasons(desk, stage):
    standings = updates.Standings((), (updates.Standing("Bo", "war", 3, 2),), 2)
    await stage.tell(replace(lobby(), standings=standings, may_close=True))
    assert "Season 2: Bo 2/3" in desk.text
    await desk.choose("Delete the room")
    await desk.hit("enter", "enter")
    await stage.tell(updates.SeasonRead(standings))
    await desk.hit("left")
    assert stage.actions == [actions.ReadSeason(1)]
