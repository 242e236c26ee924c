"""The one proof behind all three: "I know scalars that this linear map sends to these points."

The general form is Maurer's ("Unifying Zero-Knowledge Proofs of Knowledge", 2009). The challenge
hashes the statement as well as the commitments, for the reasons in Bernhard, Pereira and
Warinschi, "How not to Prove Yourself" (2012).

A proof is the challenge, then one response per secret. The verifier works the commitments out
instead of receiving them, which leaves fewer points to send and to validate.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.crypto.group import (
    IDENTITY,
    BadProof,
    Point,
    Scalar,
    hash_to_scalar,
    mul,
    random_scalars,
    read_scalar,
    sub,
    write_scalar,
)


class Claim(NamedTuple):
    name: str
    statement: bytes  # a digest of the context and of all that fixes the map and its targets
    linear_map: Callable[[Sequence[Scalar]], list[Point]]

    def prove(self, witness: Sequence[Scalar]) -> bytes:
        nonces = random_scalars(len(witness))
        challenge = self._challenge(self.linear_map(nonces))
        responses = (n + challenge * w for n, w in zip(nonces, witness, strict=True))
        return b"".join(map(write_scalar, (challenge, *responses)))

    def verify(self, targets: Sequence[Point], proof: Sequence[bytes]) -> None:
        """Check the proof. Every target is multiplied, and so validated, on the way."""
        challenge, *responses = map(read_scalar, proof)
        commitments = [
            sub(image, mul(challenge, target))
            for image, target in zip(self.linear_map(responses), targets, strict=True)
        ]
        if IDENTITY in commitments or challenge != self._challenge(commitments):
            raise BadProof(self.name)

    def _challenge(self, commitments: Sequence[Point]) -> Scalar:
        return hash_to_scalar("challenge", self.statement, *commitments)
