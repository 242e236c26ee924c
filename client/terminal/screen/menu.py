"""The first page, and the lists behind it."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult

from client.core import wording
from client.core.forms import game_titles
from client.core.plans import LONGEST_NAME, Learning, Plan, Solo, good_name
from client.core.recording import recording_of
from client.errors import Failure
from client.files import archive, unfinished
from client.files.settings import usual_name
from client.i18n import _
from client.present.look import Look
from client.present.presenter import find_presenter
from client.terminal import cards, pages
from client.terminal.screen import paint, rooms
from client.terminal.screen.app import Page
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.frames import FormPage, ListPage, Reader
from client.terminal.screen.paint import Cap
from client.terminal.screen.preferences import Preferences, remember
from client.terminal.screen.replay import ReplayPage
from client.terminal.screen.rows import Dial, Field, FormRow
from client.terminal.screen.session import SessionPage
from client.terminal.screen.setup import SoloForm
from client.terminal.table.felt import DARK_CLOTH, LIGHT_CLOTH
from client.terminal.table.grid import Grid
from client.terminal.text import MUTED, Picture
from engine.games import NAMES
from models.card import Card
from models.player import tidy

FRAME_LINES = 5
"""The menu's border, the advice under it, and the keys."""
LISTED_RECORDS = 200
LOGO = [Card(suit, 0, letter) for suit, letter in zip("SHCDS", "CHEAT", strict=True)]


class Menu(FormPage):
    def __init__(self) -> None:
        super().__init__()
        self._logo = Canvas()
        self._newcomer = not self.app.prefs.name
        self._game = NAMES[0]
        self._seats: dict[str, Plan] = {}
        """What can be resumed, by its label."""
        self._seat = ""

    def body(self) -> ComposeResult:
        yield self._logo
        yield from super().body()

    def game(self) -> str:
        return self._game

    def opened(self) -> None:
        try:
            self._seats = {**rooms.seats_to_resume()}
            games, unreadable = unfinished.games()
            for game in games:
                label = wording.saved_line(game)
                while label in self._seats:
                    label += "'"
                self._seats[label] = game.plan()
            self._seat = next(iter(self._seats), "")
            for failure in unreadable:
                self.complain(failure)
        except Failure as failure:
            self.complain(failure)

    def uncovered(self) -> None:
        self.opened()

    @property
    def _plan(self) -> Solo:
        return Solo(usual_name(self.app.prefs.name), self.app.prefs.setup(self._game))

    def _deal(self) -> None:
        self.app.open(SessionPage(replace(self._plan, lead=archive.next_lead())))

    def _use_preset(self, name: str) -> None:
        remember(self.app, presets=self.app.prefs.presets | {self._game: name})

    def _list_presets(self) -> None:
        def deal(name: str) -> None:
            self.app.close(page)
            self._use_preset(name)
            self._deal()

        self.app.open(page := PresetList(self._game, self.app.prefs.preset(self._game), deal))

    def rows(self) -> list[FormRow]:
        app = self.app

        def opens(label: str, page: Callable[[], Page], about: str = "") -> FormRow:
            return FormRow(label, act=lambda: app.open(page()), help=about)

        name = Field(
            _("Your name"),
            app.prefs.name,
            lambda typed: remember(app, name=good_name(typed)),
            LONGEST_NAME,
            placeholder=self._plan.name,
            help=_("What shall the others call you?"),
        )
        resume = Dial(
            _("Resume a game"),
            self._seat,
            {label: label for label in self._seats},
            partial(setattr, self, "_seat"),
            act=lambda: app.open(SessionPage(self._seats[self._seat])),
            help=_("Go back to your seat and your cards."),
        )
        presets, preset = find_presenter(self._game).presets, app.prefs.preset(self._game)
        # People may be waiting in a room. Bots are not, so there the first Enter still deals.
        urgent = not all(isinstance(plan, Solo) for plan in self._seats.values())
        return [
            *[name] * self._newcomer,
            *[resume] * urgent,
            Dial(
                _("Play against bots"),
                self._game,
                game_titles(),
                partial(setattr, self, "_game"),
                act=self._deal,
                help=_(find_presenter(self._game).blurb),
            ),
            Dial(
                _("Preset"),
                preset,
                {name: _(each.title) for name, each in presets.items()},
                self._use_preset,
                act=self._list_presets,
                help=wording.preset_line(presets[preset]),
            ),
            *[resume] * (bool(self._seats) and not urgent),
            Dial(
                _("Learn a game"),
                self._game,
                game_titles(),
                partial(setattr, self, "_game"),
                act=lambda: app.open(SessionPage(Learning(self._plan.name, self._game))),
                help=_("A short set deal, with a sentence at each step."),
            ),
            opens(
                _("Set up a game"),
                lambda: SoloForm(SessionPage, self._plan),
                _("Choose the bots, their level and the rules."),
            ),
            opens(
                _("Create a room"),
                lambda: rooms.Create(self._game),
                _("Play with friends. Nobody can read another's hand."),
            ),
            opens(_("Join a room"), rooms.Join, _("Nearby, or with an invite.")),
            opens(_("Watch a room"), lambda: rooms.Join(watch=True), _("Follow a game, and chat.")),
            opens(_("Replays"), self._replays),
            opens(_("Statistics"), self._statistics),
            opens(_("Rules"), self._list_of_rules),
            opens(_("Settings"), Preferences),
            FormRow(_("Quit"), act=lambda: app.close(self)),
        ]

    def _statistics(self) -> Page:
        results, unreadable = archive.results()
        notes = (Text(f"\n{failure}") for failure in unreadable)
        return Reader(_("Statistics"), Group(pages.stats(results), *notes))

    def _list_of_rules(self) -> Page:
        def read(name: str, title: str) -> None:
            self.app.open(Reader(title, pages.rules(name)))

        rows = [
            FormRow(title, act=partial(read, name, title), help=_(find_presenter(name).blurb))
            for name, title in game_titles().items()
        ]
        return ListPage(_("Rules"), rows)

    def _replays(self) -> Page:
        def watch(path: Path) -> None:
            record = archive.load_record(path)
            self.app.open(ReplayPage(record, recording_of(record)))

        rows = []
        for path in archive.records()[:LISTED_RECORDS]:
            when, game = _describe(path)
            rows.append(FormRow(when, note=game, act=partial(watch, path)))
        if not rows:
            return Reader(_("Replays"), Text(_("You have not finished a game yet.")))
        return ListPage(_("Replays"), rows)

    async def draw(self) -> None:
        (width, height), look = self.app.size, self.app.look
        lines = [
            *_logo(self.app.prefs.theme, look, large=height >= 30),
            Text(_("A card room for the terminal"), MUTED),
        ]
        above = [Text()] * ((height - len(lines) - len(self.rows()) - FRAME_LINES) // 3)
        self._logo.show(paint.middle([*above, *lines], width, len(above + lines), look))
        await super().draw()

    def heading(self, width: int) -> Picture:
        return []

    def caps(self) -> list[Cap]:
        return [*super().caps(), *[Cap("escape", _("quit"))] * (not self.form.choosing)]


class PresetList(ListPage):
    def __init__(self, game: str, current: str, deal: Callable[[str], object]) -> None:
        presenter = find_presenter(game)
        lines = {name: wording.preset_line(each) for name, each in presenter.presets.items()}
        rows = [FormRow(line, act=partial(deal, name), help=line) for name, line in lines.items()]
        super().__init__(_(presenter.title), rows, [*lines].index(current))


def _logo(theme: str, look: Look, *, large: bool) -> Picture:
    """Five cards that spell the name, every other one raised. The cloth sets them off on white."""
    size = cards.LARGE if large else cards.SMALL
    cloth = LIGHT_CLOTH if theme == "light" else DARK_CLOTH
    width, height = len(LOGO) * (size.width + 1) + 3, size.height + 1
    grid = Grid(width, height)
    grid.paste(0, 0, [Text(" " * width)] * height, cloth)
    for at, face in enumerate(LOGO):
        grid.paste(2 + at * (size.width + 1), at % 2, cards.draw(face, look, size), cloth)
    return grid.picture()


def _describe(path: Path) -> tuple[str, str]:
    """When and what, from a record's file name."""
    found = re.match(r"(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)\d\d-(\w+)-", path.name)
    if not found:
        return tidy(path.stem), ""
    year, month, day, hour, minute, game = found.groups()
    return f"{year}-{month}-{day} {hour}:{minute}", game_titles().get(game, game)
