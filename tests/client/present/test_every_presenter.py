"""What every game's words and pictures must do, in every language."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from client.commands.replay import transcript
from client.core.recording import recording_of
from client.files.languages import languages, use_language
from client.present.look import Look
from client.present.presenter import find_presenter
from client.terminal.lines.orders import ORDERS
from client.terminal.lines.teletype import table_lines
from engine.bots.bot import Turn
from engine.games import find_game
from engine.record import record_of
from tests.support.games import PEOPLE, every_game, every_variant, finished, turns, variants_of

TRANSCRIPTS = Path(__file__).with_name("transcripts")
AWKWARD = ["Bartholomew the Bold", "小明", "Ann♥️", "[bold]x", "J.R.", "{name}"]


def assert_fits(picture, look):
    assert len(picture) <= look.height
    assert max(line.cell_len for line in picture) <= look.width


@every_game
def test_options_presets_and_verbs_are_described(name):
    game, presenter = find_game(name), find_presenter(name)
    assert set(presenter.options) == set(game.options.listed())
    for options in presenter.presets.values():
        game.options.read(options, sealed=True)
    assert not set(presenter.verbs) & set(ORDERS)


@every_variant
@pytest.mark.parametrize("language", languages())
def test_every_moment_is_drawn_within_its_space(name, count, options, language):
    use_language(language)
    presenter = find_presenter(name)
    small = Look(AWKWARD[:count], 0, suits=presenter.suits)
    looks = [small, replace(small, seat=None), replace(small, width=76, height=20)]
    moments = []

    def hear(engine, event, to):
        look = looks[len(moments) % len(looks)]
        if to in (None, look.seat):
            glimpse = event if presenter.fleeting(event) else None
            moments.append((engine.view(look.seat), event, replace(look, glimpse=glimpse)))

    *_, (engine, _seat) = turns(name, count, options, 1, hear=hear)
    for view, event, look in moments[:: max(1, len(moments) // 60)]:
        assert_fits(presenter.table(view, look), look)
        assert table_lines(presenter, view, look)
        assert presenter.tell(event, look) != ""
        assert set(presenter.tally(event, 0)) <= set(presenter.tallies)
    assert presenter.verdict(engine.outcome, engine.view(0), small)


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
        lines = [*presenter.table(view, look), *table_lines(presenter, view, look)]
        assert all(line.plain.isascii() for line in lines)
        assert presenter.question(view, verbs, look).isascii()
        hand = [held for held in presenter.hand(view, look) if held.word]
        picks = [[], *([held] for held in hand[:4])]
        for choice in (c for picked in picks for c in presenter.choices(view, picked, moves, look)):
            assert choice.label.isascii()
            assert engine.allows(seat, engine.read(seat, choice.move))


@every_game
def test_the_transcript_is_unchanged(name):
    """A change of rules shows here as a diff. REWRITE_TRANSCRIPTS=1 accepts it."""
    count, options = variants_of(name)[0]
    played = recording_of(record_of(finished(name, count, options, 1, "easy")))
    look = Look(PEOPLE[:count], 0, suits=find_presenter(name).suits)
    text = "\n".join(transcript(played, look)) + "\n"
    path = TRANSCRIPTS / f"{name}.txt"
    if os.environ.get("REWRITE_TRANSCRIPTS"):
        path.write_text(text)
    assert text == path.read_text()
