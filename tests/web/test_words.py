"""The page has buttons and cards, so nothing on it says what to type."""

import re
from contextlib import suppress
from random import Random

import pytest

from client.present.presenter import find_presenter
from engine.games import NAMES
from tests.web.puppet import Puppet, offered

SYNTAX = re.compile(
    r"\b[SHDC](10|11|12|[1-9JQKA])\b|\b(10|[1-9JQKA])[SHDC]\b|\bJK\b|\b[SHDCN]\b"  # Cards and suits
    r"|(?<!Joke)[a-z]=|[a-z]_[a-z]|--|cheat\.py|'\w+'"  # Options, commands and quoted words
    r"|\b([Tt]ype(?! a number)|[Pp]ress|Write|Enter|say keep)\b|^[a-z]+: "
)
WORDS = {"text", "label", "about", "title", "advice", "paragraphs", "rows", "sentences", "note"}
WORDS |= {"legend", "mishap", "remark", "footnote", "headings"}
"""The fields that the page shows."""


def texts(data, shown=False):
    if isinstance(data, dict):
        return {text for key, each in data.items() for text in texts(each, key in WORDS)}
    if isinstance(data, list):
        return {text for each in data for text in texts(each, shown)}
    return {data} if shown and isinstance(data, str) else set()


class Reader(Puppet):
    """It keeps every text of every screen, and the errors apart."""

    def __init__(self):
        self.read, self.errors = set(), set()
        super().__init__(call_bar="ask")

    def wait(self, seconds):
        super().wait(seconds)
        self.read |= texts(self.screen)
        if (message := self.screen["message"]) and message["kind"] == "error":
            self.errors.add(message["text"])

    def blunder(self, rng):
        """Pick any cards, press any move, and then ask for help."""
        cards = [held["id"] for held in self.body["hand"]]
        for id in rng.sample(cards, min(len(cards), rng.randint(0, 4))):
            self.press(id)
        with suppress(IndexError):
            self.press(*rng.choice(offered(self.screen, "moves"))[1:])
        for id in ("close", "unpick", "hint", "help", "close"):
            self.press(id)

    def syntax(self):
        return sorted(text for text in self.read if SYNTAX.search(text))


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("client.core.solo.Random", lambda seed=None: Random(seed or 3))


@pytest.mark.parametrize("game", NAMES)
def test_no_game_shows_syntax(game):
    rng, presets = Random(1), find_presenter(game).presets
    for preset in (next(iter(presets)), "russian" if game == "cheat" else [*presets][-1]):
        page = Reader()
        page.deal(game, {"Preset": preset, "Level": "easy"})
        for id in ("help", "rules", "close"):
            page.press(id)
        for _tap in range(40):
            if not page.body["ending"] and not page.screen["sheets"] and rng.random() < 0.5:
                page.blunder(rng)
            if not page.body["ending"]:
                page.step(rng)
        assert page.read > set(find_presenter(game).rules)
        assert page.syntax() == []


@pytest.mark.parametrize("game", NAMES)
def test_no_lesson_shows_syntax(game):
    page, rng = Reader(), Random(1)
    page.press("learn", game)
    for _tap in range(100):
        if page.body["ending"]:
            break
        page.blunder(rng)
        page.follow_advice()
        page.wait(3)
    assert page.body["ending"]
    assert page.syntax() == []


@pytest.mark.parametrize(
    ("game", "choices"),
    [
        ("cheat", {"Cards in a play": "8"}),
        ("blackjack", {"Starting chips": "2", "Ante": "50"}),
        ("blackjack", {"Kind of game": "casino", "Highest bet": "1"}),
    ],
)
def test_options_that_clash_are_refused_by_their_labels(game, choices):
    page = Reader()
    page.set_up(game, choices)
    assert page.errors
    assert page.syntax() == []
