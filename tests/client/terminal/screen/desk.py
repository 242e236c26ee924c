"""A person at the full screen, and a session that says what a test tells it to."""

import asyncio
from random import Random
from threading import Event
from time import monotonic
from unittest.mock import patch

from rich.cells import cell_len

from client.core import actions
from client.core.plans import Joining, Setup, Solo
from client.core.updates import Ask, Begun, Scene
from client.terminal.screen.guard import BURST
from client.terminal.screen.keys import Key
from client.terminal.screen.session import SessionPage
from engine.bots.bot import Turn

PATIENCE = 60


def solo(game="cheat", options=None, *, bots=None, seed=1, name="Ann"):
    return lambda app: SessionPage(app, Solo(name, Setup(game, options or {}), bots, "easy", seed))


class Desk:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot
        self._ahead = 0

    @property
    def page(self):
        return next((page for page in self.app.pages if isinstance(page, SessionPage)), None)

    @property
    def table(self):
        return self.page and self.page.table

    @property
    def lines(self):
        """The screen, which must fill the window exactly."""
        self.app.draw()
        lines = [line.plain for line in self.app.canvas.picture]
        width, height = self.app.size
        assert [cell_len(line) for line in lines] == [width] * height, "\n".join(lines)
        return lines

    @property
    def text(self):
        return "\n".join(self.lines)

    async def until(self, condition):
        deadline = monotonic() + PATIENCE
        while not (result := condition()):
            assert monotonic() < deadline, f"still waiting, at:\n{self.text}"
            assert not self.app.error, self.app.error
            await asyncio.sleep(0.003)
        return result

    async def sees(self, text):
        await self.until(lambda: any(text in line.plain for line in self.app.canvas.picture))

    async def asked(self):
        ask = await self.until(lambda: self.table and self.table.picker.ask)
        self.app.draw()
        return ask

    def hit(self, *names):
        """Press keys, each as if a second after whatever came before, without that wait."""
        for name in names:
            self._ahead += 1
            self.hit_at(name, monotonic() + self._ahead)

    def hit_at(self, name, time):
        text = name if len(name) == 1 else " " * (name == "space")
        self.app.press(Key(name.lower(), text, time=time))

    def choose(self, label):
        """Move down a form to the row with this label."""
        for _row in range(30):
            if f"❯ {label} " in self.text:
                return
            self.hit("down")
        raise AssertionError(f"no {label}:\n{self.text}")

    async def press(self, *keys):
        """Through Textual, once the guard has let go."""
        await self._settle()
        await self.pilot.press(*keys)

    async def click(self, text, times=1):
        await self._settle()
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(cell_len(line[: line.index(text)]), y), times=times)

    async def _settle(self):
        self.app.draw()
        await self.pilot.pause(BURST)


class Puppet:
    """In place of a room. It keeps every action, and only ever answers by ending."""

    def __init__(self, plan, options):
        self.actions = []
        self._ended = Event()

    def run(self, show):
        self._ended.wait()

    def send(self, action):
        self.actions.append(action)
        if action == actions.Leave() or isinstance(action, actions.StepAway):
            self._ended.set()


class Stage:
    """A desk at a Puppet's room."""

    def __init__(self):
        self._ids = iter(range(1, 1000))

    def __call__(self, app):
        with patch("client.terminal.screen.session.Runner", Puppet):
            self._page = SessionPage(app, Joining("Ann", "friday"))
        self.session = self._page._session
        return self._page

    @property
    def actions(self):
        return self.session.actions

    @property
    def answers(self):
        return [action.text for action in self.actions if isinstance(action, actions.Answer)]

    def tell(self, *updates):
        for update in updates:
            self._page._take(update)

    def begin(self, engine, seat=0, players=None):
        setup = Setup(engine.game.name, engine.options.changed())
        self.tell(Begun(setup, players or engine.players, seat, "friday", "AAAA-BBBB-CCCC-DDDD"))
        self.tell(Scene(engine.view(seat), engine.awaited))

    def ask(self, engine, seat=0, **fields):
        moves = tuple(Turn(engine, seat).moves)
        verbs = tuple(dict.fromkeys(move.verb for move in moves))
        self.tell(Scene(engine.view(seat), engine.awaited))
        self.tell(Ask(next(self._ids), verbs, moves, **fields))


async def play_by_keys(desk, questions, seed=0):
    """Make random moves with arrows, Space, Enter and the keys on the bar. Nothing is typed."""
    rng, table, verbs = Random(seed), await desk.until(lambda: desk.table), set()
    board, picker = table.board, table.picker
    for _question in range(questions):
        await desk.until(lambda: picker.ask or table.over or (board.scene and board.scene.glimpse))
        before = desk.text
        assert before.isascii() or not desk.app.prefs.ascii, before
        if table.over:
            break
        if board.scene.glimpse:
            glimpse = board.scene
            desk.hit("enter")
            await desk.until(lambda glimpse=glimpse: board.scene is not glimpse)
            continue
        ask, verb = picker.ask, rng.choice(picker.ask.verbs)
        move = rng.choice([move for move in ask.moves if move.verb == verb])
        _make(desk, move)
        assert not picker.ask, f"{move} was not made:\n{desk.text}"
        await desk.until(lambda: picker.ask or table.over or board.scene.glimpse)
        assert picker.ask is not ask, f"{move} was refused:\n{before}\n{desk.text}"
        verbs.add(verb)
    return verbs


def _make(desk, move):
    board, picker = desk.table.board, desk.table.picker
    hand = board.hand
    if hand.marks:
        desk.hit("escape")
    for word in board.presenter.words(move):
        for _card in hand.cards:
            if hand.cards[hand.cursor].word == word and hand.cursor not in hand.marks:
                break
            desk.hit("right")
        desk.hit("up")
    desk.hit(board.presenter.verbs[move.verb].key or "enter")
    if picker.verb:
        desk.hit("enter")
    if picker.chooser:
        assert desk.text.isascii() or not desk.app.prefs.ascii
        desk.hit("right", "enter")
