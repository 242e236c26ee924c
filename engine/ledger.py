"""The log of a room's game: it checks each entry, feeds it to an Engine, and signs our own.

The log goes in numbered steps, each with one place for every seat that is awaited. Most are the
Engine's own steps. After a setback (see `losses.py`) there are more: a seat is asked again, a roll
call is held, or the dealer repairs the deck.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import SystemRandom

from msgspec.structs import replace
from nacl.signing import SigningKey

from engine.crypto import BadProof
from engine.dealing.sealed import SealedDealer
from engine.engine import Engine, masked
from engine.entry import SLOWEST_MS, Body, Marker, Place, digest, read_body, verify, write_body
from engine.fingerprint import Fingerprint
from engine.game import Game
from engine.losses import Loss, Repair, RollCall, Setback, Umpire
from engine.moves import CardMove, Move, Reaction
from engine.options import Options
from engine.record import Record, Witness, record_of
from engine.refusal import Foul, Refusal
from engine.steps import Chore
from models.player import Player, Seat

REDEAL = "redeal"
"""The `move` of a marker that asks for a new deal."""
REFUSED = "!"
"""Begins the remembered hash of an entry that was no answer."""


@dataclass
class Memory:
    """What a machine must not forget in a crash. The client keeps it on disk."""

    sent: dict[Place, str] = field(default_factory=dict)
    seen: dict[Place, str] = field(default_factory=dict)
    """A hash of each entry that was taken."""
    seed: bytes = b""
    """The secret behind this game's cards alone. With none, the signing key's seed serves."""

    def note_sent(self, place: Place, entry: str) -> None:
        self.sent[place] = entry

    def note_seen(self, place: Place, mark: str) -> None:
        self.seen[place] = mark


@dataclass(frozen=True)
class Void:
    """Why a deal stopped short, and at whose place, if at anyone's. Blame is in `losses`."""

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
        *,
        first_protocol: bool = False,
    ) -> None:
        """`keys` verify each machine's entries, and `table` is the hash of the game's start.

        Under the first protocol there are no nonces, and any setback makes the deal void.
        """
        self.dealer = SealedDealer(players, me, digest(b"deck keys", memory.seed or seed, table))
        self.engine = Engine(game, options, players, self.dealer, SystemRandom())
        self.machines, self.memory = self.dealer.machines, memory
        self.fingerprint = None if first_protocol else Fingerprint(table, seed)
        self.repairable = game.repairable(options) and not first_protocol
        self.number = 0
        self.void: Void | None = None
        self.losses: dict[Seat, Loss] = {}
        """The machines that are out of the game."""
        self.junk: list[Setback] = []
        """The entries that could not be read, and were asked for again."""
        self._umpire = None if first_protocol else Umpire()
        self._repair: Repair | None = None
        self._keys, self._key = keys, signing_key(seed)
        self._first_machines = tuple(self.machines.of)
        self._table = self._history = table
        self._arrived: dict[Place, object] = {}
        self._marks: dict[Seat, str] = {}
        self._setbacks: dict[Seat, Setback] = {}

    @property
    def ended(self) -> bool:
        return bool(self.void or self.engine.outcome)

    @property
    def roll_call(self) -> RollCall | None:
        return self._umpire.roll_call if self._umpire else None

    @property
    def chore(self) -> Chore | None:
        """What the machines are doing by themselves in this step, if anything."""
        step = None if self.roll_call else (self._repair or self.engine).step
        return step if isinstance(step, Chore) else None

    @property
    def repairing(self) -> bool:
        return self._repair is not None

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """The seats whose places in this step are still empty."""
        if self.ended or self.machines.me in self.losses:
            return ()
        return tuple(seat for seat in self._asker.awaited if seat not in self._setbacks)

    @property
    def _asker(self) -> RollCall | Repair | Engine:
        return self.roll_call or self._repair or self.engine

    def place(self, seat: Seat) -> Place:
        machine = self.machines.of[seat]
        return Place(self.number, seat, None if machine == self._first_machines[seat] else machine)

    def digest(self) -> str:
        """Equal on all machines that took the same entries."""
        if self.void:
            return digest(b"void", self._history).hex()
        return digest(self._history, self.engine.digest().encode()).hex()

    def record(self) -> Record:
        me, dealer = self.machines.me, self.dealer
        faces = {str(s.id): str(face) for s in dealer.seals if (face := s.face_for(me))}
        moves = [move for _, move in self.engine.moves if isinstance(move, CardMove)]
        for move in moves:  # A card played face up is known before its step completes.
            if move.face_up:
                faces |= {str(slot.id): str(slot.known_face) for slot in move.slots}
        slots = [[slot.id for slot in move.slots] for move in moves]
        witness = Witness(me, faces, slots, list(dealer.finds), list(dealer.withheld))
        return record_of(self.engine, witness)

    # Writing

    def mine(self) -> list[Seat]:
        """The awaited seats that this machine answers for."""
        return [seat for seat in self.awaited if self.machines.of[seat] == self.machines.me]

    def owed(self) -> list[Seat]:
        """Those of them that it has not signed an answer for."""
        return [seat for seat in self.mine() if self.place(seat) not in self.memory.sent]

    def do_chore(self, seat: Seat) -> str:
        self._require_owed(seat, due=bool(chore := self.chore))
        assert chore
        nonce = self.fingerprint.part(seat) if self.fingerprint else b""
        proof = chore.make(seat, self.context(seat))
        return self._sign(seat, Body(self._history, proof, nonce=nonce))

    def sign_move(self, seat: Seat, move: Move) -> str:
        """The entry for a move, which counts only when the store gives it back."""
        self._require_owed(seat, due=self._asker is self.engine)
        move = self.engine.prepare(seat, move)
        body = Body(self._history, move=str(masked(move)))
        if isinstance(move, Reaction):
            body.ms = min(max(move.ms, 0), SLOWEST_MS)
        if isinstance(move, CardMove):
            body.slots = [slot.id for slot in move.slots]
            if move.face_up:
                body.proof = self.dealer.prove_held(move.slots, self.context(seat))
        return self._sign(seat, body)

    def give_up_on(self, seat: Seat, *, redeal: bool = False) -> Marker:
        """Goes to the same place as the seat's answer, so the store lets only one of them in."""
        assert self.machines.me is not None
        purpose = self._purpose(b"marker", self.place(seat))
        body = Body(self._history, move=REDEAL if redeal else "")
        return Marker(self.machines.me, write_body(self._key, purpose, body))

    def answer_roll_call(self, seat: Seat, gone: Iterable[Seat]) -> str:
        self._require_owed(seat, due=bool(self.roll_call))
        return self._sign(seat, Body(self._history, slots=sorted(gone)))

    def sign_last(self, seat: Seat, proof: bytes) -> str:
        """An entry that follows the game's end. One that was signed before a restart stands."""
        assert self.engine.outcome
        return self.memory.sent.get(self.place(seat)) or self._sign(
            seat, Body(self._history, proof)
        )

    def _require_owed(self, seat: Seat, *, due: bool) -> None:
        """A second entry for one place would be a fork, and a share out of turn a leak."""
        if self.ended:
            raise Refusal("game_over")
        if not (due and seat in self.owed()):
            answered = self.place(seat) in self.memory.sent
            raise Refusal("answered" if answered else "out_of_turn", seat=seat)

    def _sign(self, seat: Seat, body: Body) -> str:
        place = self.place(seat)
        entry = write_body(self._key, self._purpose(b"answer", place), body)
        self.memory.note_sent(place, entry)
        return entry

    # Reading

    def receive(self, place: Place, entry: object) -> None:
        """Take what the store holds at a place. Entries may come in any order, or twice."""
        if self.memory.seen.get(place, mark := _mark(entry)).removeprefix(REFUSED) != mark:
            self._stop(Refusal("log_altered"), place.seat)
        elif place.step >= self.number:
            self._arrived[place] = entry

    def audit(self, stored: Mapping[Place, object]) -> None:
        """Take all that the store holds, which has to include all that it ever showed us."""
        if not stored.keys() >= self.memory.seen.keys():
            self._stop(Refusal("log_shortened"), None)
        for place, entry in stored.items():
            self.receive(place, entry)

    def advance(self) -> bool:
        """Apply one entry, if an awaited one is here. Any other is never looked at."""
        awaited = self.awaited
        place = next((place for place in map(self.place, awaited) if place in self._arrived), None)
        if not place:
            return False
        entry = self._arrived.pop(place)
        answer = self._read(place, entry)
        self._marks[place.seat] = mark = _mark(entry)
        if place not in self.memory.seen:
            self.memory.note_seen(place, REFUSED * isinstance(answer, Setback) + mark)
        try:
            if isinstance(answer, Setback):
                self._set_back(place.seat, answer)
            else:
                self._asker.accept(place.seat, answer)
            if len(awaited) == 1 and not self.void:
                self._end_step()
        # What fails here is the step as a whole, whoever happened to answer last.
        except Foul as foul:
            self.losses[self.machines.of[foul.seat]] = Loss(foul, blamed=True)
            self._stop(foul, foul.seat)
        except (Refusal, BadProof) as error:
            self._stop(_cause(error), None)
        return True

    def read_last(self, machine: Seat) -> bytes | None:
        """The proof that `sign_last` wrote. None if nothing is there, and a Refusal for junk."""
        if (entry := self._arrived.get(place := self.place(machine))) is None:
            return None
        return read_body(verify(self._keys[machine], self._purpose(b"answer", place), entry)).proof

    def _read(self, place: Place, entry: object) -> object:
        """The answer that an entry holds, or else a Setback."""
        machine = self.machines.of[place.seat]
        if isinstance(entry, Marker):
            return self._read_marker(place, entry)
        try:
            payload = verify(self._keys[machine], self._purpose(b"answer", place), entry)
        except Refusal as refusal:
            return Setback(machine, "junk", refusal)
        try:
            body = read_body(payload)
            if body.history != self._history:  # Its signer may have been shown another log.
                return Setback(machine, "junk", Refusal("log_forked"))
            # Our own entries, and those that we accepted before a restart, need no second check.
            accepted = not self.memory.seen.get(place, REFUSED).startswith(REFUSED)
            trusted = accepted or self.memory.sent.get(place) == entry
            return self._answer(place.seat, body, trusted)
        except (Refusal, BadProof) as error:
            return Setback(machine, "foul", _cause(error))

    def _read_marker(self, place: Place, marker: Marker) -> Setback:
        machine, purpose = self.machines.of[place.seat], self._purpose(b"marker", place)
        try:
            if marker.by not in self.machines.present or marker.by == machine:
                raise Refusal("entry_malformed")
            body = read_body(verify(self._keys[marker.by], purpose, marker.entry))
            if body.history != self._history:  # It was laid before its step had come.
                raise Refusal("log_forked")
        except Refusal as refusal:
            return Setback(machine, "junk" if marker.by == machine else "stray", refusal)
        return Setback(machine, "marker", Refusal("given_up"), body.move == REDEAL)

    def _answer(self, seat: Seat, body: Body, trusted: bool) -> object:
        engine, context = self.engine, self.context(seat)
        if self.roll_call:
            return body.slots
        if chore := self.chore:
            if self.fingerprint:
                self.fingerprint.take(seat, body.nonce)
            return chore.take(seat, body.proof, context, trusted)
        move = engine.read_public(seat, body.move)
        if isinstance(move, Reaction):
            move = replace(move, ms=body.ms)
        slots = engine.slots(seat, move, body.slots)
        if isinstance(move, CardMove) and move.face_up:
            machine = self.machines.of[seat]
            self.dealer.open_held(machine, slots, body.proof, context, trusted, move.cards)
        return engine.prepare(seat, move, slots)

    def _set_back(self, seat: Seat, setback: Setback) -> None:
        self._setbacks[seat] = setback
        if not self._umpire:
            if setback.kind in ("foul", "marker"):
                self.losses[setback.machine] = Loss(setback.cause, blamed=True)
            self._stop(setback.cause, seat)
        elif setback.kind == "junk":
            self.junk.append(setback)

    def _end_step(self) -> None:
        marks = (mark.encode() for _seat, mark in sorted(self._marks.items()))
        self._history = digest(self._history, *marks)
        setbacks, self._setbacks, self._marks = self._setbacks, {}, {}
        self.number += 1
        if self._umpire:
            self._lose(*self._umpire.judge(setbacks, self.machines.present))
        if self._repair and not self._repair.awaited:
            self._repair = None
            if isinstance(self.engine.step, Chore):
                self.engine.drop_chore()
        if self.fingerprint:
            self.fingerprint.end_step(self.machines.present)

    def _lose(self, losses: dict[Seat, Loss], redeal: bool) -> None:
        if not losses:
            return
        self.losses |= losses
        if self.repairable and not redeal and len(losses) < len(self.machines.present):
            self._repair = Repair(self.dealer.repair(losses))
        else:
            self._stop(losses[min(losses)].cause, min(losses))

    def _purpose(self, kind: bytes, place: Place) -> bytes:
        return digest(kind, self._table, b"%d/%d" % (place.step, place.seat))

    def context(self, seat: Seat) -> bytes:
        """Binds a proof to this seat's place in the log."""
        return digest(self._purpose(b"proof", self.place(seat)), self._history)

    def _stop(self, cause: Refusal, seat: Seat | None) -> None:
        if not self.ended:
            self.void = Void(cause, seat)


def _cause(error: Refusal | BadProof) -> Refusal:
    return Refusal("bad_proof", part=error.part) if isinstance(error, BadProof) else error


def _mark(entry: object) -> str:
    return digest(ascii(entry).encode()).hex()[:40]
