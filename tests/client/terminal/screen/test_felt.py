"""The felt and the hand, as they appear in the whole window and answer to its keys."""

import re

import pytest

from tests.client.terminal.screen.desk import Stage
from tests.support.games import Puzzle, turns
from tests.support.tables import where

pytestmark = pytest.mark.anyio


async def seated(sit, engine, size=(80, 24), **prefs):
    stage = Stage()
    desk = await sit(stage, size, **prefs)
    await stage.begin(engine)
    await stage.ask(engine)
    return stage, desk


def mighty_until(moment):
    """The first seat's turn at such a moment, in the first of some seeded games that has one."""
    games = (turn for seed in range(50) for turn in turns("mighty", 5, {}, seed))
    return next(engine for engine, seat in games if seat == 0 and moment(engine.view(0)))


@pytest.mark.parametrize(("size", "roomy"), [((80, 24), False), ((100, 30), True)])
async def test_from_100x30_players_sit_round_the_felt_and_cards_are_larger(sit, size, roomy):
    _stage, desk = await seated(sit, Puzzle("cheat", ["S2", "S3", "S4", "S5"]).engine, size)
    me, left, far, right = (where(desk.text, f" {name} ")[1] for name in ("Ann", "Bo", "Cy", "Di"))
    assert me > left == right
    assert (left > far) == roomy
    assert ("╔═══════╗" in desk.text) == roomy


async def test_a_move_is_taken_while_a_card_is_still_travelling(sit, monkeypatch):
    monkeypatch.setattr("client.terminal.screen.board.monotonic", lambda: 0)
    game = Puzzle("durak", ["S7 C7 CA", "S9 CK C8"], "", "H")
    stage, desk = await seated(sit, game.engine, animation=True, pace="normal")
    await stage.ask(game.play("0 attack S7", "1 beat S9").engine)
    await desk.hit("p")
    assert desk.view.board.moving
    assert stage.answers == ["pass"]


async def test_a_key_sorts_the_hand(sit):
    _stage, desk = await seated(sit, Puzzle("cheat", ["S4 H5 S9 HK", "D5 D6"]).engine)
    for order in ("495K", "459K"):
        await desk.hit("*")
        assert "".join(re.findall(r"[▐║]([459K])", desk.text)) == order


async def test_a_key_shows_the_last_trick_and_esc_puts_it_away(sit):
    engine = mighty_until(lambda view: view.previous and view.trick.cards)
    _stage, desk = await seated(sit, engine)
    before = desk.text
    assert "last trick" in before
    await desk.hit("<")
    assert "Last trick: led by" in desk.text
    await desk.hit("escape")
    assert desk.text == before


@pytest.mark.parametrize("size", [(50, 24), (80, 24), (120, 40)])
async def test_the_marks_under_the_cards_have_a_legend(sit, size):
    _stage, desk = await seated(sit, mighty_until(lambda view: view.picked_up), size)
    assert "+ = from the kitty" in desk.text
    assert any(set(line) - set(" ▲M") == {"+"} for line in desk.lines)
