"""Firebase's data model: a tree of keys with scalars for leaves, and no empty branch.

A node of None is an absent one. Arrays exist only on the wire.
"""

import base64
import hashlib
import json
import re
import sys
from collections.abc import Callable, Collection, Iterator
from functools import reduce
from itertools import pairwise
from typing import TypeAlias

from client.core.tree import is_key, is_too_long, split
from client.lan.database.errors import malformed

Scalar: TypeAlias = str | int | float | bool
Node: TypeAlias = "dict[str, Node] | Scalar | None"
Place: TypeAlias = tuple[str, ...]
Changes: TypeAlias = dict[Place, Node]
"""One atomic write: what each place becomes. No place lies inside another."""

ServerValue: TypeAlias = Callable[[Place, object], Scalar]
"""Resolves what stands under `.sv` at a place."""

INDEX = re.compile(r"0|[1-9][0-9]{0,9}")
COMPACT = json.JSONEncoder(separators=(",", ":"))


def descend(place: Place, key: str) -> Place:
    if not is_key(key):
        raise malformed("Invalid key: it is empty or holds . $ # [ ] / or a control character")
    if is_too_long(child := (*place, key)):
        raise malformed("Invalid path: too deep or too long")
    return child


def locate(path: str, start: Place = ()) -> Place:
    return reduce(descend, split(path), start)


def ancestors(place: Place) -> Iterator[Place]:
    """From the root down to the parent."""
    return (place[:depth] for depth in range(len(place)))


def lineage(place: Place) -> Iterator[Place]:
    """From the root down to the place itself."""
    return (place[:depth] for depth in range(len(place) + 1))


def within(place: Place, outer: Place) -> bool:
    return place[: len(outer)] == outer


def dig(node: Node, keys: Place) -> Node:
    for key in keys:
        node = node.get(key) if isinstance(node, dict) else None
    return node


def leaves(place: Place, node: Node) -> Iterator[tuple[Place, Scalar]]:
    if isinstance(node, dict):
        for key, child in node.items():
            yield from leaves((*place, key), child)
    elif node is not None:
        yield place, node


def decode(text: bytes | str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise malformed("Invalid data; couldn't parse JSON object, array, or value.") from None


def holds_more_than(limit: int, value: object) -> bool:
    """Counts the values at every depth of decoded JSON, but no further than it must."""
    found = [value]
    for item in found:
        if isinstance(item, dict | list):
            found.extend(item.values() if isinstance(item, dict) else item)
            if len(found) > limit:
                return True
    return False


def encode(value: object) -> str:
    """ASCII only, so that a reader which guesses the charset cannot guess wrong."""
    return COMPACT.encode(value)


def absorb(place: Place, value: object, resolve: ServerValue) -> Node:
    """Decoded JSON as it will be stored: arrays become objects, and what is empty vanishes."""
    match value:
        case {".sv": request, **others} if not others:
            return absorb(place, resolve(place, request), resolve)
        case list():
            return absorb(place, {str(index): item for index, item in enumerate(value)}, resolve)
        case dict():
            children = {key: absorb(descend(place, key), value[key], resolve) for key in value}
            return {key: child for key, child in children.items() if child is not None} or None
        case str() | bool():
            return value
        case int() | float():
            return double(value)
    return None


def absorb_patch(base: Place, value: object, resolve: ServerValue) -> Changes:
    if not isinstance(value, dict):
        raise malformed("Invalid data; a PATCH takes a JSON object")
    places = [locate(path, base) for path in value]
    if base in places or any(within(later, earlier) for earlier, later in pairwise(sorted(places))):
        raise malformed("Invalid data; a path is empty or lies inside another")
    pairs = zip(places, value.values(), strict=True)
    return {place: absorb(place, child, resolve) for place, child in pairs}


def double(number: float) -> float:
    """Firebase has one kind of number, so 1.0 is 1 and a huge integer loses its last digits."""
    if not abs(number) <= sys.float_info.max:
        raise malformed("Invalid data; a number is not finite")
    return int(number) if number % 1 == 0 and abs(number) <= 2**53 else float(number)


def present(node: Node) -> object:
    """A node as Firebase sends it, with its keys in the order of the file's paths."""
    if not isinstance(node, dict):
        return node
    if length := array_length(node):
        return [present(node.get(str(index))) for index in range(length)]
    return {key: present(node[key]) for key in sorted(node, key=lambda key: f"{key}/")}


def array_length(keys: Collection[str]) -> int:
    """Keys that fill over half of an array come back as one. This is 0 for any others."""
    if all(map(INDEX.fullmatch, keys)) and (last := max(map(int, keys))) < 2 * len(keys):
        return last + 1
    return 0


def etag(node: Node) -> str:
    text = encode(present(node)).encode()
    return etag_of(None if node is None else hashlib.sha256(text).digest())


def etag_of(digest: bytes | None) -> str:
    return "null_etag" if digest is None else base64.b64encode(digest[:20]).decode()
