"""The player's settings on disk."""

import os
from pathlib import Path

import msgspec

from client.core.plans import LONGEST_NAME
from client.core.settings import Settings, read_settings
from client.errors import Failure
from client.files import home
from client.files.languages import languages
from client.i18n import _
from models.player import tidy


def login_name() -> str:
    login = tidy(os.environ.get("USER") or os.environ.get("LOGNAME") or "")
    return login.capitalize()[:LONGEST_NAME]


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
    try:
        settings = read_settings(stored)
    except msgspec.ValidationError as error:
        raise home.damaged(path(), error) from None
    if settings.language not in ("", *languages()):
        raise home.damaged(path(), f"language is not one of {', '.join(languages())}")
    return settings


def remember(**changes: object) -> Settings:
    """Change some settings and keep the rest, which another terminal may have changed."""
    with home.locked(path()):
        stored = load()
        if (settings := stored.changed(**changes)) != stored:
            home.save(path(), msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
    return settings
