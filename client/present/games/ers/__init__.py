"""The presenter for Egyptian Rat Slap."""

from collections.abc import Iterator

from client.i18n import N_
from client.present.games.ers import manual
from client.present.games.ers.advice import facts, reason
from client.present.games.ers.lesson import LESSON
from client.present.games.ers.table import badge, table
from client.present.games.ers.words import question, reminders, tell, verdict
from client.present.presenter import Presenter
from engine.game import Event
from engine.games.ers import Burned, ErsView, Taken
from models.player import Seat


class ErsPresenter(Presenter[ErsView]):
    title = N_("Egyptian Rat Slap")
    blurb = N_("Spot a pattern, and be the first to slap the pile.")
    rules = manual.RULES
    verbs = manual.VERBS
    options = manual.OPTIONS
    presets = manual.PRESETS
    refusals = manual.REFUSALS
    lesson = LESSON
    tallies = {
        "slaps_won": N_("Slaps won"),
        "slaps_wrong": N_("Wrong slaps"),
        "challenges_won": N_("Challenges won"),
    }
    rapid = True
    thinking = 0.3

    question = staticmethod(question)
    tell = staticmethod(tell)
    verdict = staticmethod(verdict)
    reminders = staticmethod(reminders)
    table = staticmethod(table)
    badge = staticmethod(badge)
    facts = staticmethod(facts)
    reason = staticmethod(reason)

    def pause(self, event: Event) -> float:
        # None after a flip: the chance to slap has to come with the card.
        if isinstance(event, Taken):
            return 1.0 if event.slaps else 0.7
        return 0.4 if isinstance(event, Burned) else 0

    def tally(self, event: Event, seat: Seat) -> Iterator[str]:
        if isinstance(event, Burned) and event.seat == seat:
            yield "slaps_wrong"
        if isinstance(event, Taken) and event.seat == seat and event.reason != "unopposed":
            yield "slaps_won" if event.reason == "slap" else "challenges_won"


PRESENTER = ErsPresenter()
