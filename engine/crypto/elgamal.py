"""ElGamal encryption of card faces under a key that all machines hold together.

After ElGamal, "A Public Key Cryptosystem and a Signature Scheme Based on Discrete Logarithms"
(1985), used for cards as in Barnett and Smart, "Mental Poker Revisited" (2003).
"""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from typing import NamedTuple

from engine.crypto.group import (
    IDENTITY,
    BadProof,
    Point,
    Scalar,
    add,
    base_mul,
    hash_to_point,
    hash_to_scalar,
    mul,
    sub,
    total,
)


class Ciphertext(NamedTuple):
    """A face-down card: (r·G, face + r·key) for some scalar r."""

    ephemeral: Point
    masked: Point


@cache
def face_point(label: str) -> Point:
    return hash_to_point("face", label.encode())


def derive_secret(seed: bytes, context: bytes) -> Scalar:
    """The secret key for one context, from a seed that is itself random and secret."""
    return hash_to_scalar("secret", seed, context)


def public_key(secret: Scalar) -> Point:
    return base_mul(secret)


def joint_key(keys: Sequence[Point]) -> Point:
    """The sum of keys that passed `verify_key`. A copied key, or keys that cancel, are refused."""
    key = total(keys)
    if key == IDENTITY or len(set(keys)) != len(keys):
        raise BadProof("key")
    return key


def plain_deck(faces: Sequence[Point], key: Point) -> list[Ciphertext]:
    """The faces encrypted with r = 1: the same on every machine, and no secret until shuffled."""
    base = base_mul(1)
    return [Ciphertext(base, add(face, key)) for face in faces]


def reencrypt(ciphertext: Ciphertext, key: Point, mask: Scalar) -> Ciphertext:
    return Ciphertext(
        add(ciphertext.ephemeral, base_mul(mask)), add(ciphertext.masked, mul(mask, key))
    )


def share(secret: Scalar, ciphertext: Ciphertext) -> Point:
    return mul(secret, ciphertext.ephemeral)


def decrypt(ciphertext: Ciphertext, shares: Iterable[Point]) -> Point:
    """The face, given every machine's share; given fewer, a point that means nothing."""
    return reduce(sub, shares, ciphertext.masked)


def flatten(ciphertexts: Iterable[Ciphertext]) -> bytes:
    return b"".join(point for ciphertext in ciphertexts for point in ciphertext)
