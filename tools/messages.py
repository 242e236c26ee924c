"""Bring the message catalogues into step with the source.

    python -m tools.messages [CATALOGUE...]

adds new messages untranslated, drops unused ones, and lists what is left to translate. Each game
has a catalogue, the model has `model`, the full screen `screen` and the page `page`. All else is in
`core`.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib

from client.files.languages import LOCALES, languages

CLIENT = LOCALES.parent
PLURAL_FORMS = {
    "es": "nplurals=2; plural=(n != 1);",
    "ru": (
        "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
        "n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);"
    ),
}


class Message(NamedTuple):
    text: str
    plural: str = ""


def catalogues() -> dict[str, list[Message]]:
    """The messages of each catalogue. Only `page`, which is read alone, repeats those of `core`."""
    found: dict[str, dict[Message, None]] = {"core": {}}
    for path in sorted(CLIENT.rglob("*.py")):
        for message in messages_in(path):
            found.setdefault(_catalogue_of(path), {})[message] = None
    return {
        name: [each for each in messages if name in ("core", "page") or each not in found["core"]]
        for name, messages in found.items()
    }


def plural_count(language: str) -> int:
    return int(PLURAL_FORMS[language].removeprefix("nplurals=")[0])


def translations(language: str) -> dict[tuple[str, Message], polib.POEntry]:
    """By catalogue and message. Under no catalogue is any translation, for a message that moves."""
    return {
        (name, Message(entry.msgid, entry.msgid_plural)): entry
        for path in sorted((LOCALES / language).glob("*.po"))
        for entry in polib.pofile(str(path)).translated_entries()
        for name in (path.stem, "")
    }


def update(
    language: str,
    name: str,
    messages: list[Message],
    known: dict[tuple[str, Message], polib.POEntry],
) -> polib.POFile:
    catalogue = polib.POFile(wrapwidth=100)
    catalogue.header = "Model-made translation."
    catalogue.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": PLURAL_FORMS[language],
    }
    for message in messages:
        forms = dict.fromkeys(range(plural_count(language)), "") if message.plural else {}
        blank = polib.POEntry(msgid=message.text, msgid_plural=message.plural, msgstr_plural=forms)
        catalogue.append(known.get((name, message)) or known.get(("", message), blank))
    catalogue.save(str(LOCALES / language / f"{name}.po"))
    return catalogue


def _catalogue_of(path: Path) -> str:
    match path.relative_to(CLIENT).with_suffix("").parts:
        case ("present", "games", game, *_):
            return game
        case ("terminal", "screen", *_):
            return "screen"
        case ("web", "site", "words"):
            return "page"
        case ("model", *_):
            return "model"
    return "core"


def messages_in(path: Path) -> Iterator[Message]:
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call.func, call.args:
            case ast.Name("_" | "N_" | "phrase"), [ast.Constant(str(text))]:
                yield Message(text)
            case ast.Name("ngettext"), [ast.Constant(str(text)), ast.Constant(str(plural)), _]:
                yield Message(text, plural)


def main(names: list[str]) -> None:
    wanted = {name: each for name, each in catalogues().items() if name in names or not names}
    for language in languages()[1:]:
        known = translations(language)
        for name, messages in wanted.items():
            if left := len(update(language, name, messages, known).untranslated_entries()):
                print(f"{language}/{name}.po: {left} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
