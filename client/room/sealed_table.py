"""A game in a room: a Ledger, fed from the database and writing to it."""

from base64 import b32encode
from collections.abc import Iterable

from client.core.plans import Setup
from client.core.updates import Begun
from client.errors import Failure
from client.i18n import _
from client.present.refusals import explained
from client.room import protocol
from client.room.journal import Heading
from client.room.protocol import Start
from client.room.visit import Visit
from client.room.wire import Wire
from engine.engine import Engine
from engine.entry import Marker, Place, digest
from engine.ledger import Ledger, Memory
from engine.moves import Move
from engine.steps import Chore
from models.player import Player, Seat

Entries = Iterable[tuple[int, str, object]]


class SealedTable:
    def __init__(self, text: object, visit: Visit, wire: Wire) -> None:
        """`text` is the game's start entry, as the database has it."""
        start = self.start = _read_start(text, visit)
        self.text = text
        self.chairs = [chair for chair, _who in start.roster]
        self._wire = wire
        self._posted: set[Place] = set()
        table = digest(b"start", str(text).encode())
        self.id = table.hex()[:8]

        host = self.chairs.index(start.host)
        sitters = [who for _chair, who in start.roster]
        players = [Player(protocol.shown(w.name), w.bot, host if w.bot else None) for w in sitters]
        keys = [bytes.fromhex((sitters[host] if who.bot else who).key) for who in sitters]
        mine = (seat for seat, who in enumerate(sitters) if who.key == visit.key and not who.bot)
        self.seat = next(mine, None) if visit.seat else None
        game, options = start.setup.rules(sealed=True)
        with explained(game.name):
            memory = _memory(visit, table) if self.seat is not None else Memory()
            self.ledger = Ledger(game, options, players, keys, table, self.seat, visit.seed, memory)
            self.engine.resume(start.progress)
        code = b32encode(table).decode()
        fingerprint = "-".join(code[at : at + 4] for at in range(0, 16, 4))
        setup = checked(start.setup)
        self.begun = Begun(setup, tuple(players), self.seat, visit.invite.room, fingerprint)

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

    def receive(self, entries: Entries, *, whole: bool) -> None:
        """With `whole`, these are all that the database holds."""
        placed = {
            Place(step, self.chairs.index(chair)): self._entry(entry)
            for step, chair, entry in entries
            if chair in self.chairs
        }
        if whole:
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
        machine_of = self.ledger.dealer.machine_of
        seat = next(seat for seat in self.engine.awaited if machine_of[seat] == machine)
        by, entry = self.ledger.give_up_on(seat)
        self._post(self.ledger.place(seat), {"by": self.chairs[by], "void": entry})

    def _entry(self, stored: object) -> object:
        match stored:
            case {"by": str(chair), "void": str(entry)} if chair in self.chairs:
                return Marker(self.chairs.index(chair), entry)
        return stored

    def _post(self, place: Place, value: object) -> None:
        if place in self._posted:
            return
        self._posted.add(place)
        database = self._wire.database
        path = (*self._wire.path, "steps", protocol.step_key(place.step), self.chairs[place.seat])

        def write() -> None:
            # If another write got there first, the stream will bring it, to us as to everyone.
            if not database.put_once(path, value) and database.get(path) is None:
                raise Failure(_("The database refused your move."))

        self._wire.send(write)


def checked(setup: Setup) -> Setup:
    """A setup from another machine, spelled as this one would spell it."""
    game, options = setup.rules(sealed=True)
    return Setup(game.name, options.changed(), setup.turn_timer, setup.call_timer)


def rolled_back() -> Failure:
    return Failure(_("The log was rolled back: the database has lost entries that it showed."))


def _read_start(text: object, visit: Visit) -> Start:
    if start := protocol.unpacked(text, Start):
        protocol.require_protocol(start.protocol)
        sitters = dict(start.roster)
        keys = [who.key for who in sitters.values() if not who.bot]
        # The place is checked because an old start, used again, would bring back old keys.
        if (
            (start.room, start.game) == (visit.room, visit.game)
            and len(sitters) == len(start.roster)
            and len(set(keys)) == len(keys)
            and start.host in sitters
            and not sitters[start.host].bot
        ):
            return start
    raise Failure(_("The host's start entry is malformed."))


def _memory(visit: Visit, table: bytes) -> Memory:
    assert visit.journal
    heading, before = Heading(1, visit.game, table.hex()), visit.journal.heading
    if before and before.game >= heading.game and before != heading:
        raise rolled_back()
    visit.journal.begin(heading)
    return visit.journal
