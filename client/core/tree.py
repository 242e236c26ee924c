"""Places and values in the database's tree."""

import re
from typing import Final
from urllib.parse import quote

from client.errors import Failure
from client.i18n import _

Path = tuple[str, ...]
Change = tuple[Path, object]
"""A path below a stream's own, and the value that replaces all that was there."""

TIMESTAMP: Final = {".sv": "timestamp"}
"""The database stores its own clock in place of this, in milliseconds since 1970."""

KEY = r"[^.$#\[\]/\x00-\x1f\x7f\ud800-\udfff]+"
MAX_DEPTH = 32
MAX_PATH_BYTES = 768


def is_key(text: str) -> bool:
    return re.fullmatch(KEY, text) is not None


def is_too_long(path: Path) -> bool:
    return len(path) > MAX_DEPTH or len("/".join(path).encode()) > MAX_PATH_BYTES


def checked(path: Path) -> Path:
    """pyrebase joins segments blindly: `..` would climb out, and an empty one means the parent."""
    if not all(map(is_key, path)) or is_too_long(path):
        raise Failure(_("The database cannot store anything under that name."))
    return path


def quoted(path: Path) -> str:
    return "/".join(quote(segment, safe="") for segment in checked(path))


def split(path: str) -> Path:
    return tuple(filter(None, path.split("/")))


def is_stored_as(sent: object, stored: object) -> bool:
    """Could writing `sent` have left `stored`? The database does not keep values to the letter."""
    ours, theirs = _leaves(sent), _leaves(stored)
    return ours.keys() == theirs.keys() and all(_same(ours[at], theirs[at]) for at in ours)


def _leaves(value: object, at: Path = ()) -> dict[Path, object]:
    """All that the database keeps: no nulls, nothing empty, and a list is keyed by number."""
    if isinstance(value, list | tuple):
        value = dict(enumerate(value))
    if not isinstance(value, dict) or value == TIMESTAMP:
        return {} if value is None else {at: value}
    leaves: dict[Path, object] = {}
    for key, child in value.items():
        leaves |= _leaves(child, (*at, str(key)))
    return leaves


def _same(sent: object, stored: object) -> bool:
    if sent == TIMESTAMP:
        return type(stored) is int
    return sent == stored and isinstance(sent, bool) == isinstance(stored, bool)
