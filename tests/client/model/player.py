"""Someone who uses the model as a front end would, on a virtual clock."""

from itertools import count
from random import Random

import msgspec

from client.core import actions
from client.core.plans import Joining, Setup, Solo
from client.core.settings import Settings
from client.core.tasks import Pending
from client.core.updates import Ask, Begun, Lobby, Member, Over, Scene, Standings
from engine.bots.bot import Turn
from tests.simulator.device import SimulatedDevice, in_reach
from tests.simulator.world import Machine, Process, World

ANN, BO = Member("Ann", None, True, False, "here"), Member("Bo", None, False, True, "here")
GUEST = Lobby("friday", "friday@127.0.0.1:8765", Setup(), (ANN, BO), hosting=False)
HOST = msgspec.structs.replace(GUEST, hosting=True)


class Player:
    device_class = SimulatedDevice

    def __init__(self, medium="screen", machine=None, **settings):
        self.machine = machine or Machine(World(Random(0)), 0)
        if not machine:
            self.machine.settings = Settings(**{"name": "Ann", "pace": "instant"} | settings)
        self.device = self.device_class(Process(self.machine), medium)
        self.app = self.device.app

    def restarted(self):
        self.wait(2)
        self.device.process.die()
        again = type(self)(self.device.medium, self.machine)
        again.app.draw()
        again.wait(1)
        return again

    @property
    def screen(self):
        return self.app.draw()

    @property
    def body(self):
        return self.screen.body

    @property
    def sheet(self):
        return (self.screen.sheets or [None])[-1]

    @property
    def message(self):
        return self.screen.message and self.screen.message.text

    @property
    def text(self):
        return msgspec.json.encode(self.screen, enc_hook=str).decode()

    @property
    def labels(self):
        return [each.label for each in (self.sheet or self.body).buttons]

    def wait(self, seconds, until=lambda: False):
        return self.machine.world.run(seconds, until)

    def until_asked(self):
        def asked():
            table = self.app.visit and self.app.visit.table
            scene = table and table.top.scene
            held = scene and (scene.glimpse or scene.result)
            return table and (table.picking.ask or table.over or held)

        assert asked() or self.wait(120, asked), self.screen
        return self.body

    def control(self, label):
        found = [each for each in in_reach(self.screen) if each.label.startswith(label)]
        assert found, [each.label for each in in_reach(self.screen)]
        return found[0]

    def press(self, label, value=""):
        """A button, or an input's way to act on its value."""
        control = self.control(label)
        value = value or getattr(control, "value", "")
        assert self.app.press(getattr(control, "submit", control.id), value)
        self.wait(0.05)

    def set(self, label, value):
        assert self.app.press(self.control(label).id, value)

    def pick(self, *words):
        for word in words:
            cards = (each for each in self.body.hand if each.state != "picked")
            assert self.app.press(next(card.id for card in cards if card.held.word == word))

    def play(self, game="cheat", options=None, bots=None, seed=1, **setup):
        self.app.sit(Solo("Ann", Setup(game, options or {}, **setup), bots, "easy", seed))
        return self.until_asked()


class Puppet:
    def __init__(self, show):
        self.show, self.ended = show, Pending()

    def open(self):
        pass

    def take(self, action):
        pass


class PuppetDevice(SimulatedDevice):
    def open(self, plan, options, show):
        return Puppet(show)


class Staged(Player):
    device_class = PuppetDevice

    def __init__(self, *details, typed_name="", **settings):
        super().__init__(*details, **{"name": "Bo"} | settings)
        self.app.sit(Joining("Bo", "friday"), name=typed_name)
        self._ids = count(1)

    @property
    def actions(self):
        return self.device.actions

    @property
    def answers(self):
        return [action.text for action in self.actions if isinstance(action, actions.Answer)]

    def tell(self, *updates):
        """And let a second go by, as a player would before they act."""
        self.tell_now(*updates)
        self.wait(1)

    def tell_now(self, *updates):
        for update in updates:
            self.device.session.show(update)

    def begin(self, engine, seat=1, **fields):
        setup = Setup(engine.game.name, engine.options.changed())
        begun = Begun(setup, fields.pop("players", engine.players), seat, "friday", **fields)
        self.tell(begun, Scene(engine.view(seat), engine.awaited))

    def ask(self, engine, seat=1, **fields):
        moves = tuple(Turn(engine, seat).moves)
        verbs = tuple(dict.fromkeys(move.verb for move in moves))
        ask = Ask(next(self._ids), verbs, moves, **fields)
        self.tell_now(Scene(engine.view(seat), engine.awaited), ask)
        return ask

    def end(self, engine, text="It is void.", standings=None):
        self.tell(Over(None, engine.view(1), text, "", None, standings or Standings()))
