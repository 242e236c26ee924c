"""Placings and the story of a game, after it and in its replay."""

import pytest

from engine.record import record_of
from tests.client.terminal.screen.desk import play_by_keys, solo
from tests.support.games import Puzzle

pytestmark = [pytest.mark.anyio, pytest.mark.parametrize("size", [(80, 24), (50, 24)])]


async def test_the_story_lies_over_the_table_at_the_end(sit, size):
    desk = await sit(solo(options={"limit": "2"}), size, call_bar="ask", ascii=True)
    await play_by_keys(desk, 5)
    await desk.sees("How it went")
    assert "1. " in desk.text
    assert desk.text.isascii()
    await desk.hit("<")
    assert "How it went" not in desk.text
    assert "Pile" in desk.text


async def test_a_solo_replay_shows_every_hand_and_ends_with_the_story(sit, size):
    game = Puzzle("cheat", ["H9", "D3 CK"]).play("0 play H9", "1 pass")
    record = record_of(game.engine)
    desk = await sit(record, size)
    assert "Ann: 9♥" in desk.text
    assert "Bo: 3♦ K♣" in desk.text
    await desk.hit("end")
    assert "1. Ann" in desk.text
    assert "2. Bo" in desk.text
