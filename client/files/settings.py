"""The name and preferences that are remembered between games."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Final, Literal, get_args

import msgspec

from client.core.address import Address
from client.core.plans import LONGEST_NAME, Setup
from client.errors import Failure
from client.files import home
from client.files.languages import language_of, languages
from client.i18n import _
from client.present.presenter import find_presenter
from client.present.sorting import Order
from models.player import name_key, tidy

Pace = Literal["slow", "normal", "fast", "instant"]
Theme = Literal["auto", "dark", "light"]
CallBar = Literal["auto", "ask", 2, 3, 5, 10]

CALL_BARS: dict[str, CallBar] = {str(length): length for length in get_args(CallBar)}

FORMAT: Final = 2
"""Format 1 lacks `animation`, `sort`, `call_bar`, `presets` and `page`: they get defaults."""


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal[1, 2] = FORMAT
    name: str = ""
    language: str = ""
    """Empty: follow the locale."""
    pace: Pace = "normal"
    theme: Theme = "auto"
    bell: bool = False
    four_colour: bool = False
    ascii: bool = False
    animation: bool = True
    sort: Order = "auto"
    """The order of the hand. Auto is the one that suits the game."""
    call_bar: CallBar = "auto"
    """Seconds after which silence passes. With `ask` it never does. Auto suits the front end."""
    presets: dict[str, str] = {}
    """For each game, the name of the preset that was last chosen in the menu."""
    firebase: Address | None = None
    page: str = ""
    """Where the page for browsers is published, for rooms in that project."""

    def __post_init__(self) -> None:
        if self.language not in ("", *languages()):
            raise ValueError(f"language is not one of {', '.join(languages())}")

    def bar_seconds(self, auto: float) -> float:
        if isinstance(self.call_bar, int):
            return self.call_bar
        return auto if self.call_bar == "auto" else 0

    def preset(self, game: str) -> str:
        """The name of the one last chosen, or else of the game's default."""
        names, chosen = find_presenter(game).presets, name_key(self.presets.get(game, ""))
        return chosen if chosen in names else next(iter(names))

    def setup(self, game: str, usual: Setup | None = None) -> Setup:
        """The game under that preset, and otherwise as `usual`."""
        options = dict(find_presenter(game).presets[self.preset(game)].options)
        return msgspec.structs.replace(usual or Setup(), game=game, options=options)


def usual_name(remembered: str) -> str:
    """The name to play under when none is given."""
    login = tidy(os.environ.get("USER") or os.environ.get("LOGNAME") or "")
    return (remembered or login.capitalize())[:LONGEST_NAME] or _("Player")


def path() -> Path:
    return home.config_folder() / "settings.json"


def load() -> Settings:
    with home.reading(path()):
        if not path().exists():
            return Settings()
    try:
        return _parse(home.load(path(), dict[str, object]))
    except Failure as failure:
        advice = _("Correct it, or delete it to start afresh.")
        raise Failure(f"{failure} {advice}") from None


def _parse(stored: dict[str, object]) -> Settings:
    """People edit this file, so its words may come in any letter case."""
    readers: dict[str, Callable[[str], object]] = {"name": tidy, "language": language_of}
    readers |= dict.fromkeys(("pace", "theme", "sort"), name_key)
    readers["call_bar"] = lambda text: CALL_BARS.get(name_key(text), text)
    for key, read in readers.items():
        if isinstance(text := stored.get(key), str):
            stored[key] = read(text)
    try:
        return msgspec.structs.replace(msgspec.convert(stored, Settings), format=FORMAT)
    except msgspec.ValidationError as error:
        raise home.damaged(path(), error) from None


def remember(**changes: object) -> Settings:
    """Change some settings and keep the rest, which another terminal may have changed."""
    stored = load()
    settings = msgspec.structs.replace(stored, **changes)
    if settings != stored:
        home.save(path(), msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
    return settings


def remember_name(name: str | None) -> None:
    if name:
        try_to_remember(name=name)


def try_to_remember(**changes: object) -> None:
    """Failing to is not worth stopping a game for."""
    try:
        remember(**changes)
    except Failure as failure:
        print(failure, file=sys.stderr)
