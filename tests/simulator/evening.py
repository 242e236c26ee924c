"""One seeded evening: people do as they please and things go wrong, and then all is calm."""

from itertools import count
from random import Random

from client.core import actions, updates
from client.core.address import Address
from client.core.plans import Setup
from client.core.room.invite import read_invite
from client.core.room.room import INSIDE, Phase
from tests.simulator.chance import seeded
from tests.simulator.checks import Checks, uid_of
from tests.simulator.person import ATTENDED, PROGRAM, Person
from tests.simulator.rogue import Rogue
from tests.simulator.world import STRANGER, Database, World
from tests.support.games import PEOPLE

STORM_SECONDS = (40, 160)
CALM_SECONDS = 600
ROGUE_SHARE = 0.3
ROGUE_HOST_SECONDS = 120
SHORT_GAMES = [
    Setup("cheat", {"limit": "3"}),
    Setup("cheat", {"limit": "8"}, show_bluffs=True),
    Setup("cheat", {"limit": "6", "ranks": "same", "callers": "first", "jokers": "2"}),
    Setup("blackjack", {"mode": "casino", "rounds": "2", "decks": "1"}),
    Setup("durak", {"limit": "2"}),
    Setup("war", {"limit": "3"}),
    Setup("ers", {"limit": "5"}),
    Setup("blackjack", {"rounds": "2"}),
    Setup("pedrosky", {"mode": "practice", "limit": "2"}),
    Setup("mighty", {"limit": "1"}),
]
LAST_GAME = Setup("cheat", {"limit": "2"})
SHARED = {"serve": "http://club:8765", "firebase": "https://cards.firebaseio.com"}


class Evening:
    def __init__(self, seed):
        self.rng = rng = Random(seed)
        self.world = world = World(rng)
        self.people = [Person(world, name, n) for n, name in enumerate(PEOPLE[: rng.randint(2, 5)])]
        self.founder = self.people[0]
        self.rogue = Rogue(world, "Rogue", 9) if rng.random() < ROGUE_SHARE else None
        self._rogue_is_to_host = self.rogue and rng.random() < 0.5
        self.checks = Checks(world, self.people)
        self.counts = self.checks.counts
        self.story = []
        self.calm = False
        self.invite = None
        self._lines, self._abandoned = count(), 0
        self._private = rng.random() < 0.25
        self._url = SHARED.get(kind := rng.choice(["lan", "lan", "serve", "serve", "firebase"]))
        if self._url:
            world.listening[self._url] = Database(world, on_firebase=kind == "firebase")
            world.sign_in_survives = kind == "firebase"
        self.everyone = [*self.people, *filter(None, [self.rogue])]
        for person in self.everyone:
            person.machine.latency = 0.125 if kind == "firebase" else 0.002
            person.machine.clock_error = rng.choice([0, 0, 0, -600, 600])
            self.counts["a wrong clock"] += bool(person.machine.clock_error)
            person.machine.project = Address(self._url, "key") if kind == "firebase" else None

    def play(self):
        for person in self.everyone:
            self._every(3, lambda person=person: self._attend(person))
        if self.rogue:
            self.counts["evenings with a dishonest player"] += 1
            self._every(5, self._play_a_trick)
        self._every(12, self._strike)
        self._every(1, self.checks.look_round)
        self.world.run(self.rng.uniform(*STORM_SECONDS))
        self.calm, self._calm_since = True, self.world.now
        self._note(None, "calm")
        assert self.world.run(CALM_SECONDS, self._all_have_played), "the evening does not go on"

    def _every(self, mean, job):
        def repeat():
            job()
            self.world.later(self.rng.expovariate(1 / mean), repeat)

        self.world.later(self.rng.expovariate(1 / mean), repeat)

    def _note(self, person, what):
        phase = person.run.room.phase.name if person and person.running else ""
        self.story.append(
            f"{self.world.now:8.2f} {person.name if person else '':6}{phase:12}{what}"
        )

    def _all_have_played(self):
        overs = [person.sees(updates.Over) for person in self.people]
        if not all(overs) or len({over.digest for over in overs}) > 1:
            return False
        return all(p.run.all(updates.Begun)[-1].setup == LAST_GAME for p in self.people) and all(
            p.run.all(updates.Begun)[-1].seat is not None for p in self.people
        )

    # People

    def _attend(self, person):
        lobby = self.founder.sees(updates.Lobby)
        self.invite = lobby.invite if lobby else self.invite
        if not person.running:
            if self.calm or self.rng.random() < 0.5 or not self.invite:
                self._launch(person)
        elif person.run.options.attended:
            action = self._answer(person) or (
                self._help(person) if self.calm else self._whim(person)
            )
            if action:
                self._note(person, repr(action))
                self.counts[type(action).__name__] += 1
                person.send(action)
        elif self.calm and self.rng.random() < 0.1:
            person.send(actions.StepAway())

    def _launch(self, person):
        rng, last = self.rng, person.run
        options = ATTENDED if self.calm or rng.random() < 0.85 else PROGRAM
        if person is self.founder and (
            self._abandoned > 100 or not (last and self._listed_room() and rng.random() < 0.3)
        ):
            fresh = self._abandoned > 100 or (not self.calm and rng.random() < 0.03)
            database = None if person.machine.project else self._url
            more = {"private": self._private, "database": database, "fresh": fresh}
            more |= {"bots": rng.choice([0, 0, 1, 2]), "level": "easy"}
            self._abandoned = 0
            more["start_at"] = None if options.attended else 3
            person.host(options=options, setup=rng.choice(SHORT_GAMES[:2]), **more)
        elif self.invite:
            by_name = not (self._private or self._url) and rng.random() < 0.5
            watch, wait = (not self.calm and rng.random() < share for share in (0.2, 0.3))
            person.join("friday" if by_name else self.invite, options, watch=watch, wait=wait)
        else:
            return
        self.counts["launches"] += 1
        self._note(person, f"{_command(person.run.plan)} {'' if options.attended else '--json'}")

    def _listed_room(self):
        invite = self.invite and read_invite(self.invite)
        database = invite and self.world.listening.get(invite.address.url)
        return database.get("doors", invite.door, "room") if hasattr(database, "get") else None

    def _answer(self, person):
        """To a question that is on the screen."""
        run, rng = person.run, self.rng
        if run.latest.pop(updates.NameWanted, None):
            return actions.Rename(f"{person.name} {rng.randrange(100)}")
        if run.latest.pop(updates.NoSeat, None):
            return actions.Sit() if self.calm or rng.random() < 0.8 else actions.Leave()
        if run.room.phase == Phase.CLOSED:
            return actions.Leave()
        missing, lobby = person.sees(updates.Missing), person.sees(updates.Lobby)
        if missing and missing.remedies and rng.random() < 0.5:
            wishes = [actions.CarryOn(), actions.CarryOn(), actions.Redeal(), actions.WaitOn()]
            return rng.choice(wishes[:3] if self.calm else wishes)
        if lobby and lobby.may_take_over and rng.random() < 0.4:
            return actions.TakeOver()
        absent = run.latest.pop(updates.Absent, None)
        return (
            absent and absent.names and rng.choice([actions.WaitOn(), actions.Start(anyway=True)])
        )

    def _whim(self, person):
        rng, lobby = self.rng, person.sees(updates.Lobby)
        names = [*PEOPLE[:3], *(member.name for member in (lobby.members if lobby else ()))]
        weights = {
            None: 20,
            actions.Say(f"line {next(self._lines)}"): 6,
            actions.React("ha"): 1,
            actions.Rematch(): 10,
            actions.Sit(): 2,
            actions.Rename(rng.choice([*PEOPLE, "Badger", f"{person.name} 2"])): 1.5,
            actions.Leave(): 0.6,
            actions.Leave(bot=True): 0.6,
            actions.EndDeal(): 1,
            actions.AddBot("easy"): 2,
            actions.Remove(rng.choice(names)): 1.5,
        }
        if lobby and lobby.hosting and rng.random() < 0.15:
            return actions.Configure(rng.choice(SHORT_GAMES))
        return rng.choices(list(weights), list(weights.values()))[0]

    def _help(self, person):
        """What someone does who wants everyone to have one last game together."""
        room, lobby = person.run.room, person.sees(updates.Lobby)
        if room.phase not in (Phase.LOADING, *INSIDE):
            return None
        # They hear that the others are in another room, or at another address.
        lost = not room._connection.up and self._listed_room() == room._member.saved.id
        if lost and self.rng.random() < 0.1:
            return actions.StepAway()
        if self._listed_room() not in (None, room._member.saved.id) and self.rng.random() < 0.3:
            return actions.Leave()
        state, presence = room._connection.state, room._presence
        dealt_in = (uid for uid, chair in state.chairs.items() if state.get("dealt", chair))
        if state.started and not any(map(presence.is_here, dealt_in)):
            self._abandoned += 1  # Its players may be gone for good, and nobody else can end it.
            return actions.Leave() if self._abandoned > 100 else None
        if room._seating.role == "watching":
            return actions.Sit()
        if not (lobby and lobby.hosting and room.phase == Phase.LOBBY):
            return None
        if lobby.setup != LAST_GAME:
            return actions.Configure(LAST_GAME)
        unwanted = [
            member.name for member in lobby.members if member.bot or member.status != "here"
        ]
        if unwanted and self.rng.random() < 0.3:
            return actions.Remove(unwanted[0])
        uids = [uid_of(each.run) for each in self.people if each.running]
        here = [uid for uid in uids if uid in state.chairs and presence.is_here(uid)]
        return actions.Start(anyway=True) if len(here) == len(self.people) else None

    # Faults

    def _play_a_trick(self):
        """These go on after the other faults have stopped. A host's could stop every game."""
        tired = self.calm and self.world.now > self._calm_since + ROGUE_HOST_SECONDS
        if self.rogue.able and self._rogue_is_to_host and not self.calm:
            self._let_the_rogue_host()
        if self.rogue.able and not (tired and self.rogue.hosting):
            trick = self.rng.choice(Rogue.HOST_TRICKS if self.rogue.hosting else Rogue.TRICKS)
            taken = bool(getattr(self.rogue, trick)())
            trick += ", as host" if self.rogue.hosting else ""
            self.counts[f"{trick}: {'taken' if taken else 'denied or not possible'}"] += 1
            self._note(self.rogue, f"{trick} {taken}")
            if self.rogue.hosting and self.rogue.run.room.phase == Phase.LOBBY:
                self.rogue.send(actions.Start(anyway=True))  # Most of its tricks need a deal.

    def _let_the_rogue_host(self):
        """The founder steps away from a lobby, and the rogue takes it over."""
        lobby, founder = self.rogue.sees(updates.Lobby), self.founder
        if self.rogue.hosting:
            self._rogue_is_to_host = False
        elif lobby and lobby.may_take_over:
            self.rogue.send(actions.TakeOver())
        elif self._url and founder.running and founder.run.room.phase == Phase.LOBBY:
            founder.send(actions.StepAway())

    def _strike(self):
        rng, world = self.rng, self.world
        person = rng.choice([self.founder, *self.people])
        if self.calm or not person.running:
            return
        machine, process = person.machine, person.run.process
        seconds = rng.choice([1, 5, 15, 41, 70])
        end, victim = world.now + seconds, person
        match fault := rng.choice([*FAULTS, "a crash"]):
            case "a crash":
                person.crash()
                end = world.now
            case "a signal":
                person.send(actions.StepAway())
                end = max(world.now, process.busy_until)
            case "a crash, and the port is taken":
                urls = [server.address.url for server in process.servers]
                person.crash()
                world.listening.update({u: STRANGER for u in urls if u not in world.listening})
                end = world.now
            case "a nap":
                process.sleep(seconds)
            case "a starved processor":
                process.stall(seconds)
            case "a dead link":
                machine.offline_until = max(end, machine.offline_until)
            case "a slow link":
                usual, machine.latency = min(machine.latency, 0.125), rng.choice([0.125, 0.9])
                world.later(seconds, lambda: setattr(machine, "latency", usual))
            case "lost requests and replies":
                machine.lossy_until = end
            case "a full disk":
                machine.disk_full_until = end
            case "the shared database is down":
                if not (self._url and (database := world.listening[self._url]).up):
                    return
                database.go_down()
                world.later(seconds, lambda: setattr(database, "up", True))
                victim = None
        self.checks.troubled_until[victim] = max(end, self.checks.troubled_until[victim])
        self.counts[fault] += 1
        self._note(person, f"{fault}, {seconds} s")


FAULTS = (
    "a crash",
    "a signal",
    "a crash, and the port is taken",
    "a nap",
    "a starved processor",
    "a dead link",
    "a slow link",
    "lost requests and replies",
    "a full disk",
    "the shared database is down",
)


def _command(plan):
    flags = [flag for flag in ("private", "fresh", "watch", "wait") if getattr(plan, flag, False)]
    return " --".join([f"{type(plan).__name__} {plan.room}", *flags])


def play_evening(seed):
    """The Evening, once it has passed. An error that ends it is given the seed and the story."""
    with seeded(seed):
        evening = Evening(seed)
        try:
            evening.play()
        except Exception as error:
            screens = [
                f"{p.name}: {p.run.room.phase.name}, {p.run.outcome!r}, {p.run.updates[-3:]}"[:700]
                for p in evening.everyone
                if p.run
            ]
            error.add_note("\n".join([*evening.story[-60:], f"{evening.world.now:8.2f}", *screens]))
            error.add_note(f"To repeat it: make simulate ARGS='1 {seed}'")
            raise
    return evening
