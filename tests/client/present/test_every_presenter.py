"""What every game's words and zones must do, in every language."""

from itertools import islice
from pathlib import Path

import msgspec
import pytest

import client.present
from client.core.plans import find_preset
from client.core.recording import recording_of, told
from client.files.languages import languages, use_language
from client.model.sheets import rules_sheet
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.sentences import table_lines
from client.present.zones import CardZone, pieces
from client.terminal.lines.orders import ORDERS
from engine.bots.bot import Turn
from engine.games import find_game
from engine.record import record_of
from tests.support.games import (
    AWKWARD,
    PEOPLE,
    every_game,
    every_variant,
    finished,
    turns,
    variants_of,
)
from tests.support.kept import assert_kept
from tests.support.tables import scenes_of

TRANSCRIPTS = Path(__file__).with_name("transcripts")


@every_game
def test_options_presets_and_verbs_are_described(name):
    game, presenter = find_game(name), find_presenter(name)
    assert set(presenter.options) == set(game.options.listed())
    for key, preset in presenter.presets.items():
        game.options.read(preset.options, sealed=True)
        assert find_preset(name, key) is find_preset(name, preset.title.upper()) is preset
    assert not set(presenter.verbs) & set(ORDERS)


@every_game
def test_the_words_for_an_options_values_leave_none_out(name):
    listed = find_game(name).options.listed()
    for key, words in find_presenter(name).options.items():
        assert not words.choices or set(words.choices) == set(listed[key].choices)


@pytest.mark.parametrize(
    ("medium", "told"), [("prompts", True), ("screen", False), ("page", False)]
)
def test_only_those_who_type_are_told_what_to_type(medium, told):
    sheet = str(rules_sheet("cheat", medium))
    assert {words in sheet for words in ("play S2 as 9", "ranks=up", "same: the leader")} == {told}


@every_game
def test_every_game_has_the_same_modules(name):
    folder = Path(client.present.__file__).with_name("games") / name
    modules = {path.stem for path in folder.glob("*.py")}
    assert modules - {"menus", "review", "story", "traces"} == {
        "__init__",
        "advice",
        "lesson",
        "manual",
        "table",
        "words",
    }


@every_variant
@pytest.mark.parametrize("seat", [0, None])
def test_a_table_is_plain_data_in_which_no_id_is_used_twice(name, count, options, seat):
    presenter = find_presenter(name)
    look = Look(PEOPLE[:count], seat, suits=presenter.suits)
    for scene in scenes_of(name, count, options, seat=seat)[:300]:
        table = presenter.table(scene.view, look)
        sent = msgspec.json.decode(msgspec.json.encode(table, enc_hook=str))
        assert [zone["kind"] for zone in sent["zones"]] == [
            type(zone).__name__.lower() for zone in table.zones
        ]
        zones = [zone for zone in table.zones if isinstance(zone, CardZone)]
        ids = [each.id for zone in zones for each in (zone, *pieces(zone))]
        assert len(set(ids)) == len(ids)


@every_variant
@pytest.mark.parametrize("language", languages())
def test_every_moment_is_put_into_words(name, count, options, language):
    use_language(language)
    presenter = find_presenter(name)
    look = Look(AWKWARD[:count], 0, suits=presenter.suits)
    scenes = [scene for scene in scenes_of(name, count, options) if scene.event]
    for scene in scenes[:: max(1, len(scenes) // 60)]:
        assert all(table_lines(presenter, scene.view, look)[1:])
        assert presenter.tell(scene.event, look) != ""
        assert set(presenter.tally(scene.event, 0)) <= set(presenter.tallies)
    engine = finished(name, count, options, 1)
    assert presenter.verdict(engine.outcome, engine.view(0), look)


@every_variant
def test_ascii_is_ascii_and_choices_are_legal(name, count, options):
    presenter = find_presenter(name)
    for number, (engine, seat) in enumerate(turns(name, count, options, 2)):
        if seat is None or number > 150:
            break
        look = Look(PEOPLE[:count], seat, ascii=True, suits=presenter.suits)
        view, moves = engine.view(seat), Turn(engine, seat).moves
        verbs = list(dict.fromkeys(move.verb for move in moves))
        keys = [key for verb in verbs if (key := presenter.verbs[verb].key)]
        assert len(set(keys)) == len(keys)
        assert "".join(table_lines(presenter, view, look)).isascii()
        assert presenter.question(view, verbs, look).isascii()
        hand = [held for held in presenter.hand(view, look) if held.word]
        picks = [[], *([held] for held in hand[:4])]
        for choice in (c for picked in picks for c in presenter.choices(view, picked, moves, look)):
            assert choice.label.isascii()
            assert engine.allows(seat, engine.read(seat, choice.move))


@every_variant
def test_every_question_has_facts_and_every_move_a_reason(name, count, options):
    presenter = find_presenter(name)
    for engine, seat in islice(turns(name, count, options, 3), 150):
        look = Look(PEOPLE[:count], seat, ascii=True, suits=presenter.suits)
        view, moves = engine.view(seat), [] if seat is None else Turn(engine, seat).moves
        facts = "".join(presenter.facts(view, engine.options, look))
        assert facts
        assert facts.isascii()
        for move in (*moves[:10], *moves[-10:]):
            assert 0 < len(presenter.reason(view, engine.options, move).split()) <= 12


@every_game
def test_the_transcript_is_unchanged(name):
    """A change of rules shows here as a diff. REWRITE_TRANSCRIPTS=1 accepts it."""
    count, options = variants_of(name)[0]
    played = recording_of(record_of(finished(name, count, options, 1, "easy")))
    look = Look(PEOPLE[:count], 0, suits=find_presenter(name).suits)
    assert_kept(TRANSCRIPTS / f"{name}.txt", "\n".join(told(played, look).values()) + "\n")
