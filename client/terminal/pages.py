"""Sheets to read, and the list of games, as Rich prints them."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from client.i18n import _
from client.model.screen import Button, Columns, Sheet
from client.model.wording import span
from client.present.look import Look
from client.present.presenter import find_presenter
from client.terminal.text import styled
from engine.games import NAMES, find_game


def draw_columns(grid: Columns) -> Table:
    """Columns with no rules between them, which suits ASCII and screen readers too."""
    table = Table(*grid.headings, box=None, pad_edge=False, header_style="bold underline")
    table.show_header = bool(grid.headings)
    for first, *rest in grid.rows:
        table.add_row(Text(first, "bold"), *map(Text, rest))
    return table


def draw_sheet(sheet: Sheet, look: Look) -> RenderableType:
    """The guide to a question has to fit one small screen, so it is set closer than the rest."""
    title = [Text(sheet.title, "bold underline")] if sheet.title else []
    paragraphs = [styled(paragraph, look) for paragraph in sheet.paragraphs]
    grids = [draw_columns(grid) for grid in sheet.grids if grid.rows]
    if sheet.id == "guide":
        return Group(*title, *grids, Text(), *paragraphs)
    parts: list[RenderableType] = [*title, *paragraphs, *grids]
    return Group(*[each for part in parts for each in (Text(), part)][1:])


def room_line(room: Button) -> str:
    """One of the player's rooms, and who is there."""
    return f"{room.label} - {room.about}" if room.about else room.label


def games() -> Table:
    grid = Columns([_("Game"), _("Players"), ""], [])
    for name in NAMES:
        game, presenter = find_game(name), find_presenter(name)
        about = f"{_(presenter.title)}: {_(presenter.blurb)}"
        grid.rows.append([name, span(game.seats(game.options())), about])
    return draw_columns(grid)
