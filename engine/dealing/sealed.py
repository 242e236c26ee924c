"""The sealed dealer: every machine shuffles, and no card is read without a share from each.

docs/sealed-cards.md states what this guarantees.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from engine import crypto
from engine.crypto import BadProof, Point
from engine.dealing.dealer import Dealer
from engine.dealing.machines import Batch, Interrupted, Machines, Seal
from engine.dealing.repair import Heap, reseal
from engine.refusal import Foul
from engine.steps import Script
from models.card import Card
from models.card_group import CardGroup, Slot
from models.player import Player, Seat

P = ParamSpec("P")
T = TypeVar("T")

ID_BYTES = 4


def repeatable(operation: Callable[P, Script[T]]) -> Callable[P, Script[T]]:
    """For an operation that changes no seal until its end. After a repair it begins again."""

    @wraps(operation)
    def repeat(*args: P.args, **kwargs: P.kwargs) -> Script[T]:
        while True:
            with suppress(Interrupted):
                return (yield from operation(*args, **kwargs))

    return repeat


class SealedDealer(Dealer):
    def __init__(self, players: Sequence[Player], me: Seat | None, seed: bytes) -> None:
        super().__init__()
        self.machines = Machines(players, me, seed)
        self.seals: dict[Slot, Seal] = {}
        """Of every slot that there has been."""
        self.finds: list[int | None] = []
        self.withheld: list[int] = []
        """The first slot of each play that could not be turned up."""
        self._faces: dict[Point, Card] = {}
        self._deck: Sequence[Card] = ()
        self._hands: Sequence[CardGroup] = ()
        self._live: dict[Slot, None] = {}
        """The slots that the deck is in now."""
        self._heaps: list[Heap] = []

    @repeatable
    def new_deck(
        self, cards: Sequence[Card], hands: Sequence[CardGroup], stock: CardGroup
    ) -> Script[str | None]:
        self._deck, self._live, self._heaps = cards, {}, []
        self._faces = {crypto.face_point(str(face)): face for face in cards}
        yield from self.machines.make_keys()
        (ciphers,) = yield from self.machines.shuffle(self.machines.encrypted(cards))
        stock.extend(self._renumber((), [*map(Seal, ciphers)]))
        return None

    def dealt(self, hands: Sequence[CardGroup], stock: CardGroup) -> None:
        self._hands = hands

    @repeatable
    def shuffle(self, slots: Sequence[Slot]) -> Script[list[Slot]]:
        (ciphers,) = yield from self.machines.shuffle(self._ciphers(slots))
        shuffled = self._renumber(slots, [*map(Seal, ciphers)])
        self._heaps.append(Heap(shuffled, [slot.card for slot in slots if slot.public]))
        return shuffled

    @repeatable
    def mix(self, hands: Mapping[Seat, Sequence[Slot]]) -> Script[dict[Seat, list[Slot]]]:
        jobs = [(self.machines.of[seat], self._ciphers(hand)) for seat, hand in hands.items()]
        batches = yield from self.machines.mix(jobs, traceable=True)
        sealed = {
            seat: [Seal(cipher, holder=self.machines.of[seat]) for cipher in batch]
            for seat, batch in zip(hands, batches, strict=True)
        }
        yield from self._hand_out([seal for seals in sealed.values() for seal in seals])
        mixed = {seat: self._renumber(hands[seat], seals) for seat, seals in sealed.items()}
        for seat, new in mixed.items():
            if self.machines.of[seat] == self.machines.me:
                self._read(new)
                self._trace(hands[seat], new)
        return mixed

    @repeatable
    def give(self, wanted: Mapping[Seat, Sequence[Slot]]) -> Script[None]:
        of = self.machines.of
        yield from self._give(
            {s: of[seat] for seat in wanted for s in wanted[seat] if not self._knows(of[seat], s)}
        )

    @repeatable
    def open(self, slots: Sequence[Slot]) -> Script[None]:
        yield from self._open(slots)

    @repeatable
    def open_laid(self, slots: Sequence[Slot]) -> Script[bool]:
        if any(self.seals[slot].replaced for slot in slots):
            self.withheld.append(slots[0].id)
            return False
        yield from self._open([slot for slot in slots if not slot.public])
        return True

    @repeatable
    def search(self, face: Card, hands: Sequence[CardGroup]) -> Script[Slot | None]:
        """All machines answer, whatever they hold, so that the waiting gives nothing away."""
        machines = self.machines

        def make(machine: Seat, context: bytes) -> bytes:
            for seat in machines.seats(machine):
                for slot in hands[seat].find(face, seat):
                    return slot.id.to_bytes(ID_BYTES) + self.prove_held([slot], context)
            return b""

        def take(machine: Seat, data: bytes, context: bytes, trusted: bool) -> Slot | None:
            if not data:
                return None
            id = int.from_bytes(data[:ID_BYTES])
            slots = [slot for seat in machines.seats(machine) if (slot := hands[seat].get(id))]
            if not slots:
                raise BadProof("shares")
            self.open_held(machine, slots, data[ID_BYTES:], context, trusted, [face])
            return slots[0]

        answers = yield from machines.chore(machines.present, make, take)
        for seal in (self.seals[slot] for hand in hands for slot in hand):
            if seal.holder is not None and not answers[seal.holder]:
                seal.denied += (face,)
        found: Slot | None = next(filter(None, map(answers.get, machines.present)), None)
        self.finds.append(found.id if found else None)
        return found

    def prove_held(self, slots: Sequence[Slot], context: bytes) -> bytes:
        """This machine's shares of cards that it was given: the last that they lack."""
        hidden = [self.seals[slot] for slot in slots if not slot.public]
        return self.machines.prove_shares(hidden, context) if hidden else b""

    def open_held(
        self,
        machine: Seat,
        slots: Sequence[Slot],
        data: bytes,
        context: bytes,
        trusted: bool,
        claimed: Sequence[Card] | None = None,
    ) -> None:
        """Take what `prove_held` wrote, unless the faces are not those that were claimed."""
        hidden = {slot: self.seals[slot] for slot in slots if not slot.public}
        seals = [*hidden.values()]
        shares = self.machines.take_shares(machine, seals, data, context, trusted) if seals else []
        faces = {
            slot: self._face(seal, {machine: share})
            for (slot, seal), share in zip(hidden.items(), shares, strict=True)
        }
        if claimed is not None and [faces.get(s, s.known_face) for s in slots] != list(claimed):
            raise BadProof("face")
        for slot, seal in hidden.items():
            if faces[slot] in seal.denied:
                raise Foul("denied", machine, card=faces[slot])
        for (slot, seal), share in zip(hidden.items(), shares, strict=True):
            seal.shares[machine] = share
            slot.learn(faces[slot])

    def repair(self, gone: Collection[Seat]) -> Script[None]:
        """Go on without these machines. It may be dropped midway, and begun again for more."""
        machines = self.machines
        machines.drop(gone)
        live = {slot: self.seals[slot] for slot in self._live}
        self.seals |= yield from reseal(machines, self._deck, live, self._heaps)
        machines.keys = {m: key for m, key in machines.keys.items() if m in machines.present}
        # A seat that has changed machines is shown again what it had seen.
        yield from self._give(
            {
                slot: machines.of[seat]
                for seat, hand in enumerate(self._hands)
                for slot in hand
                if slot in live and not slot.public and slot.seen_by >> seat & 1
                if self.seals[slot].holder != machines.of[seat]
            }
        )

    def _give(self, takers: Mapping[Slot, Seat]) -> Script[None]:
        seals = {slot: Seal(self.seals[slot].cipher, holder=m) for slot, m in takers.items()}
        # Old shares and new ones together would open a card to all, so the taker first
        # re-encrypts each such card. One at a time, because it has to keep its place.
        used = [slot for slot in takers if self.seals[slot].shares]
        renewed = yield from self.machines.mix([(takers[s], self._ciphers([s])) for s in used])
        for slot, (cipher,) in zip(used, renewed, strict=True):
            seals[slot].cipher = cipher
        yield from self._hand_out([*seals.values()])
        self.seals |= seals
        self._read([slot for slot, machine in takers.items() if machine == self.machines.me])

    def _hand_out(self, seals: Sequence[Seal]) -> Script[None]:
        """Every machine but a card's holder posts its share."""
        yield from self.machines.share(seals, lambda machine, seal: machine != seal.holder)

    def _open(self, slots: Sequence[Slot]) -> Script[None]:
        seals = [self.seals[slot] for slot in slots]
        yield from self.machines.share(seals, lambda machine, seal: machine not in seal.shares)
        for slot, seal in zip(slots, seals, strict=True):
            slot.learn(self._face(seal, {}))

    def _read(self, slots: Sequence[Slot]) -> None:
        """Cards that this machine holds: it adds its own share in private."""
        for slot in slots:
            seal = self.seals[slot]
            assert seal.holder is not None
            share = crypto.share(self.machines.secret, seal.cipher)
            slot.learn(self._face(seal, {seal.holder: share}))

    def _trace(self, old: Sequence[Slot], new: Sequence[Slot]) -> None:
        trail = crypto.trace_shuffle(self._ciphers(old), self._ciphers(new), self.machines.seed)
        for source, target in trail.items():
            old[source].learn(new[target].known_face)

    def _face(self, seal: Seal, more_shares: dict[Seat, Point]) -> Card:
        point = crypto.decrypt(seal.cipher, (seal.shares | more_shares).values())
        if point not in self._faces:
            raise BadProof("face")
        return self._faces[point]

    def _knows(self, machine: Seat, slot: Slot) -> bool:
        return any(slot.seen_by >> seat & 1 for seat in self.machines.seats(machine))

    def _ciphers(self, slots: Sequence[Slot]) -> Batch:
        return [self.seals[slot].cipher for slot in slots]

    def _renumber(self, old: Sequence[Slot], seals: Sequence[Seal]) -> list[Slot]:
        slots = self.mint(None for _ in seals)
        self.seals.update(zip(slots, seals, strict=True))
        for slot in old:
            del self._live[slot]
        self._live |= dict.fromkeys(slots)
        return slots
