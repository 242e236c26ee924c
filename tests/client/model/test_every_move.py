"""The controls reach every legal move, and no other, with nothing typed."""

from itertools import islice
from random import Random

import pytest

from client.present.presenter import find_presenter
from engine.games import NAMES
from engine.games.cheat.moves import Play
from tests.client.model.player import Staged
from tests.support.games import turns, variants_of

TRIED = 4
"""Ways to pick cards that are tried for each kind of move. One that takes none is tried whole."""
LISTED = 3000
"""The most moves of one kind that are looked for. A bet can have half a million."""
SETUPS = [
    *((name, *variant) for name in NAMES for variant in variants_of(name)),
    *(
        (name, 5 if name == "mighty" else 4, dict(preset.options))
        for name in NAMES
        for preset in find_presenter(name).presets.values()
    ),
]


def meaning(move):
    """The same for two spellings of a move. A claim that the rules fix may be left out."""
    words = sorted(map(str, move.cards)) if isinstance(move, Play) else map(str, move.words())
    return move.verb, *sorted(words), getattr(move, "claim", None)


def answers(player, ask, engine, seat, words):
    """Each move that is a button or two away, once these cards are picked."""

    def pressed(*presses):
        player.tell_now(ask)
        player.app.draw()
        player.app.press("unpick")
        player.pick(*words)
        sent = len(player.answers)
        for press in presses:
            player.app.draw()
            assert player.app.press(*press)
        sheet = player.sheet
        if sheet:
            player.app.press(sheet.close)
        return player.answers[sent:], sheet

    texts = []
    pressed()
    for button in (each for each in player.body.buttons if each.weight != "idle"):
        first = button.id, f"{player.body.moment} 300"
        sent, sheet = pressed(first)
        texts += sent
        if sheet and sheet.kind == "question":
            texts += pressed(first, (sheet.buttons[0].id,))[0]
        for each in (sheet.inputs[1:] or sheet.inputs) if sheet else ():
            texts += [item.value for item in each.items]
            if each.span:
                numbers = range(each.span[0], each.span[1] + 1, each.stride)
                (text,) = pressed(first, (each.submit, str(numbers[-1])))[0]
                texts += [text]
                texts += [
                    text.replace(str(numbers[-1]), str(number)) for number in numbers[:LISTED]
                ]
    return [engine.read(seat, text) for text in texts]


@pytest.mark.parametrize(("name", "count", "options"), SETUPS)
def test_the_controls_reach_exactly_the_legal_moves(name, count, options):
    rng, presenter, seen = Random(count), find_presenter(name), set()
    for engine, seat in islice(turns(name, count, options, seed=count, level="easy"), 120):
        if seat is None or (kinds := engine.question(seat).kinds) in seen:
            continue
        seen.add(kinds)
        player = Staged("page")
        player.begin(engine, seat)
        race = presenter.rapid and any(kind.verb == "slap" for kind in kinds)
        ask, found = player.ask(engine, seat, race=race), {}
        for kind in kinds:
            legal = [*islice(kind.legal(engine.state, seat), LISTED)]
            for move in rng.sample(legal, len(legal)):
                words = tuple(presenter.pointed_at(move))
                if race and move.verb == "pass":
                    continue  # Silence is the pass.
                if words not in found and len(found) < TRIED * (1 + kinds.index(kind)):
                    reached = answers(player, ask, engine, seat, words)
                    assert [each for each in reached if not engine.allows(seat, each)] == []
                    found[words] = {*map(meaning, reached)}
                    if engine.game.name == "cheat" and engine.options.ranks == "up":
                        found[words] = {(*each[:-1], None) for each in found[words]}
                assert words not in found or meaning(move) in found[words]
    assert seen


def test_a_bet_that_is_not_allowed_is_explained_and_can_be_mended(ann):
    ann.play("blackjack", {"mode": "casino", "max_bet": "50"}, bots=0)
    ann.press("Bet")
    number = ann.sheet.inputs[-1]
    for text, complaint in (("52", "from 2 to 50"), ("", "from 2 to 50"), ("7", "steps of 2")):
        ann.app.press(number.submit, text)
        assert complaint in ann.message
    ann.app.press(number.submit, " 34 ")
    assert ann.device.actions[-1].text == "bet 34"
