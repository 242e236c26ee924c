"""How moves travel in a room: a Ledger, fed from the database and writing to it."""

from base64 import b32encode

from client.core.room import protocol
from client.core.room.connection import Connection
from client.core.room.membership import Membership
from client.core.room.protocol import StartEntry
from client.core.stored import Heading
from client.core.tasks import Tasks
from client.core.tree import Path
from client.core.updates import Begun
from client.errors import Denied, Failure
from client.i18n import _
from client.present.refusals import explained
from engine.engine import Engine
from engine.entry import Marker, Place, digest
from engine.ledger import Ledger, Memory
from engine.moves import Move
from engine.steps import Chore
from models.player import Player, Seat


class RoomChannel:
    def __init__(self, member: Membership, connection: Connection, tasks: Tasks) -> None:
        """For the game that the connection is following, which has started."""
        self.text = connection.state.get("start")
        self.start = start = _read_start(self.text, member, connection.state.game)
        self.chairs = [chair for chair, _who in start.roster]
        self._connection, self._tasks, self._journal = connection, tasks, member.journal
        self._posted: set[Place] = set()
        table = digest(b"start", str(self.text).encode())
        self.id = table.hex()[:8]

        host, key = self.chairs.index(start.host), member.key
        roster = [who for _chair, who in start.roster]
        players = [
            Player(protocol.printable(w.name), w.bot, host if w.bot else None) for w in roster
        ]
        keys = [bytes.fromhex((roster[host] if who.bot else who).key) for who in roster]
        self.seat = next(
            (s for s, who in enumerate(roster) if who.key == key and not who.bot), None
        )
        game, options = start.setup.rules(sealed=True)
        with explained(game.name):
            memory = Memory() if self.seat is None else self._memory(table)
            self.ledger = Ledger(
                game, options, players, keys, table, self.seat, member.seed, memory
            )
            self.engine.resume(start.progress)
        code = b32encode(table).decode()
        self.begun = Begun(
            protocol.checked(start.setup),
            tuple(players),
            self.seat,
            member.invite.room,
            fingerprint="-".join(code[at : at + 4] for at in range(0, 16, 4)),
            hosting=self.seat == host and start.protocol != protocol.OLD_PROTOCOL,
            stand_ins={
                seat: protocol.printable(who.stands_for)
                for seat, who in enumerate(roster)
                if who.bot and who.stands_for
            },
        )

    @property
    def engine(self) -> Engine:
        return self.ledger.engine

    @property
    def ended(self) -> bool:
        return self.ledger.ended

    def owed(self) -> list[Seat]:
        return self.ledger.owed()

    def submit(self, seat: Seat, move: Move) -> None:
        self._post(self.ledger.place(seat), self.ledger.sign_move(seat, move))

    def receive(self, path: Path) -> None:
        """Take the entries that a change at this path has brought."""
        placed = {
            Place(step, self.chairs.index(chair)): self._entry(entry)
            for step, chair, entry in self._connection.state.entries(path)
            if chair in self.chairs
        }
        if len(path) < 2:  # These are all that the database holds.
            self.ledger.audit(placed)
            self._posted = set(placed)
        else:
            for place, entry in placed.items():
                self.ledger.receive(place, entry)

    def work(self) -> None:
        """Apply what has arrived, do this machine's chores, and send what a crash left unsent."""
        ledger = self.ledger
        while ledger.advance():
            pass
        for seat in ledger.mine():
            place = ledger.place(seat)
            if place in ledger.memory.sent:
                self._post(place, ledger.memory.sent[place])
            elif isinstance(self.engine.step, Chore):
                self._post(place, ledger.do_chore(seat))

    def give_up_on(self, machine: Seat) -> None:
        machine_of = self.ledger.machines.of
        owed = [seat for seat in self.engine.awaited if machine_of[seat] == machine]
        if owed and not self.ended:
            by, entry = self.ledger.give_up_on(owed[0])
            self._post(self.ledger.place(owed[0]), {"by": self.chairs[by], "void": entry})

    def _entry(self, stored: object) -> object:
        match stored:
            case {"by": str(chair), "void": str(entry)} if chair in self.chairs:
                return Marker(self.chairs.index(chair), entry)
        return stored

    def _post(self, place: Place, value: object) -> None:
        if place not in self._posted:
            self._posted.add(place)
            self._tasks.spawn(self._send(place, value))

    async def _send(self, place: Place, value: object) -> None:
        assert self._journal
        # An entry is saved before it is sent: after a crash, a different one would be a fork.
        await self._journal.saved
        connection, game = self._connection, self.start.game
        step, chair = protocol.step_key(place.step), self.chairs[place.seat]
        path = connection.path("steps", step, chair, game=game)
        try:
            await connection.put(path, value)
        except Denied:
            # Usually the place is filled already, or the deal is over, and the stream will say so.
            ends = connection.path("next", "ends", game=game)
            if await connection.get(path) is None and await connection.get(ends) is None:
                raise Failure(_("The database refused your move.")) from None

    def _memory(self, table: bytes) -> Memory:
        assert self._journal
        heading, before = Heading(1, self.start.game, table.hex()), self._journal.heading
        if before and before.game >= heading.game and before != heading:
            raise rolled_back()
        self._journal.begin(heading)
        return self._journal


def rolled_back() -> Failure:
    return Failure(_("The log was rolled back: the database has lost entries that it showed."))


def _read_start(text: object, member: Membership, game: str) -> StartEntry:
    if start := protocol.unpacked(text, StartEntry):
        if not (start.protocol == protocol.OLD_PROTOCOL and member.allows_old_protocol(game)):
            protocol.require_protocol(start.protocol)
        occupants = dict(start.roster)
        keys = [who.key for who in occupants.values() if not who.bot]
        # The place is checked because an old start, used again, would bring back old keys.
        if (
            (start.room, start.game) == (member.saved.id, game)
            and len(occupants) == len(start.roster)
            and len(set(keys)) == len(keys)
            and start.host in occupants
            and not occupants[start.host].bot
        ):
            return start
    raise Failure(_("The host's start entry is malformed."))
