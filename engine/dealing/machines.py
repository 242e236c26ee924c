"""The machines at a sealed table, and the chores that they do together on ciphertexts.

A machine goes by the seat of its person.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine import crypto
from engine.crypto import BadProof, Ciphertext, Point
from engine.steps import Chore, Script
from models.card import Card
from models.player import Player, Seat

Batch = list[Ciphertext]


class Interrupted(Exception):
    """A machine was lost while the others waited for it, and the chore was dropped."""


@dataclass(slots=True)
class Seal:
    """What is known to all about one face-down card."""

    cipher: Ciphertext
    shares: dict[Seat, Point] = field(default_factory=dict)
    """The shares that have been posted, by machine."""
    holder: Seat | None = None
    """The machine that was given the card. Only its share is lacking."""
    denied: tuple[Card, ...] = ()
    """The faces that the holder has said it does not have."""
    replaced: bool = False
    """A repair has put this card where one lay that it could not recover."""


class Machines:
    def __init__(self, players: Sequence[Player], me: Seat | None, seed: bytes) -> None:
        """`me` is None for an onlooker. `seed` is secret, and serves this game alone."""
        self.of = [
            s if player.runner is None else player.runner for s, player in enumerate(players)
        ]
        """The machine that answers for each seat."""
        self.present = tuple(sorted(set(self.of)))
        self.me, self.seed = me, seed
        self.secret = 0
        self.keys: dict[Seat, Point] = {}
        self.joint = b""
        self._decks = 0

    def seats(self, machine: Seat) -> list[Seat]:
        return [seat for seat, runner in enumerate(self.of) if runner == machine]

    def drop(self, gone: Iterable[Seat]) -> None:
        """Their seats go to whoever runs the fewest, so that nobody sees more hands than needed."""
        self.present = tuple(machine for machine in self.present if machine not in gone)
        for seat, machine in enumerate(self.of):
            if machine not in self.present:
                self.of[seat] = min(self.present, key=self.of.count)
        if self.keys:
            self._join_keys()

    def make_keys(self) -> Script[None]:
        self._decks += 1
        self.keys = {}
        self.secret = crypto.derive_secret(self.seed, b"deck %d" % self._decks)
        self.keys = yield from self.chore(
            self.present,
            lambda machine, context: crypto.prove_key(self.secret, context),
            lambda machine, data, context, trusted: crypto.verify_key(data, context),
        )
        self._join_keys()

    def encrypted(self, faces: Iterable[Card]) -> Batch:
        """These hide nothing until they have been shuffled."""
        return crypto.plain_deck([crypto.face_point(str(face)) for face in faces], self.joint)

    def shuffle(self, *batches: Batch) -> Script[list[Batch]]:
        """Each machine in turn mixes every batch."""
        shuffled = list(batches)
        for machine in self.present:
            shuffled = yield from self.mix([(machine, batch) for batch in shuffled])
        return shuffled

    def mix(
        self, jobs: Sequence[tuple[Seat, Batch]], *, traceable: bool = False
    ) -> Script[list[Batch]]:
        """One step in which each of these machines reorders its batches, with proof."""
        batches: dict[Seat, list[Batch]] = {}
        for machine, batch in jobs:
            batches.setdefault(machine, []).append(batch)

        def make(machine: Seat, context: bytes) -> bytes:
            seed, own = self.seed if traceable else None, batches[machine]
            return b"".join(crypto.prove_shuffle(b, self.joint, context, seed)[1] for b in own)

        def take(machine: Seat, data: bytes, context: bytes, trusted: bool) -> object:
            mixed = []
            for batch in batches[machine]:
                size = crypto.shuffle_size(len(batch))
                proof, data = data[:size], data[size:]
                mixed.append(
                    crypto.read_shuffle(proof, len(batch))
                    if trusted
                    else crypto.verify_shuffle(batch, self.joint, proof, context)
                )
            if data:
                raise BadProof("length")
            return iter(mixed)

        answers = yield from self.chore(sorted(batches), make, take)
        return [next(answers[machine]) for machine, _batch in jobs]

    def share(self, seals: Sequence[Seal], owes: Callable[[Seat, Seal], bool]) -> Script[None]:
        """One step in which each machine posts the shares that it owes."""
        owed = {m: due for m in self.present if (due := [s for s in seals if owes(m, s)])}
        answers = yield from self.chore(
            owed,
            lambda machine, context: self.prove_shares(owed[machine], context),
            lambda machine, *entry: self.take_shares(machine, owed[machine], *entry),
        )
        for machine, due in owed.items():
            for seal, share in zip(due, answers[machine], strict=True):
                seal.shares[machine] = share

    def prove_shares(self, seals: Sequence[Seal], context: bytes) -> bytes:
        return crypto.prove_shares(self.secret, [seal.cipher for seal in seals], context)

    def take_shares(
        self, machine: Seat, seals: Sequence[Seal], data: bytes, context: bytes, trusted: bool
    ) -> list[Point]:
        if trusted:
            return crypto.read_shares(data, len(seals))
        ciphers = [seal.cipher for seal in seals]
        return crypto.verify_shares(self.keys[machine], ciphers, data, context)

    def tags(self, batch: Batch) -> Script[list[Point]]:
        """A point for each card, equal for equal cards, from which nobody can tell a face."""
        for machine in self.present:
            batch = yield from self._blind(machine, batch)
        return [cipher.masked for cipher in batch]

    def chore(
        self,
        machines: Iterable[Seat],
        make: Callable[[Seat, bytes], bytes],
        take: Callable[[Seat, bytes, bytes, bool], object],
    ) -> Script[dict[Seat, Any]]:
        if not (seats := tuple(machines)):
            return {}
        answers = yield Chore(seats, make, take)
        if not answers:
            raise Interrupted
        return answers

    def _blind(self, machine: Seat, batch: Batch) -> Script[Batch]:
        def take(machine: Seat, data: bytes, context: bytes, trusted: bool) -> Batch:
            if trusted:
                return crypto.read_shuffle(data, len(batch))
            return crypto.verify_blinding(self.keys[machine], batch, data, context)

        answers = yield from self.chore(
            [machine], lambda _me, context: crypto.prove_blinding(self.secret, batch, context), take
        )
        blinded: Batch = answers[machine]
        return blinded

    def _join_keys(self) -> None:
        self.joint = crypto.joint_key([self.keys[machine] for machine in self.present])
