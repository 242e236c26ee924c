"""No key answers a question that it was not meant for."""

from dataclasses import replace

import pytest
from textual import events

from client.core import actions
from client.core.updates import Absent, Answered, Declined, Scene
from client.terminal.screen.guard import BURST
from client.terminal.screen.keys import key_of
from tests.client.terminal.screen.desk import Stage
from tests.support.games import Puzzle

pytestmark = pytest.mark.anyio


class Asked:
    """A question that has just been drawn. Times count from then."""

    @classmethod
    async def at(cls, sit, puzzle, **fields):
        self = cls()
        self.stage, self.engine = Stage(), puzzle.engine
        self.desk = await sit(self.stage)
        await self.stage.begin(self.engine)
        await self.again(**fields)
        return self

    async def again(self, **fields):
        await self.stage.tell(Answered())
        await self.stage.ask(self.engine, **fields)
        self.drawn_at = self.desk.view.picker.guard.drawn_at

    async def hit(self, name, seconds):
        await self.desk.hit_at(name, self.drawn_at + seconds)
        return self.stage.answers


@pytest.fixture
async def call(sit):
    puzzle = Puzzle("cheat", ["S2 S5", "H3 D4"]).play("0 play S2", "1 pass", "1 play H3")
    return await Asked.at(sit, puzzle)


@pytest.fixture
async def turn(sit):
    return await Asked.at(sit, Puzzle("cheat", ["S2 S5", "H3 D4"]))


@pytest.fixture
async def race(sit):
    puzzle = Puzzle("ers", ["S2 S5 S9", "H2 D4 D9"]).play("0 flip")
    while puzzle.engine.step.manner != "race":
        puzzle.play(f"{puzzle.engine.awaited[0]} flip")
    asked = await Asked.at(sit, puzzle, race=True)
    asked.flip = Scene(puzzle.engine.view(0), event=puzzle.events[-1])
    return asked


@pytest.mark.parametrize("seconds", [-0.05, 0.1])
async def test_a_key_on_its_way_as_the_question_appears_is_dropped(call, seconds):
    assert await call.hit("c", seconds) == []
    assert await call.hit("p", 1) == ["pass"]


async def test_a_double_press_counts_once(call):
    await call.hit("c", 0.5)
    await call.again()
    assert await call.hit("c", 0.2) == ["call"]


async def test_a_key_that_is_held_down_answers_nothing(call):
    for repeat in range(50):
        assert await call.hit("p", repeat * 0.04) == []


async def test_enter_neither_calls_nor_passes(call):
    assert await call.hit("enter", 1) == []
    assert "Choose one: call, pass." in call.desk.text


async def test_a_double_enter_that_sends_chat_plays_no_card(turn):
    await turn.desk.hit_at("tab", turn.drawn_at + 1)
    await turn.hit("y", 2)
    await turn.hit("enter", 3)
    assert await turn.hit("enter", 3.15) == []
    assert turn.stage.actions == [actions.Say("y")]


async def test_a_question_behind_the_help_waits_to_be_seen(call):
    await call.hit("?", 1)
    await call.again()
    await call.desk.hit("escape")
    await call.desk.hit_at("c", call.desk.view.picker.guard.drawn_at + 0.1)
    assert call.stage.answers == []


@pytest.mark.parametrize("typed", ["c", "C", "с", "С"])
def test_a_key_is_the_same_with_caps_lock_or_a_russian_layout(typed):
    assert key_of(events.Key(typed, typed)).name == "c"


async def test_a_letter_pressed_with_alt_makes_no_move(call):
    key = key_of(events.Key("alt+c", "c"))
    await call.desk.do(lambda: call.desk.app.press(replace(key, time=call.drawn_at + 1)))
    assert await call.hit("p", 2) == ["pass"]


async def test_a_slap_is_timed_from_when_the_card_reached_the_terminal(race):
    picker = race.desk.view.picker
    await race.stage.tell(Answered(), race.flip)
    shown_at = await race.desk.until(lambda: picker.shown_at)
    await race.again(race=True)
    await race.hit("s", 0.2)
    assert race.stage.actions[-1].text.startswith("slap")
    assert race.stage.actions[-1].ms == round((race.drawn_at + 0.2 - shown_at) * 1000) >= 200


async def test_a_slap_from_before_the_card_is_dropped_and_a_quick_one_is_not(race):
    assert await race.hit("s", -0.01) == []
    await race.hit("a", 0.05)
    assert len(await race.hit("s", 0.12)) == 1


async def test_a_double_press_counts_once_in_a_race_too(race):
    await race.hit("p", 100)
    first = race.drawn_at + 100
    await race.again(race=True)
    await race.desk.hit_at("p", first + 0.08)
    assert race.stage.answers == ["pass"]
    await race.desk.hit_at("p", first + 0.2)
    assert race.stage.answers == ["pass", "pass"]


async def test_an_early_space_leaves_the_slap_open(race):
    assert await race.hit("space", 0.1) == []
    assert (await race.hit("s", 0.4))[0].startswith("slap")


def said(stage):
    return [action.text for action in stage.actions if isinstance(action, actions.Say)]


async def test_a_second_line_of_chat_is_still_chat(call):
    await call.desk.hit("tab", *"no way", "enter", *"come on", "enter", "enter", *"pah", "enter")
    assert said(call.stage) == ["no way", "come on", "pah"]
    assert "back to your move" in call.desk.text
    await call.desk.hit("tab", "c")
    assert call.stage.answers == ["call"]


async def test_chat_goes_on_through_a_new_question_a_lost_focus_and_a_new_game(call):
    await call.desk.hit("tab", "c")
    await call.again()
    await call.desk.hit("o")
    call.desk.app.post_message(events.AppBlur())
    await call.desk.hit("p")
    await call.stage.begin(call.engine)
    await call.again()
    await call.desk.hit("y", "enter")
    assert call.stage.actions == [actions.Say("copy")]


async def test_chat_that_was_typed_as_a_move_does_not_run_on_into_a_call(call):
    ask = call.desk.model.picking.ask
    await call.desk.hit(*"/no way", "enter")
    await call.stage.tell(Declined("That is not a move here."), ask)
    assert "That is not a move here." in call.desk.text
    await call.desk.hit(*"come on")
    assert call.stage.answers == ["no way"]


async def test_a_pasted_line_presses_no_keys(call):
    await call.desk.pilot.pause(BURST)
    call.desk.app.post_message(events.Paste("come on\n"))
    await call.desk.sees("come on")
    assert call.stage.answers == []


async def test_the_end_of_a_sentence_does_not_answer_a_dialog_that_cut_in(call):
    await call.stage.tell(Absent(("Cy",)))
    for key, seconds in (("o", 100), ("k", 100.1), ("enter", 100.2)):
        await call.hit(key, seconds)
    assert "Cy is away." in call.desk.text
    assert call.stage.actions == []
