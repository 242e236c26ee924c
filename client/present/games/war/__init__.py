"""The presenter for War."""

from collections.abc import Iterator

from client.i18n import N_
from client.present.games.war import manual
from client.present.games.war.advice import facts, reason
from client.present.games.war.lesson import LESSON
from client.present.games.war.table import badge, table
from client.present.games.war.words import question, tell, verdict
from client.present.presenter import Presenter
from engine.game import Event
from engine.games.war import Flipped, Out, Staked, Tied, WarView, Won
from models.player import Seat


class WarPresenter(Presenter[WarView]):
    title = N_("War")
    blurb = N_("The highest card wins, and a tie means war.")
    rules = manual.RULES
    verbs = manual.VERBS
    options = manual.OPTIONS
    presets = manual.PRESETS
    refusals = manual.REFUSALS
    lesson = LESSON
    tallies = {"battles_won": N_("Battles won"), "wars_won": N_("Wars won")}
    rapid = True
    fast_forward = True
    thinking = 0.1

    question = staticmethod(question)
    tell = staticmethod(tell)
    verdict = staticmethod(verdict)
    table = staticmethod(table)
    badge = staticmethod(badge)
    facts = staticmethod(facts)
    reason = staticmethod(reason)

    def pause(self, event: Event) -> float:
        match event:
            case Flipped(wars=wars):
                return 0.7 if wars else 0.25
            case Won(wars=wars):
                return 1.5 if wars else 0.55
        return {Tied: 1.0, Staked: 0.7, Out: 0.6}.get(type(event), 0)

    def tally(self, event: Event, seat: Seat) -> Iterator[str]:
        if isinstance(event, Won) and event.seat == seat:
            yield from ("battles_won", "wars_won") if event.wars else ("battles_won",)


PRESENTER = WarPresenter()
