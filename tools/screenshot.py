"""Take the README's screenshot: a seeded game of Cheat, played on the real screen.

python -m tools.screenshot [PATH]
"""

import asyncio
import sys
from collections.abc import Iterator
from io import StringIO
from pathlib import Path

from rich.cells import cell_len
from rich.color import Color
from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text
from textual._compositor import LayoutUpdate
from textual.pilot import Pilot

from client.core.plans import Setup, Solo
from client.core.settings import Settings
from client.model.screen import TableBody
from client.terminal.screen import card_room
from client.terminal.screen.app import CardRoom
from client.terminal.screen.guard import BURST
from client.terminal.text import Picture
from engine.games.cheat import CheatView

DESTINATION = Path(__file__).parents[1] / "docs" / "screenshot.svg"
SIZE = (112, 32)
PLAN = Solo("Ann", Setup("cheat", {"cards": "4"}), level="easy", seed=22)
TURNS = 3
DARK = TerminalTheme((21, 24, 28), (228, 228, 224), [(0, 0, 0)] * 8)
CELL_WIDTH, CELL_HEIGHT = 12.64, 24.4
BLOCKS = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 0.5),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 0.5, 1),
    "▘": (0, 0, 0.5, 0.5),
    "▝": (0.5, 0, 0.5, 0.5),
    "▖": (0, 0.5, 0.5, 0.5),
    "▗": (0.5, 0.5, 0.5, 0.5),
}
"""The part of its cell that each one fills: left, top, width and height."""

# Rich's own frame would load a font from the web. At 21px, borders meet from line to line.
FRAME = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" xml:space="preserve">
<style>
.{unique_id}-matrix {{
font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace; font-size: 21px;
}}
.{unique_id}-title {{ font: bold 18px sans-serif; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
<g shape-rendering="crispEdges">{backgrounds}BLOCKS</g>
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def svg(picture: Picture, title: str = "cheat.py", theme: TerminalTheme = DARK) -> str:
    console = Console(width=picture[0].cell_len, record=True, file=StringIO(), soft_wrap=True)
    blanks = dict.fromkeys(map(ord, BLOCKS), " ")
    for line in picture:
        console.print(Text(line.plain.translate(blanks), line.style, spans=line.spans))
    return console.export_svg(
        title=title,
        theme=theme,
        code_format=FRAME.replace("BLOCKS", "".join(_blocks(picture, console, theme))),
        font_aspect_ratio=CELL_WIDTH / 20,
        unique_id="cheat",
    )


def _blocks(picture: Picture, console: Console, theme: TerminalTheme) -> Iterator[str]:
    """A font's block characters do not quite fill a cell, which would leave seams in each card."""
    for y, line in enumerate(picture):
        for at, char in enumerate(line.plain):
            if char in BLOCKS:
                colour = line.get_style_at_offset(console, at).color or Color.default()
                left, top, width, height = BLOCKS[char]
                left, top = left + cell_len(line.plain[:at]), top + y
                yield (
                    f'<rect fill="{colour.get_truecolor(theme).hex}" '
                    f'x="{left * CELL_WIDTH:g}" y="{top * CELL_HEIGHT + 1.5:g}" '
                    f'width="{width * CELL_WIDTH:g}" height="{height * CELL_HEIGHT + 0.25:g}"/>'
                )


def picture_of(app: CardRoom) -> Picture:
    """The whole window, as Textual has composed it."""
    update = app.screen._compositor.render_update(full=True, screen_stack=app._background_screens)
    assert isinstance(update, LayoutUpdate)
    lines = ([segment for strip in line for segment in strip] for line in update.strips)
    return [Text.assemble(*((each.text, each.style or "") for each in line)) for line in lines]


async def play() -> Picture:
    settings = Settings(name=PLAN.name, pace="instant", theme="dark", animation=False)
    app = card_room(settings, PLAN, None)
    async with app.run_test(size=SIZE) as pilot:
        turns = 0
        while True:
            table = await _question(pilot, app)
            if not table.prompt.wants_cards:
                await pilot.press("c" if turns == TURNS - 1 and _mine_is_next(app) else "p")
                continue
            await _mark_true_cards(pilot, table)
            if (turns := turns + 1) == TURNS:
                break
            await pilot.press("enter")
        await pilot.pause()
        picture = picture_of(app)
    app.device.stop()
    return picture


async def _question(pilot: Pilot[None], app: CardRoom) -> TableBody:
    """Wait until there is a question that would take a key."""
    while not (isinstance(app.shown.body, TableBody) and app.shown.body.prompt.ask):
        await pilot.pause(0.01)
    await pilot.pause(2 * BURST)
    return app.shown.body


def _mine_is_next(app: CardRoom) -> bool:
    table = app.model.visit and app.model.visit.table
    assert table and table.top.scene and isinstance(table.top.scene.view, CheatView)
    return table.top.scene.view.player == len(table.begun.players) - 1


async def _mark_true_cards(pilot: Pilot[None], table: TableBody) -> None:
    true = [at for at, card in enumerate(table.hand) if card.state == "apt"]
    await pilot.press("home")
    for at in range(max(true, default=-1) + 1):
        await pilot.press(*(["space", "right"] if at in true else ["right"]))


def main(path: Path) -> None:
    path.write_text(svg(asyncio.run(play())), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DESTINATION)
