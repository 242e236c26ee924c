"""Write docs/games/ from the games' own rules pages and types: `python -m tools.rules`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import get_type_hints

from msgspec import Struct

from client.model import wording
from client.present.presenter import find_presenter
from client.terminal.lines.json_lines import event_name
from engine.game import Event
from engine.games import NAMES, find_game

FOLDER = Path(__file__).parents[1] / "docs" / "games"


def page(name: str) -> str:
    game, presenter = find_game(name), find_presenter(name)
    players = wording.span(game.seats(game.options()))
    moves = [
        (f"`{verb.example}`", f"`{verb.key}`" if verb.key else "", verb.typed_help())
        for verb in presenter.verbs.values()
    ]
    words = presenter.options
    options = [
        (f"`{key}={option.default}`", wording.option_values(option, words[key]), words[key].help)
        for key, option in game.options.listed().items()
    ]
    presets = [
        (f"`{key}`", wording.preset_line(preset), wording.options_line(preset.options))
        for key, preset in presenter.presets.items()
    ]
    events = [(f"`{event_name(kind)}`", _fields(kind)) for kind in _events(name)]
    parts = [
        f"<!-- Made by `make docs` from client/present/games/{name}. -->\n# {presenter.title}",
        f"{presenter.blurb} For {players} players: `python3 cheat.py play {name}`.",
        *map(_text, presenter.rules),
        *_section("Moves", ("Typed", "Key", "Meaning"), moves),
        *_section("Options", ("Default", "Values", "Meaning"), options),
        *_section("Presets", ("`--preset`", "Game", "Options"), presets),
        *_section("In JSON lines", ("Event", "Fields"), events),
        f"A prompt's `view` has {_fields(get_type_hints(game.view)['return'])}.",
    ]
    return "\n\n".join(parts) + "\n"


def _events(name: str) -> Iterator[type[Event]]:
    for kind in Event.__subclasses__():
        if kind.__module__.split(".")[:3] == ["engine", "games", name]:
            yield kind


def _fields(kind: type[Struct]) -> str:
    return ", ".join(f"`{field}`" for field in kind.__struct_fields__)


def _text(plain: str) -> str:
    return re.sub(r"([*<|])", r"\\\1", plain).replace("\n", "  \n")


def _section(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    lines = ["| " + " | ".join(map(_text, row)) + " |" for row in (headings, *rows)]
    head, *body = lines
    return [f"## {title}", "\n".join((head, "|---" * len(headings) + "|", *body))] if body else []


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name in NAMES:
        (FOLDER / f"{name}.md").write_text(page(name), encoding="utf-8")


if __name__ == "__main__":
    main()
