"""Entries: the signed answers that travel between machines."""

from base64 import b64decode, b64encode
from hashlib import sha256
from typing import Annotated, NamedTuple

import msgspec
from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey

from engine.refusal import Refusal
from models.player import Seat

LONGEST_ENTRY = 300_000
"""In characters. A shuffle of Pedrosky's 16 decks, the largest honest entry, takes 205,000."""
SLOWEST_MS = 60_000


class Place(NamedTuple):
    """Where an entry goes. Each place is written once."""

    step: int
    seat: Seat
    runner: Seat | None = None
    """The machine that has taken the seat over, if one has."""


class Marker(NamedTuple):
    """Written by seat `by` in the place of an answer that the table has stopped waiting for."""

    by: Seat
    entry: str


class Body(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    history: bytes
    """The hash of the start and of every earlier step, as the signer saw them."""
    proof: bytes = b""
    move: str = ""
    slots: list[int] = []
    ms: Annotated[int, msgspec.Meta(ge=0, le=SLOWEST_MS)] = 0
    nonce: bytes = b""
    """The signer's part in the table's fingerprint."""


def digest(*parts: bytes) -> bytes:
    """A hash in which no two lists of parts collide."""
    return sha256(b"".join(len(part).to_bytes(4) + part for part in parts)).digest()


def sign(key: SigningKey, purpose: bytes, payload: bytes) -> str:
    """`purpose` is signed but not sent: the reader must expect the same one."""
    return b64encode(key.sign(digest(purpose, payload)).signature + payload).decode()


def verify(key: bytes, purpose: bytes, entry: object) -> bytes:
    """The payload of something that `sign` wrote."""
    if not isinstance(entry, str):
        raise Refusal("entry_malformed")
    if len(entry) > LONGEST_ENTRY:
        raise Refusal("entry_oversized")
    try:
        raw = b64decode(entry, validate=True)
    except ValueError:
        raise Refusal("entry_malformed") from None
    # Base64 has spare bits. With them, a store could make two entries of one signature.
    if b64encode(raw).decode() != entry:
        raise Refusal("entry_malformed")
    signature, payload = raw[:64], raw[64:]
    try:
        VerifyKey(key).verify(digest(purpose, payload), signature)
    except CryptoError:
        raise Refusal("entry_forged") from None
    return payload


def write_body(key: SigningKey, purpose: bytes, body: Body) -> str:
    # Protocol 1 has no nonce, and the first release refuses an entry with a field too many.
    fields = msgspec.structs.astuple(body)
    return sign(key, purpose, msgspec.msgpack.encode(fields if body.nonce else fields[:-1]))


def read_body(payload: bytes) -> Body:
    try:
        return msgspec.msgpack.decode(payload, type=Body)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Refusal("entry_malformed") from None
