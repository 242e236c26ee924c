"""The sealed dealer: every machine shuffles, and no card is read without a share from each.

docs/sealed-cards.md states what this guarantees. A machine goes by the seat of its person.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from engine import crypto
from engine.crypto import BadProof, Ciphertext, Point
from engine.dealing.dealer import Dealer
from engine.steps import Chore, Script
from models.card import Card
from models.card_group import CardGroup, Slot
from models.player import Player, Seat

ID_BYTES = 4


class SharedTwice(Exception):
    """A card was about to be given to a second machine unmixed, which would make it public."""


@dataclass(slots=True)
class Seal:
    cipher: Ciphertext
    shares: dict[Seat, Point] = field(default_factory=dict)
    """The shares that have been posted, by machine."""


class SealedDealer(Dealer):
    def __init__(self, players: Sequence[Player], me: Seat | None, seed: bytes) -> None:
        """`me` is None for an onlooker. `seed` is secret, and serves this game alone."""
        super().__init__()
        self.machine_of = [
            seat if player.runner is None else player.runner for seat, player in enumerate(players)
        ]
        self.machines = tuple(sorted(set(self.machine_of)))
        self.me = me
        self.seals: dict[Slot, Seal] = {}
        self.finds: list[int | None] = []
        self._seed = seed
        self._decks = 0
        self._secret = 0
        self._keys: dict[Seat, Point] = {}
        self._joint = b""
        self._faces: dict[Point, Card] = {}

    def new_deck(
        self, cards: Sequence[Card], hands: Sequence[CardGroup], stock: CardGroup
    ) -> Script[str | None]:
        self._decks += 1
        self._secret = crypto.derive_secret(self._seed, b"deck %d" % self._decks)
        self._keys = yield Chore(
            self.machines,
            lambda machine, context: crypto.prove_key(self._secret, context),
            lambda machine, data, context, trusted: crypto.verify_key(data, context),
        )
        self._joint = crypto.joint_key([self._keys[machine] for machine in self.machines])
        points = [crypto.face_point(str(face)) for face in cards]
        self._faces = dict(zip(points, cards, strict=True))
        stock.extend((yield from self._shuffle(crypto.plain_deck(points, self._joint))))
        return None

    def shuffle(self, slots: Sequence[Slot]) -> Script[list[Slot]]:
        return (yield from self._shuffle(self._ciphers(slots)))

    def mix(self, hands: Mapping[Seat, Sequence[Slot]]) -> Script[dict[Seat, list[Slot]]]:
        jobs = [(seat, self._ciphers(hand)) for seat, hand in hands.items()]
        mixed = yield from self._mix(jobs, self._seed)
        return {seat: self._seal(ciphers) for seat, ciphers in zip(hands, mixed, strict=True)}

    def trace(self, old: Sequence[Slot], new: Sequence[Slot]) -> None:
        if new[0].known_face:
            trail = crypto.trace_shuffle(self._ciphers(old), self._ciphers(new), self._seed)
            for source, target in trail.items():
                old[source].learn(new[target].known_face)

    def give(self, wanted: Mapping[Seat, Sequence[Slot]]) -> Script[None]:
        takers = {
            slot: self.machine_of[seat]
            for seat, slots in wanted.items()
            for slot in slots
            if not self._knows(self.machine_of[seat], slot)
        }
        # Old shares and new ones together would open a card to all, so the taker first
        # re-encrypts each such card. One at a time, because it has to keep its place.
        used = [slot for slot in takers if self.seals[slot].shares]
        renewed = yield from self._mix([(takers[slot], self._ciphers([slot])) for slot in used])
        for slot, (cipher,) in zip(used, renewed, strict=True):
            self.seals[slot] = Seal(cipher)
        yield from self.give_unshared(takers)

    def give_unshared(self, takers: Mapping[Slot, Seat]) -> Script[None]:
        """Every machine but a card's taker posts its share."""
        if any(self.seals[slot].shares for slot in takers):
            raise SharedTwice
        yield from self._share(list(takers), lambda machine, slot: machine != takers[slot])
        for slot, taker in takers.items():
            if taker == self.me:
                seal = self.seals[slot]
                self._decode(slot, [*seal.shares.values(), crypto.share(self._secret, seal.cipher)])

    def open(self, slots: Sequence[Slot]) -> Script[None]:
        yield from self._share(slots, lambda machine, slot: machine not in self.seals[slot].shares)
        for slot in slots:
            self._decode(slot, list(self.seals[slot].shares.values()))

    def search(self, face: Card, hands: Sequence[CardGroup]) -> Script[Slot | None]:
        """All machines answer, whatever they hold, so that the waiting gives nothing away."""

        def seats_of(machine: Seat) -> list[Seat]:
            return [seat for seat, runner in enumerate(self.machine_of) if runner == machine]

        def make(machine: Seat, context: bytes) -> bytes:
            for seat in seats_of(machine):
                for slot in hands[seat].find(face, seat):
                    return slot.id.to_bytes(ID_BYTES) + self.prove_held([slot], context)
            return b""

        def take(machine: Seat, data: bytes, context: bytes, trusted: bool) -> Slot | None:
            if not data:
                return None
            id = int.from_bytes(data[:ID_BYTES])
            slots = [slot for seat in seats_of(machine) if (slot := hands[seat].get(id))]
            if not slots:
                raise BadProof("shares")
            self.open_held(machine, slots, [face], data[ID_BYTES:], context, trusted)
            return slots[0]

        answers = yield Chore(self.machines, make, take)
        found: Slot | None = next(filter(None, map(answers.get, self.machines)), None)
        self.finds.append(found.id if found else None)
        return found

    def prove_held(self, slots: Sequence[Slot], context: bytes) -> bytes:
        """This machine's shares of cards that it was given: the last that they lack."""
        hidden = self._ciphers([slot for slot in slots if not slot.public])
        return crypto.prove_shares(self._secret, hidden, context) if hidden else b""

    def open_held(
        self,
        machine: Seat,
        slots: Sequence[Slot],
        faces: Sequence[Card],
        data: bytes,
        context: bytes,
        trusted: bool,
    ) -> None:
        """Take what `prove_held` wrote, and refuse it unless the slots have these faces."""
        if hidden := [slot for slot in slots if not slot.public]:
            shares = self._take_shares(machine, hidden, data, context, trusted)
            for slot, share in zip(hidden, shares, strict=True):
                self.seals[slot].shares[machine] = share
                self._decode(slot, list(self.seals[slot].shares.values()))
        if [slot.known_face for slot in slots] != list(faces):
            raise BadProof("face")

    def _shuffle(self, ciphers: list[Ciphertext]) -> Script[list[Slot]]:
        for machine in self.machines:
            (ciphers,) = yield from self._mix([(machine, ciphers)])
        return self._seal(ciphers)

    def _mix(
        self, jobs: Sequence[tuple[Seat, list[Ciphertext]]], seed: bytes | None = None
    ) -> Script[list[list[Ciphertext]]]:
        """One step in which each seat's machine mixes that seat's batch, with proof."""
        batches: dict[Seat, list[list[Ciphertext]]] = {}
        for seat, batch in jobs:
            batches.setdefault(self.machine_of[seat], []).append(batch)

        def make(machine: Seat, context: bytes) -> bytes:
            own = batches[machine]
            return b"".join(crypto.prove_shuffle(b, self._joint, context, seed)[1] for b in own)

        def take(machine: Seat, data: bytes, context: bytes, trusted: bool) -> object:
            mixed = []
            for batch in batches[machine]:
                size = crypto.shuffle_size(len(batch))
                proof, data = data[:size], data[size:]
                mixed.append(
                    crypto.read_shuffle(proof, len(batch))
                    if trusted
                    else crypto.verify_shuffle(batch, self._joint, proof, context)
                )
            if data:
                raise BadProof("length")
            return iter(mixed)

        answers = (yield Chore(tuple(sorted(batches)), make, take)) if jobs else {}
        return [next(answers[self.machine_of[seat]]) for seat, _ in jobs]

    def _share(self, slots: Sequence[Slot], owes: Callable[[Seat, Slot], bool]) -> Script[None]:
        owed = {
            machine: due
            for machine in self.machines
            if (due := [slot for slot in slots if owes(machine, slot)])
        }
        if not owed:
            return
        answers = yield Chore(
            tuple(owed),
            lambda machine, context: crypto.prove_shares(
                self._secret, self._ciphers(owed[machine]), context
            ),
            lambda machine, *entry: self._take_shares(machine, owed[machine], *entry),
        )
        for machine, due in owed.items():
            for slot, share in zip(due, answers[machine], strict=True):
                self.seals[slot].shares[machine] = share

    def _take_shares(
        self, machine: Seat, slots: Sequence[Slot], data: bytes, context: bytes, trusted: bool
    ) -> list[Point]:
        if trusted:
            return crypto.read_shares(data, len(slots))
        return crypto.verify_shares(self._keys[machine], self._ciphers(slots), data, context)

    def _decode(self, slot: Slot, shares: Sequence[Point]) -> None:
        face = self._faces.get(crypto.decrypt(self.seals[slot].cipher, shares))
        if face is None:
            raise BadProof("face")
        slot.learn(face)

    def _knows(self, machine: Seat, slot: Slot) -> bool:
        seats = (seat for seat, runner in enumerate(self.machine_of) if runner == machine)
        return any(slot.seen_by >> seat & 1 for seat in seats)

    def _ciphers(self, slots: Sequence[Slot]) -> list[Ciphertext]:
        return [self.seals[slot].cipher for slot in slots]

    def _seal(self, ciphers: Sequence[Ciphertext]) -> list[Slot]:
        slots = self.mint(None for _ in ciphers)
        self.seals.update(zip(slots, map(Seal, ciphers), strict=True))
        return slots
