"""Proofs that a machine holds its key, and that its shares were made with that key.

The first is Schnorr's ("Efficient Signature Generation by Smart Cards", 1991). The second is
Chaum and Pedersen's ("Wallet Databases with Observers", 1992), run once on a random combination
of the shares, after Bellare, Garay and Rabin ("Fast Batch Verification for Modular
Exponentiation and Digital Signatures", 1998).
"""

from collections.abc import Sequence

from engine.crypto.elgamal import Ciphertext, flatten, public_key, share
from engine.crypto.group import (
    Point,
    Scalar,
    base_mul,
    digest,
    exact_words,
    hash_to_weights,
    mul,
    weighted_sum,
    words,
)
from engine.crypto.sigma import Claim

PROOF_WORDS = 2  # a challenge and a response


def prove_key(secret: Scalar, context: bytes) -> bytes:
    """The public key, then proof of knowing its secret."""
    public = public_key(secret)
    return public + _key_claim(public, context).prove([secret])


def verify_key(data: bytes, context: bytes) -> Point:
    public, *proof = exact_words(data, 1 + PROOF_WORDS)
    _key_claim(public, context).verify([public], proof)
    return public


def _key_claim(public: Point, context: bytes) -> Claim:
    return Claim("key", digest("key", context, public), lambda x: [base_mul(x[0])])


def prove_shares(secret: Scalar, ciphertexts: Sequence[Ciphertext], context: bytes) -> bytes:
    """One share per ciphertext, then a single proof for them all."""
    shares = [share(secret, ciphertext) for ciphertext in ciphertexts]
    claim = _shares_claim(public_key(secret), ciphertexts, shares, context)
    return b"".join(shares) + claim.prove([secret])


def verify_shares(
    public: Point, ciphertexts: Sequence[Ciphertext], data: bytes, context: bytes
) -> list[Point]:
    fields = exact_words(data, len(ciphertexts) + PROOF_WORDS)
    shares, proof = fields[:-PROOF_WORDS], fields[-PROOF_WORDS:]
    claim = _shares_claim(public, ciphertexts, shares, context)
    claim.verify([public, *_fold(claim.statement, shares)], proof)
    return shares


def read_shares(data: bytes, count: int) -> list[Point]:
    """The shares alone, unchecked: only for what this machine wrote."""
    return words(data, count)


def _shares_claim(
    public: Point, ciphertexts: Sequence[Ciphertext], shares: Sequence[Point], context: bytes
) -> Claim:
    statement = digest("shares", context, public, flatten(ciphertexts), b"".join(shares))
    bases = _fold(statement, [ciphertext.ephemeral for ciphertext in ciphertexts])
    return Claim(
        "shares", statement, lambda x: [base_mul(x[0]), *(mul(x[0], base) for base in bases)]
    )


def _fold(statement: bytes, points: list[Point]) -> list[Point]:
    """Reduce a batch to at most one point, under weights that keep errors from cancelling."""
    if len(points) <= 1:
        return points
    return [weighted_sum(hash_to_weights(statement, len(points)), points)]
