"""The name and preferences that are remembered between games."""

from pathlib import Path
from typing import Literal

import msgspec

from client import home
from client.firebase.address import Address

Pace = Literal["slow", "normal", "fast", "instant"]
Theme = Literal["auto", "dark", "light"]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    name: str = ""
    language: str = ""
    """Empty: follow the locale."""
    pace: Pace = "normal"
    theme: Theme = "auto"
    bell: bool = False
    four_colour: bool = False
    ascii: bool = False
    firebase: Address | None = None


def path() -> Path:
    return home.config_folder() / "settings.json"


def load() -> Settings:
    return home.load(path(), Settings) if path().exists() else Settings()


def remember(**changes: object) -> Settings:
    """Change some settings and keep the rest, which another terminal may have changed."""
    stored = load()
    settings = msgspec.structs.replace(stored, **changes)
    if settings != stored:
        home.save(path(), msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
    return settings
