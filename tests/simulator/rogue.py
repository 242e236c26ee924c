"""A dishonest player: a real core, and beside it whatever writes the access rules allow."""

from contextlib import suppress
from itertools import count

from client.core.room import protocol
from client.core.room.protocol import CHAIRS
from client.core.room.room import INSIDE
from client.core.tree import TIMESTAMP
from client.errors import Denied
from engine.entry import Body, Place, sign, write_body
from tests.simulator.person import Person
from tests.simulator.world import EPOCH

PLACES = (
    *("open", "plan", "invite", "start", "dealt", "dealt/{chair}", "removed/{uid}", "names/n0"),
    *("seats/{chair}", "seats/{chair}/name", "seats/{chair}/bot", "seats/{chair}/key"),
    *("presence/{chair}", "presence/{chair}/state", "visitors/{uid}", "visitors/{uid}/name"),
    *("steps/s{step:05}/{chair}", "steps/s{step:05}p1/{chair}", "steps/s{step:05}", "chat"),
)
JUNK = (
    *(None, True, 7, "", "z", "p0", "\x1b[2J", "A" * 5000, {"a": 1}, {"by": "p0"}),
    *({"at": TIMESTAMP, "state": state} for state in ("done", "bot", "left", "away", "?")),
    *({"by": chair, "void": "AAAA"} for chair in CHAIRS),
    {"name": "", "since": TIMESTAMP, "key": "z"},
)


def is_heard(database, game, chair):
    """Whether the database has had a heartbeat from this chair in the last few seconds."""
    beat = hasattr(database, "get") and database.get(*game, "presence", chair)
    now = beat and 1000 * (EPOCH + database.world.now + database.clock_error)
    return bool(beat) and beat["state"] == "here" and now - beat["at"] < 10_000


class Rogue(Person):
    """Each trick gives whether the database took it."""

    TRICKS = ("mark", "spoil", "foul", "squat", "impersonate", "hijack", "scribble", "scribble")

    def __init__(self, *who):
        super().__init__(*who)
        self.strangers = []
        """Further users, which have never had a seat."""
        self._numbers = count()

    @property
    def able(self):
        """A host can spoil a room in many ways, and all can see who the host is."""
        room = self.running and self.run.room
        inside = room and room.phase in INSIDE and self._state.occupants
        return inside and self._state.host != self.uid

    @property
    def uid(self):
        return self.run.room._member.uid

    @property
    def _state(self):
        return self.run.room._connection.state

    @property
    def _channel(self):
        game = self.run.room._game
        return game.channel if game and game.seat is not None else None

    def write(self, changes, uid=None):
        connection = self.run.room._connection
        database = self.world.listening.get(connection._store.address.url)
        values = {connection.path(*key.split("/")): value for key, value in changes.items()}
        with suppress(Denied):
            if getattr(database, "up", False):
                database.write(uid or self.uid, values)
                return True
        return False

    def stranger(self):
        self.strangers.append(f"stranger{len(self.strangers)}")
        return self.strangers[-1]

    def mark(self):
        """Give up on everyone else, now and in the next steps, and say so in any roll call."""
        if not (channel := self._channel):
            return False
        ledger, me, taken = channel.ledger, channel.seat, False
        others = [machine for machine in ledger.machines.present if machine != me]
        channel.answer_roll_call = lambda _gone: type(channel).answer_roll_call(channel, others)
        for step in range(ledger.number, ledger.number + 3):
            for seat in others:
                purpose = ledger._purpose(b"marker", Place(step, seat))
                entry = write_body(ledger._key, purpose, Body(ledger._history, move="redeal"))
                marker = {"by": channel.chairs[me], "void": entry}
                taken |= self.write({self._path(step, seat): marker})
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
        rng, chair, uid = self.world.rng, self._state.free_chair(), self.stranger()
        name, other = f"Guest {next(self._numbers)}", rng.choice([*self._state.occupants.values()])
        seat = {"uid": uid, "name": name, "tag": protocol.name_tag(name), "key": "a" * 64}
        seat |= fields or rng.choice([{"key": "z"}, {"name": other.name}, {"key": other.key}])
        return self.write({f"seats/{chair}": seat, f"names/{seat['tag']}": chair}, uid)

    def impersonate(self, name=None):
        """Speak as another: from this player's chair, and then as a visitor of that name."""
        name = name or self.world.rng.choice([*self._state.occupants.values()]).name
        uid = self.stranger()

        def say(uid, **more):
            number = next(self._numbers)
            line = {"uid": uid, "name": name, "text": f"lie {number}", "at": TIMESTAMP} | more
            return self.write({f"chat/c{number:013}00000000": line}, uid)

        say(self.uid, seat=self._state.chairs.get(self.uid))
        self.write({f"visitors/{uid}": {"name": name, "since": TIMESTAMP}}, uid)
        return say(uid)

    def hijack(self):
        """Become the host, or end the deal, while the host is there."""
        state, connection = self._state, self.run.room._connection
        database = self.world.listening.get(connection._store.address.url)
        if not is_heard(database, connection.path(), state.get("open", "seat")):
            return False
        pointer = {"game": protocol.game_after(state.game), "seat": state.chairs.get(self.uid)}
        return self.write({"next": pointer}) or self.write({"next": pointer | {"ends": True}})

    def scribble(self):
        rng, channel = self.world.rng, self._channel
        uid = rng.choice([self.uid, self.uid, self.stranger()])
        step = (channel.ledger.number if channel else 0) + rng.randrange(3)
        whose = rng.choice([uid, *self._state.names])
        fields = {"uid": whose, "step": step}
        writes = (
            {rng.choice(PLACES).format(chair=rng.choice(CHAIRS), **fields): rng.choice(JUNK)}
            for _try in range(30)
        )
        return sum(self.write(changes, uid) for changes in writes)

    def _path(self, step, seat):
        return f"steps/{protocol.step_key(step)}/{self._channel.chairs[seat]}"
