"""`settings`: show and change what is remembered."""

from collections.abc import Sequence
from typing import get_args

from client.core.plans import good_name
from client.core.settings import CALL_BARS, Pace, Theme
from client.errors import Failure
from client.files import settings
from client.files.languages import languages
from client.i18n import _
from client.present.refusals import explained
from client.present.sorting import Order
from engine.options import Option, Value, spell

_SWITCH: dict[str, Value] = {"on": True, "off": False}


def _choices() -> dict[str, dict[str, Value]]:
    return {
        "language": {"auto": "", **{code: code for code in languages()}},
        "pace": {pace: pace for pace in get_args(Pace)},
        "theme": {theme: theme for theme in get_args(Theme)},
        "bell": _SWITCH,
        "four_colour": _SWITCH,
        "ascii": _SWITCH,
        "animation": _SWITCH,
        "sort": {order: order for order in get_args(Order)},
        "call_bar": {**CALL_BARS},
    }


def change_and_show(pairs: Sequence[str]) -> None:
    choices, changes = _choices(), dict[str, Value]()
    for pair in pairs:
        typed, _equals, value = pair.partition("=")
        key = typed.strip().lower().replace("-", "_")
        if key == "name":
            changes[key] = good_name(value)
        elif key in choices:
            with explained():
                changes[key] = Option(key, "", choices[key]).read(value)
        else:
            keys = ", ".join(("name", *choices))
            raise Failure(_("Write KEY=VALUE, where KEY is one of: {keys}.").format(keys=keys))
    current = settings.remember(**changes)
    print(f"name={current.name}")
    for key, values in choices.items():
        print(f"{key}={spell(getattr(current, key)) or 'auto'}".ljust(18), f"({', '.join(values)})")
