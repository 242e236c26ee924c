"""The presenter for Pedrosky."""

from collections.abc import Iterator, Sequence

from client.i18n import N_, _
from client.present.games.pedrosky import manual
from client.present.games.pedrosky.advice import facts, reason
from client.present.games.pedrosky.lesson import LESSON
from client.present.games.pedrosky.table import badge, exchanges, hand, table
from client.present.games.pedrosky.words import question, reminders, tell, verdict
from client.present.look import Look, Suit
from client.present.presenter import Choice, Presenter
from client.present.zones import Held
from engine.game import Event
from engine.games.pedrosky import events
from engine.games.pedrosky.moves import Bunch, Burn, Call, Peek, Single, Spy, Trade, runs
from engine.games.pedrosky.state import PedroskyView
from engine.moves import Move
from models.player import Seat


class PedroskyPresenter(Presenter[PedroskyView]):
    title = N_("Pedrosky")
    blurb = N_("Remember your face-down cards, and call when they sum lowest.")
    rules = manual.RULES
    verbs = manual.VERBS
    options = manual.OPTIONS
    presets = manual.PRESETS
    refusals = manual.REFUSALS
    lesson = LESSON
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
        "C": Suit(N_("cudgels"), "♣", "green"),
    }
    results = (events.Scored, events.Left)
    thinking = 0.7
    pauses = {
        events.Swapped: 0.6,
        events.Dropped: 0.3,
        events.Burned: 0.9,
        events.Missed: 1.6,
        events.Penalised: 0.9,
        events.Looked: 0.7,
        events.Traded: 1.6,
        events.Restocked: 0.6,
        events.Called: 1.2,
        events.Scored: 3.0,
        events.Left: 1.2,
    }

    question = staticmethod(question)
    tell = staticmethod(tell)
    verdict = staticmethod(verdict)
    reminders = staticmethod(reminders)
    table = staticmethod(table)
    badge = staticmethod(badge)
    hand = staticmethod(hand)
    exchanges = staticmethod(exchanges)
    facts = staticmethod(facts)
    reason = staticmethod(reason)

    def befalls(self, event: Event, seat: Seat) -> bool:
        match event:
            case events.Traded(seat=by, other=whose) | events.Looked(seat=by, owner=whose):
                return whose == seat != by
        return isinstance(event, events.Missed) and event.seat == seat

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

    def pointed_at(self, move: Move) -> Sequence[str]:
        return [*map(str, move.slots)] if isinstance(move, Peek) else self.words(move)

    def choices(
        self, view: PedroskyView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> list[Choice]:
        slots = tuple(int(held.word) for held in picked if held.word)
        offered = _offers(view, slots, moves, look)
        return [Choice(self.describe(move, look), str(move)) for move in offered]

    def describe(self, move: Move, look: Look) -> str:
        return " ".join((_(self.verbs[move.verb].label), *_objects(move, look)))


def _offers(
    view: PedroskyView, slots: tuple[int, ...], moves: Sequence[Move], look: Look
) -> list[Move]:
    """What can be done with exactly these slots, of the kinds that `moves` has.

    A long hand has too many moves to list, so these are built. Too few slots for a peek bring up
    the peeks that include them.
    """
    if 0 < len(slots) < view.peeks and not view.turn:
        return [move for move in moves if isinstance(move, Peek) and {*slots} < {*move.slots}]
    kinds = list(dict.fromkeys(map(type, moves)))
    offered = [move for kind in kinds for move in _of_kind(kind, slots, view, look)]
    # A lone choice is played at once, and a stray Enter must not end the round.
    return [] if offered == [Call()] and len(kinds) > 1 else offered


def _objects(move: Move, look: Look) -> list[str]:
    """What follows the verb in a menu, with players by name."""
    match move:
        case Spy(other, other_slot):
            return [look.names[other], str(other_slot)]
        case Trade(slot, other, other_slot):
            return [str(slot), look.glyph("⇄", "<>"), look.names[other], str(other_slot)]
        case Peek(slots):
            return [",".join(runs(slots))]
        case Bunch(slots):
            return runs(slots)
    return [str(word) for word in move.words()]


def _of_kind(
    kind: type[Move], slots: tuple[int, ...], view: PedroskyView, look: Look
) -> Iterator[Move]:
    rivals = [(s, slot) for s in view.playing if s != look.seat for slot in view.slots[s]]
    if issubclass(kind, Peek):
        yield from [kind(slots)] if len(slots) == view.peeks else ()
    elif issubclass(kind, Burn):
        yield from [kind(slots)] if 0 < len(slots) < len(view.hand) + bool(view.table) else ()
    elif issubclass(kind, Single):
        yield from [kind(*slots)] if len(slots) == 1 else ()
    elif issubclass(kind, Trade):
        yield from (kind(slots[0], *place) for place in rivals if len(slots) == 1)
    elif issubclass(kind, Spy):
        yield from (kind(*place) for place in rivals if not slots)
    elif not slots:
        yield kind()


PRESENTER = PedroskyPresenter()
