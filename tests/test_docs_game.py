"""The example in docs/adding-a-game.md is a whole game, just as the page prints it."""

import re
import sys
from importlib import import_module, invalidate_caches
from pathlib import Path

import pytest

from client.core import recording
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.refusals import explain
from client.present.sentences import table_lines
from engine.bots import LEVELS
from engine.games import NAMES
from engine.record import record_of
from engine.refusal import Refusal
from tests.engine import test_every_game as suite
from tests.support.games import PEOPLE, Puzzle
from tests.support.tables import drawn_table

PAGE = Path(__file__).parents[1] / "docs" / "adding-a-game.md"
NAME = "highcard"


@pytest.fixture(autouse=True)
def example(tmp_path, monkeypatch):
    """Each block of code becomes the module that its first line names."""
    blocks = re.findall(r"```python\n# (\S+)/(\w+\.py)\n(.*?)```", PAGE.read_text(), re.DOTALL)
    packages = []
    for folder, file, code in blocks:
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / file).write_text(code)
        packages.append(package := import_module(folder.replace("/", ".")))
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path / folder)])
    monkeypatch.setattr("engine.games.NAMES", (*NAMES, NAME))
    invalidate_caches()
    yield
    for package in packages:
        sys.modules.pop(f"{package.__name__}.{NAME}", None)
        vars(package).pop(NAME, None)


def test_it_is_played_told_and_drawn():
    game, presenter = Puzzle(NAME, ["S2 HK", "D9 CA"]), find_presenter(NAME)
    look = Look(PEOPLE[:2], 0)
    with pytest.raises(Refusal) as refused:
        game.play("0 lay S2 HK")
    assert explain(refused.value, presenter) == "Lay exactly one card."
    view = game.play("0 k", "1 lay D9").engine.view(0)
    assert all(part in drawn_table(NAME, view, look) for part in ("Pile: 2", "1 pt"))
    assert "Pile: 2." in table_lines(presenter, view, look)
    assert game.play("1 ca", "0 s2").engine.outcome.scores == (1, 1)
    told = "\n".join(recording.told(recording.recording_of(record_of(game.engine)), look).values())
    assert re.search("a point to Ann.*a point to Bo.*Most points: Ann and Bo", told, re.DOTALL)


@pytest.mark.parametrize("level", LEVELS)
def test_its_bots_finish_on_the_open_dealer(level):
    suite.test_bots_finish_and_the_record_replays(NAME, 6, {"hand": 8}, level)


@pytest.mark.parametrize(
    "check",
    [
        suite.test_cards_are_conserved,
        suite.test_listed_moves_are_accepted_and_read_back_as_themselves,
        suite.test_other_cards_in_the_unseen_places_make_the_same_game_for_a_seat,
        suite.test_the_sealed_dealer_plays_as_the_open_one_and_leaks_nothing,
    ],
)
def test_it_holds_to_what_every_game_does_on_both_dealers(check):
    check(NAME, 2, {})
