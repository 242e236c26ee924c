"""Messages in the player's language.

Call `_` when a message is needed, never at import: the language is chosen after modules load.
A message kept in a table is marked with `N_`, and goes through `_` when it is used.
"""

import gettext
import io
import os
from pathlib import Path

LOCALES = Path(__file__).with_name("locales")

_catalogue = gettext.NullTranslations()


def languages() -> list[str]:
    return ["en", *sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir())]


def language_of(locale: str) -> str:
    """`ru_RU.UTF-8` is `ru`."""
    return locale.strip().lower().replace("-", "_").partition(".")[0].partition("_")[0]


def locale_language() -> str:
    """The first language that the environment asks for and that has a catalogue."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(os.environ.get, names)), "")
    return next((code for code in map(language_of, wanted.split(":")) if code in languages()), "en")


def use_language(language: str) -> None:
    """Read the .po files as they are, so that no compiled copy can fall behind them."""
    global _catalogue
    catalogue = gettext.NullTranslations()
    for path in sorted((LOCALES / language).glob("*.po")):
        import polib  # English has no catalogue, and starts sooner without this.

        compiled = polib.pofile(str(path)).to_binary()
        catalogue.add_fallback(gettext.GNUTranslations(io.BytesIO(compiled)))
    _catalogue = catalogue


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message for translation without translating it yet."""
    return message
