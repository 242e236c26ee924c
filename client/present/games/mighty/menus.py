"""Short menus for the questions that have dozens of answers. The rest can be typed."""

from collections.abc import Sequence

from client.i18n import _
from client.present.games.mighty import phrases
from client.present.look import Look
from client.present.presenter import Choice
from engine.games.mighty import laws
from engine.games.mighty.laws import NO_TRUMP, Contract, FriendCall
from engine.games.mighty.moves import Bid, Friend, Trump
from engine.games.mighty.state import MightyView
from models.card import SUITS, Card

BIDS_A_SUIT = 4


def bids(view: MightyView, picked: Sequence[Card], legal: list[Bid], look: Look) -> list[Choice]:
    """The lowest bids in each suit, longest suit first; or all in the suits of the picked cards."""
    suits = sorted(SUITS, key=lambda suit: -sum(face.suit == suit for face in view.hand))
    wanted = [face.suit or NO_TRUMP for face in picked]
    menu = [bid for trump in dict.fromkeys(wanted) for bid in legal if bid.trump == trump]
    for trump in () if menu else (*suits, NO_TRUMP):
        menu += [bid for bid in legal if bid.trump == trump][:BIDS_A_SUIT]
    return [
        Choice(phrases.short_contract(Contract(bid.trump, bid.points), look), str(bid))
        for bid in menu
    ]


def trumps(contract: Contract, legal: list[Trump]) -> list[Choice]:
    def label(trump: str) -> str:
        line = _("Keep {contract}") if trump == contract.trump else _("Change to {contract}")
        return line.format(contract=phrases.contract(laws.with_trump(contract, trump)))

    return [Choice(label(move.trump), str(move)) for move in legal]


def friends(view: MightyView, trump: str, picked: Sequence[Card], look: Look) -> list[Choice]:
    """The strong cards that the declarer lacks, the calls with no card, and then the bluffs."""
    own = (*view.hand, *view.put_away)
    strong = laws.strong_cards(trump)
    calls: list[FriendCall] = [face for face in strong if face not in own]
    calls += ["first", "none", *picked, *[face for face in strong if face in own][:1]]

    def label(call: FriendCall) -> str:
        if isinstance(call, Card) and call in own:
            return _("{card} (secretly alone)").format(card=look.card(call))
        return phrases.friend_call(call, trump, look)

    return [Choice(label(call), str(Friend(call))) for call in dict.fromkeys(calls)]
