import ast
from collections import Counter

from tests.support.players import ROOT


def test_no_two_classes_in_the_client_have_one_name():
    modules = [ast.parse(path.read_text()) for path in (ROOT / "client").rglob("*.py")]
    names = Counter(n.name for each in modules for n in each.body if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
