"""Lessons, the page behind `?`, hints, undo and saved games, at the full screen."""

from itertools import count, islice

import pytest
from rich.console import Console

from client.core.plans import Learning
from client.files import unfinished
from client.files.languages import languages, use_language
from client.i18n import _
from client.present.guide import guide
from client.present.look import Look
from client.present.presenter import find_presenter
from client.terminal import pages
from client.terminal.screen import paint
from client.terminal.screen.menu import Menu
from client.terminal.screen.session import SessionPage
from engine.bots.bot import Turn
from tests.client.terminal.screen.desk import solo
from tests.support.games import PEOPLE, every_game, turns, variants_of

pytestmark = pytest.mark.anyio

NARROW = (50, 24)
READER = (45, 20)
"""The room for text in a page to read, in a narrow window."""


@every_game
async def test_a_lesson_is_followed_with_the_keys_and_each_sentence_is_whole(sit, name):
    use_language("ru")
    desk = await sit(lambda: SessionPage(Learning("Ann", name)), NARROW)
    table = await desk.until(lambda: desk.table)
    board, picker = table.board, table.picker
    for step in (step for step in board.presenter.lesson.steps if step.note):
        await desk.until(lambda: picker.ask or (board.scene and board.scene.glimpse))
        if not picker.ask:
            await desk.settle()
            await desk.hit("enter")
        await desk.asked()
        assert _(step.note).format(names=board.look.names) in " ".join(desk.text.split())
        await desk.hit(board.presenter.verbs[step.move.split()[0]].key or "enter")
        if picker.chooser:
            place = next(at for at in count() if picker.chooser.move(at) == step.move)
            await desk.hit(*["down"] * place, "enter")
        elif desk.app.pages[-1] is not desk.page:
            await desk.hit("enter")
    await desk.until(lambda: table.over)
    await desk.settle()
    assert _(board.presenter.lesson.closing) in " ".join(desk.text.split())


async def test_the_menu_leads_to_a_lesson(sit):
    desk = await sit(Menu)
    await desk.hit("right")
    await desk.enter("Learn a game")
    await desk.sees("Step 1 of 8")
    assert desk.page.plan == Learning("Ann", "durak")


@every_game
@pytest.mark.parametrize("language", languages())
def test_the_guide_to_every_question_fits_a_narrow_window(name, language):
    use_language(language)
    presenter, console, seen = find_presenter(name), Console(width=READER[0]), set()
    for seats, options in variants_of(name):
        for engine, seat in islice(turns(name, seats, options, 1), 120):
            look = Look(PEOPLE[:seats], seat, suits=presenter.suits)
            moves = [] if seat is None else Turn(engine, seat).moves
            verbs = [*dict.fromkeys(move.verb for move in moves)]
            seen.add(guide(presenter, engine.options, engine.view(seat), verbs, look))
    for page in seen:
        drawn = pages.guide(page, Look(), lambda move: paint.key_name(move.key or "enter", Look()))
        assert len(console.render_lines(drawn)) <= READER[1], page


async def test_the_full_rules_are_one_key_beyond_the_guide(sit):
    desk = await sit(solo("mighty"), NARROW)
    await desk.asked()
    await desk.hit("?")
    assert "What you can do now" in desk.text
    assert "secret friend" in " ".join(desk.text.replace("│", " ").split())
    await desk.hit("?")
    assert "Players: 5" in desk.text
    await desk.hit("escape")
    assert desk.app.pages == [desk.page]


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


async def test_the_menu_resumes_a_game_until_it_is_given_up(sit):
    desk = await sit(Menu, call_bar="ask")
    await desk.hit("enter")
    await desk.asked()
    await desk.hit("enter")
    await desk.sees("Call or pass?")
    view = desk.table.board.scene.view
    await desk.hit("escape", "enter")
    await desk.sees("Resume a game")
    await desk.enter("Resume a game")
    await desk.asked()
    assert desk.table.board.scene.view == view
    await desk.hit("escape", "right", "enter")
    await desk.sees("Play against bots")
    assert unfinished.games() == ([], [])
    await desk.settle()
    assert "Resume a game" not in desk.text


async def test_a_damaged_saved_game_is_named_and_left(sit):
    unfinished.folder().mkdir(parents=True)
    (path := unfinished.folder() / "0123abcd.json").write_text("{")
    desk = await sit(Menu)
    assert f"{path} is damaged" in desk.app.pages[-1].complaint
    assert path.exists()
