"""The call bar, calls and reactions at the seats, and chat that is typed without Tab."""

from time import monotonic

import pytest

from client.core import actions, updates
from tests.support.games import Puzzle

pytestmark = pytest.mark.anyio


at_both_widths = pytest.mark.parametrize("desk", [80, 50], indirect=True)


@pytest.fixture
async def desk(request, sit, stage):
    """Bo is asked about Ann's play, and his bar is half gone."""
    desk = await sit(stage, (getattr(request, "param", 80), 24))
    engine = Puzzle("cheat", ["S2 S5", "H3 D4", "C3 C4"]).play("0 play S2").engine
    await stage.begin(engine, 1)
    await stage.ask(engine, 1, deadline=monotonic() + 500, bar=1000)
    return desk


@at_both_widths
async def test_the_bar_is_drawn_and_p_skips_it(desk, stage):
    assert "━" * 15 + "·" * 15 + " Silence passes" in desk.text
    await desk.hit("p")
    assert stage.answers == ["pass"]


@at_both_widths
async def test_anothers_call_is_seen_as_it_comes_and_can_be_joined(desk, stage):
    await stage.tell(updates.Remark("Cy", "Cheat!", shout=True))
    assert "CHEAT!" in desk.text
    assert "Join in?" in desk.text
    await desk.hit("c")
    assert stage.answers == ["call"]


async def test_a_call_shows_before_it_is_sent_and_esc_takes_it_back(desk, stage):
    await desk.hit_at("c", monotonic() + 1, hold=True)
    assert "CHEAT!" in desk.text
    await desk.hit("escape")
    assert "CHEAT!" not in desk.text
    assert not stage.answers


async def test_a_call_just_after_the_bar_is_no_other_move(desk, stage, monkeypatch):
    monkeypatch.setattr("client.model.picking.LATE_CALL", 1000)
    await stage.tell(updates.Answered())
    moves = ("0 play S2", "1 pass", "2 pass")
    await stage.ask(Puzzle("cheat", ["S2 S5", "H3 D4", "C3 C4"]).play(*moves).engine, 1)
    await desk.hit("c")
    assert "Too late" in desk.text
    assert (stage.answers, desk.view.picker.typed) == ([], None)


@pytest.mark.parametrize("text", ["come on", "can you pass", "please", "oh cheap", "сам врёшь"])
async def test_chat_without_tab_is_chat(desk, stage, text):
    await desk.type(text)
    assert "CHEAT!" not in desk.text
    await desk.hit("enter")
    assert stage.actions == [actions.Say(text)]


@pytest.mark.parametrize("text", ["cc", "call"])
async def test_a_call_may_be_hammered_or_spelt_out(desk, stage, text):
    await desk.type(text)
    await desk.hit("enter")
    assert (stage.answers, len(stage.actions)) == (["call"], 1)


async def test_thanks_does_not_take_the_cards_in_durak(sit, stage):
    desk = await sit(stage)
    engine = Puzzle("durak", ["S6 H6", "S7 H7"], trump="H").play("0 attack S6").engine
    await stage.begin(engine, 1)
    await stage.ask(engine, 1)
    await desk.type("thanks")
    assert not stage.answers


@at_both_widths
async def test_a_reaction_is_one_key_and_shows_at_the_seat(desk, stage):
    await desk.hit("%")
    assert stage.actions == [actions.React("wow")]
    await stage.tell(updates.Remark("Cy", "Wow!"), updates.Remark("Watcher", "Oops!"))
    assert "Wow!" in "".join(desk.lines[:6])
    assert "Watcher: Oops!" in desk.text
