"""The full screen, made of Textual's widgets. The table and the hand are Rich pictures."""

from client.core.plans import Plan
from client.core.settings import Settings
from client.errors import Failure
from client.model.screen import MenuBody, ReplayBody, Screen
from client.terminal.screen.app import CardRoom, Page
from client.terminal.screen.dialogs import Dialog
from client.terminal.screen.frames import FormPage, ListPage, MenuPage, Reader
from client.terminal.screen.replay import ReplayPage
from client.terminal.screen.session import SessionPage
from engine.record import Record

_SHEET_PAGES: dict[str, type[Page]] = {
    "question": Dialog,
    "form": FormPage,
    "list": ListPage,
    "reading": Reader,
    "code": Reader,
}
"""A choice of moves has no page: it lies beside the table."""


def pages_for(screen: Screen) -> list[tuple[type[Page], str]]:
    """The pages that draw a screen, from the bottom up, each with the id of its sheet."""
    bodies: dict[type, type[Page]] = {MenuBody: MenuPage, ReplayBody: ReplayPage}
    sheets = [(_SHEET_PAGES[s.kind], s.id) for s in screen.sheets if s.kind in _SHEET_PAGES]
    return [(bodies.get(type(screen.body), SessionPage), ""), *sheets]


def card_room(settings: Settings, start: Plan | Record | None, autoplay: str | None) -> CardRoom:
    """It opens on a session or a replay and ends with that, or else opens on the menu."""

    def begin(app: CardRoom) -> None:
        def ended(failure: Failure | None) -> None:
            app.verdict = visit.verdict
            app.end(failure)

        if isinstance(start, Record):
            app.model.replay(start, app.end)
        elif start:
            visit = app.model.sit(start, ended)

    return CardRoom(settings, autoplay, pages_for, begin)


def run(settings: Settings, start: Plan | Record | None, autoplay: str | None = None) -> None:
    """Raises once the terminal is restored."""
    app = card_room(settings, start, autoplay)
    app.serve()
    if app.verdict:
        print(app.verdict)
