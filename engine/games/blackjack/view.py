"""One shape of view for both games, so that one table can draw them."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from engine.game import View
from engine.games.blackjack.casino import CasinoState
from engine.games.blackjack.house import Hand
from engine.games.blackjack.pot import PotState
from engine.games.blackjack.totals import BEST, count
from models.card import Card
from models.player import Seat

Status = Literal["", "blackjack", "bust", "doubled", "folded", "surrendered"]


class HandView(Struct, frozen=True):
    cards: tuple[Card | None, ...]
    """In the order dealt, with None for a card that the viewer has not seen."""
    total: int
    """Of the cards that the viewer has seen."""
    soft: bool
    status: Status = ""


class Place(Struct, frozen=True):
    """All that lies before one seat."""

    hands: tuple[HandView, ...]
    chips: int
    bet: int
    """Its part of the stake, or in the casino its latest opening bet."""
    spent: int
    """All that it has put down in this round."""
    gain: int | None
    """What the round on the table came to, once it is settled."""
    out: bool


class BlackjackView(View, frozen=True):
    hand: tuple[Card | None, ...]
    """The viewer's cards. While they play a split hand, that hand alone."""
    mode: str
    round: int
    rounds: int
    places: tuple[Place, ...]
    turn: Seat | None
    least_bet: int
    most_bet: int
    """Below `least_bet` when no bet is possible."""
    stock: int
    dealer: Seat | None = None
    pot: int = 0
    stake: int = 0
    house: HandView | None = None
    active: int = 0
    """Which of their hands the player in turn is playing."""


def view(state: PotState | CasinoState, seat: Seat | None) -> BlackjackView:
    return _pot_view(state, seat) if isinstance(state, PotState) else _casino_view(state, seat)


def _pot_view(state: PotState, viewer: Seat | None) -> BlackjackView:
    def seen(seat: Seat) -> HandView:
        cards = tuple(slot.face_for(viewer) for slot in state.hands[seat])
        total, soft = count(filter(None, cards))
        if seat not in state.live:
            return HandView(cards, total, soft, "folded")
        return HandView(cards, total, soft, "bust" if total > BEST else "")

    hands = [(seen(seat),) if hand else () for seat, hand in enumerate(state.hands)]
    own = () if viewer is None else hands[viewer]
    raises = state.raises()
    return BlackjackView(
        hand=own[0].cards if own else (),
        mode=state.options.mode,
        round=state.round,
        rounds=state.options.rounds,
        places=_places(state, hands),
        turn=state.turn,
        least_bet=state.stake + 1,
        most_bet=raises[-1] if raises else state.stake,
        stock=len(state.stock),
        dealer=state.dealer if state.live else None,
        pot=state.pot,
        stake=state.stake,
    )


def _casino_view(state: CasinoState, viewer: Seat | None) -> BlackjackView:
    hands = [tuple(map(_face_up, state.played.get(seat, ()))) for seat in range(len(state.hands))]
    own = () if viewer is None else hands[viewer]
    if viewer == state.turn:
        own = own[state.active : state.active + 1]
    bets = range(0) if viewer is None else state.bets(viewer)
    return BlackjackView(
        hand=tuple([card for hand in own for card in hand.cards]),
        mode=state.options.mode,
        round=state.round,
        rounds=state.options.rounds,
        places=_places(state, hands),
        turn=state.turn,
        least_bet=state.options.price,
        most_bet=bets[-1] if bets else 0,
        stock=len(state.stock),
        house=_face_up(state.house),
        active=0 if state.turn is None else state.active,
    )


def _face_up(hand: Hand) -> HandView:
    status: Status = ""
    if hand.total > BEST:
        status = "bust"
    elif hand.blackjack:
        status = "blackjack"
    elif hand.surrendered:
        status = "surrendered"
    elif hand.doubled:
        status = "doubled"
    return HandView(tuple(hand.cards), hand.total, hand.soft, status)


def _places(
    state: PotState | CasinoState, hands: Sequence[tuple[HandView, ...]]
) -> tuple[Place, ...]:
    return tuple(
        Place(hands[seat], spot.chips, spot.bet, spot.spent, spot.gain, seat not in state.seated)
        for seat, spot in enumerate(state.spots)
    )
