"""The name and preferences that are remembered between games, on a disk or in a browser."""

from collections.abc import Callable, Mapping
from typing import Any, Final, Literal, get_args

import msgspec

from client.core.address import Address
from client.core.plans import Setup
from client.present.presenter import find_presenter
from client.present.sorting import Order
from models.player import name_key, tidy

Pace = Literal["slow", "normal", "fast", "instant"]
Theme = Literal["auto", "dark", "light"]
CallBar = Literal["auto", "ask", 2, 3, 4, 5, 6, 10]
CALL_BARS: dict[str, CallBar] = {str(length): length for length in get_args(CallBar)}
FORMAT: Final = 3
"""Earlier formats lack some fields, which get their defaults. docs/files.md lists them."""


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal[1, 2, 3] = FORMAT
    name: str = ""
    language: str = ""
    """Empty: follow the machine's."""
    pace: Pace = "normal"
    theme: Theme = "auto"
    bell: bool = False
    alert: Literal["off", "buzz", "sound"] = "buzz"
    """What a browser does in place of the bell."""
    four_colour: bool = False
    ascii: bool = False
    animation: bool = True
    sort: Order = "auto"
    """The order of the hand. Auto is the one that suits the game."""
    call_bar: CallBar = "auto"
    """Seconds after which silence passes. With `ask` it never does."""
    presets: dict[str, str] = {}
    """For each game, the name of the preset that was last chosen in the menu."""
    firebase: Address | None = None
    page: str = ""
    """Where the page for browsers is published, for rooms in that project."""

    def changed(self, **changes: Any) -> "Settings":
        """Each game's preset is a setting of its own, so `presets` adds to those that there are."""
        presets = self.presets | changes.pop("presets", {})
        return msgspec.structs.replace(self, presets=presets, **changes)

    def bar_seconds(self, auto: float) -> float:
        if isinstance(self.call_bar, int):
            return self.call_bar
        return auto if self.call_bar == "auto" else 0

    def setup(self, game: str, usual: Setup | None = None) -> Setup:
        """The game under the preset that was last chosen for it, and otherwise as `usual`."""
        presets = find_presenter(game).presets
        preset = presets.get(name_key(self.presets.get(game, ""))) or next(iter(presets.values()))
        return msgspec.structs.replace(usual or Setup(), game=game, options=dict(preset.options))


def read_settings(stored: Mapping[str, object]) -> Settings:
    """People edit settings, so their words may come in any letter case. Raises ValidationError."""
    readers: dict[str, Callable[[str], object]] = {"name": tidy, "language": language_of}
    readers |= dict.fromkeys(("pace", "theme", "sort", "alert"), name_key)
    readers["call_bar"] = lambda text: CALL_BARS.get(name_key(text), text)
    read = {
        key: readers[key](value) if key in readers and isinstance(value, str) else value
        for key, value in stored.items()
    }
    return msgspec.convert(read, Settings).changed(format=FORMAT)


def language_of(locale: str) -> str:
    """`ru_RU.UTF-8` is `ru`."""
    return locale.strip().lower().replace("-", "_").partition(".")[0].partition("_")[0]
