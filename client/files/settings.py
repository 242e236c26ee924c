"""The name and preferences that are remembered between games."""

import os
import sys
from pathlib import Path
from typing import Final, Literal

import msgspec

from client.core.address import Address
from client.core.plans import LONGEST_NAME
from client.errors import Failure
from client.files import home
from client.files.languages import language_of, languages
from client.i18n import _
from models.player import name_key, tidy

Pace = Literal["slow", "normal", "fast", "instant"]
Theme = Literal["auto", "dark", "light"]
Sort = Literal["auto", "rank", "suit"]

FORMAT: Final = 2
"""Format 1 lacks `animation` and `sort`. It is read with their defaults."""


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
    sort: Sort = "auto"
    """The order of the hand. Auto is the one that suits the game."""
    firebase: Address | None = None

    def __post_init__(self) -> None:
        if self.language not in ("", *languages()):
            raise ValueError(f"language is not one of {', '.join(languages())}")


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
    readers = {"name": tidy, "language": language_of}
    readers |= dict.fromkeys(("pace", "theme", "sort"), name_key)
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
    """Failing to is not worth stopping a game for."""
    try:
        if name:
            remember(name=name)
    except Failure as failure:
        print(failure, file=sys.stderr)
