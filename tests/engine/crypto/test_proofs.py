import random

import pytest

from engine import crypto
from engine.crypto import BadProof, Ciphertext, proofs, sigma
from engine.crypto.elgamal import reencrypt
from engine.crypto.group import add, base_mul, hash_to_weights, mul, sub, write_scalar

CONTEXT = b"table 1, deal 1, step 1"
SECRETS = [crypto.derive_secret(bytes([machine]), CONTEXT) for machine in range(3)]
PUBLICS = [crypto.public_key(secret) for secret in SECRETS]
SECRET, PUBLIC = SECRETS[0], PUBLICS[0]
KEY = crypto.joint_key(PUBLICS)
FACES = [crypto.face_point(label) for label in ("AS", "KH", "7C")]
CARDS = [reencrypt(card, KEY, 5 + i) for i, card in enumerate(crypto.plain_deck(FACES, KEY))]
SHARES = [crypto.share(SECRET, card) for card in CARDS]
ERROR = base_mul(99)


def claim_for(shares):
    return proofs._shares_claim(PUBLIC, CARDS[: len(shares)], shares, CONTEXT)


def assert_refused(shares, secret=SECRET):
    """Even with a proof made afresh for these very shares."""
    data = b"".join(shares) + claim_for(shares).prove([secret])
    with pytest.raises(BadProof, match="shares"):
        crypto.verify_shares(PUBLIC, CARDS[: len(shares)], data, CONTEXT)


def test_a_key_is_accepted_in_its_own_context_only():
    data = crypto.prove_key(SECRET, CONTEXT)
    assert crypto.verify_key(data, CONTEXT) == PUBLIC
    with pytest.raises(BadProof, match="key"):
        crypto.verify_key(data, b"table 1, deal 2, step 1")


def test_a_key_built_to_cancel_another_is_refused():
    rogue = sub(base_mul(7), PUBLIC)
    for proof in proofs._key_claim(rogue, CONTEXT).prove([7]), crypto.prove_key(7, CONTEXT)[32:]:
        with pytest.raises(BadProof, match="key"):
            crypto.verify_key(rogue + proof, CONTEXT)


def test_a_proof_cannot_be_shifted_onto_a_related_key():
    """This forgery works whenever the challenge leaves the key out."""
    data = crypto.prove_key(SECRET, CONTEXT)
    challenge, response = (int.from_bytes(data[at : at + 32], "little") for at in (32, 64))
    shifted = add(PUBLIC, base_mul(7)) + data[32:64] + write_scalar(response + 7 * challenge)
    with pytest.raises(BadProof, match="key"):
        crypto.verify_key(shifted, CONTEXT)


@pytest.mark.parametrize("keys", [[], [PUBLIC, PUBLIC], [PUBLIC, mul(-1, PUBLIC)]])
def test_copied_or_cancelling_keys_make_no_joint_key(keys):
    with pytest.raises(BadProof, match="key"):
        crypto.joint_key(keys)


def test_a_commitment_that_comes_to_the_identity_is_refused():
    claim = proofs._key_claim(PUBLIC, CONTEXT)
    challenge = claim._challenge([sigma.IDENTITY])
    with pytest.raises(BadProof, match="key"):
        crypto.verify_key(
            PUBLIC + write_scalar(challenge) + write_scalar(challenge * SECRET), CONTEXT
        )


@pytest.mark.parametrize("count", range(4))
def test_honest_shares_are_accepted(count):
    data = crypto.prove_shares(SECRET, CARDS[:count], CONTEXT)
    assert len(data) == 32 * count + 64
    assert crypto.verify_shares(PUBLIC, CARDS[:count], data, CONTEXT) == SHARES[:count]
    assert crypto.read_shares(data, count) == SHARES[:count]


def test_a_card_needs_every_share():
    shares = [crypto.share(secret, CARDS[1]) for secret in SECRETS]
    assert crypto.decrypt(CARDS[1], iter(shares)) == FACES[1]
    for missing in range(3):
        assert crypto.decrypt(CARDS[1], shares[:missing] + shares[missing + 1 :]) not in FACES


def test_decrypting_to_the_identity_does_not_raise():
    assert crypto.decrypt(CARDS[0], [CARDS[0].masked]) == sigma.IDENTITY


@pytest.mark.parametrize("count", [1, 3])
def test_shares_under_another_key_are_refused(count):
    assert_refused([crypto.share(SECRETS[1], card) for card in CARDS[:count]], SECRETS[1])


@pytest.mark.parametrize(("count", "bad"), [(1, 0), (2, 1), (3, 0), (3, 1), (3, 2)])
def test_one_bad_share_spoils_the_batch(count, bad):
    assert_refused([add(s, ERROR) if i == bad else s for i, s in enumerate(SHARES[:count])])


def test_exchanged_shares_are_refused():
    assert_refused(SHARES[::-1])


def test_errors_that_cancel_in_a_plain_sum_are_refused():
    assert_refused([add(SHARES[0], ERROR), sub(SHARES[1], ERROR), SHARES[2]])


def test_errors_that_cancel_under_the_honest_weights_are_refused():
    """This forgery works whenever the weights leave the shares out."""
    first, second = hash_to_weights(claim_for(SHARES[:2]).statement, 2)
    assert_refused([add(SHARES[0], mul(second, ERROR)), sub(SHARES[1], mul(first, ERROR))])


@pytest.mark.parametrize(
    ("public", "cards", "context"),
    [
        (PUBLICS[1], CARDS, CONTEXT),
        (PUBLIC, CARDS[::-1], CONTEXT),
        (PUBLIC, [Ciphertext(CARDS[0].ephemeral, ERROR), *CARDS[1:]], CONTEXT),
        (PUBLIC, CARDS, b"another step"),
    ],
    ids=["key", "order", "masked face", "context"],
)
def test_shares_are_bound_to_their_whole_statement(public, cards, context):
    with pytest.raises(BadProof, match="shares"):
        crypto.verify_shares(public, cards, crypto.prove_shares(SECRET, CARDS, CONTEXT), context)


@pytest.mark.parametrize(
    "prove",
    [
        lambda: crypto.prove_key(SECRET, CONTEXT),
        lambda: crypto.prove_shares(SECRET, CARDS, CONTEXT),
    ],
    ids=["key", "shares"],
)
def test_nonces_never_repeat_whatever_the_game_seed(prove):
    """The statement is the same each time, so a repeated nonce would repeat the proof."""
    seen = set()
    for _ in range(30):
        random.seed(0)
        seen.add(prove())
    assert len(seen) == 30
