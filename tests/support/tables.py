"""Looking at a game's table, as the full screen draws it and as plain prompts word it."""

import pytest

from client.core.plans import Setup
from client.core.updates import Begun, Scene
from client.core.settings import Settings
from client.present.sentences import sentences
from client.terminal.screen.board import Board
from models.player import Player
from tests.support.games import PEOPLE, turns

SMALL, ROUND, LARGE = (50, 13), (72, 17), (87, 26)
"""What windows of 80x24, 100x30 and 120x40 leave for the table, above a hand."""
both_sizes = pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])


def new_board(name, names=PEOPLE[:2], seat=0, stand_ins=(), **prefs):
    begun = Begun(Setup(name, {}), tuple(map(Player, names)), seat, stand_ins=dict(stand_ins))
    return Board(begun, Settings(**{"animation": False} | prefs))


def text_of(picture):
    return "\n".join(line.plain for line in picture)


def picture_of(name, view, look, size=SMALL):
    board = new_board(name, look.names, look.seat, ascii=look.ascii)
    board.show(Scene(view, (), look.glimpse, bool(look.glimpse)))
    return board.draw_table(*size)


def drawn_table(name, view, look, size=SMALL):
    return text_of(picture_of(name, view, look, size))


def spoken(presenter, view, look):
    return sentences(presenter.table(view, look).zones, look)


def where(text, part):
    """The column and the line at which `part` first shows."""
    return next((line.index(part), y) for y, line in enumerate(text.splitlines()) if part in line)


def scenes_of(name, count, options, seed=1, seat=0, level="random"):
    """Every scene of a game between bots, as one seat is shown it."""
    fleeting, scenes = new_board(name).presenter.fleeting, []

    def hear(engine, event, to):
        if to in (None, seat):
            scenes.append(Scene(engine.view(seat), (), event, fleeting(event)))

    for engine, _seat in turns(name, count, options, seed, level, hear):
        scenes.append(Scene(engine.view(seat), engine.awaited))
    return scenes
