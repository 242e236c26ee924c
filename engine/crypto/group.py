"""The prime-order subgroup of edwards25519, through libsodium, and hashing into it.

`mul` refuses any point that is non-canonical, of small order or outside the subgroup; `add` and
`sub` refuse only what is off the curve. So a verifier must pass every point it receives through
`mul`, and then needs no other validation. This takes PyNaCl 1.6.2 or later (CVE-2025-69277).
"""

import hashlib
import secrets
from collections.abc import Callable, Iterable
from functools import reduce
from typing import TypeAlias

from nacl.bindings import (
    crypto_core_ed25519_add,
    crypto_core_ed25519_from_uniform,
    crypto_core_ed25519_sub,
    crypto_scalarmult_ed25519_base_noclamp,
    crypto_scalarmult_ed25519_noclamp,
)
from nacl.exceptions import CryptoError

Point: TypeAlias = bytes
Scalar: TypeAlias = int

ORDER = 2**252 + 27742317777372353535851937790883648493
WORD = 32  # bytes in a point, and in a scalar
IDENTITY: Point = (1).to_bytes(WORD, "little")
PROTOCOL = b"cheat-cards/sealed/1"


class BadProof(Exception):
    """A refusal. `part` is "length", "point", "scalar", or the proof that failed."""

    def __init__(self, part: str) -> None:
        super().__init__(part)
        self.part = part


def base_mul(scalar: Scalar) -> Point:
    return _checked(crypto_scalarmult_ed25519_base_noclamp, write_scalar(scalar))


def mul(scalar: Scalar, point: Point) -> Point:
    return _checked(crypto_scalarmult_ed25519_noclamp, write_scalar(scalar), point)


def add(left: Point, right: Point) -> Point:
    return _checked(crypto_core_ed25519_add, left, right)


def sub(left: Point, right: Point) -> Point:
    return _checked(crypto_core_ed25519_sub, left, right)


def _checked(operation: Callable[..., bytes], *operands: bytes) -> Point:
    try:
        return operation(*operands)
    except CryptoError:
        raise BadProof("point") from None


def total(points: Iterable[Point]) -> Point:
    rest = iter(points)
    return reduce(add, rest, next(rest, IDENTITY))


def weighted_sum(weights: Iterable[Scalar], points: Iterable[Point]) -> Point:
    return total(mul(weight, point) for weight, point in zip(weights, points, strict=True))


def random_scalar() -> Scalar:
    return 1 + secrets.randbelow(ORDER - 1)


def random_scalars(count: int) -> list[Scalar]:
    return [random_scalar() for _ in range(count)]


def write_scalar(scalar: Scalar) -> bytes:
    return (scalar % ORDER).to_bytes(WORD, "little")


def read_scalar(word: bytes) -> Scalar:
    scalar = int.from_bytes(word, "little")
    if not 0 < scalar < ORDER:
        raise BadProof("scalar")
    return scalar


def words(data: bytes, count: int) -> list[bytes]:
    """The first `count` points or scalars in `data`, unchecked."""
    return [data[start : start + WORD] for start in range(0, count * WORD, WORD)]


def exact_words(data: bytes, count: int) -> list[bytes]:
    if len(data) != count * WORD:
        raise BadProof("length")
    return words(data, count)


def digest(domain: str, *parts: bytes) -> bytes:
    """Hash each part behind its length, so that bytes cannot slide from one part to the next."""
    framed = (len(part).to_bytes(8, "big") + part for part in (PROTOCOL, domain.encode(), *parts))
    return hashlib.sha512(b"".join(framed)).digest()


def hash_to_scalar(domain: str, *parts: bytes) -> Scalar:
    return 1 + int.from_bytes(digest(domain, *parts), "little") % (ORDER - 1)


def hash_to_point(domain: str, *parts: bytes) -> Point:
    """A point whose logarithm nobody knows, to the base or to any other such point."""
    return crypto_core_ed25519_from_uniform(digest(domain, *parts)[:WORD])


def hash_to_weights(statement: bytes, count: int) -> list[Scalar]:
    """Scalars that a prover cannot learn before settling the whole statement."""
    return [hash_to_scalar("weight", statement, index.to_bytes(4, "big")) for index in range(count)]
