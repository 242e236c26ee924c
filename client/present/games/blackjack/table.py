"""A Blackjack table: each player's hands and bet, and the house or the pot."""

from client.i18n import N_, _
from client.present.games.blackjack.words import chips, spoken_total, tell
from client.present.look import Look
from client.present.zones import (
    Badge,
    Banner,
    Emphasis,
    Note,
    Piece,
    Row,
    Stack,
    Tableau,
    Tone,
    Zone,
)
from engine.games.blackjack.events import Settled
from engine.games.blackjack.view import BlackjackView, HandView
from models.player import Seat

STATUSES = {
    "blackjack": N_("blackjack"),
    "bust": N_("bust"),
    "doubled": N_("doubled"),
    "folded": N_("folded"),
    "surrendered": N_("surrendered"),
}
TONES: dict[str, Tone] = {
    "blackjack": "urgent",
    "bust": "bad",
    "folded": "muted",
    "surrendered": "muted",
}


def table(view: BlackjackView, look: Look) -> Tableau:
    progress = _("Round {number} of {rounds}").format(number=view.round or 1, rounds=view.rounds)
    zones: list[Zone] = [_result(view, look) or Banner(label=progress, tone="strong")]
    if view.house:
        zones += [Stack(id="stock", label=_("Shoe"), count=view.stock), _house(view, view.house)]
    else:
        zones += [Stack(id="stock", label=_("Stock"), count=view.stock, optional=True)]
        sums = {_("Pot: {count}"): view.pot, _("Stake: {count}"): view.pot and view.stake}
        zones += [Note(label=line.format(count=n), tone="urgent") for line, n in sums.items() if n]
    for seat, place in enumerate(view.places):
        hands = [_hand(view, seat, number) for number in range(len(place.hands))]
        zones += hands or [Row(id=f"hand {seat}.0", cards=(), owner=seat, places=2)]
        if seat == view.dealer:
            zones += [Note(label=_("dealer"), owner=seat, tone="muted")]
        zones += [_money(view, seat)]
    return Tableau(tuple(zones), hands_laid_out=True)


def badge(view: BlackjackView, seat: Seat, look: Look) -> Badge:
    place = view.places[seat]
    held = sum(len(hand.cards) for hand in place.hands)
    return Badge(held, score=chips(place.chips), out=place.out)


def _result(view: BlackjackView, look: Look) -> Banner | None:
    """In the casino, what the round came to for the viewer. Of a pot, who has won it."""
    gains = {seat: place.gain for seat, place in enumerate(view.places) if place.gain is not None}
    seats = [seat for seat in gains if seat == look.seat or not view.house]
    if not seats:
        return None
    seat = max(seats, key=lambda each: (gains[each] > 0, each == look.seat, gains[each]))
    tone: Tone = "good" if gains[seat] > 0 else "bad"
    tone = tone if seat == look.seat and gains[seat] else "urgent"
    return Banner(label=tell(Settled(seat, gains[seat], blackjack=False), look) or "", tone=tone)


def _house(view: BlackjackView, hand: HandView) -> Row:
    cards = tuple(Piece(f"{view.round}.house.{at}", face) for at, face in enumerate(hand.cards))
    label = _("House") + (f" ({_worth(hand)})" if cards else "")
    return Row(
        id="house", cards=cards, places=3, label=label, tone=TONES.get(hand.status, "strong")
    )


def _hand(view: BlackjackView, seat: Seat, number: int) -> Row:
    hands = view.places[seat].hands
    hand = hands[number]
    emphasis: Emphasis = "dim" if hand.status in ("folded", "surrendered") else "plain"
    if len(hands) > 1 and (seat, number) == (view.turn, view.active):
        emphasis = "marked"
    cards = tuple(
        Piece(f"{view.round}.{seat}.{number}.{at}", face, emphasis)
        for at, face in enumerate(hand.cards)
    )
    tone = TONES.get(hand.status, "strong")
    id = f"hand {seat}.{number}"
    return Row(id=id, cards=cards, owner=seat, places=2, label=_worth(hand), tone=tone)


def _worth(hand: HandView) -> str:
    """`soft 17`, `23, bust`, or beside a hole card `9+?`."""
    if hand.status in ("blackjack", "folded", "surrendered"):
        return _(STATUSES[hand.status])
    total = f"{hand.total}+?" if None in hand.cards else spoken_total(hand.total, hand.soft)
    return f"{total}, {_(STATUSES[hand.status])}" if hand.status else total


def _money(view: BlackjackView, seat: Seat) -> Note:
    """The player's bet or, once the round is settled, what it came to."""
    place = view.places[seat]
    if place.gain:
        return Note(label=f"{place.gain:+}", owner=seat, tone="good" if place.gain > 0 else "bad")
    if place.gain == 0:
        return Note(label=_("even"), owner=seat)
    # In the pot game the ante is left out, so that the bet compares with the stake.
    bet = place.spent if view.house else place.bet
    return Note(label=_("bet {count}").format(count=bet) if bet else "", owner=seat, tone="urgent")
