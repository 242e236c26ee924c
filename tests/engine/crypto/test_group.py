import pytest

from engine.crypto import BadProof, derive_secret, face_point, public_key
from engine.crypto.group import IDENTITY, ORDER, add, base_mul, digest, mul, total
from engine.crypto.shuffle import CHAIN_START, generator


def test_pinned_vectors():
    """A change here makes every stored sealed game unreadable."""
    key = public_key(derive_secret(b"seed", b"deal"))
    points = [face_point("AS"), generator(0), generator(799), CHAIN_START, key]
    assert [point.hex() for point in points] == [
        "736bd5d133a9ca9f13d3aba95524f6798c949471e3a411ebf2b10cb66665ec0a",
        "5e0fe76e8d29f406e02ac6ea55fbe656903d2d818aaf0557e1d4b0f2c7fbc447",
        "46051f1cbe9fe5a496a41a98f4e71c15ef8f5450b988bca7406570b5b1a3bb52",
        "ee32ec3640d40e82942268cd3f5d9ce284f70128541075ce71871ec13573c80b",
        "1707189a045c7905460f032c2196a50df1cb15fd9311ede49e19d2bfdae06a0a",
    ]


def test_generators_faces_and_small_multiples_of_the_base_are_all_different():
    labels = ["", "chain", *(n.to_bytes(4, "big").decode() for n in range(60))]
    points = [CHAIN_START, *map(generator, range(60)), *map(face_point, labels)]
    points += [base_mul(n) for n in range(-60, 60) if n]
    assert len(set(points)) == len(points)


def test_the_group_has_the_stated_order():
    point = face_point("AS")
    assert add(mul(ORDER - 1, point), point) == IDENTITY == total([])


@pytest.mark.parametrize("zero", [0, ORDER])
def test_multiplying_by_zero_is_a_refusal(zero):
    with pytest.raises(BadProof):
        base_mul(zero)
    with pytest.raises(BadProof):
        mul(zero, face_point("AS"))


def test_the_hash_keeps_domains_and_parts_apart():
    calls = [("a", b"bc"), ("ab", b"c"), ("a", b"b", b"c"), ("a", b"bc", b""), ("b", b"bc")]
    assert len({digest(*call) for call in calls}) == len(calls)


def test_a_secret_depends_on_both_seed_and_context():
    pairs = [(b"ab", b"c"), (b"a", b"bc"), (b"ab", b"d"), (b"ax", b"c")]
    assert len({derive_secret(*pair) for pair in pairs}) == len(pairs)
