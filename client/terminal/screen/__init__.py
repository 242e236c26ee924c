"""The full screen. Textual brings keys, mouse and resizing; each page is one Rich picture."""

from client.core.plans import Plan
from client.core.recording import recording_of
from client.files.settings import Settings
from client.terminal.screen.app import CardRoom
from client.terminal.screen.menu import Menu
from client.terminal.screen.replay import ReplayPage
from client.terminal.screen.session import SessionPage
from engine.record import Record


def run(plan: Plan | None, prefs: Settings, autoplay: str | None) -> None:
    """Sit down as `plan` says, or open the menu. Raises once the terminal is restored."""
    app = CardRoom(prefs, autoplay)
    if plan is None:
        app.serve(Menu(app))
        return
    page = SessionPage(app, plan)
    app.serve(page)
    if autoplay and page.verdict:
        print(page.verdict)


def replay(record: Record, prefs: Settings) -> None:
    app = CardRoom(prefs)
    app.serve(ReplayPage(app, record, recording_of(record)))
