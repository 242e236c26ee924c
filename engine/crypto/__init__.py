"""The cryptography of sealed cards: keys, shuffles and shares, each with its proof.

The scheme is Barnett and Smart's ("Mental Poker Revisited", 2003). This code is unaudited, and
its scalar arithmetic is Python's, which does not run in constant time: it is not for money.

Each `verify_*` takes untrusted bytes and raises nothing but `BadProof`. A proof holds only under
the `context` it was made for, so a context should name the table, deal, step and prover.
"""

from engine.crypto.elgamal import (
    Ciphertext,
    decrypt,
    derive_secret,
    face_point,
    joint_key,
    plain_deck,
    public_key,
    share,
)
from engine.crypto.group import BadProof, Point, Scalar
from engine.crypto.proofs import prove_key, prove_shares, read_shares, verify_key, verify_shares
from engine.crypto.shuffle import (
    prove_shuffle,
    read_shuffle,
    shuffle_size,
    trace_shuffle,
    verify_shuffle,
)
from engine.crypto.tags import prove_blinding, verify_blinding

__all__ = [
    "BadProof",
    "Ciphertext",
    "Point",
    "Scalar",
    "decrypt",
    "derive_secret",
    "face_point",
    "joint_key",
    "plain_deck",
    "prove_blinding",
    "prove_key",
    "prove_shares",
    "prove_shuffle",
    "public_key",
    "read_shares",
    "read_shuffle",
    "share",
    "shuffle_size",
    "trace_shuffle",
    "verify_blinding",
    "verify_key",
    "verify_shares",
    "verify_shuffle",
]
