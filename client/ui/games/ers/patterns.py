"""What the patterns are called, and a sketch of each."""

from collections.abc import Iterable

from client.i18n import N_, _

NAMES = {
    "double": N_("double"),
    "sandwich": N_("sandwich"),
    "tens": N_("tens"),
    "marriage": N_("marriage"),
    "divorce": N_("divorce"),
    "tens_sandwich": N_("tens sandwich"),
    "double_sandwich": N_("double sandwich"),
    "top_bottom": N_("top and bottom"),
    "run": N_("run"),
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
