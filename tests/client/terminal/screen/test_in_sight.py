"""What no layout may drop, however small the window."""

import re
from time import monotonic

import pytest

from client.core import updates
from client.core.updates import Scene
from engine.games.cheat import PickedUp
from tests.support.games import Puzzle

pytestmark = [pytest.mark.anyio, pytest.mark.parametrize("size", [(50, 24), (80, 24)])]

NOTICE = "This notice is too long for one line of the log, in either window."


def words(desk):
    """The window's text, with the log's panel read as a column of its own."""
    panel = (line[50:].strip("│ ▁▂▃▄▅▆▇") for line in desk.lines)
    return " ".join(" ".join([desk.text, *panel]).split())


@pytest.mark.parametrize("keys", [[], ["/"], ["tab"], ["-"]], ids=["still", "move", "chat", "note"])
@pytest.mark.parametrize("bar", [0, 1000])
async def test_a_mishap_and_the_latest_event_are_in_sight_at_a_question(
    sit, stage, size, bar, keys
):
    """Ann has been caught lying, and is now asked about Bo's play."""
    game = Puzzle("cheat", ["S5 S6", "H3 D4"]).play("0 play S5", "1 call", "1 play H3")
    assert any(isinstance(event, PickedUp) for event in game.events)
    desk = await sit(stage, size)
    await stage.begin(game.engine)
    await stage.tell(*(Scene(game.engine.view(0), (), event) for event in game.events))
    await stage.tell(updates.Notice(NOTICE))
    desk.app.model.dismiss()
    await stage.ask(game.engine, deadline=monotonic() + 500 if bar else None, bar=bar)
    await desk.hit(*keys)
    mishap, latest = desk.table.mishap, desk.table.log[-1].text
    assert mishap not in ("", latest)
    assert mishap in words(desk), desk.text
    assert latest in words(desk), desk.text
    assert "Call or pass?" in words(desk)
    assert bool(re.search("━+·+", desk.text)) == bool(bar)


@pytest.mark.parametrize("key", ["?", "f2", "escape"])
async def test_an_alert_is_in_sight_over_a_sheet(sit, stage, size, key):
    desk, engine = await sit(stage, size), Puzzle("cheat", ["S5 S6", "H3 D4"]).engine
    await stage.begin(engine)
    await desk.hit(key)
    await stage.ask(engine)
    assert desk.app.shown.sheets
    await desk.until(lambda: "The table is waiting for you." in desk.lines[0])
    await stage.tell(updates.Link(False))
    await desk.until(lambda: "offline" in desk.lines[0])


async def test_a_change_of_language_in_a_game_leaves_no_english(sit, stage, size):
    game = Puzzle("cheat", ["S5 S6", "H3 D4"]).play("0 play S5", "1 call", "1 play H3")
    desk = await sit(stage, size)
    await stage.begin(game.engine)
    await stage.tell(*(Scene(game.engine.view(0), (), event) for event in game.events))
    await stage.tell(updates.Said("Bo", "!"))
    await stage.ask(game.engine)
    await desk.hit("f2", "left")
    unchanged = {"Ann", "Bo", "friday", "Esc", "Tab", "Enter", "Space", "ASCII"}
    assert set(re.findall("[A-Za-z]{2,}", desk.text)) <= unchanged
    await desk.hit("escape")
    assert "Ann" in desk.text
    assert set(re.findall("[A-Za-z]{2,}", desk.text)) <= unchanged
