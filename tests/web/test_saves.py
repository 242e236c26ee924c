"""What a real browser keeps of games against bots."""

import json
from random import Random

from tests.web.test_games import deal

READ_ALL = """() => new Promise((resolve) => {
  indexedDB.open("cheat").onsuccess = ({ target }) => {
    const request = target.result.transaction("texts").objectStore("texts").getAll();
    request.onsuccess = () => resolve(request.result);
  };
})"""


def stored(friend, prefix):
    rows = friend.page.evaluate(READ_ALL)
    return [json.loads(row["text"]) for row in rows if row["key"].startswith(prefix)]


def wait_for(friend, condition):
    for _try in range(300):
        if condition():
            return
        friend.page.wait_for_timeout(100)
    raise AssertionError(stored(friend, ""))


def test_two_tabs_finish_one_save_and_neither_loses_its_game(database, friend):
    bo, rng = friend(), Random(1)
    first = bo.page
    first.goto(database.page)
    deal(bo, "War", {"Bots": "1", "Battle limit": "4"})
    bo.step(rng)
    wait_for(bo, lambda: stored(bo, "game/"))
    (saved,) = stored(bo, "game/")

    bo.page = second = bo.new_tab()
    second.goto(database.page)
    second.get_by_role("button", name="War, ").click()
    bo.until("body.kind === 'table' && body.buttons.length")

    bo.page = first
    bo.play_out(rng)
    wait_for(bo, lambda: not stored(bo, "game/"))
    bo.page = second
    bo.step(rng)
    bo.sees("You are playing a copy.")
    wait_for(bo, lambda: stored(bo, "game/"))
    assert [game["copy_of"] for game in stored(bo, "game/")] == [saved["id"]]
    bo.play_out(rng)
    wait_for(bo, lambda: not stored(bo, "game/"))
    assert [len(record["moves"]) for record in stored(bo, "record/")] == [8, 8]
    assert len(stored(bo, "finished/")) == 2
    assert [result["id"] for result in stored(bo, "result/")] == [saved["id"]]
