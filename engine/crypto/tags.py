"""Telling which ciphertexts hold the same card, without telling which card that is.

Each machine in turn takes its own key off every ciphertext, and multiplies what is left by a fresh
secret. After the last, a card's `masked` half is its face times a number that nobody knows: its
tag. One proof covers all the cards, batched as those of shares are.
"""

from collections.abc import Sequence

from engine.crypto.elgamal import Ciphertext, flatten, public_key
from engine.crypto.group import (
    ORDER,
    Point,
    Scalar,
    add,
    base_mul,
    digest,
    exact_words,
    hash_to_weights,
    mul,
    random_scalar,
    sub,
    weighted_sum,
)
from engine.crypto.shuffle import read_shuffle
from engine.crypto.sigma import Claim

PROOF_WORDS = 4  # the blinding's commitment, a challenge and two responses


def prove_blinding(secret: Scalar, inputs: Sequence[Ciphertext], context: bytes) -> bytes:
    """Each (E, M) as (zE, z(M - xE)), where x is the secret key and z is fresh. Then the proof."""
    blind = random_scalar()
    outputs = [Ciphertext(mul(blind, e), mul(blind, sub(m, mul(secret, e)))) for e, m in inputs]
    commitment = base_mul(blind)
    claim, _weights, _ephemeral = _claim(public_key(secret), inputs, outputs, commitment, context)
    return flatten(outputs) + commitment + claim.prove([secret, pow(blind, -1, ORDER)])


def verify_blinding(
    public: Point, inputs: Sequence[Ciphertext], data: bytes, context: bytes
) -> list[Ciphertext]:
    commitment, *proof = exact_words(data, 2 * len(inputs) + PROOF_WORDS)[-PROOF_WORDS:]
    outputs = read_shuffle(data, len(inputs))
    claim, weights, ephemeral = _claim(public, inputs, outputs, commitment, context)
    masked = weighted_sum(weights, [each.masked for each in inputs])
    claim.verify([public, base_mul(1), ephemeral, masked], proof)
    return outputs


def _claim(
    public: Point,
    inputs: Sequence[Ciphertext],
    outputs: Sequence[Ciphertext],
    commitment: Point,
    context: bytes,
) -> tuple[Claim, list[Scalar], Point]:
    """That 1/z and the key turn a random combination of the outputs back into that of the inputs.

    The commitment fixes z before the weights are known. Also returned are the weights, and the
    inputs' combined ephemeral half.
    """
    statement = digest("blinding", context, public, commitment, flatten(inputs), flatten(outputs))
    weights = hash_to_weights(statement, len(inputs))
    ephemeral = weighted_sum(weights, [each.ephemeral for each in inputs])
    new_ephemeral = weighted_sum(weights, [each.ephemeral for each in outputs])
    new_masked = weighted_sum(weights, [each.masked for each in outputs])

    def linear_map(scalars: Sequence[Scalar]) -> list[Point]:
        key, unblind = scalars
        return [
            base_mul(key),
            mul(unblind, commitment),
            mul(unblind, new_ephemeral),
            add(mul(unblind, new_masked), mul(key, ephemeral)),
        ]

    return Claim("blinding", statement, linear_map), weights, ephemeral
