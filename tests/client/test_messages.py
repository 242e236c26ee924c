"""Every message is translated, and every refusal has words."""

import ast
from pathlib import Path
from string import Formatter

import polib
import pytest

from client import i18n
from client.files.languages import LOCALES, languages, locale_language, use_language
from client.present.presenter import find_presenter
from client.present.refusals import WORDS
from engine.games import NAMES
from tools.messages import Message, catalogues, plural_count

ENGINE = Path(i18n.__file__).parents[1] / "engine"
CATALOGUES = catalogues()


def placeholders(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


@pytest.mark.parametrize("name", CATALOGUES)
@pytest.mark.parametrize("language", languages()[1:])
def test_every_message_is_translated_with_its_placeholders(language, name):
    entries = polib.pofile(str(LOCALES / language / f"{name}.po"))
    assert {Message(each.msgid, each.msgid_plural) for each in entries} == set(CATALOGUES[name])
    for entry in entries:
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert len(forms) == (plural_count(language) if entry.msgid_plural else 1), entry.msgid
        assert all(forms), entry.msgid
        assert not entry.fuzzy, entry.msgid
        for form in forms:
            assert placeholders(form) == placeholders(entry.msgid_plural or entry.msgid), form


@pytest.mark.parametrize(
    "path", sorted(ENGINE.rglob("*.py")), ids=lambda p: str(p.relative_to(ENGINE))
)
def test_every_refusal_has_words_for_its_fields(path):
    games = [name for name in NAMES if name in path.with_suffix("").relative_to(ENGINE).parts]
    words = WORDS | (dict(find_presenter(games[0]).refusals) if games else {})
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Call(ast.Name("Refusal" | "Foul" as kind), [first, *_], keywords):
                fields = {keyword.arg for keyword in keywords}
                fields |= {"seat"} if kind == "Foul" else set()
                branches = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
                for code in branches:
                    assert placeholders(words[code.value]) <= fields


@pytest.mark.parametrize(
    ("count", "expected"), [(1, "карту"), (3, "карты"), (5, "карт."), (11, "карт."), (21, "карту")]
)
def test_russian_has_three_plural_forms(count, expected):
    use_language("ru")
    line = i18n.ngettext("{name} picks up {count} card.", "{name} picks up {count} cards.", count)
    assert expected in line


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LC_ALL": "ru_RU.UTF-8"}, "ru"),
        ({"LC_ALL": "", "LC_MESSAGES": "", "LANG": "es-MX"}, "es"),
        ({"LANGUAGE": "fr:es:ru"}, "es"),
        ({"LC_ALL": "de_DE.UTF-8", "LANG": "ru_RU"}, "en"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert locale_language() == expected
