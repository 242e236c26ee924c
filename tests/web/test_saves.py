"""What a real browser keeps of games against bots."""

import json
import time
from random import Random

from playwright.sync_api import expect

from tests.support.players import ROOT

READ_ALL = """() => new Promise((resolve) => {
  indexedDB.open("cheat").onsuccess = ({ target }) => {
    const request = target.result.transaction("texts").objectStore("texts").getAll();
    request.onsuccess = () => resolve(request.result);
  };
})"""
WRITE_ALL = """(rows) => new Promise((resolve) => {
  const opening = indexedDB.open("cheat");
  opening.onupgradeneeded = () => opening.result.createObjectStore("texts", { keyPath: "key" });
  opening.onsuccess = ({ target }) => {
    const transaction = target.result.transaction("texts", "readwrite");
    rows.forEach((row) => transaction.objectStore("texts").put(row));
    transaction.oncomplete = () => resolve();
  };
})"""


def stored(friend, prefix):
    rows = friend.page.evaluate(READ_ALL)
    return [json.loads(row["text"]) for row in rows if row["key"].startswith(prefix)]


def come_back(friend, page, kept):
    """Open the page in a browser that has these values from an earlier visit."""
    friend.page.goto(page + "icon.svg")
    friend.page.evaluate(WRITE_ALL, [{"key": key, "text": json.dumps(kept[key])} for key in kept])
    friend.page.goto(page)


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
    bo.deal("War", {"Bots": "1", "Battle limit": "4"})
    bo.step(rng)
    wait_for(bo, lambda: stored(bo, "game/"))
    (saved,) = stored(bo, "game/")

    bo.page = second = bo.new_tab()
    second.goto(database.page)
    bo.tap("War, ")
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


def test_opening_the_page_deletes_expired_seats_but_no_damaged_one(database, friend):
    sample = json.loads((ROOT / "tests/formats/1/browser.json").read_text())["seat"]
    heading = {"format": 3, "game": "g001", "table": "t", "seed": "1" * 64}
    rows = {}
    for id, days, journal in (("old", 8, heading), ("young", 6, heading), ("newer", 8, {})):
        rows[f"seat/{id}"] = sample | {"written": time.time() - days * 24 * 3600}
        rows[f"journal/{id}/0000000"] = journal
    bo = friend()
    come_back(bo, database.page, rows)
    bo.until("body.kind === 'menu'")
    wait_for(bo, lambda: not stored(bo, "seat/old"))
    assert {row["key"] for row in bo.page.evaluate(READ_ALL)} == {k for k in rows if "old" not in k}


def test_a_dozen_unfinished_games_are_all_listed_and_can_be_resumed_or_deleted(database, friend):
    bo = friend()
    saved = json.loads((ROOT / "tests/formats/3/unfinished.json").read_text())
    games = [saved | {"id": f"{number:08}", "date": saved["date"] + number} for number in range(12)]
    come_back(bo, database.page, {f"game/{game['id']}": game for game in games})
    expect(rows := bo.page.locator(".saved li")).to_have_count(12)
    bo.shoot("saves")
    rows.last.get_by_label("Delete a game").click()
    bo.tap("Delete it")
    expect(rows).to_have_count(11)
    assert stored(bo, "game/") == games[1:]
    rows.last.get_by_role("button").first.click()
    assert bo.until("body.kind === 'table' && body.buttons.length")["game"] == "cheat"
