"""One seeded season: a group comes back to one link, evening after evening.

Whatever happens, the standings that everyone is shown equal a count of the games that they saw end.
"""

from collections import Counter
from random import Random

from client.core import actions
from client.core.standings import merged
from client.core.stored import DAY
from client.core.updates import Ask, Begun, Lobby, Missing, Over, SeasonRead, Standing
from tests.simulator.chance import seeded
from tests.simulator.evening import SHORT_GAMES
from tests.simulator.friends import LONG, Friends
from tests.simulator.rogue import Rogue
from tests.simulator.world import Machine

EVENINGS = 6
GAMES = [setup for setup in SHORT_GAMES if setup.game in ("cheat", "war", "durak")]


class Season:
    def __init__(self, seed):
        self.friends = friends = Friends(checked=False, seed=seed)
        self.rng, self.counts = Random(seed), Counter()
        self.kind = self.rng.choice(["lan", "serve", "firebase"])
        self.rogue = Rogue(friends.world, "Rogue", 9)
        self.database = self.kind != "lan" and getattr(friends, f"use_{self.kind}")()
        self.founder = friends.all[0]
        self.seasons, self.tonight, self.setup = [[]], [], GAMES[0]
        self.here = []

    def play(self):
        self.friends.gather(self.founder, setup=self.setup, bots=self.rng.randint(0, 1))
        self.friends.leave(self.founder)
        for _evening in range(EVENINGS):
            self._let_time_pass()
            self._gather()
            for _game in range(self.rng.randint(1, 3)):
                self._play_a_game()
            self._keep_house()
            self._part()

    def _chance(self, share, what):
        self.counts[what] += (happens := self.rng.random() < share)
        return happens

    def _let_time_pass(self):
        self.friends.wait(self.rng.choice([7.1, 7.1, 14, 30, 170]) * DAY)
        self.tonight = []
        for number, person in enumerate(self.friends):
            serves = person is self.founder and self.kind == "lan"
            if not serves and self._chance(0.15, "a new device"):
                latency, person.machine = person.machine.latency, Machine(person.world, number)
                person.machine.latency, person.name = latency, person.name.swapcase()

    def _gather(self):
        friends, rng = self.friends, self.rng
        self.here = here = rng.sample(friends.all, rng.randint(2, 3))
        if self._chance(0.4, "an evening with a dishonest player"):
            here.insert(rng.randrange(len(here)), self.rogue)
        if self.kind == "lan":
            self.here = here = [self.founder, *(each for each in here if each is not self.founder)][
                :4
            ]
            first = [self.founder.host()]
        else:
            first = [
                each.join(friends.invite) for each in here[: 1 + self._chance(0.3, "two at once")]
            ]
        for person in first:
            friends.seated(person)
        for person in here[len(first) :]:
            friends.seated(person.join(friends.invite))
        self._all_see_the_standings()
        assert self.host in first, "someone who came later is the host"
        assert self.host.sees(Lobby).setup == self.setup, "the room has forgotten its game"

    @property
    def host(self):
        (host,) = (person for person in self.here if person.sees(Lobby).hosting)
        return host

    def _all_see_the_standings(self):
        def is_right(lobby):
            people = sum(not each.bot and each.status == "here" for each in lobby.members)
            shown = lobby.standings
            return (people, shown.number) == (len(self.here), len(self.seasons)) and (
                _alike(shown.tonight, self.tonight) and _alike(shown.season, self.seasons[-1])
            )

        for person in self.here:
            self.friends.shown(person, Lobby, is_right)

    def _deal(self, setup):
        host, self.setup = self.host, setup
        host.send(actions.Configure(setup))
        host.send(actions.Start())
        for person in self.here:
            self.friends.shown(person, Begun)

    def _play_a_game(self):
        friends, rng, world = self.friends, self.rng, self.friends.world
        self._deal(rng.choice(GAMES))
        honest = [person for person in self.here if person is not self.rogue]
        friends.wait(rng.uniform(0, 6))
        if self.rogue in self.here and self.rogue.able:
            assert not self.rogue.forge(), "a false result was counted"
            self.counts["forgeries refused"] += 1
        if self.database and self._chance(0.2, "the server restarts"):
            self.database.go_down()
            world.later(rng.choice([1, 10]), lambda: setattr(self.database, "up", True))
        elif self._chance(0.2, "lost requests and replies"):
            rng.choice(honest).machine.lossy_until = world.now + 10
        elif not (victim := rng.choice(honest)).sees(Over) and self._chance(0.3, "a crash"):
            victim.crash()
            friends.wait(1)
            friends.shown(victim.again(), Begun)
        friends.until(lambda: all(each.sees(Over) and each.sees(Lobby) for each in self.here), 600)
        friends.wait(10)  # The faults are over.
        over = honest[0].sees(Over)
        winners = over.outcome.credited(len(over.names))
        lines = [
            Standing(name, self.setup.game, 1, int(seat in winners))
            for seat, name in enumerate(over.names)
        ]
        self.tonight += lines
        self.seasons[-1] += lines
        self.counts["games"] += 1
        self._all_see_the_standings()

    def _keep_house(self):
        friends, host = self.friends, self.host
        if self._chance(0.15, "a new season"):
            host.send(actions.NewSeason())
            self.seasons, self.tonight = [*self.seasons, []], []
            self._all_see_the_standings()
        if self._chance(0.15, "a new link") and host.sees(Lobby).may_close:
            host.send(actions.NewLink())
            friends.invite = friends.shown(
                host, Lobby, lambda it: it.invite != friends.invite
            ).invite
            for person in self.here:
                if person is not host:
                    person.crash()
                    friends.seated(person.join(friends.invite))
            self._all_see_the_standings()
        for number, lines in enumerate(self.seasons, 1):
            host.send(actions.ReadSeason(number))
            read = friends.shown(host, SeasonRead, lambda it, n=number: it.standings.number == n)
            assert _alike(read.standings.season, lines), "an earlier season has changed"
        host.run.press("close standings")

    def _part(self):
        friends = self.friends
        if self._chance(0.2, "a deal that nobody finishes"):
            self._deal(LONG)
            friends.until(lambda: any(each.sees(Ask) or each.sees(Missing) for each in self.here))
        else:
            for person in self.rng.sample(self.here, self.rng.randint(0, len(self.here))):
                person.send(actions.Leave())
                friends.wait(self.rng.uniform(0, 3))
        for person in self.here:
            person.crash()


def _alike(shown, counted):
    """But for the letter case of a name."""

    def table(lines):
        return {(e.name.casefold(), e.game): (e.games, e.wins, e.abandoned) for e in merged(lines)}

    return table(shown) == table(counted)


def play_season(seed):
    with seeded(seed):
        season = Season(seed)
        try:
            season.play()
        except Exception as error:
            error.add_note(f"To repeat it: make simulate ARGS='--seasons 1 {seed}'")
            raise
    return season
