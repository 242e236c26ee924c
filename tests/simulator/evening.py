"""One seeded evening: people do as they please and things go wrong, and then all is calm."""

from itertools import count
from random import Random

from client.core import actions, updates
from client.core.address import Address
from client.core.plans import Setup
from client.core.room.invite import read_invite
from client.model.screen import LobbyBody, TableBody
from tests.simulator.chance import seeded
from tests.simulator.checks import Checks
from tests.simulator.device import in_reach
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
WHIMS = {
    **dict.fromkeys(("start", "rematch", "ready", "carry on"), 10),
    **dict.fromkeys(("take over", "redeal", "wait"), 6),
    **dict.fromkeys(("sit", "add bot", "remove", "rename", "leave", "lobby"), 2),
    **dict.fromkeys(("react ha", "help", "settings"), 0.5),
}
"""How much people fancy each control, when it is on their screen. Doing nothing has 25."""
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
            f"{self.world.now:8.2f} {person.name if person else '':6}{phase:13}{what}"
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
            screen = person.run.screen
            choose = self._answer if screen.sheets else self._help if self.calm else self._whim
            for id, value in choose(person, screen):
                self._note(person, f"{id} {value}")
                self.counts[f"pressed {id.split()[0]}"] += person.run.press(id, value)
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

    # Each of the next three gives the presses that someone makes: an id and a value for each.

    def _answer(self, person, screen):
        """To the sheet that is on top."""
        sheet, rng = screen.sheets[-1], self.rng
        if sheet.id == "name":
            return [(sheet.inputs[0].submit, f"{person.name} {rng.randrange(100)}")]
        if sheet.id == "no seat":
            return [(sheet.buttons[not self.calm and rng.random() < 0.2].id, "")]
        ways = [button.id for button in sheet.buttons if sheet.kind == "question"]
        return [(rng.choice(ways) if ways and not self.calm else sheet.close, "")]

    def _whim(self, person, screen):
        rng, controls = self.rng, {}
        for each in in_reach(screen):
            items = [item.value for item in getattr(each, "items", ())]
            names = [*PEOPLE, "Badger", f"{person.name} 2"] if each.id == "rename" else [""]
            controls[each.id or each.submit] = rng.choice(items or names)
        if "bots" in controls:  # The room has closed.
            return [("leave", "")]
        if "game" in controls and rng.random() < 0.15:
            return _setting_up(rng.choice(SHORT_GAMES))
        if screen.talk and rng.random() < 0.15:
            return [(screen.talk.say, f"line {next(self._lines)}")]
        offered = [id for id in WHIMS if id in controls]
        (id,) = rng.choices([None, *offered], [25, *map(WHIMS.get, offered)])
        return [(id, "easy" if id == "add bot" else controls[id])] if id else []

    def _help(self, person, screen):
        """What someone does who wants everyone to have one last game together."""
        body, rng, stream = screen.body, self.rng, person.run.process.stream
        own = stream and stream.path[1]  # A watcher has no seat by which to tell their room.
        offered = [each.id for each in in_reach(screen)]
        go = [("leave", ""), ("leave now", "")]
        if "bots" in offered:
            return go
        # They hear that the others are in another room, or at another address.
        offline = screen.alert and screen.alert.kind == "offline"
        if own and offline and self._listed_room() == own and rng.random() < 0.1:
            person.send(actions.StepAway())
            return []
        if own and self._listed_room() not in (None, own) and rng.random() < 0.3:
            return go
        if _is_abandoned(body):
            self._abandoned += 1  # Its players may be gone for good, and nobody else can end it.
            if self._abandoned > 100:
                return go
        for id in ("sit", "take over", rng.choice(["carry on", "redeal"]), "lobby"):
            if id in offered:
                return [(id, "")]
        if "start" not in offered:
            return []
        if person.run.visit.setup != LAST_GAME:
            return _setting_up(LAST_GAME)
        unwanted = [each.name for each in body.people if each.away or "bot" in each.notes]
        if unwanted and rng.random() < 0.3:
            return [("remove", unwanted[0])]
        here = {each.name for each in body.people if not each.away}
        seats = [_seat_of(each) for each in self.people]
        everyone = all(seat and seat.name in here for seat in seats)
        return [("start", "")] if everyone and not unwanted else []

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
            if self.rogue.hosting and self.rogue.sees(updates.Lobby):
                self.rogue.send(actions.Start(anyway=True))  # Most of its tricks need a deal.

    def _let_the_rogue_host(self):
        """The founder steps away from a lobby, and the rogue takes it over."""
        lobby, founder = self.rogue.sees(updates.Lobby), self.founder
        if self.rogue.hosting:
            self._rogue_is_to_host = False
        elif lobby and lobby.may_take_over:
            self.rogue.send(actions.TakeOver())
        elif self._url and founder.running and founder.sees(updates.Lobby):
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


def _seat_of(person):
    """What their running program has saved."""
    held = (seat for seat in person.machine.seats if person.running and seat.holder)
    return next((seat.saved for seat in held), None)


def _is_abandoned(body):
    if isinstance(body, TableBody):
        return all(seat.warning or seat.bot for seat in body.seats)
    return isinstance(body, LobbyBody) and all(each.away for each in body.people)


def _setting_up(setup):
    """One field at a time, without waiting for the room to answer."""
    options = [(f"option {setup.game} {key}", value) for key, value in setup.options.items()]
    bluffs = "on" if setup.show_bluffs else "off"
    return [("bluffs", "off"), ("game", setup.game), *options, ("bluffs", bluffs)]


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
