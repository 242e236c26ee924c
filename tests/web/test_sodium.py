"""The browser's libsodium gives PyNaCl's answers, and refuses what PyNaCl refuses."""

import sys
from unittest.mock import patch

import nacl.bindings
import nacl.exceptions
import nacl.signing
import pytest

from client.web.site.files import Site
from client.web.worker import sodium
from engine.crypto.group import IDENTITY, base_mul, write_scalar
from tests.web.puppet import PLAIN_WORKER

ORDER_TWO = (2**255 - 20).to_bytes(32, "little")
GOOD = base_mul(7)
OUTSIDE_THE_SUBGROUP = nacl.bindings.crypto_core_ed25519_add(GOOD, ORDER_TWO)
WORDS = (
    GOOD,
    IDENTITY,
    ORDER_TWO,
    OUTSIDE_THE_SUBGROUP,
    bytes(32),
    b"\2" + bytes(31),
    b"\xff" * 32,
)


def outcome(function, *operands):
    try:
        return function(*operands)
    except (nacl.exceptions.CryptoError, sodium.CryptoError):
        return "refused"


def test_both_agree(database, friend):
    page = friend().page
    page.add_init_script(PLAIN_WORKER)
    page.goto(database.page)
    script = f"/{Site().version}/worker/sodium.js"
    operate = page.evaluate_handle("url => import(url).then((it) => it.loadSodium())", script)
    with patch.dict(sys.modules):
        sodium.install(lambda *given: operate.evaluate("(run, given) => run(...given)", [*given]))
        bindings, signing = sys.modules["nacl.bindings"], sys.modules["nacl.signing"]

    for name in sodium.GROUP_FUNCTIONS:
        first = () if name.endswith(("uniform", "base_noclamp")) else (write_scalar(5),)
        first = (GOOD,) if name.endswith(("add", "sub")) else first
        for word in (*WORDS, GOOD[:31]):
            ours, theirs = getattr(bindings, name), getattr(nacl.bindings, name)
            assert outcome(ours, *first, word) == outcome(theirs, *first, word), (name, word)

    key, message = signing.SigningKey(GOOD), bytes(range(32))
    signature = key.sign(message).signature
    assert signature == nacl.signing.SigningKey(GOOD).sign(message).signature
    key.verify_key.verify(message, signature)
    for forged in ((message[::-1], signature), (message, signature[::-1]), (message, b"")):
        with pytest.raises(sodium.CryptoError):
            key.verify_key.verify(*forged)
