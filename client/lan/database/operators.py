"""What the operators and methods of the rules language mean. Only `+` converts between types."""

import math
import operator
import re
from collections.abc import Callable
from typing import Any, TypeVar

from client.lan.database.snapshots import RuleError, Snapshot

T = TypeVar("T")
Binary = Callable[[Any, Any], object]


def expect(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise RuleError
    return value


def number(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise RuleError
    return value


def numeric(operation: Binary) -> Binary:
    return lambda left, right: operation(number(left), number(right))


def same(left: object, right: object) -> bool:
    return left == right and isinstance(left, bool) == isinstance(right, bool)


def differ(left: object, right: object) -> bool:
    return not same(left, right)


def add(left: object, right: object) -> object:
    if isinstance(left, str):
        return left + (right if isinstance(right, str) else f"{number(right):.15g}")
    return number(left) + number(right)


def remainder(left: float, right: float) -> float:
    return math.fmod(left, right) if right else math.nan


def length(text: object) -> int:
    """In UTF-16 units, as JavaScript counts: most emoji are two."""
    return len(expect(str, text).encode("utf-16-le", "surrogatepass")) // 2


def uid(auth: object) -> object:
    return None if auth is None else expect(dict, auth)["uid"]


def matches(text: str, pattern: re.Pattern[str]) -> bool:
    return pattern.search(text) is not None


BINARY: list[dict[str, Binary]] = [
    {"===": same, "==": same, "!==": differ, "!=": differ},
    {
        "<": numeric(operator.lt),
        "<=": numeric(operator.le),
        ">": numeric(operator.gt),
        ">=": numeric(operator.ge),
    },
    {"+": add, "-": numeric(operator.sub)},
    {"*": numeric(operator.mul), "%": numeric(remainder)},
]
"""From the loosest binding to the tightest."""

PROPERTIES: dict[str, Callable[[object], object]] = {"length": length, "uid": uid}

METHODS: dict[str, tuple[type, Callable[..., object]]] = {
    "child": (Snapshot, Snapshot.child),
    "parent": (Snapshot, Snapshot.parent),
    "val": (Snapshot, Snapshot.val),
    "exists": (Snapshot, Snapshot.exists),
    "hasChild": (Snapshot, Snapshot.has_child),
    "hasChildren": (Snapshot, Snapshot.has_children),
    "isString": (Snapshot, Snapshot.is_string),
    "isNumber": (Snapshot, Snapshot.is_number),
    "matches": (str, matches),
    "contains": (str, lambda text, part: expect(str, part) in text),
}
