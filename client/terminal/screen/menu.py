"""The first page, and the lists behind it."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rich.text import Text

from client.core.plans import Joining, Setup, Solo
from client.core.recording import recording_of
from client.errors import Failure
from client.files import archive
from client.files.settings import usual_name
from client.i18n import _
from client.present.look import Look
from client.present.presenter import find_presenter
from client.terminal import cards, pages
from client.terminal.screen import paint, rooms
from client.terminal.screen.app import CardRoom
from client.terminal.screen.form import Dial, Row
from client.terminal.screen.page import Page
from client.terminal.screen.paint import Cap
from client.terminal.screen.preferences import Preferences
from client.terminal.screen.replay import ReplayPage
from client.terminal.screen.session import SessionPage
from client.terminal.screen.setup import SoloForm, game_titles
from client.terminal.screen.sheets import FormPage, Reader, advice
from client.terminal.table.grid import Grid
from client.terminal.text import Picture
from engine.games import NAMES
from models.card import Card
from models.player import tidy

MENU_WIDTH = 56
LISTED_RECORDS = 200
LOGO = [Card(suit, 0, letter) for suit, letter in zip("SHCDS", "CHEAT", strict=True)]


class Listing(FormPage):
    def __init__(self, app: CardRoom, title: str, rows: list[Row]) -> None:
        super().__init__(app)
        self._title, self._rows = title, rows

    def title(self) -> str:
        return self._title

    def rows(self) -> list[Row]:
        return self._rows


class Menu(FormPage):
    def __init__(self, app: CardRoom) -> None:
        super().__init__(app)
        self._game = NAMES[0]
        self._seats: dict[str, Joining] = {}
        self._seat = ""

    def title(self) -> str:
        return _("A card room for the terminal")

    def opened(self) -> None:
        try:
            self._seats = rooms.seats_to_resume()
            self._seat = next(iter(self._seats), "")
        except Failure as failure:
            self.complain(failure)

    def uncovered(self) -> None:
        self.opened()

    def rows(self) -> list[Row]:
        app, plan = self.app, Solo(usual_name(self.app.prefs.name), Setup(self._game))

        def opens(label: str, page: Callable[[], Page], about: str = "") -> Row:
            return Row(label, act=lambda: app.open(page()), help=about)

        sit = partial(SessionPage, app)
        resume = Dial(
            _("Resume a game"),
            self._seat,
            {label: label for label in self._seats},
            partial(setattr, self, "_seat"),
            act=lambda: app.open(sit(self._seats[self._seat])),
            help=_("Go back to your seat and your cards."),
        )
        return [
            *[resume] * bool(self._seats),
            Dial(
                _("Play against bots"),
                self._game,
                game_titles(),
                partial(setattr, self, "_game"),
                act=lambda: app.open(sit(plan)),
                help=_(find_presenter(self._game).blurb),
            ),
            opens(
                _("Set up a game"),
                lambda: SoloForm(app, sit, plan),
                _("Choose the bots, their level and the rules."),
            ),
            opens(
                _("Create a room"),
                lambda: rooms.Create(app, self._game),
                _("Play with friends. Nobody can read another's hand."),
            ),
            opens(_("Join a room"), lambda: rooms.Join(app), _("Nearby, or with an invite.")),
            opens(_("Watch a room"), lambda: rooms.Join(app, watch=True)),
            opens(_("Replays"), self._replays),
            opens(_("Statistics"), self._statistics),
            opens(_("Rules"), self._rules),
            opens(_("Settings"), lambda: Preferences(app)),
            Row(_("Quit"), act=lambda: app.close(self)),
        ]

    def _statistics(self) -> Page:
        return Reader(self.app, _("Statistics"), pages.stats(archive.results()))

    def _rules(self) -> Page:
        def read(name: str, title: str) -> None:
            self.app.open(Reader(self.app, title, pages.rules(name)))

        rows = [
            Row(title, act=partial(read, name, title), help=_(find_presenter(name).blurb))
            for name, title in game_titles().items()
        ]
        return Listing(self.app, _("Rules"), rows)

    def _replays(self) -> Page:
        def watch(path: Path) -> None:
            record = archive.load_record(path)
            self.app.open(ReplayPage(self.app, record, recording_of(record)))

        rows = []
        for path in archive.records()[:LISTED_RECORDS]:
            when, game = _describe(path)
            rows.append(Row(when, note=game, act=partial(watch, path)))
        return Listing(
            self.app, _("Replays"), rows or [Row(_("You have not finished a game yet."))]
        )

    def draw(self, width: int, height: int) -> Picture:
        look = self.app.look
        lines = self.form.draw(MENU_WIDTH - 4, height, look)
        about = advice(self, self.form, width - 4)[:2]
        body = [
            *_logo(look),
            Text(self.title(), paint.MUTED),
            *[Text()] * (height > 24),
            *paint.box(lines, MENU_WIDTH, len(lines) + 2, look),
            *paint.middle(about, width, 2, look),
        ]
        keys = paint.caps([*self.form.caps(), Cap("escape", _("quit"))], width, look)
        return [
            *paint.middle(body, width, height - 1, look),
            paint.fit(keys, width, look, "centre"),
        ]


def _logo(look: Look) -> Picture:
    """Five cards that spell the name, every other one raised."""
    width, height, _edge = cards.MEDIUM
    grid = Grid(len(LOGO) * (width + 1) - 1, height + 1)
    for at, face in enumerate(LOGO):
        grid.paste(at * (width + 1), at % 2, cards.draw(face, look, cards.MEDIUM))
    return grid.picture()


def _describe(path: Path) -> tuple[str, str]:
    """When and what, from a record's file name."""
    found = re.match(r"(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)\d\d-(\w+)-", path.name)
    if not found:
        return tidy(path.stem), ""
    year, month, day, hour, minute, game = found.groups()
    return f"{year}-{month}-{day} {hour}:{minute}", game_titles().get(game, game)
