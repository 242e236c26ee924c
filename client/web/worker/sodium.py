"""The few parts of PyNaCl that the engine uses, over the same libsodium built for a browser."""

import sys
from collections.abc import Callable
from types import ModuleType, SimpleNamespace

Operate = Callable[[str, str], str]
"""Takes a function's name and its operands, in hex with spaces between. Empty means refused."""

GROUP_FUNCTIONS = (
    "crypto_core_ed25519_add",
    "crypto_core_ed25519_sub",
    "crypto_core_ed25519_from_uniform",
    "crypto_scalarmult_ed25519_noclamp",
    "crypto_scalarmult_ed25519_base_noclamp",
)
WORD, SIGNATURE = 32, 64


class CryptoError(Exception):
    pass


def install(operate: Operate) -> None:
    """Call this before the engine is imported."""

    def call(name: str, *operands: bytes) -> bytes:
        if not (result := operate(name, " ".join(map(bytes.hex, operands)))):
            raise CryptoError(name)
        return bytes.fromhex(result)

    def group_function(name: str) -> Callable[..., bytes]:
        def function(*operands: bytes) -> bytes:
            if set(map(len, operands)) != {WORD}:
                raise CryptoError(name)
            return call(name, *operands)

        return function

    class VerifyKey:
        def __init__(self, key: bytes) -> None:
            self._key = key

        def __bytes__(self) -> bytes:
            return self._key

        def verify(self, message: bytes, signature: bytes) -> None:
            if (len(self._key), len(message), len(signature)) != (WORD, WORD, SIGNATURE):
                raise CryptoError("verify")
            call("verify", signature, message, self._key)

    class SigningKey:
        def __init__(self, seed: bytes) -> None:
            self._secret = call("key_pair", seed)
            self.verify_key = VerifyKey(self._secret[WORD:])

        def sign(self, message: bytes) -> SimpleNamespace:
            assert len(message) == WORD, "the engine signs only hashes"
            return SimpleNamespace(signature=call("sign", message, self._secret))

    modules: dict[str, dict[str, object]] = {
        "nacl": {},
        "nacl.bindings": {name: group_function(name) for name in GROUP_FUNCTIONS},
        "nacl.exceptions": {"CryptoError": CryptoError},
        "nacl.signing": {"SigningKey": SigningKey, "VerifyKey": VerifyKey},
    }
    for name, contents in modules.items():
        sys.modules[name] = module = ModuleType(name)
        vars(module).update(contents)
