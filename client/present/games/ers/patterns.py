"""What the patterns are called, and a sketch of each."""

from collections.abc import Iterable

from client.i18n import N_, _

NAMES = {
    "double": N_("a double"),
    "sandwich": N_("a sandwich"),
    "tens": N_("tens"),
    "marriage": N_("a marriage"),
    "divorce": N_("a divorce"),
    "tens_sandwich": N_("a tens sandwich"),
    "double_sandwich": N_("a double sandwich"),
    "top_bottom": N_("top and bottom"),
    "run": N_("a run"),
}
SKETCHES = {
    "double": "7-7",
    "sandwich": "7-?-7",
    "tens": "4+6",
    "marriage": "K-Q",
    "divorce": "K-?-Q",
    "tens_sandwich": "4-?-6",
    "double_sandwich": "7-?-?-7",
    "top_bottom": "7...7",
    "run": "4-5-6-7",
}


def named(patterns: Iterable[str]) -> str:
    return ", ".join(_(NAMES[pattern]) for pattern in patterns)


def sketched(pattern: str) -> str:
    return f"{_(NAMES[pattern])} {SKETCHES[pattern]}"
