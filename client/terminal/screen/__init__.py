"""The full screen, made of Textual's widgets. The table and the hand are Rich pictures."""

from client.core.plans import Plan
from client.core.review import Review
from client.core.settings import Settings
from client.errors import Failure
from client.model.screen import (
    Body,
    LobbyBody,
    MenuBody,
    ReplayBody,
    ReviewBody,
    TableBody,
    WaitingBody,
)
from client.terminal.screen.app import CardRoom, Page
from client.terminal.screen.dialogs import Dialog
from client.terminal.screen.frames import FormPage, ListPage, MenuPage, Reader
from client.terminal.screen.lobby import LobbyPage
from client.terminal.screen.replay import ReplayPage
from client.terminal.screen.review import ReviewPage
from client.terminal.screen.session import WaitingPage
from client.terminal.screen.table import TablePage
from engine.record import Record

PAGES: dict[type[Body] | str, type[Page]] = {
    MenuBody: MenuPage,
    WaitingBody: WaitingPage,
    LobbyBody: LobbyPage,
    TableBody: TablePage,
    ReplayBody: ReplayPage,
    ReviewBody: ReviewPage,
    "question": Dialog,
    "form": FormPage,
    "list": ListPage,
    "reading": Reader,
    "code": Reader,
}
"""For each type of body and kind of sheet. A choice of moves has none: it lies beside the table."""

Start = Plan | Record | Review | None


def card_room(settings: Settings, start: Start, autoplay: str | None) -> CardRoom:
    """It opens on a session, a replay or a review and ends with that, or else opens on the menu."""

    def begin(app: CardRoom) -> None:
        def ended(failure: Failure | None) -> None:
            app.verdict = visit.verdict
            app.end(failure)

        if isinstance(start, Record):
            app.model.replay(start, app.end)
        elif isinstance(start, Review):
            app.model.review(start, app.end)
        elif start:
            visit = app.model.sit(start, ended)

    return CardRoom(settings, autoplay, PAGES, begin)


def run(settings: Settings, start: Start, autoplay: str | None = None) -> None:
    """Raises once the terminal is restored."""
    app = card_room(settings, start, autoplay)
    app.serve()
    if app.verdict:
        print(app.verdict)
