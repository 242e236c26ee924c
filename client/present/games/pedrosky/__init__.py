"""Pedrosky in words and pictures."""

from collections.abc import Iterator, Sequence

from client.i18n import N_, _, ngettext
from client.present.games.pedrosky import manual, menu, pictures, speech
from client.present.look import Look, Suit
from client.present.presenter import Badge, Choice, Held, Presenter
from client.terminal.text import Picture
from engine.game import Event, Outcome
from engine.games.pedrosky import events
from engine.games.pedrosky.moves import Burn, Single, Trade
from engine.games.pedrosky.state import PedroskyView
from engine.moves import Move
from models.player import Seat

PAUSES: dict[type[Event], float] = {
    events.Swapped: 0.6,
    events.Dropped: 0.3,
    events.Burned: 0.9,
    events.Missed: 1.6,
    events.Penalised: 0.9,
    events.Looked: 0.7,
    events.Traded: 1.6,
    events.Restocked: 0.6,
    events.Called: 1.2,
    events.Scored: 5.0,
    events.Left: 1.2,
}


class PedroskyPresenter(Presenter[PedroskyView]):
    title = N_("Pedrosky")
    blurb = N_("Remember your face-down cards, and call when they sum lowest.")
    rules = manual.RULES
    verbs = manual.VERBS
    options = manual.OPTIONS
    presets = manual.PRESETS
    refusals = manual.REFUSALS
    tallies = {
        "calls": N_("Rounds called"),
        "calls_won": N_("Calls won"),
        "burned": N_("Cards burned"),
        "misses": N_("Wrong burns"),
    }
    suits = {
        "S": Suit(N_("swords"), "†", "blue"),
        "H": Suit(N_("cups"), "∪", "red"),
        "D": Suit(N_("coins"), "◉", "gold"),
        "C": Suit(N_("cudgels"), "¶", "green"),
    }
    thinking = 0.7

    def table(self, view: PedroskyView, look: Look) -> Picture:
        return pictures.table(view, look)

    def summary(self, view: PedroskyView, look: Look) -> list[str]:
        return list(speech.summary(view, look))

    def badge(self, view: PedroskyView, seat: Seat, look: Look) -> Badge:
        note = ""
        if view.scores is not None:
            score = view.scores[seat]
            note = ngettext("{count} pt", "{count} pts", abs(score)).format(count=score)
        return Badge(len(view.slots[seat]), note, seat not in view.playing)

    def hand(self, view: PedroskyView, look: Look) -> list[Held]:
        if look.seat is None:
            return []
        faces = pictures.faces(view, look.seat, look)
        return [
            Held(faces.get(slot), str(slot) if slot in faces else "", str(slot))
            for slot in range(1, view.widths[look.seat] + 1)
        ]

    def question(self, view: PedroskyView, verbs: Sequence[str], look: Look) -> str:
        return speech.question(view, verbs, look)

    def tell(self, event: Event, look: Look) -> str | None:
        return speech.tell(event, look)

    def verdict(self, outcome: Outcome, view: PedroskyView, look: Look) -> str:
        return speech.verdict(outcome, view, look)

    def pause(self, event: Event) -> float:
        return PAUSES.get(type(event), 0)

    def fleeting(self, event: Event) -> bool:
        return isinstance(event, events.Saw)

    def glimpsed(self, event: Event) -> int:
        return len(event.cards) if isinstance(event, events.Saw) else 0

    def secret(self, view: PedroskyView) -> bool:
        return view.drawn is not None

    def tally(self, event: Event, seat: Seat) -> Iterator[str]:
        if isinstance(event, events.Scored) and event.caller == seat:
            yield from ("calls", "calls_won") if event.lowest == (seat,) else ("calls",)
        if isinstance(event, events.Burned) and event.seat == seat:
            yield from ["burned"] * len(event.cards)
        if isinstance(event, events.Missed) and event.seat == seat:
            yield "misses"

    def words(self, move: Move) -> Sequence[str]:
        if isinstance(move, Burn):
            return [str(slot) for slot in move.slots]
        # A peek has none: any slots will do for it, so no card is dimmed.
        return [str(move.slot)] if isinstance(move, Single | Trade) else ()

    def choices(
        self, view: PedroskyView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> list[Choice]:
        slots = tuple(int(held.word) for held in picked if held.word)
        offered = menu.offers(view, slots, moves, look)
        return [Choice(self.describe(move, look), str(move)) for move in offered]

    def describe(self, move: Move, look: Look) -> str:
        return " ".join((_(self.verbs[move.verb].label), *menu.objects(move, look)))


PRESENTER = PedroskyPresenter()
