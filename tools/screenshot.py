"""Take the README's screenshot: a seeded game of Cheat, played on the real screen.

python -m tools.screenshot [PATH]
"""

import asyncio
import sys
from io import StringIO
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text
from textual._compositor import LayoutUpdate
from textual.pilot import Pilot

from client.core.plans import Setup, Solo
from client.files.settings import Settings
from client.terminal.screen.app import CardRoom
from client.terminal.screen.guard import BURST
from client.terminal.screen.session import SessionPage
from client.terminal.screen.table import Table
from client.terminal.text import Picture
from engine.games.cheat import CheatView

DESTINATION = Path(__file__).parents[1] / "docs" / "screenshot.svg"
SIZE = (112, 32)
PLAN = Solo("Ann", Setup("cheat", {"cards": "4"}), level="easy", seed=22)
TURNS = 3
DARK = TerminalTheme((21, 24, 28), (228, 228, 224), [(0, 0, 0)] * 8)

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
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def svg(picture: Picture, title: str = "cheat.py", theme: TerminalTheme = DARK) -> str:
    console = Console(width=picture[0].cell_len, record=True, file=StringIO(), soft_wrap=True)
    for line in picture:
        console.print(line)
    return console.export_svg(
        title=title, theme=theme, code_format=FRAME, font_aspect_ratio=0.632, unique_id="cheat"
    )


def picture_of(app: CardRoom) -> Picture:
    """The whole window, as Textual has composed it."""
    update = app.screen._compositor.render_update(full=True, screen_stack=app._background_screens)
    assert isinstance(update, LayoutUpdate)
    lines = ([segment for strip in line for segment in strip] for line in update.strips)
    return [Text.assemble(*((each.text, each.style or "") for each in line)) for line in lines]


async def play() -> Picture:
    prefs = Settings(name=PLAN.name, pace="instant", theme="dark", animation=False)
    app = CardRoom(lambda: SessionPage(PLAN), prefs)
    async with app.run_test(size=SIZE) as pilot:
        (page,) = app.pages
        assert isinstance(page, SessionPage)
        turns = 0
        while True:
            table = await _question(pilot, page)
            assert table.picker.ask
            if "call" in table.picker.ask.verbs:
                await pilot.press("c" if turns == TURNS - 1 and _mine_is_next(table) else "p")
                continue
            await _mark_true_cards(pilot, table)
            if (turns := turns + 1) == TURNS:
                break
            await pilot.press("enter")
        await pilot.pause()
        picture = picture_of(app)
    app.close_pages()
    return picture


async def _question(pilot: Pilot[None], page: SessionPage) -> Table:
    """Wait until there is a question that would take a key."""
    while not (page.table and page.table.picker.ask):
        await pilot.pause(0.01)
    await pilot.pause(2 * BURST)
    return page.table


def _view(table: Table) -> CheatView:
    assert table.board.scene and isinstance(table.board.scene.view, CheatView)
    return table.board.scene.view


def _mine_is_next(table: Table) -> bool:
    return _view(table).player == len(table.board.begun.players) - 1


async def _mark_true_cards(pilot: Pilot[None], table: Table) -> None:
    view = _view(table)
    true = [at for at, face in enumerate(view.hand) if face.index in view.claims]
    await pilot.press("home")
    for at in range(max(true, default=-1) + 1):
        await pilot.press(*["space"] * (at in true), "right")


def main(path: Path) -> None:
    path.write_text(svg(asyncio.run(play())), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DESTINATION)
