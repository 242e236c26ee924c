"""No key answers a question that it was not meant for."""

import pytest

from client.core import actions
from client.core.updates import Answered, Scene
from client.terminal.screen.keys import name_of
from tests.client.terminal.screen.desk import Stage
from tests.support.games import Puzzle

pytestmark = pytest.mark.anyio


class Asked:
    """A question that has just been drawn. Times count from then."""

    def __init__(self, desk, stage, puzzle, **fields):
        self.desk, self.stage, self.engine = desk, stage, puzzle.engine
        stage.begin(self.engine)
        self.again(**fields)

    def again(self, **fields):
        self.stage.tell(Answered())
        self.stage.ask(self.engine, **fields)
        self.desk.app.draw()
        self.drawn_at = self.desk.table.picker.guard.drawn_at

    def hit(self, name, seconds):
        self.desk.hit_at(name, self.drawn_at + seconds)
        return self.stage.answers


@pytest.fixture
async def call(sit):
    stage = Stage()
    puzzle = Puzzle("cheat", ["S2 S5", "H3 D4"]).play("0 play S2", "1 pass", "1 play H3")
    return Asked(await sit(stage), stage, puzzle)


@pytest.fixture
async def turn(sit):
    stage = Stage()
    return Asked(await sit(stage), stage, Puzzle("cheat", ["S2 S5", "H3 D4"]))


@pytest.fixture
async def race(sit):
    stage = Stage()
    puzzle = Puzzle("ers", ["S2 S5 S9", "H2 D4 D9"]).play("0 flip")
    while puzzle.engine.step.manner != "race":
        puzzle.play(f"{puzzle.engine.awaited[0]} flip")
    asked = Asked(await sit(stage), stage, puzzle, race=True)
    asked.flip = Scene(puzzle.engine.view(0), event=puzzle.events[-1])
    return asked


@pytest.mark.parametrize("seconds", [-0.05, 0.1])
async def test_a_key_on_its_way_as_the_question_appears_is_dropped(call, seconds):
    assert call.hit("c", seconds) == []
    assert call.hit("p", 1) == ["pass"]


async def test_a_double_press_counts_once(call):
    call.hit("c", 0.5)
    call.again()
    assert call.hit("c", 0.2) == ["call"]


async def test_a_key_that_is_held_down_answers_nothing(call):
    for repeat in range(50):
        assert call.hit("p", repeat * 0.04) == []


async def test_enter_neither_calls_nor_passes(call):
    assert call.hit("enter", 1) == []
    assert "Press a key: c (call), p (pass)." in call.desk.text


async def test_a_double_enter_that_sends_chat_plays_no_card(turn):
    turn.desk.hit_at("tab", turn.drawn_at + 1)
    turn.hit("y", 2)
    turn.hit("enter", 3)
    assert turn.hit("enter", 3.15) == []
    assert turn.stage.actions == [actions.Say("y")]


async def test_a_question_behind_the_help_waits_to_be_seen(call):
    call.hit("?", 1)
    call.again()
    call.desk.hit("escape", "c")
    assert call.stage.answers == []


@pytest.mark.parametrize("typed", ["c", "C", "с", "С"])
def test_a_key_is_the_same_with_caps_lock_or_a_russian_layout(typed):
    assert name_of(typed) == "c"


async def test_a_slap_is_timed_from_when_the_card_reached_the_terminal(race):
    picker = race.desk.table.picker
    race.stage.tell(Answered(), race.flip)
    race.desk.app.draw()
    shown_at = await race.desk.until(lambda: picker.shown_at)
    race.again(race=True)
    race.hit("s", 0.2)
    assert race.stage.actions[-1].text.startswith("slap")
    assert race.stage.actions[-1].ms == round((race.drawn_at + 0.2 - shown_at) * 1000) >= 200


async def test_a_slap_from_before_the_card_is_dropped_and_a_quick_one_is_not(race):
    assert race.hit("s", -0.01) == []
    race.hit("a", 0.05)
    assert len(race.hit("s", 0.12)) == 1


async def test_a_double_press_counts_once_in_a_race_too(race):
    race.hit("space", 100)
    first = race.drawn_at + 100
    race.again(race=True)
    race.desk.hit_at("space", first + 0.08)
    assert race.stage.answers == ["pass"]
    race.desk.hit_at("space", first + 0.2)
    assert race.stage.answers == ["pass", "pass"]
