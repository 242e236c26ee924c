"""Choosing a language, and reading its catalogues."""

import gettext
import io
import os
from pathlib import Path

from client.core.settings import language_of
from client.i18n import use_catalogue

LOCALES = Path(__file__).parents[1] / "locales"


def languages() -> list[str]:
    return ["en", *sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir())]


def locale_language() -> str:
    """The first language that the environment asks for and that has a catalogue."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(os.environ.get, names)), "")
    return next((code for code in map(language_of, wanted.split(":")) if code in languages()), "en")


def use_language(language: str) -> None:
    catalogue = gettext.NullTranslations()
    for each in compiled(language).values():
        catalogue.add_fallback(gettext.GNUTranslations(io.BytesIO(each)))
    use_catalogue(catalogue)


def compiled(language: str, pattern: str = "*") -> dict[str, bytes]:
    """Catalogues by name. They are made from the .po files each time, so none can fall behind."""
    catalogues = {}
    for path in sorted((LOCALES / language).glob(f"{pattern}.po")):
        import polib  # English has no catalogue, and starts sooner without this.

        catalogues[path.stem] = polib.pofile(str(path)).to_binary()
    return catalogues
