"""`settings`: show and change what is remembered."""

from collections.abc import Sequence
from typing import Literal, get_args, get_origin

from msgspec.structs import fields

from client.core.plans import good_name
from client.core.settings import Settings
from client.errors import Failure
from client.files import settings
from client.files.languages import languages
from client.i18n import _
from client.present.refusals import explained
from engine.options import Option, Value, spell


def _choices() -> dict[str, dict[str, Value]]:
    """Each setting that is picked from a list, with its values by name. `alert` is a browser's."""
    choices: dict[str, dict[str, Value]] = {"language": {"auto": ""}}
    choices["language"] |= {code: code for code in languages()}
    for field in fields(Settings):
        if field.type is bool:
            choices[field.name] = {"on": True, "off": False}
        elif get_origin(field.type) is Literal and field.name not in ("format", "alert"):
            choices[field.name] = {str(value): value for value in get_args(field.type)}
    return choices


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
