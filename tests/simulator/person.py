"""Someone at a machine: they run the program, look at its screen and press its controls."""

from client.core import updates
from client.core.plans import FrontEndOptions, Hosting, Joining
from client.core.room.room import Room
from tests.simulator.device import SimulatedDevice, press_something
from tests.simulator.world import Machine, Process

ATTENDED = FrontEndOptions(pace=0.2, call_bar=3, attended=True)
PROGRAM = FrontEndOptions(autoplay="easy")


class Run:
    """One run of the program, with all that it has shown."""

    def __init__(self, person, plan, options):
        self.person, self.plan, self.options = person, plan, options
        self.process = Process(person.machine)
        self.began = person.world.now
        medium = person.world.rng.choice(["screen", "page"]) if options.attended else "pipe"
        self.device = SimulatedDevice(self.process, medium, watch=self._show)
        self.device.open = self._open
        self.updates, self.actions = [], self.device.actions
        self.latest = {}
        """The last update of each kind that is still on the screen."""
        self.outcome = None

    @property
    def running(self):
        return self.process.alive

    def start(self):
        self.visit = self.device.app.sit(self.plan, self._end)

    def _open(self, plan, _options, show):
        self.room = Room(plan, self.options, self.process.ports, show)
        return self.room

    @property
    def screen(self):
        return self.device.app.draw()

    def press(self, id, value=""):
        return self.device.app.press(id, value)

    def send(self, action):
        """For a test that says what someone does, or for a signal."""
        self.visit.send(action)

    def sent(self, kind):
        return any(isinstance(action, kind) for action in self.actions)

    def all(self, kind):
        return [update for update in self.updates if isinstance(update, kind)]

    def _show(self, update):
        replaced = {
            updates.Begun: (updates.Lobby, updates.Over, updates.Missing, updates.Statuses),
            updates.Lobby: (updates.Begun, updates.Missing, updates.Statuses, updates.Scene),
            updates.Answered: (updates.Ask,),
        }
        for kind in replaced.get(type(update), ()):
            self.latest.pop(kind, None)
        self.latest[type(update)] = update
        self.updates.append(update)
        self.person.on_update(self, update)

    def _end(self, outcome):
        self.outcome = outcome
        self.process.die()
        self.person.on_end(self)


class Person:
    """Unless told not to, they answer each question of a game with a random move."""

    def __init__(self, world, name, number):
        self.world, self.name = world, name
        self.machine = Machine(world, number)
        self.run = None
        self.plays = True
        self.on_start = self.on_end = self.on_show = lambda *details: None

    def start(self, plan, options=ATTENDED):
        self.run = Run(self, plan, options)
        self.run.start()
        self.on_start(self.run)
        return self

    def host(self, room="friday", options=ATTENDED, **more):
        return self.start(Hosting(self.name, room, **more), options)

    def join(self, room="friday", options=ATTENDED, **more):
        return self.start(Joining(self.name, room, **more), options)

    def again(self):
        """The same command."""
        return self.start(self.run.plan, self.run.options)

    @property
    def running(self):
        return bool(self.run and self.run.running)

    def sees(self, kind):
        return self.run.latest.get(kind) if self.run else None

    def send(self, action):
        self.run.send(action)

    def crash(self):
        self.run.process.die()

    def on_update(self, run, update):
        self.on_show(run, update)
        if isinstance(update, updates.Ask) and self.plays:
            self.answer()

    def answer(self):
        """To the question that is on their screen, if any, after a moment."""
        run, ask, rng = self.run, self.sees(updates.Ask), self.world.rng

        def move():
            """At a terminal it is typed. On the page it takes a few taps."""
            if not (run.running and run.latest.get(updates.Ask) is ask):
                return
            while run.device.medium == "page" and not ask.race and run.visit.table.picking.ask:
                if run.visit.sheets or run.visit.question:
                    break
                press_something(run.device.app, rng)
            run.press(run.screen.body.move, str(rng.choice(ask.moves)))

        if ask:
            self.world.later(rng.expovariate(1.5), move)
