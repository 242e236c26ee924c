"""What a room costs after many evenings. The simulator plays them, and real processes then join."""

import json
import statistics
import tempfile
from time import perf_counter, sleep, time

from client.core import actions
from client.core.stored import DAY
from client.core.updates import Begun, Lobby, Over
from tests.simulator.chance import seeded, toy_group
from tests.simulator.evening import SHORT_GAMES
from tests.simulator.friends import Friends
from tests.simulator.person import Person
from tests.support.database import Client, running_database
from tests.support.games import PEOPLE
from tests.support.players import Party
from tests.support.relay import Relay

DELAY_MS = 50
WEEK = 7 * DAY
GAMES = [SHORT_GAMES[0], SHORT_GAMES[4], SHORT_GAMES[5]]


def room_after(evenings):
    """The database's tree. Of six friends, four come each week, and play one of three games."""
    with seeded(0), toy_group():
        friends = Friends(checked=False)
        world, database = friends.world, friends.use_serve()
        friends.all += [Person(world, PEOPLE[number], number) for number in (4, 5)]
        friends.set_date(time() - (evenings + 1) * WEEK)
        friends.gather(friends.all[0])
        friends.leave(friends.all[0])
        for evening in range(evenings):
            friends.wait(WEEK)
            host, *guests = here = world.rng.sample(friends.all, 4)
            for person in here:
                friends.seated(person.join(friends.invite))
            friends.shown(host, Lobby, lambda lobby: len(lobby.members) == 4)
            host.send(actions.Configure(GAMES[evening % len(GAMES)]))
            host.send(actions.Start())
            for kind in (Begun, Over, Lobby):
                for person in here:
                    friends.shown(person, kind)
            host.send(actions.Say("Good night, and see you next week"))
            friends.wait(5)
            friends.leave(*guests, host)
        return database.root


def idle_bytes(tree):
    return len(json.dumps(tree, separators=(",", ":")))


def joining(trees, times=5):
    """For each tree, the median seconds and bytes of the first to come, and of the second."""
    found = [([], []) for _tree in trees]
    with running_database(admin=True) as server, Relay(server.port, DELAY_MS) as relay:
        for _time in range(times):
            for tree, comers in zip(trees, found, strict=True):
                Client.owner(server.port).put("", tree)
                with tempfile.TemporaryDirectory() as folder, Party(folder) as party:
                    party.defaults = {"patience": (3600, 7200, 120, 30, 120)}
                    for name, costs in zip(PEOPLE, comers, strict=False):
                        relay.reset_counters()
                        began = perf_counter()
                        party.join(name, "--database", relay.url).expect("room")
                        seconds = perf_counter() - began
                        sleep(2)  # The bytes include whatever follows from coming in.
                        costs.append((seconds, relay.bytes_up + relay.bytes_down))
    return [
        [[*map(statistics.median, zip(*costs, strict=True))] for costs in comers]
        for comers in found
    ]
