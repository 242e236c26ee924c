"""The corners of the rules language that the table of access does not reach."""

import pytest

from client.lan.database.expressions import compile_rule
from client.lan.database.rules import Rules


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("1 + 2 * 3 === 7 && 9 - 2 - 3 === 4", True),
        ("true || false && false", True),
        ("!(1 < 2) ? false : 'a' + 'b' == 'ab'", True),
        ("1 === true", False),
        ("1", False),
        ("auth.uid === null", True),
        ("true || null < 1", True),
        ("null < 1 || true", False),
        ("!('a' + null === 'b')", False),
        ("'g' + (1000 - 1) === 'g999'", True),
        ("1 % 0 === 0", False),
        ("'😀'.length === 2", True),
        ("'ab'.matches(/^a$/)", False),
    ],
)
def test_verdicts(source, verdict):
    assert compile_rule(source, {"auth"})({"auth": None}) is verdict


@pytest.mark.parametrize(
    "level",
    [
        *[{".read": rule} for rule in ("", "1 +", "(true", "1 1", "'open", "$room", "newData")],
        {".read": "data.getPriority()"},
        {".wirte": True},
        {"$a": {}, "$b": {}},
    ],
)
def test_what_is_not_understood_fails_at_load(level):
    with pytest.raises(ValueError, match="unexpected"):
        Rules({"rules": level})
