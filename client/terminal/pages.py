"""Pages to read: the games, their rules and the player's statistics."""

from collections import Counter
from collections.abc import Callable, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from client.core import wording
from client.core.stored import Result
from client.i18n import _
from client.present.guide import Guide, Possibility
from client.present.look import Look
from client.present.presenter import find_presenter
from client.terminal.text import steady, styled
from engine.games import NAMES, find_game


def grid(*headings: str) -> Table:
    """Columns with no rules between them, which suits ASCII and screen readers too."""
    return Table(*headings, box=None, pad_edge=False, header_style="bold underline")


def games() -> Table:
    table = grid(_("Game"), _("Players"), "")
    for name in NAMES:
        game, presenter = find_game(name), find_presenter(name)
        about = f"{_(presenter.title)}: {_(presenter.blurb)}"
        table.add_row(Text(name, "bold"), wording.span(game.seats(game.options())), Text(about))
    return table


def how_to_play(name: str) -> Text:
    return Text("\n\n".join(map(_, find_presenter(name).rules)))


def rules(name: str) -> RenderableType:
    game, presenter = find_game(name), find_presenter(name)
    players = _("Players: {count}").format(count=wording.span(game.seats(game.options())))
    parts: list[RenderableType] = [Text.assemble((_(presenter.title), "bold"), "  ", players)]
    parts += [Text(), how_to_play(name)]
    moves = grid(_("Move"), "")
    for verb in presenter.verbs.values():
        moves.add_row(Text(verb.example, "bold"), Text(_(verb.help)))
    options = grid(_("Option"), "")
    for key, option in game.options.listed().items():
        meaning = f"{_(presenter.options[key].help)} ({wording.option_values(option)})"
        options.add_row(Text(f"{key}={option.default}", "bold"), Text(meaning))
    presets = grid(_("Preset"), "")
    for key, preset in presenter.presets.items():
        about = f"{wording.preset_line(preset)} ({wording.options_line(preset.options)})"
        presets.add_row(Text(key, "bold"), Text(about))
    for table in (moves, options, presets):
        parts += [Text(), table] if table.row_count else []
    return Group(*parts)


def guide(page: Guide, look: Look, how: Callable[[Possibility], str]) -> RenderableType:
    """`how` gives the key or the words that make a move."""
    moves = Table.grid(padding=(0, 1))
    moves.add_column(style="bold", no_wrap=True)
    for move in page.moves:
        moves.add_row(Text(how(move)), Text(move.help))
    facts = (styled(steady(fact), look) for fact in page.facts)
    return Group(Text(page.heading, "bold underline"), *[moves] * bool(page.moves), Text(), *facts)


def totals(results: Sequence[Result]) -> dict[str, Counter[str]]:
    """For each game that was played: `games`, `wins`, and the game's own tallies."""
    sums: dict[str, Counter[str]] = {}
    for result in results:
        counts = Counter(dict.fromkeys(("games", "wins", *find_tallies(result.game)), 0))
        sums.setdefault(result.game, counts).update(result.tallies, games=1, wins=int(result.won))
    return {name: sums[name] for name in NAMES if name in sums}


def find_tallies(game: str) -> dict[str, str]:
    return dict(find_presenter(game).tallies) if game in NAMES else {}


def stats(results: Sequence[Result]) -> RenderableType:
    if not results:
        return Text(_("You have not finished a game yet."))
    table = grid(_("Game"), _("Played"), _("Won"), "")
    for name, counts in totals(results).items():
        tallies = [f"{_(title)}: {counts[key]}" for key, title in find_tallies(name).items()]
        won = f"{counts['wins']} ({counts['wins'] / counts['games']:.0%})"
        title = Text(_(find_presenter(name).title), "bold")
        table.add_row(title, str(counts["games"]), won, Text("\n".join(tallies)))
    return table
