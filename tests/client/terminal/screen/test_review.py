"""The review, in the full screen."""

import msgspec
import pytest

from client.core.review import Review
from client.files import archive
from engine.record import Record
from tests.client.terminal.screen.desk import solo
from tests.support.games import KINGS

pytestmark = pytest.mark.anyio
RECORD = msgspec.convert(KINGS, Record)


@pytest.mark.parametrize("size", [(50, 24), (80, 24)])
async def test_the_advice_the_hand_and_the_truth_are_in_sight_and_p_plays_on(sit, size):
    desk = await sit(Review(RECORD), size)
    await desk.sees("Mistake 1 of 1")
    await desk.settle()
    words = " ".join(desk.text.split())
    for part in "Your move: pass", "Better: call", "had to be a lie.", "The cards were: 9♥ 8♥":
        assert part in words
    assert words.count("K") >= 3
    await desk.hit("p")
    assert (await desk.asked()).verbs == ("call", "pass")


async def test_the_list_of_records_has_a_key_for_it(sit):
    archive.save_record(RECORD, "kings")
    desk = await sit()
    await desk.enter("Replays")
    await desk.sees("r  review")
    await desk.hit("r")
    await desk.sees("Better: call")


async def test_its_button_is_in_one_line_with_the_others(sit):
    desk = await sit(solo("war", {"limit": "1"}))
    await desk.asked()
    await desk.hit(">")
    await desk.sees("Rematch")
    await desk.settle()
    (line,) = (line for line in desk.lines if "Rematch" in line)
    assert all(label in line for label in ("Review", "Another game", "Leave"))
    await desk.click("Review")
    await desk.sees("no fault")
