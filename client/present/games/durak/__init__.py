"""The presenter for Durak."""

from collections.abc import Iterator, Sequence

from client.i18n import N_, _
from client.present.games.durak import manual
from client.present.games.durak.advice import facts, reason
from client.present.games.durak.lesson import LESSON
from client.present.games.durak.table import badge, hand, table
from client.present.games.durak.words import question, tell, verdict
from client.present.look import Look
from client.present.presenter import Choice, Presenter
from client.present.zones import Held
from engine.game import Event
from engine.games.durak import events
from engine.games.durak.moves import Beat, Throw
from engine.games.durak.state import DurakView
from engine.moves import CardMove, Move
from models.player import Seat

TALLIES: dict[type[Event], str] = {
    events.BeatenOff: "beaten_off",
    events.PickedUp: "picked_up",
    events.Fooled: "fool",
}


class DurakPresenter(Presenter[DurakView]):
    title = N_("Durak")
    blurb = N_("Attack, defend and throw in. Whoever is left with cards is the fool.")
    rules = manual.RULES
    verbs = manual.VERBS
    options = manual.OPTIONS
    presets = manual.PRESETS
    refusals = manual.REFUSALS
    lesson = LESSON
    tallies = {
        "beaten_off": N_("Attacks beaten off"),
        "picked_up": N_("Attacks taken"),
        "fool": N_("Times the fool"),
    }
    thinking = 0.6
    pauses = {
        events.Dealt: 0.6,
        events.Chosen: 0.8,
        events.Covered: 0.6,
        events.Transferred: 0.5,
        events.Thrown: 0.4,
        events.GaveUp: 0.9,
        events.PickedUp: 0.3,
        events.BeatenOff: 0.3,
        events.WentOut: 0.6,
    }

    question = staticmethod(question)
    tell = staticmethod(tell)
    verdict = staticmethod(verdict)
    table = staticmethod(table)
    badge = staticmethod(badge)
    hand = staticmethod(hand)
    facts = staticmethod(facts)
    reason = staticmethod(reason)

    def befalls(self, event: Event, seat: Seat) -> bool:
        return isinstance(event, events.PickedUp) and event.seat == seat

    def pause(self, event: Event) -> float:
        if isinstance(event, events.Covered) and event.uncovered:
            return 0  # A defender with more to cover should not have to wait for their own card.
        return super().pause(event)

    def tally(self, event: Event, seat: Seat) -> Iterator[str]:
        match event:
            case events.BeatenOff(whose) | events.PickedUp(whose) | events.Fooled(whose):
                if whose == seat:
                    yield TALLIES[type(event)]

    def choices(
        self, view: DurakView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> list[Choice]:
        if not any(isinstance(move, CardMove) for move in moves):
            return super().choices(view, (), moves, look)
        if not picked:
            return []  # A stray Enter must not pick up the table, or let the defender off.
        # A large hand has more throws than are listed, but every single card is.
        cards = tuple(held.card for held in picked if held.card)
        if len(cards) <= view.room and all(Throw((face,)) in moves for face in cards):
            moves = [Throw(cards)]
        return super().choices(view, picked, moves, look)

    def describe(self, move: Move, look: Look) -> str:
        if isinstance(move, Beat) and move.attack:
            line = _("beat {attack} with {defence}")
            return line.format(attack=look.card(move.attack), defence=look.cards(move.cards))
        return super().describe(move, look)


PRESENTER = DurakPresenter()
