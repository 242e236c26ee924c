"""Looking at a game's table, as the full screen draws it and as plain prompts word it."""

from types import SimpleNamespace

import pytest

from client.core.plans import Setup
from client.core.settings import Settings
from client.core.updates import Begun, Scene
from client.model.controls import Controls
from client.model.shell import Shell
from client.model.table import Table
from client.present.presenter import find_presenter
from client.present.sentences import sentences
from client.terminal.screen.board import Board
from models.player import Player
from tests.support.games import PEOPLE, turns

SMALL, ROUND, LARGE = (50, 13), (72, 17), (87, 26)
"""What windows of 80x24, 100x30 and 120x40 leave for the table, above a hand."""
both_sizes = pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])


class FedBoard(Board):
    """A Board with a model's table behind it, so that a test can show it scenes."""

    def __init__(self, begun, settings):
        super().__init__()
        clock = SimpleNamespace(now=lambda: 0, later=lambda *_timer: None)
        self.shell = Shell(SimpleNamespace(medium="screen", scheduler=clock), settings)
        self.model = Table(self.shell, begun, lambda _action: None)
        self.redraw()

    def tell(self, scene):
        self.model.show(scene)
        self.redraw()

    def press(self, id):
        self._controls.uses[id]("")
        self.redraw()

    def redraw(self):
        self._controls = Controls()
        self.show(self.model.draw(self._controls), self.shell.look, "auto")


def new_board(name, names=PEOPLE[:2], seat=0, stand_ins=(), **prefs):
    begun = Begun(Setup(name, {}), tuple(map(Player, names)), seat, stand_ins=dict(stand_ins))
    return FedBoard(begun, Settings(**{"animation": False} | prefs))


def text_of(picture):
    return "\n".join(line.plain for line in picture)


def picture_of(name, view, look, size=SMALL):
    board = new_board(name, look.names, look.seat, ascii=look.ascii)
    board.tell(Scene(view, (), look.glimpse, bool(look.glimpse)))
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
    fleeting, scenes = find_presenter(name).fleeting, []

    def hear(engine, event, to):
        if to in (None, seat):
            scenes.append(Scene(engine.view(seat), (), event, fleeting(event)))

    for engine, _seat in turns(name, count, options, seed, level, hear):
        scenes.append(Scene(engine.view(seat), engine.awaited))
    return scenes
