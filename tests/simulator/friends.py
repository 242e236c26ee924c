"""Four friends in the simulator, for a test that says what each of them does."""

from random import Random

import pytest

from client.core import actions, updates
from client.core.address import Address
from client.core.plans import Setup
from tests.simulator.chance import seeded, toy_group
from tests.simulator.checks import Checks
from tests.simulator.evening import SHARED
from tests.simulator.person import Person
from tests.simulator.world import EPOCH, Database, World
from tests.support.games import PEOPLE

SHORT = Setup("cheat", {"limit": "2"})
LONG = Setup("cheat", {"limit": "12"})


class Friends:
    """The checks that every evening must pass are made here too, unless they are turned off."""

    def __init__(self, checked=True, seed=0):
        self.world = World(Random(seed))
        self.all = [Person(self.world, name, n) for n, name in enumerate(PEOPLE[:4])]
        self.url = self.invite = None
        self.checks = Checks(self.world, self.all) if checked else None

    def __iter__(self):
        return iter(self.all)

    def wait(self, seconds):
        self.world.run(seconds)

    def set_date(self, date):
        """On everyone's clock, and on the shared database's."""
        for each in (*(person.machine for person in self), self.world.listening[self.url]):
            each.clock_error = date - EPOCH - self.world.now

    def until(self, condition, seconds=120):
        came_true = condition() or self.world.run(seconds, condition)
        assert came_true, [(p.name, p.run.outcome, p.run.updates[-3:]) for p in self if p.run]
        return condition()

    def shown(self, person, kind, where=lambda update: True):
        """Wait for such an update to be on the person's screen."""
        self.until(lambda: person.sees(kind) and where(person.sees(kind)))
        return person.sees(kind)

    def told(self, person, words):
        kinds = updates.Notice | updates.Declined
        self.until(lambda: any(words in each.text for each in person.run.all(kinds)))

    def ended(self, person):
        """Wait for their program to end. Gives the reason, which is empty for a clean exit."""
        self.until(lambda: not person.running)
        return str(person.run.outcome or "")

    def use_serve(self, **more):
        self.url = SHARED["serve"]
        self.world.listening[self.url] = database = Database(self.world, **more)
        return database

    def use_firebase(self, **more):
        """A round trip takes 250 ms."""
        url, self.world.sign_in_survives = SHARED["firebase"], True
        for person in self:
            person.machine.latency, person.machine.project = 0.125, Address(url, "key")
        self.world.listening[url] = database = Database(self.world, on_firebase=True, **more)
        return database

    def gather(self, host, *guests, setup=SHORT, **more):
        host.host(setup=setup, database=self.url, **more)
        self.invite = self.shown(host, updates.Lobby).invite
        for guest in guests:
            self.seated(guest.join(self.invite))
            self.shown(host, updates.Lobby, lambda lobby, guest=guest: guest.name in names(lobby))

    def seated(self, person):
        return self.shown(person, updates.Lobby, lambda it: any(each.me for each in it.members))

    def deal(self, host, *guests):
        """Gives the host's Begun, once someone has been asked for a move."""
        host.send(actions.Start())
        for person in (host, *guests):
            self.shown(person, updates.Begun)
        self.until(lambda: any(person.sees(updates.Ask) for person in self if person.running))
        return host.sees(updates.Begun)

    def finish(self, *people):
        """Wait for the result, and for the next lobby."""
        overs = [self.shown(person, updates.Over) for person in people]
        assert len({over.digest for over in overs}) == 1
        for person in people:
            self.shown(person, updates.Lobby)
        return overs[0]

    def leave(self, *people):
        for person in people:
            person.send(actions.Leave())
            assert not self.ended(person)

    def play(self, host, *guests):
        self.deal(host, *guests)
        return self.finish(host, *guests)


def names(table):
    """Of those in a Lobby, or in a game that has Begun."""
    return [each.name for each in getattr(table, "members", None) or table.players]


def member(lobby, name):
    return next(each for each in lobby.members if each.name == name)


@pytest.fixture
def friends():
    with seeded(0), toy_group():
        yield Friends()
