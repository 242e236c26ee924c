"""The presenter for Mighty."""

from collections.abc import Iterator, Sequence

from client.i18n import N_, _
from client.present.games.mighty import manual, words
from client.present.games.mighty.advice import facts, reason
from client.present.games.mighty.lesson import LESSON
from client.present.games.mighty.table import badge, hand, table
from client.present.games.mighty.words import question, tell, verdict
from client.present.look import Look
from client.present.presenter import Choice, Presenter
from client.present.zones import Held
from engine.game import Event
from engine.games.mighty import events, laws
from engine.games.mighty.laws import NO_TRUMP, Contract, FriendCall
from engine.games.mighty.moves import Bid, Friend, Play, Trump
from engine.games.mighty.state import MightyView
from engine.moves import CardMove, Move
from models.card import JOKER, SUITS, Card
from models.player import Seat

BIDS_A_SUIT = 4
"""A question can have dozens of answers. Menus list the likely ones, and any can be typed."""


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
            return _trumps(view.contract, [move for move in moves if isinstance(move, Trump)])
        if view.contract and any(isinstance(move, Friend) for move in moves):
            return _friends(view, view.contract.trump, faces, look)
        others = [move for move in moves if not isinstance(move, Bid)]
        bids = _bids(view, faces, [move for move in moves if isinstance(move, Bid)], look)
        return super().choices(view, (), others, look) + bids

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


def _bids(view: MightyView, picked: Sequence[Card], legal: list[Bid], look: Look) -> list[Choice]:
    """The lowest bids in each suit, longest suit first; or all in the suits of the picked cards."""
    suits = sorted(SUITS, key=lambda suit: -sum(face.suit == suit for face in view.hand))
    wanted = [face.suit or NO_TRUMP for face in picked]
    menu = [bid for trump in dict.fromkeys(wanted) for bid in legal if bid.trump == trump]
    for trump in () if menu else (*suits, NO_TRUMP):
        menu += [bid for bid in legal if bid.trump == trump][:BIDS_A_SUIT]
    return [
        Choice(words.short_contract(Contract(bid.trump, bid.points), look), str(bid))
        for bid in menu
    ]


def _trumps(contract: Contract, legal: list[Trump]) -> list[Choice]:
    def label(trump: str) -> str:
        line = _("Keep {contract}") if trump == contract.trump else _("Change to {contract}")
        return line.format(contract=words.contract(laws.with_trump(contract, trump)))

    return [Choice(label(move.trump), str(move)) for move in legal]


def _friends(view: MightyView, trump: str, picked: Sequence[Card], look: Look) -> list[Choice]:
    """The strong cards that the declarer lacks, the calls with no card, and then the bluffs."""
    own = (*view.hand, *view.put_away)
    strong = laws.strong_cards(trump)
    calls: list[FriendCall] = [face for face in strong if face not in own]
    calls += ["first", "none", *picked, *[face for face in strong if face in own][:1]]

    def label(call: FriendCall) -> str:
        if isinstance(call, Card) and call in own:
            return _("{card} (secretly alone)").format(card=look.card(call))
        return words.friend_call(call, trump, look)

    return [Choice(label(call), str(Friend(call))) for call in dict.fromkeys(calls)]


PRESENTER = MightyPresenter()
