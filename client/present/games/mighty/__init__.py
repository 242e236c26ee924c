"""The presenter for Mighty."""

from collections.abc import Iterator, Sequence

from client.i18n import N_, _
from client.present.games.mighty import manual, menus, words
from client.present.games.mighty.advice import facts, reason
from client.present.games.mighty.lesson import LESSON
from client.present.games.mighty.table import badge, hand, table
from client.present.games.mighty.words import question, tell, verdict
from client.present.look import Look
from client.present.presenter import Choice, ListPicker, Presenter
from client.present.zones import Held
from engine.game import Event
from engine.games.mighty import events
from engine.games.mighty.laws import NO_TRUMP, Contract
from engine.games.mighty.moves import Bid, Friend, Play, Trump
from engine.games.mighty.state import MightyView
from engine.moves import CardMove, Move
from models.card import JOKER
from models.player import Seat


class MightyPresenter(Presenter[MightyView]):
    title = N_("Mighty")
    blurb = N_("Bid, call a secret friend, and take the tricks that count.")
    rules = manual.RULES
    verbs = manual.VERBS
    options = manual.OPTIONS
    presets = manual.PRESETS
    refusals = manual.REFUSALS
    lesson = LESSON
    tallies = {
        "declared": N_("Contracts played"),
        "made": N_("Contracts made"),
        "friend": N_("Deals as the friend"),
    }
    thinking = 0.7
    results = (events.Misdealt, events.Scored)
    pauses = {
        events.Lowered: 1.0,
        events.PassedOut: 1.5,
        events.Declared: 0.8,
        events.TrumpNamed: 0.6,
        events.Misdealt: 3.0,
        events.FriendCalled: 1.2,
        events.FriendFound: 1.0,
        events.Won: 1.3,
        events.Scored: 4.0,
    }

    question = staticmethod(question)
    tell = staticmethod(tell)
    verdict = staticmethod(verdict)
    table = staticmethod(table)
    badge = staticmethod(badge)
    hand = staticmethod(hand)
    facts = staticmethod(facts)
    reason = staticmethod(reason)

    def tally(self, event: Event, seat: Seat) -> Iterator[str]:
        if isinstance(event, events.Scored) and seat == event.declarer:
            yield from ("declared", "made") if event.made else ("declared",)
        elif isinstance(event, events.Scored) and seat == event.friend:
            yield "friend"

    def choices(
        self, view: MightyView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> list[Choice]:
        if any(isinstance(move, CardMove) for move in moves):
            return super().choices(view, picked, moves, look)
        faces = [held.card for held in picked if held.card]
        if view.contract and view.phase == "trump":
            return menus.trumps(view.contract, [move for move in moves if isinstance(move, Trump)])
        if view.contract and any(isinstance(move, Friend) for move in moves):
            return menus.friends(view, view.contract.trump, faces, look)
        others = [move for move in moves if not isinstance(move, Bid)]
        bids = menus.bids(view, faces, [move for move in moves if isinstance(move, Bid)], look)
        return super().choices(view, (), others, look) + bids

    def pickers(
        self, view: MightyView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> list[ListPicker]:
        faces = [held.card for held in picked if held.card]
        if view.contract and isinstance(moves[0], Friend):
            return menus.friend_pickers(view, view.contract.trump, faces, look)
        bids = [move for move in moves if isinstance(move, Bid)]
        return menus.bid_pickers(view, faces, bids, look) if bids[menus.BIDS_A_SUIT :] else []

    def describe(self, move: Move, look: Look) -> str:
        match move:
            case Bid(trump, points):
                return _("bid {contract}").format(contract=words.contract(Contract(trump, points)))
            case Trump(trump):
                return f"{_('name the trump')}: {words.sign(trump, look)}"
            case Play(suit=str(suit)):
                return f"{look.card(JOKER)}, {words.demand(suit)}"
            case Play(call=True):
                return f"{look.cards(move.cards)}, {_('calling the joker')}"
            case Friend(str(call)):
                return f"{_('call a friend')}: {words.friend_call(call, NO_TRUMP, look)}"
        return super().describe(move, look)


PRESENTER = MightyPresenter()
