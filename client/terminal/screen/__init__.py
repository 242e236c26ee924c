"""The full screen, made of Textual's widgets. The table and the hand are Rich pictures."""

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
    app = CardRoom(lambda: SessionPage(plan) if plan else Menu(), prefs, autoplay)
    app.serve()
    if plan and autoplay and app.verdict:
        print(app.verdict)


def replay(record: Record, prefs: Settings) -> None:
    recording = recording_of(record)
    CardRoom(lambda: ReplayPage(record, recording), prefs).serve()
