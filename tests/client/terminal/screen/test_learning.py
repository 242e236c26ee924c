"""Lessons, the page behind `?` and undo, at the full screen."""

from itertools import islice

import pytest
from rich.console import Console

from client.core.plans import Learning, Setup
from client.core.settings import Settings
from client.core.updates import Ask, Begun, Scene
from client.files.languages import languages, use_language
from client.i18n import _
from client.model.sheets import guide_sheet
from client.present.look import Look
from client.present.presenter import find_presenter
from client.terminal import pages
from client.terminal.screen.table import DISMISSED
from engine.bots.bot import Turn
from tests.client.terminal.screen.desk import solo
from tests.support.games import every_game, turns, variants_of
from tests.support.tables import FedBoard

pytestmark = pytest.mark.anyio

NARROW = (50, 24)
READER = (45, 20)
"""The room for text in a page to read, in a narrow window."""


@every_game
async def test_a_lesson_is_followed_with_the_keys_and_each_sentence_is_whole(sit, name):
    use_language("ru")
    desk, presenter = await sit(Learning("Ann", name), NARROW), find_presenter(name)
    for step in (step for step in presenter.lesson.steps if step.note):
        await desk.until(lambda: desk.table and desk.table.prompt.kind in ("lesson", *DISMISSED))
        if not desk.table.prompt.ask:
            await desk.settle()
            await desk.hit("enter")
        await desk.asked()
        assert _(step.note).format(names=desk.model.look.names) in " ".join(desk.text.split())
        await desk.hit(presenter.verbs[step.move.split()[0]].key or "enter")
        if desk.app.shown.sheets:  # A list of moves opens on the lesson's own.
            await desk.hit("enter")
    await desk.until(lambda: desk.table.ending)
    await desk.settle()
    assert _(presenter.lesson.closing) in " ".join(desk.text.split())


@every_game
@pytest.mark.parametrize("language", languages())
def test_the_guide_to_every_question_fits_a_narrow_window(name, language):
    use_language(language)
    console, seen = Console(width=READER[0]), {}
    for seats, options in variants_of(name):
        for engine, seat in islice(turns(name, seats, options, 1), 120):
            begun = Begun(Setup(name, engine.options.changed()), engine.players, seat)
            table = FedBoard(begun, Settings()).model
            moves = () if seat is None else Turn(engine, seat).moves
            table.show(Scene(engine.view(seat)))
            table.picking.open(Ask(1, tuple(dict.fromkeys(move.verb for move in moves)), moves))
            sheet = guide_sheet(table, [])
            seen[repr(sheet)] = sheet
    for sheet in seen.values():
        assert len(console.render_lines(pages.draw_sheet(sheet, Look()))) <= READER[1], sheet


async def test_the_full_rules_are_one_key_beyond_the_guide(sit):
    desk = await sit(solo("mighty"), NARROW)
    await desk.asked()
    await desk.hit("?")
    assert "What you can do now" in desk.text
    assert "secret friend" in " ".join(desk.text.replace("│", " ").split())
    await desk.hit("?")
    assert "Players: 5" in desk.text
    await desk.hit("escape")
    assert not desk.app.shown.sheets


@pytest.mark.parametrize("keys", [["ctrl+u"], [*"UNDO", "enter"]], ids=["key", "typed"])
async def test_a_hinted_move_is_taken_back(sit, keys):
    desk = await sit(solo(), call_bar="ask")
    await desk.asked()
    await desk.hit("!")
    await desk.sees("(you have nothing true to lay)")
    await desk.hit("enter")
    await desk.sees("Call or pass?")
    await desk.hit(*keys)
    await desk.sees("Your move is taken back.")
    await desk.sees("you · 13 cards")
