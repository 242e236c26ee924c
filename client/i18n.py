"""Messages in the player's language.

Call `_` when a message is needed, never at import: the language is chosen after modules load.
A message kept in a table is marked with `N_`, and goes through `_` when it is used.
"""

from gettext import NullTranslations

_catalogue = NullTranslations()


def use_catalogue(catalogue: NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message for translation without translating it yet."""
    return message
