"""A person at the full screen, and a session that says what a test tells it to."""

import asyncio
from functools import partial
from random import Random
from threading import Event
from time import monotonic
from unittest.mock import patch

from rich.cells import cell_len

from client.core import actions
from client.core.plans import Joining, Setup, Solo
from client.core.updates import Ask, Begun, Scene
from client.i18n import _
from client.terminal.screen.dialogs import Dialog
from client.terminal.screen.guard import BURST
from client.terminal.screen.keys import Key
from client.terminal.screen.rows import Form
from client.terminal.screen.session import SessionPage
from engine.bots.bot import Turn
from tools.screenshot import picture_of

PATIENCE = 30


def solo(game="cheat", options=None, *, bots=None, seed=1, name="Ann"):
    return lambda: SessionPage(Solo(name, Setup(game, options or {}), bots, "easy", seed))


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
        """The whole window."""
        return [line.plain for line in picture_of(self.app)]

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

    async def do(self, job):
        """Run a coroutine function in its turn on the application's queue."""
        done = asyncio.Event()
        self.app.call_later(job)
        self.app.call_later(done.set)
        await asyncio.wait_for(done.wait(), PATIENCE)

    async def settle(self):
        """Let all that is under way reach the window. Sizes are known only after a drawing."""
        for _pass in range(2):
            await asyncio.sleep(0)
            await self.do(self.app.draw)
            await self.pilot.pause(0)

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def asked(self):
        ask = await self.until(lambda: self.table and self.table.picker.ask)
        await self.settle()
        return ask

    async def hit(self, *names):
        """Press keys, each as if a second after whatever came before, without that wait."""
        for name in names:
            self._ahead += 1
            await self._hit(name, monotonic() + self._ahead)
            if self.table:
                await self.do(self.table.held.release)
        await self.settle()

    async def type(self, text, gap=0.15):
        """At the speed of a typist."""
        self._ahead += 1
        with patch.object(self.table.held, "_later"):  # A slow machine must not end the wait.
            for letter in text:
                self._ahead += gap
                await self._hit(letter, monotonic() + self._ahead)
        await self.do(self.table.held.release)
        await self.settle()

    async def hit_at(self, name, time, *, hold=False):
        await self._hit(name, time)
        if self.table and not hold:
            await self.do(self.table.held.release)
        await self.settle()

    async def _hit(self, name, time):
        text = name if len(name) == 1 else " " * (name == "space")
        await self.do(
            partial(self.app.press, Key(name.strip().lower() or "space", text, time=time))
        )

    async def choose(self, label):
        """Move down a form to the row with this label."""
        form = self.app.screen.query_one(Form)
        for _row in range(30):
            if form.row.label == label:
                await self.settle()
                assert f"{self.app.look.glyph('❯', '>')} {label[:12]}" in self.text, self.text
                return
            await self._hit("down", monotonic())
        raise AssertionError(f"no {label}:\n{self.text}")

    async def enter(self, label):
        await self.choose(label)
        await self.hit("enter")

    async def press(self, *keys):
        """Through Textual, once the guard has let go."""
        await self._wait_out_guard()
        await self.pilot.press(*keys)
        await self.settle()

    async def click(self, text, times=1):
        await self._wait_out_guard()
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(cell_len(line[: line.index(text)]), y), times=times)
        await self.settle()

    async def _wait_out_guard(self):
        await self.settle()
        await self.pilot.pause(BURST)


class Puppet:
    """In place of a room. It keeps every action, and runs until the screen closes."""

    def __init__(self, *_opened_with):
        self.actions = []
        self.show = None
        self._ended = Event()

    def run(self, show):
        self.show = show
        self._ended.wait()

    def send(self, action):
        self.actions.append(action)
        if isinstance(action, actions.StepAway):
            self._ended.set()


class Stage:
    """A desk at a Puppet's room."""

    def __init__(self, plan=None):
        self._plan = plan or Joining("Ann", "friday")
        self.session = Puppet()
        self.desk = None
        self._ids = iter(range(1, 1000))

    def __call__(self):
        with patch("client.terminal.screen.feed.Runner", lambda *_any: self.session):
            return SessionPage(self._plan)

    @property
    def actions(self):
        return self.session.actions

    @property
    def answers(self):
        return [action.text for action in self.actions if isinstance(action, actions.Answer)]

    async def tell(self, *updates):
        show = await self.desk.until(lambda: self.session.show)
        for update in updates:
            show(update)
        await self.desk.settle()

    async def begin(self, engine, seat=0, players=None, **fields):
        setup = Setup(engine.game.name, engine.options.changed())
        players = players or engine.players
        await self.tell(Begun(setup, players, seat, "friday", "AAAA-BBBB-CCCC-DDDD", **fields))
        await self.tell(Scene(engine.view(seat), engine.awaited))

    async def ask(self, engine, seat=0, **fields):
        moves = tuple(Turn(engine, seat).moves)
        verbs = tuple(dict.fromkeys(move.verb for move in moves))
        await self.tell(Scene(engine.view(seat), engine.awaited))
        await self.tell(Ask(next(self._ids), verbs, moves, **fields))


async def play_by_keys(desk, questions, seed=0):
    """Make random moves with arrows, Space, Enter and the keys on the bar. Nothing is typed."""
    rng, table, verbs = Random(seed), await desk.until(lambda: desk.table), set()
    board, picker = table.board, table.picker
    for _question in range(questions):
        await desk.until(lambda: picker.ask or table.over or (board.scene and board.scene.glimpse))
        await desk.settle()
        before = desk.text
        assert before.isascii() or not desk.app.prefs.ascii, before
        if table.over:
            break
        if board.scene.glimpse:
            glimpse = board.scene
            await desk.hit("enter")
            await desk.until(lambda glimpse=glimpse: board.scene is not glimpse)
            continue
        ask, verb = picker.ask, rng.choice(picker.ask.verbs)
        shown = [board.presenter.verbs[each] for each in ask.verbs]
        assert all(_(each.label) in before for each in shown if each.key), before
        move = rng.choice([move for move in ask.moves if move.verb == verb])
        await _make(desk, move)
        await desk.until(lambda: picker.ask or table.over or board.scene.glimpse)
        assert picker.ask is not ask, f"{move} was not made, or was refused:\n{before}\n{desk.text}"
        verbs.add(verb)
    return verbs


async def _make(desk, move):
    board, picker = desk.table.board, desk.table.picker
    hand = board.hand
    if hand.marks:
        await desk.hit("escape")
    for word in board.presenter.words(move):
        places = [at for at, held in enumerate(hand.cards) if held.word]
        at = next(at for at in places if hand.cards[at].word == word and at not in hand.marks)
        steps = places.index(at) - places.index(hand.cursor)
        await desk.hit(*["right"] * steps, *["left"] * -steps, "up")
    await desk.hit(board.presenter.verbs[move.verb].key or "enter")
    if picker.verb:
        await desk.hit("enter")
    if isinstance(desk.app.screen, Dialog):
        await desk.hit("enter")
    if picker.chooser:
        assert desk.text.isascii() or not desk.app.prefs.ascii
        await desk.hit("down", "enter")
