"""Key order: reading a range of children, and making keys that sort by time."""

import re
import secrets
from collections.abc import Iterable, Mapping

from client.lan.database.errors import malformed
from client.lan.database.tree import decode

FILTERS = ("orderBy", "startAt", "endAt", "equalTo", "limitToFirst", "limitToLast")
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,9}")
PUSH_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"


def rank(key: str) -> tuple[int, int, str]:
    """Keys that are 32-bit integers come first, by value; the rest follow as text."""
    if INTEGER.fullmatch(key) and -(2**31) <= int(key) < 2**31:
        return 0, int(key), ""
    return 1, 0, key


def select(keys: Iterable[str], query: Mapping[str, str]) -> list[str]:
    if decode(query.get("orderBy", "null")) != "$key":
        raise malformed('orderBy must be "$key": this database keeps no other index')
    chosen = sorted(keys, key=rank)
    if (start := _bound(query, "startAt")) is not None:
        chosen = [key for key in chosen if rank(key) >= rank(start)]
    if (end := _bound(query, "endAt")) is not None:
        chosen = [key for key in chosen if rank(key) <= rank(end)]
    if (only := _bound(query, "equalTo")) is not None:
        chosen = [key for key in chosen if key == only]
    if first := _count(query, "limitToFirst"):
        chosen = chosen[:first]
    if last := _count(query, "limitToLast"):
        chosen = chosen[-last:]
    return chosen


def _bound(query: Mapping[str, str], name: str) -> str | None:
    if name not in query:
        return None
    if not isinstance(key := decode(query[name]), str):
        raise malformed(f"{name} must be a key in JSON quotes")
    return key


def _count(query: Mapping[str, str], name: str) -> int | None:
    if name not in query:
        return None
    if type(count := decode(query[name])) is not int or count < 1:
        raise malformed(f"{name} must be a positive integer")
    return count


class PushKeys:
    """Twenty characters: 48 bits of time, then 72 of chance. Each sorts after the last."""

    def __init__(self) -> None:
        self._last = 0

    def make(self, now: int) -> str:
        self._last = max(self._last + 1, now << 72 | secrets.randbits(72))
        return "".join(PUSH_DIGITS[self._last >> shift & 63] for shift in range(114, -1, -6))
