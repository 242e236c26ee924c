"""The review of a session's last game. The session goes on meanwhile, with the player's seat."""

from functools import partial

from client.core.actions import Leave
from client.core.plans import Solo
from client.core.stored import FromPosition
from client.i18n import _
from client.model.controls import Controls
from client.model.screen import Sheet
from client.model.visit import Visit
from engine.record import Record


def open_review(visit: Visit) -> None:
    """It is imported when first needed, so that a game starts sooner."""
    from client.core.review import Review
    from client.model.review import Reviewer

    shell, place = visit.shell, visit.last_record
    level = visit.plan.level if isinstance(visit.plan, Solo) else "normal"

    def begin(record: Record) -> None:
        if visit.last_record == place:  # Or else the next game was dealt while it was being read.
            visit.close_review()
            play = partial(_play_from, visit)
            visit.reviewer = Reviewer(shell, Review(record), visit.close_review, play, level)

    shell.read(shell.device.storage.record(place), begin)


def _play_from(visit: Visit, plan: FromPosition) -> None:
    go = partial(visit.go, Leave(), plan)

    def question(controls: Controls) -> Sheet:
        leave = controls.button("leave and play", _("Leave and play"), visit.sheets.closing(go))
        stay = controls.button("stay", _("Stay"), visit.sheets.close, "main")
        text = _("Leave this room, to play on from here against bots?")
        return Sheet("play from here", "question", text, buttons=[leave, stay])

    if visit.in_room and not visit.closed:
        visit.sheets.open(question)
    else:
        go()
