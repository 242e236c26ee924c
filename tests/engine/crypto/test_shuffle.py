import random
from collections import Counter
from itertools import permutations

import pytest

from engine import crypto
from engine.crypto import BadProof, Ciphertext, shuffle
from engine.crypto.elgamal import flatten, reencrypt
from engine.crypto.group import (
    ORDER,
    add,
    base_mul,
    hash_to_weights,
    random_scalars,
    sub,
    weighted_sum,
    words,
)

CONTEXT = b"table 1, deal 1, step 1"
SECRET = crypto.derive_secret(b"seed", CONTEXT)
KEY = crypto.public_key(SECRET)
FACES = [crypto.face_point(label) for label in ("AS", "KH", "7C")]
DECK = [reencrypt(card, KEY, 5 + i) for i, card in enumerate(crypto.plain_deck(FACES, KEY))]
JOKER = crypto.plain_deck([crypto.face_point("joker")], KEY)[0]
ERROR = base_mul(99)


def faces_of(cards, secrets=(SECRET,)):
    return [crypto.decrypt(card, [crypto.share(x, card) for x in secrets]) for card in cards]


@pytest.mark.parametrize("count", [1, 2, 3, 52, 260])
def test_a_shuffle_keeps_the_faces_and_renews_every_point(count):
    faces = [crypto.face_point(str(n % 52)) for n in range(count)]
    deck = crypto.plain_deck(faces, KEY)
    outputs, data = crypto.prove_shuffle(deck, KEY, CONTEXT)
    assert len(data) == crypto.shuffle_size(count)
    assert crypto.verify_shuffle(deck, KEY, data, CONTEXT) == outputs
    assert crypto.read_shuffle(data, count) == outputs
    assert Counter(faces_of(outputs)) == Counter(faces)
    fresh = {point for card in outputs for point in card} - {p for card in deck for p in card}
    assert len(fresh) == 2 * count


def test_machines_shuffle_in_turn_under_their_joint_key():
    secrets = random_scalars(3)
    key = crypto.joint_key([crypto.public_key(secret) for secret in secrets])
    deck = crypto.plain_deck(FACES * 2, key)
    assert faces_of(deck, secrets) == FACES * 2
    for _ in secrets:
        deck = crypto.verify_shuffle(deck, key, crypto.prove_shuffle(deck, key, b"")[1], b"")
    assert Counter(faces_of(deck, secrets)) == Counter(FACES * 2)


def test_no_cards_are_no_shuffle():
    with pytest.raises(ValueError, match="nothing"):
        crypto.prove_shuffle([], KEY, CONTEXT)


RIGS = {
    "duplicate": lambda a, b, c: [a, reencrypt(a, KEY, 1), c],
    "substitute": lambda a, b, c: [a, JOKER, c],
    "reorder": lambda a, b, c: [b, a, c],
    "faces that cancel": lambda a, b, c: [
        a._replace(masked=add(a.masked, ERROR)),
        b._replace(masked=sub(b.masked, ERROR)),
        c,
    ],
    "ephemerals that cancel": lambda a, b, c: [
        a._replace(ephemeral=add(a.ephemeral, ERROR)),
        b._replace(ephemeral=sub(b.ephemeral, ERROR)),
        c,
    ],
}


@pytest.mark.parametrize("rig", RIGS.values(), ids=RIGS)
def test_rigged_outputs_are_refused_whether_proved_before_or_after(rig):
    sources, masks = [2, 0, 1], random_scalars(3)
    honest = [reencrypt(DECK[i], KEY, mask) for i, mask in zip(sources, masks, strict=True)]
    data = shuffle._prove(DECK, honest, sources, masks, KEY, CONTEXT)
    assert crypto.verify_shuffle(DECK, KEY, data, CONTEXT) == honest
    rigged = rig(*honest)
    spliced = flatten(rigged) + data[len(flatten(rigged)) :]
    for forgery in spliced, shuffle._prove(DECK, rigged, sources, masks, KEY, CONTEXT):
        with pytest.raises(BadProof, match="shuffle"):
            crypto.verify_shuffle(DECK, KEY, forgery, CONTEXT)


def blend(rows, committed=None):
    """Move the weights of two cards by any matrix, with outputs and a proof made to match."""
    (a, b), (c, d) = rows
    scale = pow(a * d - b * c, -1, ORDER)
    inverse = [[d * scale, -c * scale], [-b * scale, a * scale]]

    def combine(weights, points):
        terms = [(w, p) for w, p in zip(weights, points, strict=True) if w]
        return weighted_sum(*zip(*terms, strict=True))

    inputs, generators = DECK[:2], [shuffle.generator(0), shuffle.generator(1)]
    halves = list(zip(*inputs, strict=True))
    outputs = [reencrypt(Ciphertext(*(combine(r, h) for h in halves)), KEY, 3) for r in inverse]
    columns = zip(*(committed or rows), strict=True)
    matrix = [add(combine(column, generators), base_mul(5)) for column in columns]
    statement = shuffle._statement(inputs, outputs, matrix, KEY, CONTEXT)
    weights = hash_to_weights(statement, 2)
    moved = [shuffle._dot(row, weights) for row in rows]
    chain, chain_blind = shuffle._commit_to_product(moved, [7, 8])
    witness = [10, chain_blind, 5 * sum(weights), -3 * sum(moved), *moved, 7, 8]
    proof = shuffle._claim(statement, outputs, chain, KEY).prove(witness)
    return b"".join([flatten(outputs), *matrix, *chain, proof])


def test_only_a_committed_permutation_may_move_the_cards():
    """Each forgery satisfies every equation but one."""
    swap = [[0, 1], [1, 0]]
    assert faces_of(crypto.verify_shuffle(DECK[:2], KEY, blend(swap), CONTEXT)) == FACES[1::-1]
    wrong_sums = blend([[2, 0], [0, pow(2, -1, ORDER)]])
    wrong_product = blend([[2, -1], [-1, 2]])
    wrong_commitment = blend(swap, committed=[[1, 0], [0, 1]])
    for forgery in wrong_sums, wrong_product, wrong_commitment:
        with pytest.raises(BadProof, match="shuffle"):
            crypto.verify_shuffle(DECK[:2], KEY, forgery, CONTEXT)


@pytest.mark.parametrize(
    ("inputs", "key", "context"),
    [
        (DECK[::-1], KEY, CONTEXT),
        ([JOKER, *DECK[1:]], KEY, CONTEXT),
        (DECK, ERROR, CONTEXT),
        (DECK, KEY, b"another step"),
    ],
    ids=["order", "inputs", "key", "context"],
)
def test_a_shuffle_holds_for_its_own_statement_only(inputs, key, context):
    with pytest.raises(BadProof, match="shuffle"):
        crypto.verify_shuffle(inputs, key, crypto.prove_shuffle(DECK, KEY, CONTEXT)[1], context)


def test_weights_and_challenge_hash_all_that_the_shuffler_chooses():
    usual = [DECK, DECK, FACES, KEY, CONTEXT]
    other = [DECK[::-1], DECK[::-1], FACES[::-1], ERROR, b""]
    statements = {
        shuffle._statement(*usual[:i], *other[i : i + 1], *usual[i + 1 :]) for i in range(6)
    }
    assert len(statements) == 6
    claims = [shuffle._claim(s, DECK, chain, KEY) for s in statements for chain in (FACES, [KEY])]
    challenges = {claim._challenge([KEY, last]) for claim in claims for last in (KEY, ERROR)}
    assert len(challenges) == 24


def test_no_word_of_a_shuffle_ever_repeats_whatever_the_game_seed():
    seen = []
    for _ in range(10):
        random.seed(0)
        data = crypto.prove_shuffle(DECK, KEY, CONTEXT)[1]
        seen += words(data, len(data) // 32)
    assert len(set(seen)) == len(seen)


def test_every_order_is_equally_likely(monkeypatch):
    monkeypatch.setattr(shuffle, "reencrypt", lambda card, key, mask: card)
    monkeypatch.setattr(shuffle, "_prove", lambda *_: b"")
    orders = Counter(tuple(crypto.prove_shuffle(DECK, KEY, CONTEXT)[0]) for _ in range(12_000))
    chi_squared = sum((orders[order] - 2000) ** 2 / 2000 for order in permutations(DECK))
    # A fair shuffle fails once in 10^9 runs; swapping each card with any card scores about 150.
    assert chi_squared < 51
