"""Messages in the player's language.

Call `_` when a message is needed, never at import: the language is chosen after modules load.
A message kept in a table is marked with `N_`, and goes through `_` when it is used. One that
stays on show, such as a notice in the log, is made with `phrase`.
"""

from collections.abc import Callable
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


class Phrase(str):
    """Translated text that stays on show, and so has to follow a change of language."""

    say: Callable[[], str]

    def __new__(cls, say: Callable[[], str]) -> "Phrase":
        text = super().__new__(cls, say())
        text.say = say
        return text


def phrase(message: str, **fields: object) -> Phrase:
    """`_(message).format(**fields)` as a Phrase. A field may be one too."""

    def say() -> str:
        said = {key: again(each) if isinstance(each, str) else each for key, each in fields.items()}
        return _catalogue.gettext(message).format(**said)

    return Phrase(say)


def sentences(*texts: str) -> Phrase:
    """These one after another. Each may be a Phrase."""
    return Phrase(lambda: " ".join(map(again, texts)))


def again(text: str) -> str:
    """In the present language, if it is a Phrase."""
    return str(text.say()) if isinstance(text, Phrase) else text
