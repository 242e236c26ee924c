"""The log of a room's game: it checks each entry, feeds it to an Engine, and signs our own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import SystemRandom

from msgspec.structs import replace
from nacl.signing import SigningKey

from engine.crypto import BadProof
from engine.dealing.sealed import SealedDealer
from engine.engine import Engine, masked
from engine.entry import SLOWEST_MS, Body, Marker, Place, digest, read_body, write_body
from engine.game import Game
from engine.moves import CardMove, Move, Reaction
from engine.options import Options
from engine.record import Record, Witness, record_of
from engine.refusal import Foul, Refusal
from engine.steps import Chore
from models.player import Player, Seat


@dataclass
class Memory:
    """What a machine must not forget in a crash. The client keeps it on disk."""

    sent: dict[Place, str] = field(default_factory=dict)
    seen: dict[Place, str] = field(default_factory=dict)
    """A hash of each entry that was accepted."""

    def note_sent(self, place: Place, entry: str) -> None:
        self.sent[place] = entry

    def note_seen(self, place: Place, mark: str) -> None:
        self.seen[place] = mark


@dataclass(frozen=True)
class Void:
    """Why a deal stopped short, and at whose place, if at anyone's.

    The seat is to blame only for an entry that it signed and that is bad in itself. The store can
    put junk at any place, and in a fork the seat may be the one who was shown the other history.
    """

    cause: Refusal
    seat: Seat | None


def signing_key(seed: bytes) -> SigningKey:
    return SigningKey(digest(b"signing key", seed))


class Ledger:
    def __init__(
        self,
        game: Game,
        options: Options,
        players: Sequence[Player],
        keys: Sequence[bytes],
        table: bytes,
        me: Seat | None,
        seed: bytes,
        memory: Memory,
    ) -> None:
        """`keys` verify each seat's entries, and `table` is the hash of the game's start."""
        self.dealer = SealedDealer(players, me, digest(b"deck keys", seed, table))
        self.engine = Engine(game, options, players, self.dealer, SystemRandom())
        self.memory = memory
        self.void: Void | None = None
        self._keys = keys
        self._key = signing_key(seed)
        self._table = self._history = table
        self._arrived: dict[Place, object] = {}
        self._marks: dict[Seat, str] = {}

    @property
    def ended(self) -> bool:
        return bool(self.void or self.engine.outcome)

    def place(self, seat: Seat) -> Place:
        return Place(self.engine.number, seat)

    def digest(self) -> str:
        """Equal on all machines that accepted the same entries."""
        if self.void:
            return digest(b"void", self._history).hex()
        return digest(self._history, self.engine.digest().encode()).hex()

    def receive(self, place: Place, entry: object) -> None:
        """Take what the store holds at a place. Entries may come in any order, or twice."""
        if self.memory.seen.get(place, mark := _mark(entry)) != mark:
            self._stop(Refusal("log_altered"), place.seat)
        elif place.step >= self.engine.number:
            self._arrived[place] = entry

    def audit(self, stored: Mapping[Place, object]) -> None:
        """Take all that the store holds, which has to include all that it ever showed us."""
        if not stored.keys() >= self.memory.seen.keys():
            self._stop(Refusal("log_shortened"), None)
        for place, entry in stored.items():
            self.receive(place, entry)

    def advance(self) -> bool:
        """Apply one entry, if an awaited one is here. Any other is never looked at."""
        places = [place for place in map(self.place, self.engine.awaited) if place in self._arrived]
        if self.ended or not places:
            return False
        place = places[0]
        entry = self._arrived.pop(place)
        suspect: Seat | None = place.seat
        try:
            answer = self._check(place, entry)
            # What fails from here on is the step as a whole, whoever happened to answer last.
            suspect = None
            self._apply(place, entry, answer)
        except Foul as foul:
            self._stop(foul, foul.seat)
        except Refusal as refusal:
            self._stop(refusal, suspect)
        except BadProof as bad:
            self._stop(Refusal("bad_proof", part=bad.part), suspect)
        return True

    def mine(self) -> list[Seat]:
        """The awaited seats that this machine answers for."""
        machine_of, awaited = self.dealer.machine_of, () if self.ended else self.engine.awaited
        return [seat for seat in awaited if machine_of[seat] == self.dealer.me]

    def owed(self) -> list[Seat]:
        """Those of them that it has not signed an answer for."""
        return [seat for seat in self.mine() if self.place(seat) not in self.memory.sent]

    def do_chore(self, seat: Seat) -> str:
        self._require_owed(seat)
        step = self.engine.step
        if not isinstance(step, Chore):
            raise Refusal("out_of_turn", seat=seat)
        return self._sign(seat, Body(self._history, step.make(seat, self._context(seat))))

    def sign_move(self, seat: Seat, move: Move) -> str:
        """The entry for a move, which counts only when the store gives it back."""
        self._require_owed(seat)
        move = self.engine.prepare(seat, move)
        body = Body(self._history, move=str(masked(move)))
        if isinstance(move, Reaction):
            body.ms = min(max(move.ms, 0), SLOWEST_MS)
        if isinstance(move, CardMove):
            body.slots = [slot.id for slot in move.slots]
            if move.face_up:
                body.proof = self.dealer.prove_held(move.slots, self._context(seat))
        return self._sign(seat, body)

    def give_up_on(self, seat: Seat) -> Marker:
        """Goes to the same place as the seat's answer, so the store lets only one of them in."""
        assert self.dealer.me is not None
        purpose = self._purpose(b"marker", self.place(seat))
        return Marker(self.dealer.me, write_body(self._key, purpose, Body(self._history)))

    def record(self) -> Record:
        me = self.dealer.me
        faces = {str(s.id): str(face) for s in self.dealer.seals if (face := s.face_for(me))}
        moves = [move for _, move in self.engine.moves if isinstance(move, CardMove)]
        for move in moves:  # A card played face up is known before its step completes.
            if move.face_up:
                faces |= {str(slot.id): str(slot.known_face) for slot in move.slots}
        slots = [[slot.id for slot in move.slots] for move in moves]
        return record_of(self.engine, Witness(me, faces, slots, list(self.dealer.finds)))

    def _require_owed(self, seat: Seat) -> None:
        """A second entry for one place would be a fork, and a share out of turn a leak."""
        if self.ended:
            raise Refusal("game_over")
        if seat not in self.owed():
            answered = self.place(seat) in self.memory.sent
            raise Refusal("answered" if answered else "out_of_turn", seat=seat)

    def _sign(self, seat: Seat, body: Body) -> str:
        place = self.place(seat)
        entry = write_body(self._key, self._purpose(b"answer", place), body)
        self.memory.note_sent(place, entry)
        return entry

    def _check(self, place: Place, entry: object) -> object:
        """The answer that an entry holds."""
        if isinstance(entry, Marker):
            if not 0 <= entry.by < len(self._keys):
                raise Refusal("entry_malformed")
            read_body(self._keys[entry.by], self._purpose(b"marker", place), entry.entry)
            self._remember(place, entry)  # Or the store could revive the deal after a restart.
            raise Refusal("given_up", by=entry.by)
        body = read_body(self._keys[place.seat], self._purpose(b"answer", place), entry)
        if body.history != self._history:
            raise Refusal("log_forked")
        # Our own entries, and those that we checked before a restart, need no second check.
        trusted = place in self.memory.seen or self.memory.sent.get(place) == entry
        return self._answer(place.seat, body, trusted)

    def _remember(self, place: Place, entry: object) -> str:
        mark = _mark(entry)
        if place not in self.memory.seen:
            self.memory.note_seen(place, mark)
        return mark

    def _apply(self, place: Place, entry: object, answer: object) -> None:
        self._marks[place.seat] = self._remember(place, entry)
        history = self._history
        if self.engine.awaited == (place.seat,):
            history = digest(history, *(mark.encode() for _, mark in sorted(self._marks.items())))
            self._marks = {}
        self.engine.accept(place.seat, answer)
        self._history = history

    def _answer(self, seat: Seat, body: Body, trusted: bool) -> object:
        engine, context = self.engine, self._context(seat)
        if isinstance(engine.step, Chore):
            return engine.step.take(seat, body.proof, context, trusted)
        move = engine.read_public(seat, body.move)
        if isinstance(move, Reaction):
            move = replace(move, ms=body.ms)
        slots = engine.slots(seat, move, body.slots)
        if isinstance(move, CardMove) and move.face_up:
            machine = self.dealer.machine_of[seat]
            self.dealer.open_held(machine, slots, move.cards, body.proof, context, trusted)
        return engine.prepare(seat, move, slots)

    def _purpose(self, kind: bytes, place: Place) -> bytes:
        return digest(kind, self._table, b"%d/%d" % place)

    def _context(self, seat: Seat) -> bytes:
        return digest(self._purpose(b"proof", self.place(seat)), self._history)

    def _stop(self, cause: Refusal, seat: Seat | None) -> None:
        if not self.ended:
            self.void = Void(cause, seat)


def _mark(entry: object) -> str:
    return digest(ascii(entry).encode()).hex()[:40]
