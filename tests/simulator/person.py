"""Someone at a machine: they run the program, see its updates and send it actions."""

from client.core import actions, updates
from client.core.plans import FrontEndOptions, Hosting, Joining
from client.core.room.room import Room
from tests.simulator.world import Machine, Process

ATTENDED = FrontEndOptions(pace=0.2, call_bar=3, attended=True)
PROGRAM = FrontEndOptions(autoplay="easy")


class Run:
    """One run of the program, with all that it has shown."""

    def __init__(self, person, plan, options):
        self.person, self.plan, self.options = person, plan, options
        self.process = Process(person.machine)
        self.began = person.world.now
        self.updates, self.actions = [], []
        self.latest = {}
        """The last update of each kind that is still on the screen."""
        self.outcome = None
        self.room = Room(plan, options, self.process.ports, self._show)

    @property
    def running(self):
        return self.process.alive

    def start(self):
        self.room.ended.then(self._end)
        self.room.open()

    def send(self, action):
        self.actions.append(action)
        self.process.later(0, lambda: self.room.take(action))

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
        self.on_start(self.run)
        self.run.start()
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
        if ask := self.sees(updates.Ask):
            run, answer = self.run, actions.Answer(ask.id, str(self.world.rng.choice(ask.moves)))
            self.world.later(self.world.rng.expovariate(1.5), lambda: run.send(answer))
