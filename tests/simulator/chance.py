"""Making the product repeat itself, from outside: it has no switch for that."""

import random
from contextlib import ExitStack, contextmanager
from functools import cache
from unittest.mock import patch

from engine.crypto import elgamal, group, shuffle


@contextmanager
def seeded(seed):
    """All system randomness, and so every key and card, comes from the seed."""
    before = random.getstate()
    random.seed(seed)
    with patch("random._urandom", random.Random(f"system {seed}").randbytes):
        yield
    random.setstate(before)


def shared_work():
    """The real group. Machines in one process check the same proofs, so each product is kept."""
    names = "crypto_scalarmult_ed25519_noclamp", "crypto_scalarmult_ed25519_base_noclamp"
    names += "crypto_core_ed25519_add", "crypto_core_ed25519_sub"
    return patch.multiple(group, **{name: cache(getattr(group, name)) for name in names})


@contextmanager
def toy_group():
    """The same proofs over plain integers, which hide nothing and are many times quicker.

    A point is its own logarithm, plus one so that the identity is written as the curve's is.
    """

    def log(point):
        return int.from_bytes(point, "little") - 1

    def point(number):
        return (number % group.ORDER + 1).to_bytes(32, "little")

    operations = {
        "crypto_core_ed25519_add": lambda a, b: point(log(a) + log(b)),
        "crypto_core_ed25519_sub": lambda a, b: point(log(a) - log(b)),
        "crypto_core_ed25519_from_uniform": lambda data: point(log(data)),
        "crypto_scalarmult_ed25519_base_noclamp": lambda scalar: point(log(scalar) + 1),
        "crypto_scalarmult_ed25519_noclamp": lambda scalar, p: point((log(scalar) + 1) * log(p)),
    }
    with ExitStack() as stack:
        stack.enter_context(patch.multiple(group, **operations))
        for cached in (elgamal.face_point, shuffle.generator, shuffle._generator_sum):
            cached.cache_clear()
            stack.callback(cached.cache_clear)
        yield
