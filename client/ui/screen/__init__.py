"""The full screen. Textual brings keys, mouse and resizing; each page is one Rich picture."""

from client.film import film
from client.session.plans import Plan
from client.settings import Settings
from client.ui.screen.app import CardRoom
from client.ui.screen.menu import Menu
from client.ui.screen.projector import Projector
from client.ui.screen.sitting import Sitting
from engine.record import Record


def run(plan: Plan | None, prefs: Settings, autoplay: str | None) -> None:
    """Sit down as `plan` says, or open the menu. Raises once the terminal is restored."""
    app = CardRoom(prefs, autoplay)
    if plan is None:
        app.serve(Menu(app))
        return
    sitting = Sitting(app, plan)
    app.serve(sitting)
    if autoplay and sitting.verdict:
        print(sitting.verdict)


def replay(record: Record, prefs: Settings) -> None:
    app = CardRoom(prefs)
    app.serve(Projector(app, record, film(record)))
