"""Whatever bytes arrive, the three verifiers refuse them with BadProof and nothing else."""

from collections.abc import Callable
from typing import NamedTuple

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine import crypto
from engine.crypto import BadProof
from engine.crypto.group import IDENTITY, ORDER, add, base_mul, mul, sub, write_scalar
from engine.crypto.shuffle import generator

SECRET = crypto.derive_secret(b"seed", b"")
KEY = crypto.public_key(SECRET)
DECK = crypto.plain_deck([crypto.face_point("AS"), crypto.face_point("KH")], KEY)
FIELD = 2**255 - 19


def word(number):
    return number.to_bytes(32, "little")


ORDER_8 = bytes.fromhex("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a")
TORSION = [ORDER_8]
while TORSION[-1] != IDENTITY:
    TORSION.append(add(TORSION[-1], ORDER_8))
NON_CANONICAL = [word(y + sign) for y in range(FIELD, 2**255) for sign in (0, 2**255)]
NEGATIVE_ZERO, OFF_CURVE = word(1 + 2**255), word(2)
BAD_POINTS = [IDENTITY, ORDER_8, word(FIELD - 1), word(FIELD + 1), NEGATIVE_ZERO, OFF_CURVE]


class Entry(NamedTuple):
    data: bytes
    points: int  # how many of its words are points; the rest are scalars
    verify: Callable

    def fields(self):
        return [self.data[at : at + 32] for at in range(0, len(self.data), 32)]

    def replaced(self, index, field):
        return self.data[: 32 * index] + field + self.data[32 * index + 32 :]

    def refusal(self, data):
        with pytest.raises(BadProof) as caught:
            self.verify(data)
        return caught.value.part


def shares_of(cards):
    data = crypto.prove_shares(SECRET, cards, b"")
    return Entry(data, len(cards), lambda data: crypto.verify_shares(KEY, cards, data, b""))


def shuffle_of(cards):
    data = crypto.prove_shuffle(cards, KEY, b"")[1]
    return Entry(data, 4 * len(cards), lambda data: crypto.verify_shuffle(cards, KEY, data, b""))


ENTRIES = {
    "key": Entry(crypto.prove_key(SECRET, b""), 1, lambda data: crypto.verify_key(data, b"")),
    "one share": shares_of(DECK[:1]),
    "two shares": shares_of(DECK),
    "one card": shuffle_of(DECK[:1]),
    "two cards": shuffle_of(DECK),
}
each_entry = pytest.mark.parametrize("entry", ENTRIES.values(), ids=ENTRIES)


def test_multiplication_itself_refuses_every_kind_of_bad_point():
    """The verifiers rely on this instead of validating points a second time."""
    assert len(TORSION) == 8
    mixed = [add(base_mul(n), small) for n in range(1, 9) for small in TORSION[:-1]]
    for point in [*TORSION, *mixed, *NON_CANONICAL, NEGATIVE_ZERO, OFF_CURVE, b"", KEY + b"\0"]:
        with pytest.raises(BadProof, match="point"):
            mul(8, point)


@each_entry
def test_every_field_matters(entry):
    assert entry.verify(entry.data)
    for index in range(len(entry.fields())):
        other = base_mul(99) if index < entry.points else write_scalar(99)
        assert entry.refusal(entry.replaced(index, other)) in {"key", "shares", "shuffle"}


@each_entry
def test_every_point_is_validated(entry):
    for index, point in enumerate(entry.fields()[: entry.points]):
        for bad in *BAD_POINTS, add(point, ORDER_8), add(point, word(FIELD - 1)):
            assert entry.refusal(entry.replaced(index, bad)) == "point"


@each_entry
def test_every_scalar_is_canonical_and_not_zero(entry):
    for index, field in list(enumerate(entry.fields()))[entry.points :]:
        value = int.from_bytes(field, "little")
        for bad in 0, ORDER, value + ORDER, value + 2**255:
            assert entry.refusal(entry.replaced(index, word(bad))) == "scalar"


@each_entry
def test_the_length_is_exact(entry):
    for data in b"", entry.data[:-1], entry.data[:-32], entry.data + b"\0", entry.data * 1000:
        assert entry.refusal(data) == "length"


def test_valid_points_that_cancel_inside_the_verifier_are_refused():
    entry = ENTRIES["two cards"]
    cancelling = sub(add(generator(0), generator(1)), entry.fields()[4])
    assert entry.refusal(entry.replaced(5, cancelling)) == "point"


@each_entry
@settings(max_examples=25)
@given(data=st.data())
def test_random_bytes_are_refused(entry, data):
    size = len(entry.data)
    assert entry.refusal(data.draw(st.binary() | st.binary(min_size=size, max_size=size)))


@each_entry
@settings(max_examples=40)
@given(data=st.data())
def test_altered_entries_are_refused(entry, data):
    fields = entry.fields()
    places = st.integers(0, len(fields) - 1)
    for index in data.draw(st.lists(places, min_size=1, max_size=3)):
        value = int.from_bytes(fields[index], "little")
        fields[index] = data.draw(
            st.integers(0, 255).map(lambda bit, value=value: word(value ^ 1 << bit))
            | places.map(fields.__getitem__)
            | st.sampled_from([*BAD_POINTS, KEY, *DECK[0], generator(0)])
        )
    assume(fields != entry.fields())
    assert entry.refusal(b"".join(fields))
