"""Shuffling face-down cards, with proof that the same cards came out as went in.

The proof is Terelius and Wikström's ("Proofs of Restricted Shuffles", 2010), in the form given
by Haenni, Locher, Koenig and Dubuis ("Pseudo-Code Algorithms for Verifiable Re-encryption
Mix-Nets", 2017). The shuffler commits to a matrix, a hash then gives each input a weight, and
the shuffler shows that the matrix moves those weights so that:

1. each of its rows sums to one;
2. the moved weights keep their product, which with (1) makes it a permutation;
3. the outputs under the moved weights re-encrypt the inputs under the original ones.

For n cards the bytes are 32-byte words: 2n of outputs, n commitments to the matrix, n links of
the chain that carries the product, the challenge, and 2n + 4 responses.
"""

import secrets
from collections.abc import Sequence
from functools import cache, partial
from math import prod

from engine.crypto.elgamal import Ciphertext, flatten, reencrypt
from engine.crypto.group import (
    ORDER,
    WORD,
    Point,
    Scalar,
    add,
    base_mul,
    digest,
    exact_words,
    hash_to_point,
    hash_to_scalar,
    hash_to_weights,
    mul,
    random_scalars,
    sub,
    total,
    weighted_sum,
    words,
)
from engine.crypto.sigma import Claim

CHAIN_START = hash_to_point("chain")


@cache
def generator(position: int) -> Point:
    return hash_to_point("generator", position.to_bytes(4, "big"))


def shuffle_size(count: int) -> int:
    return (6 * count + 5) * WORD


def prove_shuffle(
    inputs: Sequence[Ciphertext], key: Point, context: bytes, seed: bytes | None = None
) -> tuple[list[Ciphertext], bytes]:
    """Shuffle one card or more. Returns the outputs, and the bytes that `verify_shuffle` takes.

    Given a secret `seed`, it makes a shuffle that `trace_shuffle` can follow with that seed.
    """
    if not inputs:
        raise ValueError("nothing to shuffle")
    sources = list(range(len(inputs)))
    secrets.SystemRandom().shuffle(sources)
    drawn = random_scalars(len(inputs)) if seed is None else _derive_masks(inputs, seed)
    masks = [drawn[source] for source in sources]
    outputs = [reencrypt(inputs[i], key, mask) for i, mask in zip(sources, masks, strict=True)]
    return outputs, _prove(inputs, outputs, sources, masks, key, context)


def verify_shuffle(
    inputs: Sequence[Ciphertext], key: Point, data: bytes, context: bytes
) -> list[Ciphertext]:
    n = len(inputs)
    fields = exact_words(data, shuffle_size(n) // WORD)
    outputs = read_shuffle(data, n)
    matrix, chain, proof = fields[2 * n : 3 * n], fields[3 * n : 4 * n], fields[4 * n :]
    statement = _statement(inputs, outputs, matrix, key, context)
    targets = _targets(inputs, matrix, chain, hash_to_weights(statement, n))
    _claim(statement, outputs, chain, key).verify(targets, proof)
    return outputs


def read_shuffle(data: bytes, count: int) -> list[Ciphertext]:
    """The outputs alone, unchecked: only for what this machine wrote."""
    points = words(data, 2 * count)
    return list(map(Ciphertext, points[::2], points[1::2]))


def trace_shuffle(
    inputs: Sequence[Ciphertext], outputs: Sequence[Ciphertext], seed: bytes
) -> dict[int, int]:
    """The position that each input went to. It is empty if the shuffle did not use this seed."""
    places = {output.ephemeral: place for place, output in enumerate(outputs)}
    masks = _derive_masks(inputs, seed)
    moved = (add(each.ephemeral, base_mul(mask)) for each, mask in zip(inputs, masks, strict=True))
    return {source: places[point] for source, point in enumerate(moved) if point in places}


def _derive_masks(inputs: Sequence[Ciphertext], seed: bytes) -> list[Scalar]:
    """They depend on every input, so that no two batches share a mask."""
    batch = digest("batch", seed, flatten(inputs))
    return [hash_to_scalar("mask", batch, at.to_bytes(4, "big")) for at in range(len(inputs))]


def _prove(
    inputs: Sequence[Ciphertext],
    outputs: Sequence[Ciphertext],
    sources: Sequence[int],
    masks: Sequence[Scalar],
    key: Point,
    context: bytes,
) -> bytes:
    """Prove that each outputs[i] is inputs[sources[i]] re-encrypted with masks[i]."""
    blinds, link_blinds = random_scalars(len(inputs)), random_scalars(len(inputs))
    matrix = _commit_to_matrix(sources, blinds)
    statement = _statement(inputs, outputs, matrix, key, context)
    weights = hash_to_weights(statement, len(inputs))
    moved = [weights[source] for source in sources]
    chain, chain_blind = _commit_to_product(moved, link_blinds)
    openings = [sum(blinds), chain_blind, _dot(weights, blinds), -_dot(moved, masks)]
    proof = _claim(statement, outputs, chain, key).prove([*openings, *moved, *link_blinds])
    return b"".join([flatten(outputs), *matrix, *chain, proof])


def _commit_to_matrix(sources: Sequence[int], blinds: Sequence[Scalar]) -> list[Point]:
    """For each input, the generator of the position that it goes to, blinded."""
    matrix = [base_mul(blind) for blind in blinds]
    for position, source in enumerate(sources):
        matrix[source] = add(matrix[source], generator(position))
    return matrix


def _commit_to_product(
    moved: Sequence[Scalar], blinds: Sequence[Scalar]
) -> tuple[list[Point], Scalar]:
    """A link for each running product of the moved weights, and the blind of the last link."""
    chain, last_blind = [CHAIN_START], 0
    for weight, blind in zip(moved, blinds, strict=True):
        chain.append(_link(chain[-1], weight, blind))
        last_blind = (last_blind * weight + blind) % ORDER
    return chain[1:], last_blind


def _link(previous: Point, weight: Scalar, blind: Scalar) -> Point:
    return add(mul(weight, previous), base_mul(blind))


def _dot(left: Sequence[Scalar], right: Sequence[Scalar]) -> Scalar:
    return sum(a * b for a, b in zip(left, right, strict=True))


def _statement(
    inputs: Sequence[Ciphertext],
    outputs: Sequence[Ciphertext],
    matrix: Sequence[Point],
    key: Point,
    context: bytes,
) -> bytes:
    return digest("shuffle", context, key, flatten(inputs), flatten(outputs), b"".join(matrix))


def _claim(
    statement: bytes, outputs: Sequence[Ciphertext], chain: Sequence[Point], key: Point
) -> Claim:
    # The chain depends on the weights, so it joins the statement only after they are drawn.
    with_chain = digest("shuffle chain", statement, *chain)
    return Claim("shuffle", with_chain, partial(_linear_map, outputs, chain, key))


def _linear_map(
    outputs: Sequence[Ciphertext], chain: Sequence[Point], key: Point, scalars: Sequence[Scalar]
) -> list[Point]:
    """Sends an honest shuffler's secrets to `_targets`, line for line."""
    n = len(outputs)
    sum_blind, chain_blind, weighted_blind, unmask, *rest = scalars
    moved, link_blinds = rest[:n], rest[n:]
    return [
        base_mul(sum_blind),
        base_mul(chain_blind),
        add(weighted_sum(moved, map(generator, range(n))), base_mul(weighted_blind)),
        add(weighted_sum(moved, (card.ephemeral for card in outputs)), base_mul(unmask)),
        add(weighted_sum(moved, (card.masked for card in outputs)), mul(unmask, key)),
        *map(_link, [CHAIN_START, *chain[:-1]], moved, link_blinds),
    ]


def _targets(
    inputs: Sequence[Ciphertext],
    matrix: Sequence[Point],
    chain: Sequence[Point],
    weights: Sequence[Scalar],
) -> list[Point]:
    return [
        sub(total(matrix), _generator_sum(len(inputs))),
        sub([CHAIN_START, *chain][-1], mul(prod(weights), CHAIN_START)),
        weighted_sum(weights, matrix),
        weighted_sum(weights, (card.ephemeral for card in inputs)),
        weighted_sum(weights, (card.masked for card in inputs)),
        *chain,
    ]


@cache
def _generator_sum(count: int) -> Point:
    return total(map(generator, range(count)))
