from random import Random

import pytest

from engine import crypto
from engine.crypto import BadProof, Ciphertext
from engine.crypto.elgamal import reencrypt
from engine.crypto.group import IDENTITY, WORD, base_mul, mul, words, write_scalar

SECRETS = [crypto.derive_secret(b"seed", name) for name in (b"ann", b"bo")]
KEY = crypto.joint_key([crypto.public_key(secret) for secret in SECRETS])
PUBLIC = crypto.public_key(SECRETS[0])
FACES = [crypto.face_point(label) for label in ("S2", "H9", "S2", "CK")]
DECK = [
    reencrypt(c, KEY, Random(n).getrandbits(200))
    for n, c in enumerate(crypto.plain_deck(FACES, KEY))
]
PROOF = crypto.prove_blinding(SECRETS[0], DECK, b"here")


def tags():
    ciphers = DECK
    for secret in SECRETS:
        data = crypto.prove_blinding(secret, ciphers, b"here")
        ciphers = crypto.verify_blinding(crypto.public_key(secret), ciphers, data, b"here")
    return [cipher.masked for cipher in ciphers]


def test_equal_cards_get_equal_tags_which_are_new_each_time():
    first = tags()
    assert first[0] == first[2]
    assert len({*first, *tags(), *FACES}) == 9


@pytest.mark.parametrize("at", range(len(PROOF) // WORD))
@pytest.mark.parametrize("word", [base_mul(7), write_scalar(7), IDENTITY, bytes(WORD)])
def test_each_altered_field_is_refused(at, word):
    fields = words(PROOF, len(PROOF) // WORD)
    fields[at] = word
    with pytest.raises(BadProof):
        crypto.verify_blinding(PUBLIC, DECK, b"".join(fields), b"here")


@pytest.mark.parametrize(
    "arguments",
    [
        (crypto.public_key(SECRETS[1]), DECK, PROOF, b"here"),
        (PUBLIC, DECK[::-1], PROOF, b"here"),
        (PUBLIC, DECK, PROOF, b"elsewhere"),
        (PUBLIC, DECK, PROOF[:-1], b"here"),
        (PUBLIC, DECK, PROOF + bytes(WORD), b"here"),
        (PUBLIC, DECK, PROOF[2 * WORD : 4 * WORD] + PROOF[: 2 * WORD] + PROOF[4 * WORD :], b"here"),
    ],
    ids=["key", "inputs", "context", "short", "long", "outputs exchanged"],
)
def test_a_proof_holds_only_for_what_it_was_made_for(arguments):
    with pytest.raises(BadProof):
        crypto.verify_blinding(*arguments)


def test_one_card_cannot_be_blinded_by_another_number_than_the_rest(monkeypatch):
    """Its tag would then match nothing, and the deck would have that card twice."""
    factors = iter((2, 1, 1, 1))

    def outputs_with_one_doubled(ephemeral, masked):
        factor = next(factors)
        return Ciphertext(mul(factor, ephemeral), mul(factor, masked))

    monkeypatch.setattr("engine.crypto.tags.Ciphertext", outputs_with_one_doubled)
    data = crypto.prove_blinding(SECRETS[0], DECK, b"here")
    with pytest.raises(BadProof):
        crypto.verify_blinding(PUBLIC, DECK, data, b"here")
