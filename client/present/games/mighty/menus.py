"""Mighty's menus. A question can have dozens of answers, so the likely ones are listed first."""

from collections.abc import Sequence

from client.i18n import _
from client.present.games.mighty import words
from client.present.look import Look
from client.present.presenter import Choice, ListPicker
from engine.games.mighty import laws
from engine.games.mighty.laws import DECK, NO_TRUMP, Contract, FriendCall
from engine.games.mighty.moves import Bid, Friend, Trump
from engine.games.mighty.state import MightyView
from models.card import JOKER, SUITS, Card, by_rank

BIDS_A_SUIT = 4


def bids(view: MightyView, picked: Sequence[Card], legal: list[Bid], look: Look) -> list[Choice]:
    """The lowest bids in each suit; or all in the suits of the picked cards."""
    suits = bid_pickers(view, picked, legal, look)
    wanted = {words.sign(face.suit or NO_TRUMP, look) for face in picked}
    menu = [bid for suit in suits if suit.label in wanted for bid in suit.choices]
    return menu or [bid for suit in suits for bid in suit.choices[:BIDS_A_SUIT]]


def bid_pickers(
    view: MightyView, picked: Sequence[Card], legal: list[Bid], look: Look
) -> list[ListPicker]:
    """The suits of the picked cards come first, and then the longest."""

    def choice(bid: Bid) -> Choice:
        return Choice(words.short_contract(Contract(bid.trump, bid.points), look), str(bid))

    suits = sorted(SUITS, key=lambda suit: -sum(face.suit == suit for face in view.hand))
    trumps = dict.fromkeys([*(face.suit or NO_TRUMP for face in picked), *suits, NO_TRUMP])
    found = {trump: [choice(bid) for bid in legal if bid.trump == trump] for trump in trumps}
    return [ListPicker(words.sign(trump, look), each) for trump, each in found.items() if each]


def trumps(contract: Contract, legal: list[Trump]) -> list[Choice]:
    def label(trump: str) -> str:
        line = _("Keep {contract}") if trump == contract.trump else _("Change to {contract}")
        return line.format(contract=words.contract(laws.with_trump(contract, trump)))

    return [Choice(label(move.trump), str(move)) for move in legal]


def friends(view: MightyView, trump: str, picked: Sequence[Card], look: Look) -> list[Choice]:
    """The strong cards that the declarer lacks, the calls with no card, and then the bluffs."""
    own = (*view.hand, *view.put_away)
    strong = laws.strong_cards(trump)
    calls: list[FriendCall] = [face for face in strong if face not in own]
    calls += ["first", "none", *picked, *[face for face in strong if face in own][:1]]
    return [_friend(view, trump, call, look) for call in dict.fromkeys(calls)]


def friend_pickers(
    view: MightyView, trump: str, picked: Sequence[Card], look: Look
) -> list[ListPicker]:
    def cards(suit: str) -> list[Choice]:
        faces = sorted((face for face in DECK if face.suit == suit), key=by_rank, reverse=True)
        return [Choice(look.card(face), str(Friend(face))) for face in faces]

    likely = friends(view, trump, [*picked, JOKER], look)
    return [
        ListPicker(_("Likely"), likely),
        *(ListPicker(look.suit(suit), cards(suit)) for suit in SUITS),
    ]


def _friend(view: MightyView, trump: str, call: FriendCall, look: Look) -> Choice:
    label = words.friend_call(call, trump, look)
    if isinstance(call, Card) and call in (*view.hand, *view.put_away):
        label = _("{card} (secretly alone)").format(card=look.card(call))
    return Choice(label, str(Friend(call)))
