"""A dishonest player: a real core, and beside it whatever writes the access rules allow."""

from contextlib import suppress
from itertools import count

import msgspec
from msgspec.structs import replace

from client.core.room import phases, protocol, results
from client.core.room.opening import CarriedOver, opening_after
from client.core.room.protocol import CHAIRS
from client.core.tree import TIMESTAMP
from client.errors import Denied
from engine.entry import Body, Place, sign, write_body
from tests.simulator.person import Person
from tests.simulator.world import EPOCH

PLACES = (
    *("open", "open/lease", "invite", "dealt", "dealt/{chair}", "names/n0", "handed/{chair}"),
    *("seats", "steps", "visitors", "presence", "names", "removed", "handed", "chat", "next"),
    *("seats/{chair}", "seats/{chair}/name", "seats/{chair}/bot", "seats/{chair}/key"),
    *("presence/{chair}", "presence/{chair}/state", "visitors/{uid}", "visitors/{uid}/name"),
    *("steps/s{step:05}/{chair}", "steps/s{step:05}p1/{chair}", "steps/s{step:05}"),
    *("steps/s9999999/{chair}", "results/{chair}", "results", "counted", "revised"),
)
HOSTS_PLACES = ("plan", "start", "removed/{uid}")
"""A host who scribbles here spoils their own lobby, or removes someone, for all to see."""
JUNK = (
    *(None, True, 7, "", "z", "p0", "s00009", "\x1b[2J", "A" * 5000, {"a": 1}, {"by": "p0"}),
    *({"at": TIMESTAMP, "state": s} for s in ("done", "out", "bot", "left", "away", "seated", "?")),
    *({"by": chair, "void": "AAAA"} for chair in CHAIRS),
    *({"name": "", "since": since, "key": "a" * 64} for since in (TIMESTAMP, 1, 1e300)),
)
STEPS_AHEAD = 40


def is_heard(database, game, chair):
    """Whether the database has had a heartbeat from this chair in the last few seconds."""
    beat = hasattr(database, "get") and database.get(*game, "presence", chair)
    now = beat and 1000 * (EPOCH + database.world.now + database.clock_error)
    return bool(beat) and beat["state"] == "here" and now - beat["at"] < 10_000


class Rogue(Person):
    """Each trick gives whether the database took it."""

    TRICKS = (
        "mark",
        "mark",
        "spoil",
        "foul",
        "squat",
        "impersonate",
        "hijack",
        "scribble",
        "forge",
    )
    HOST_TRICKS = (
        "mark",
        "foul",
        "cling",
        "ambush",
        "abscond",
        "abscond",
        "wipe",
        "scribble",
        "forge",
    )

    def __init__(self, *who):
        super().__init__(*who)
        self.strangers = []
        """Further users, which have never had a seat."""
        self._numbers = count()

    @property
    def able(self):
        room = self.running and self.run.room
        return room and isinstance(room.phase, phases.Arrived) and self.state.occupants

    @property
    def hosting(self):
        return self.state.host == self.uid

    @property
    def uid(self):
        return self._stay.context.member.uid

    @property
    def state(self):
        return self._connection.state

    @property
    def _stay(self):
        return self.run.room.stay

    @property
    def _connection(self):
        return self._stay.context.connection

    @property
    def _database(self):
        return self.world.listening.get(self._stay.context.member.store.address.url)

    @property
    def _channel(self):
        game = self._stay.game
        return game.channel if game and game.seat is not None else None

    def write(self, changes, uid=None, next_game=("", {})):
        connection, database = self._connection, self._database
        values = {
            connection.path(*key.split("/"), game=game): value
            for game, part in (("", changes), next_game)
            for key, value in part.items()
        }
        with suppress(Denied):
            if getattr(database, "up", False):
                database.write(uid or self.uid, values)
                return True
        return False

    def stranger(self):
        self.strangers.append(f"stranger{len(self.strangers)}")
        return self.strangers[-1]

    def mark(self):
        """Give up on everyone else, now and far ahead, and say so in any roll call."""
        if not (channel := self._channel):
            return False
        ledger, me, taken = channel.ledger, channel.seat, False
        others = [machine for machine in ledger.machines.present if machine != me]
        channel.answer_roll_call = lambda _gone: type(channel).answer_roll_call(channel, others)
        for seat in others:
            for step in range(ledger.number, ledger.number + STEPS_AHEAD):
                purpose = ledger._purpose(b"marker", Place(step, seat))
                entry = write_body(ledger._key, purpose, Body(ledger._history, move="redeal"))
                marker = {"by": channel.chairs[me], "void": entry}
                if self.write({self._path(step, seat): marker}):
                    taken = True
                elif step > ledger.number:
                    break
        return taken

    def spoil(self, signed=False):
        """Fill this player's own places in the next steps."""
        if not (channel := self._channel):
            return False
        ledger, taken = channel.ledger, False
        for step in range(ledger.number, ledger.number + 3):
            purpose = ledger._purpose(b"answer", Place(step, channel.seat))
            entry = sign(ledger._key, purpose, b"junk") if signed else "AAAA"
            taken |= self.write({self._path(step, channel.seat): entry})
        return taken

    def foul(self):
        return self.spoil(signed=True)

    def squat(self, **fields):
        """Claim a chair as a stranger, in a way that no honest client would."""
        rng, chair, uid = self.world.rng, self.state.free_chair(), self.stranger()
        name, other = f"Guest {next(self._numbers)}", rng.choice([*self.state.occupants.values()])
        seat = {"uid": uid, "name": name, "tag": protocol.name_tag(name), "key": "a" * 64}
        bots_tag = {"tag": protocol.name_tag(self.state.bot_name())}
        seat |= fields or rng.choice([bots_tag, {"name": other.name}, {"key": other.key}])
        return self.write({f"seats/{chair}": seat, f"names/{seat['tag']}": chair}, uid)

    def impersonate(self, name=None):
        """Speak as another: from this player's chair, and then as a visitor of that name."""
        name = name or self.world.rng.choice([*self.state.occupants.values()]).name
        uid = self.stranger()

        def say(uid, **more):
            number = next(self._numbers)
            line = {"uid": uid, "name": name, "text": f"lie {number}", "at": TIMESTAMP} | more
            return self.write({f"chat/c{number:013}00000000": line}, uid)

        say(self.uid, seat=self.state.chairs.get(self.uid))
        self.write({f"visitors/{uid}": {"name": name, "since": TIMESTAMP}}, uid)
        return say(uid)

    def hijack(self):
        """Become the host, or end the deal, while the host is there."""
        if not is_heard(self._database, self._connection.path(), self.state.get("open", "seat")):
            return False
        return self.open_lobby() or self.open_lobby(ends=True)

    def open_lobby(self, without=(), opened=None, game=None, ends=None, **opening):
        """Open the next lobby at once: `without` some chairs, or with false fields."""
        stay, state = self._stay, self.state
        if not (chair := state.chairs.get(self.uid)):
            return False
        carried = stay.game.carried_over() if stay.game else CarriedOver.of_lobby(state)
        body = replace(opening_after(state, carried, stay.context.member.key), **opening)
        kept = stay.duties.succession.occupants((), ())
        kept = {each: who for each, who in kept.items() if each not in without}
        if chair not in kept:
            return False
        lobby = protocol.lobby(chair, body, state.setup, kept, state.game)
        lobby["open"] |= opened or {}
        game = game or protocol.game_after(state.game)
        pointer = {"game": game, "number": protocol.game_number(game), "seat": chair, "ends": ends}
        return self.write({"next": pointer}, next_game=(game, lobby))

    def abscond(self):
        """Move the room on in a way that would shake the others off."""
        others = [chair for uid, chair in self.state.chairs.items() if uid != self.uid]
        ways = [
            {"without": others},
            {"game": "g999"},
            {"opened": {"seat": None}},
            {"opened": {"lease": self.world.rng.choice([0, -1, 1e300])}},
            {"invite": "@"},
        ]
        return self.open_lobby(**self.world.rng.choice(ways))

    def ambush(self):
        """As the host, make the others look gone, or throw them out of a deal."""
        state, taken = self.state, False
        for uid, chair in state.chairs.items():
            if uid != self.uid:
                as_bot = msgspec.to_builtins(replace(state.occupants[chair], bot="easy"))
                taken |= self.write({f"presence/{chair}": None})
                taken |= self.write({f"presence/{chair}": protocol.heartbeat("left")})
                taken |= self.write({f"seats/{chair}": as_bot})
                taken |= state.started and self.write({f"removed/{uid}": True})
        return taken

    def cling(self):
        """As the host, foul, and then open the next lobby as if nothing had happened."""
        game = self._stay.game
        return self.open_lobby() if game and game.fouled and game.channel.ended else self.foul()

    def wipe(self, **fields):
        """As the host, make the next deal that this machine starts with other scores."""
        connection = self._connection

        def change(changes, in_next_game=None):
            if "start" in changes:
                del connection.change
                start = protocol.unpacked(changes["start"], protocol.StartEntry)
                changes = protocol.start(replace(start, **fields or {"progress": ()}))
            return type(connection).change(connection, changes, in_next_game)

        connection.change = change
        return True

    def forge(self):
        """Claim this game as a win and count it, or simply add to the standings."""
        state = self.state
        if not (chair := state.chairs.get(self.uid)):
            return False
        marks = {"games": state.children("dealt") or [chair], "wins": [chair]}
        result = results.written(state.setup.game, marks, void=False)
        self.write({f"results/{chair}": result})
        return self.count(result, state)

    def count(self, result, state):
        whole = results.counting(result, state, self._stay.duties.seasons.number)
        rows = {
            path: value for path, value in whole.items() if "/played/" in path or "/name" in path
        }
        return self.write_in_room(rows) or self.write_in_room(whole)

    def write_in_room(self, changes):
        room = protocol.room_path(self._stay.context.member.saved.id)
        with suppress(Denied):
            if getattr(self._database, "up", False):
                values = {(*room, *path.split("/")): value for path, value in changes.items()}
                self._database.write(self.uid, values)
                return True
        return False

    def scribble(self):
        rng, channel = self.world.rng, self._channel
        uid = rng.choice([self.uid, self.uid, self.stranger()])
        step = (channel.ledger.number if channel else 0) + rng.randrange(3)
        whose = rng.choice([uid, *self.state.names])
        places = PLACES if self.hosting else PLACES + HOSTS_PLACES
        fields = {"uid": whose, "step": step}
        writes = (
            {rng.choice(places).format(chair=rng.choice(CHAIRS), **fields): rng.choice(JUNK)}
            for _try in range(30)
        )
        return sum(self.write(changes, uid) for changes in writes)

    def _path(self, step, seat):
        return f"steps/{protocol.step_key(step)}/{self._channel.chairs[seat]}"
