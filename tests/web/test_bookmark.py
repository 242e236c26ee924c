"""A reload leads back to the same place. The worker's Python runs here, with no browser."""

import heapq
import json
from random import Random

import pytest

from tests.web.puppet import Puppet


class Tab(Puppet):
    """Its storage keeps what it is given."""

    def __init__(self, rows=None):
        self.rows, self.bookmark, self.shown = {} if rows is None else rows, [], []
        super().__init__(call_bar="ask")

    def _call(self, number, service, arguments):
        match service, json.loads(arguments):
            case "bookmark", [presses]:
                self.bookmark = presses
            case "read", [prefix]:
                rows = [row for row in self.rows.items() if row[0].startswith(prefix) and row[1]]
                heapq.heappush(self._answers, (self.now, number, json.dumps(rows)))
                return
            case "put", [rows]:
                self.rows.update(rows)
            case "swap", [key, _date, text]:
                self.rows[key] = text
            case "show", [screen]:
                self.shown.append(screen["body"]["kind"])
        super()._call(number, service, arguments)

    def reloaded(self):
        self.wait(0.1)
        tab = Tab(self.rows)
        tab.shown.clear()
        tab.press("bookmark", json.dumps(self.bookmark))
        return tab

    @property
    def cards(self):
        return [held["held"] for held in self.body["hand"]], self.body["prompt"]["text"]


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """No two sittings have the same seed, so only a save can give the same hand."""
    seeds = iter(range(100))
    monkeypatch.setattr("client.core.solo.Random", lambda seed=None: Random(seed or next(seeds)))


@pytest.mark.parametrize("game", ["cheat", "durak", "mighty"])
def test_a_game_comes_back_with_the_same_hand_before_any_move_and_after_each(game):
    tab, rng = Tab(), Random(1)
    tab.deal(game, {"Level": "easy"})
    for taps in (0, 4, 4):
        for _tap in range(taps):
            tab.step(rng)
        before, tab = tab.cards, tab.reloaded()
        assert tab.cards == before
        assert "menu" not in tab.shown
    assert len([text for text in tab.rows.values() if text]) == 1


def test_a_game_that_is_left_before_any_move_is_not_kept():
    tab = Tab()
    tab.deal("durak", {})
    tab.press("leave")
    tab.press("leave now")
    assert tab.reloaded().body["kind"] == "menu"
    assert not any(tab.rows.values())


def test_a_rematch_comes_back_in_place_of_the_game_before():
    tab, rng = Tab(), Random(1)
    tab.deal("cheat", {"Bots": "1", "Level": "easy", "Turn limit": "1"})
    while not tab.body["ending"]:
        tab.step(rng)
    tab.press("rematch")
    assert tab.reloaded().cards == tab.cards


def test_a_lesson_begins_again():
    tab = Tab()
    tab.press("learn", "durak")
    assert tab.reloaded().cards == tab.cards


@pytest.mark.parametrize("sheet", ["settings", "statistics", "replays"])
def test_a_sheet_of_the_menu_stays_open(sheet):
    tab = Tab()
    tab.press(sheet)
    assert tab.screen["sheets"]
    assert tab.reloaded().screen == tab.screen


def test_a_form_keeps_what_was_chosen():
    tab = Tab()
    tab.set_up("blackjack", {"Kind of game": "casino", "Bots": "0", "Level": "hard", "Rounds": "3"})
    assert tab.reloaded().screen == tab.screen


def test_a_finished_game_comes_back_as_the_end_of_its_replay_and_a_replay_at_its_step():
    tab, rng = Tab(), Random(1)
    tab.deal("war", {"Bots": "2", "Battle limit": "3"})
    while not tab.body["ending"]:
        tab.step(rng)
    verdict, tab = tab.body["ending"]["text"], tab.reloaded()
    assert tab.body["caption"] == verdict
    tab.press("seat")
    tab.press("step", "2")
    again = tab.reloaded()
    assert (again.body["step"], again.body["table"]["seat"]) == (2, tab.body["table"]["seat"])
    again.press("leave")
    assert again.screen["sheets"][-1]["title"] == "Replays"
