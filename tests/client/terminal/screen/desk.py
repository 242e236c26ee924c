"""A person at the full screen, and a session that says what a test tells it to."""

import asyncio
from functools import partial
from random import Random
from threading import Event
from time import monotonic

from rich.cells import cell_len

from client.core import actions
from client.core.game import HOLD
from client.core.plans import Joining, Setup, Solo
from client.core.updates import Ask, Begun, Scene
from client.model.screen import TableBody
from client.terminal.screen.dialogs import Dialog
from client.terminal.screen.guard import BURST
from client.terminal.screen.keys import Key
from client.terminal.screen.rows import Form
from client.terminal.screen.table import DISMISSED
from engine.bots.bot import Turn
from tools.screenshot import picture_of

PATIENCE = 30


def solo(game="cheat", options=None, *, bots=None, seed=1, name="Ann"):
    return Solo(name, Setup(game, options or {}), bots, "easy", seed)


class Desk:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot
        self._ahead = 0
        self._held = []
        later = app.device.later

        def hold(seconds, job):
            """A slow machine must not end the wait of a letter's move, so `release` does."""
            return self._held.append(job) if seconds == HOLD else later(seconds, job)

        app.device.later = hold

    @property
    def table(self):
        """As it was last drawn."""
        return self.app.shown.body if isinstance(self.app.shown.body, TableBody) else None

    @property
    def model(self):
        """The model's own table, for what a person would work out from the rules."""
        return self.app.model.visit.table

    @property
    def view(self):
        return self.app.pages[0]

    @property
    def plan(self):
        return self.app.model.visit.plan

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
        await self.until(lambda: self.table and self.table.prompt.ask)
        await self.settle()
        return self.model.picking.ask

    async def release(self):
        while self._held:
            await self.do(self._held.pop())
            await self.do(self.app.draw)

    async def hit(self, *names):
        """Press keys, each as if a second after whatever came before, without that wait."""
        for name in names:
            self._ahead += 1
            await self._hit(name, monotonic() + self._ahead)
            await self.release()
        await self.settle()

    async def type(self, text, gap=0.15):
        """At the speed of a typist."""
        self._ahead += 1
        for letter in text:
            self._ahead += gap
            await self._hit(letter, monotonic() + self._ahead)
        await self.release()
        await self.settle()

    async def hit_at(self, name, time, *, hold=False):
        await self._hit(name, time)
        if not hold:
            await self.release()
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
            if form.cursor.row.label == label:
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

    def __init__(self):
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
        self.plan = plan or Joining("Ann", "friday")
        self.session = Puppet()
        self.desk = None
        self._ids = iter(range(1, 1000))

    def open(self, *_opened_with):
        return self.session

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
    rng, verbs = Random(seed), set()

    def waiting():
        table = desk.table
        return table and (table.prompt.ask or table.ending or table.prompt.kind in DISMISSED)

    for _question in range(questions):
        await desk.until(waiting)
        await desk.settle()
        before, table = desk.text, desk.table
        assert before.isascii() or not desk.app.settings.ascii, before
        if table.ending:
            break
        if table.prompt.kind in DISMISSED:
            await desk.hit("enter")
            await desk.until(lambda table=table: desk.table != table)
            continue
        if not (ask := desk.model.picking.ask):
            continue
        assert all(v.label in before for v in table.verbs if v.key and v.weight != "idle"), before
        verb = rng.choice(ask.verbs)
        move = rng.choice([move for move in ask.moves if move.verb == verb])
        await _make(desk, move)
        await desk.until(waiting)
        assert desk.table.prompt.ask != ask.id, f"{move} was not made:\n{before}\n{desk.text}"
        verbs.add(verb)
    return verbs


async def _make(desk, move):
    board, presenter = desk.view.board, desk.model.presenter
    if board.picked:
        await desk.hit("escape")
    for word in presenter.words(move):
        cards = [card for card in desk.table.hand if card.held.word]
        card = next(card for card in cards if card.held.word == word and card.state != "picked")
        steps = cards.index(card) - cards.index(board.pointed)
        await desk.hit(*["right"] * steps, *["left"] * -steps, "up")
    await desk.hit(presenter.verbs[move.verb].key or "enter")
    if desk.view.picker.verb:
        await desk.hit("enter")
    if isinstance(desk.app.screen, Dialog):
        await desk.hit("enter")
    if desk.app.shown.sheets:
        assert desk.text.isascii() or not desk.app.settings.ascii
        await desk.hit("down", "enter")
