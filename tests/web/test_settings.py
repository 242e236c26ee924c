"""Forms in a real browser, and what it remembers of them."""

import json
from pathlib import Path

from playwright.sync_api import expect

FORMAT_1 = json.loads((Path(__file__).parents[1] / "formats/1/browser.json").read_text())
CHANGE_AT_ONCE = """changes => {
  for (const [field, value] of changes) {
    field.value = value;
    field.dispatchEvent(new Event("change"));
  }
}"""


def change_at_once(friend, changes):
    fields = [[friend.field(label).element_handle(), value] for label, value in changes.items()]
    friend.page.evaluate(CHANGE_AT_ONCE, fields)


def test_a_field_shows_what_holds_and_two_tabs_keep_each_others_settings(database, friend):
    bo, old = friend(), FORMAT_1["cheat.preferences"] | {"language": "en"}
    first = bo.page
    first.goto(database.page + "icon.svg")
    first.evaluate("old => localStorage['cheat.preferences'] = old", json.dumps(old))
    first.goto(database.page)
    bo.tap("Cheat")
    limit = bo.field("Turn limit").input_value()
    bo.set("Turn limit", "-5")
    bo.sees("Type a number from 0")
    expect(bo.field("Turn limit")).to_have_value(limit)
    bo.shoot("refused")
    change_at_once(bo, {"Decks": "2", "Turn limit": "77"})
    bo.until("window.shown.sheets[0].inputs.some(input => input.value === '77')")
    assert [bo.field(label).input_value() for label in ("Decks", "Turn limit")] == ["2", "77"]

    bo.page = bo.new_tab()
    bo.page.goto(database.page)
    bo.tap("War")
    bo.set("Preset", "fifty")
    bo.tap("Close")
    bo.tap("Settings")
    change_at_once(bo, {"Colours": "light", "Sort your hand": "rank"})
    bo.page.wait_for_function("() => localStorage['cheat.preferences'].includes('rank')")

    bo.page = first
    bo.set("Preset", "bluff")
    bo.tap("Close")
    bo.tap("Settings")
    bo.set("Pace of the bots", "slow")
    first.wait_for_function("() => localStorage['cheat.preferences'].includes('slow')")
    first.reload()
    expect(bo.field("Pace of the bots")).to_have_value("slow")
    bo.tap("Close")
    for game, preset in {"War": "fifty", "Cheat": "bluff"}.items():
        bo.tap(game)
        expect(bo.field("Preset")).to_have_value(preset)
        bo.tap("Close")
    changes = {"theme": "light", "sort": "rank", "pace": "slow"}
    changes |= {"format": 3, "call_bar": 6, "four_colour": True}
    changes |= {"presets": {"war": "fifty", "cheat": "bluff"}}
    assert json.loads(first.evaluate("localStorage['cheat.preferences']")) == old | changes
