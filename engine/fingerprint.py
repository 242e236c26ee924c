"""A short number that is equal only on machines that sit at the same table.

A host who sat between two guests could search for two start entries with one short hash. So each
machine first commits to a nonce, and shows it only when all have committed. The fingerprint is the
hash of the start and the nonces, which nobody can aim at.
"""

from collections.abc import Collection

from engine.crypto import BadProof
from engine.entry import digest
from models.player import Seat

HASH_BYTES = 32


class Fingerprint:
    def __init__(self, table: bytes, seed: bytes) -> None:
        self.value: bytes | None = None
        """None until every machine has shown its nonce."""
        self._table, self._nonce = table, digest(b"nonce", seed, table)
        self._commitments: dict[Seat, bytes] = {}
        self._nonces: dict[Seat, bytes] = {}
        self._showing = False

    def part(self, machine: Seat) -> bytes:
        """What this machine adds to its next chore."""
        if machine not in self._commitments:
            return self._commitment(machine, self._nonce)
        return self._nonce if self._showing and machine not in self._nonces else b""

    def take(self, machine: Seat, part: bytes) -> None:
        if machine not in self._commitments:
            if len(part) != HASH_BYTES:
                raise BadProof("nonce")
            self._commitments[machine] = part
        elif self._showing and machine not in self._nonces:
            if self._commitment(machine, part) != self._commitments[machine]:
                raise BadProof("nonce")
            self._nonces[machine] = part

    def end_step(self, machines: Collection[Seat]) -> None:
        self._showing = self._commitments.keys() >= {*machines}
        if not self.value and self._nonces.keys() >= {*machines}:
            self.value = digest(self._table, *(self._nonces[m] for m in sorted(self._nonces)))

    def _commitment(self, machine: Seat, nonce: bytes) -> bytes:
        return digest(b"commitment", self._table, b"%d" % machine, nonce)
