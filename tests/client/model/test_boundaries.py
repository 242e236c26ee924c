"""What only the model may do. import-linter holds the rest; docs/development.md lists them all."""

import ast
from collections import Counter

import pytest
from msgspec import Struct

from client.core import updates
from client.files.languages import use_language
from client.model.screen import Input
from tests.client.model.player import GUEST, HOST, Player, Staged
from tests.simulator.device import in_reach
from tests.support.players import ROOT
from tools.messages import messages_in

CLIENT = ROOT / "client"
UPDATES = {
    name
    for name, kind in vars(updates).items()
    if isinstance(kind, type) and issubclass(kind, Struct) and issubclass(kind, updates.Update)
}


def kinds_told_apart(path):
    """The kinds of update that a file has a `case` or an `isinstance` for."""
    found = []
    for node in ast.walk(ast.parse(path.read_text())):
        match node:
            case ast.MatchClass(kind) | ast.Call(ast.Name("isinstance"), [_, kind]):
                found += [getattr(n, "attr", getattr(n, "id", "")) for n in ast.walk(kind)]
    return UPDATES.intersection(found)


def test_updates_are_folded_once_and_printed_once():
    folds = [path for path in CLIENT.rglob("*.py") if len(kinds_told_apart(path)) > 2]
    names = sorted(str(path.relative_to(CLIENT)) for path in folds)
    assert names == ["model/visit.py", "terminal/lines/json_lines.py"]


def test_the_fold_knows_every_update():
    assert kinds_told_apart(CLIENT / "model" / "visit.py") == UPDATES - {"Update"}


def test_no_message_stands_in_both_the_terminal_and_the_page():
    terminal, page = (
        {message for path in (CLIENT / part).rglob("*.py") for message in messages_in(path)}
        for part in ("terminal", "web")
    )
    assert {message.text for message in terminal & page} == set()


def screens():
    ann, host, guest = Player(), Staged(), Staged()
    host.tell(HOST)
    guest.tell(GUEST)
    yield from (ann, host, guest)
    for opener in ("set up", "create", "settings"):
        ann.app.press("close")
        ann.app.press(opener)
        yield ann
    ann.play("durak")
    yield ann


def ids_of(player):
    return [(each.id, getattr(each, "submit", "")) for each in in_reach(player.screen)]


def test_an_id_names_a_meaning_so_it_is_the_same_in_any_language_and_is_used_once():
    for player in screens():
        english = ids_of(player)
        use_language("ru")
        assert ids_of(player) == english
        use_language("en")
        twice = [ids for ids, count in Counter(english).items() if count > 1]
        assert all(id.split()[0] in ("attack", "beat", "take", "pass") for id, _submit in twice)


@pytest.mark.parametrize("game", ["cheat", "durak", "blackjack"])
def test_a_change_is_a_change_of_one_field(game):
    bo = Staged()
    bo.tell(HOST)
    bo.set("Game", game)
    for field in (each for each in bo.body.setup if each.id not in ("game", "preset")):
        before = {each.id: each.value for each in bo.body.setup if isinstance(each, Input)}
        others = [item.value for item in field.items if item.value != field.value]
        bo.app.press(field.id, others[0] if others else str(field.span[1]))
        changed = {each.id for each in bo.body.setup if each.value != before[each.id]}
        assert changed - {"preset"} == (set() if bo.message else {field.id})
