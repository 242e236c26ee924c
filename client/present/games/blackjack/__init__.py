"""The presenter for Blackjack."""

from collections.abc import Iterator, Sequence

from client.i18n import N_, _
from client.present.games.blackjack import manual
from client.present.games.blackjack.advice import facts, reason
from client.present.games.blackjack.lesson import LESSON
from client.present.games.blackjack.table import badge, table
from client.present.games.blackjack.words import question, tell, verdict
from client.present.look import Look
from client.present.presenter import Choice, ListPicker, NumberPicker, Presenter
from client.present.zones import Held
from engine.game import Event
from engine.games.blackjack import events
from engine.games.blackjack.view import BlackjackView
from engine.moves import Move
from models.player import Seat

SHORT_MENU = 10
ROUND_FIGURES = sorted({3, 4, 8, 15, *(n * 10**power for power in range(9) for n in (1, 2, 5))})


class BlackjackPresenter(Presenter[BlackjackView]):
    title = N_("Blackjack")
    blurb = N_("Get close to 21, for a pot or against the house.")
    rules = manual.RULES
    verbs = manual.VERBS
    options = manual.OPTIONS
    presets = manual.PRESETS
    refusals = manual.REFUSALS
    lesson = LESSON
    tallies = {"pots": N_("Pots taken"), "blackjacks": N_("Blackjacks")}
    results = (events.Settled, events.TookPot, events.WentOut)
    thinking = 0.6
    pauses = {
        events.Shuffled: 0.6,
        events.Dealt: 0.5,
        events.Drew: 0.5,
        events.SplitPair: 0.4,
        events.HouseDrew: 0.8,
        events.Showed: 0.7,
        events.Settled: 0.5,
        events.TookPot: 2.2,
        events.WentOut: 0.8,
    }

    question = staticmethod(question)
    tell = staticmethod(tell)
    verdict = staticmethod(verdict)
    table = staticmethod(table)
    badge = staticmethod(badge)
    facts = staticmethod(facts)
    reason = staticmethod(reason)

    def tally(self, event: Event, seat: Seat) -> Iterator[str]:
        if isinstance(event, events.TookPot) and event.seat == seat:
            yield "pots"
        if isinstance(event, events.Settled) and event.seat == seat and event.blackjack:
            yield "blackjacks"

    def choices(
        self, view: BlackjackView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> list[Choice]:
        """No move is made with cards, so picking some changes nothing."""
        plain = [move for move in moves if move.verb != "bet"]
        bets = _bet_menu(view, look) if len(plain) < len(moves) else []
        return [
            *(Choice(self._label(move, view, look), str(move)) for move in plain),
            *(Choice(f"{_(self.verbs['bet'].label)} {bet}", f"bet {bet}") for bet in bets),
        ]

    def _label(self, move: Move, view: BlackjackView, look: Look) -> str:
        """A call says what it costs."""
        if move.verb != "call" or look.seat is None:
            return self.describe(move, look)
        owed = view.stake - view.places[look.seat].bet
        return _("call for {cost}").format(cost=owed) if owed else _("call for free")

    def pickers(
        self, view: BlackjackView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> Sequence[ListPicker | NumberPicker]:
        if moves[0].verb != "bet" or not _allowed_bets(view)[SHORT_MENU:]:
            return ()
        label = _(self.verbs["bet"].label).capitalize()
        likely = [Choice(str(bet), f"bet {bet}") for bet in _bet_menu(view, look)]
        return ListPicker(label, likely), NumberPicker(label, "bet", _allowed_bets(view))


def _allowed_bets(view: BlackjackView) -> range:
    return range(view.least_bet, view.most_bet + 1, 2 if view.house else 1)


def _bet_menu(view: BlackjackView, look: Look) -> list[int]:
    """Every bet if they are few; else both ends, with round figures between."""
    assert look.seat is not None
    allowed = _allowed_bets(view)
    bets = list(allowed[:SHORT_MENU])
    if allowed[SHORT_MENU:]:
        bets = [allowed[0], *(bet for bet in ROUND_FIGURES if bet in allowed[1:-1]), allowed[-1]]
    # In the casino most people bet the same again, so that comes first.
    if view.house and (last := view.places[look.seat].bet) in allowed:
        return [last, *(bet for bet in bets if bet != last)]
    return bets


PRESENTER = BlackjackPresenter()
