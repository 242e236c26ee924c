"""A Mighty table: the bids, the kitty, the trick or the result."""

from collections.abc import Iterator

from msgspec.structs import replace

from client.i18n import _
from client.present.games.mighty import words
from client.present.look import Look
from client.present.zones import (
    Badge,
    Banner,
    Held,
    Meter,
    Note,
    Row,
    Stack,
    Tableau,
    Tone,
    Zone,
    face_up,
    fan,
)
from engine.games.mighty import laws
from engine.games.mighty.events import Misdealt, Scored, Won
from engine.games.mighty.laws import ALL_POINTS, JOKER_CALL, MIGHTY, PLAYERS, Contract, Trick
from engine.games.mighty.state import MightyView
from models.card import JOKER
from models.player import Seat


def table(view: MightyView, look: Look) -> Tableau:
    if view.result:
        zones = _result(view, view.result, look)
    elif view.misdeals:
        zones = _misdeal(view.misdeals[-1], look)
    elif view.phase == "bidding" or not view.contract:
        zones = _bidding(view, look)
    elif view.trick:
        zones = _playing(view, view.contract, view.trick, look)
    else:
        zones = _preparing(view, view.contract, look)
    last_trick = _looking_back(view.previous, look) if view.previous else ()
    return Tableau(tuple(zones), last_trick=tuple(last_trick))


def badge(view: MightyView, seat: Seat, look: Look) -> Badge:
    role = {view.friend: _("friend"), view.declarer: _("declarer")}.get(seat, "")
    points = _("{points} pt").format(points=view.points[seat]) if view.points[seat] else ""
    return Badge(view.counts[seat], role, points)


def hand(view: MightyView, look: Look) -> list[Held]:
    marks = dict.fromkeys(view.picked_up, ("+", _("from the kitty")))
    if view.contract and view.phase != "bidding":
        marks[MIGHTY[view.contract.trump]] = ("M", _("the mighty"))
    return [Held(face, str(face), *marks.get(face, ("", ""))) for face in view.hand]


def _bidding(view: MightyView, look: Look) -> Iterator[Zone]:
    if view.contract:
        line = _("Top bid: {contract}, by {name}.")
        name = look.names[view.bids.index(view.contract)]
        line = line.format(contract=words.contract(view.contract), name=name)
    else:
        line = _("No bid yet. The minimum is {minimum}.").format(minimum=view.minimum)
    yield Banner(label=line, tone="strong")
    for seat, bid in enumerate(view.bids):
        if seat in view.passed:
            yield Banner(label=_("pass"), owner=seat, tone="muted")
        else:
            tone: Tone = "urgent" if bid == view.contract else "plain"
            yield Banner(
                label=words.short_contract(bid, look) if bid else "", owner=seat, tone=tone
            )
    yield Stack(id="kitty", label=_("Kitty"), count=view.kitty, optional=True)
    if view.deal > 1:
        yield _standing(view, look)
    else:
        line = _("Each 10, J, Q, K and A won is a point, of 20.")
        yield Note(label=line, tone="muted", optional=True)


def _preparing(view: MightyView, contract: Contract, look: Look) -> Iterator[Zone]:
    """While the declarer gets ready: the kitty, and the cards that this trump makes special."""
    yield _needs(view, contract, look)
    if faces := view.picked_up or view.put_away or (None,) * view.kitty:
        yield fan("kitty", faces, _("Kitty") if view.phase == "kitty" else _("Put away"))
    yield fan("mighty", [MIGHTY[contract.trump]], _("The mighty"))
    yield fan("joker call", [JOKER_CALL[contract.trump]], _("Joker call"))
    yield Note(label=words.friend_line(view, view.call, contract.trump, look) if view.call else "")


def _playing(view: MightyView, contract: Contract, trick: Trick, look: Look) -> Iterator[Zone]:
    assert view.call
    # A trick that is won stays on the table until the next one is led.
    won = view.previous if view.previous and len(trick.cards) in (0, PLAYERS) else None
    shown = won.trick if won and not trick.cards else trick
    if won and won.trick == shown:
        yield Banner(label=words.tell(won, look) or "", tone="strong")
    elif trick.called:
        yield Banner(label=_("The joker is called!"), tone="urgent")
    elif trick.cards and trick.cards[0] is JOKER:
        yield Banner(label=f"{look.card(JOKER)}, {words.demand(trick.suit)}", tone="urgent")
    else:
        yield _needs(view, contract, look)
    yield from _trick(shown)
    trump = _("NT") if contract.trump == laws.NO_TRUMP else look.suit_name(contract.trump)
    yield Note(label=_("Trump: {suit}").format(suit=trump), tone="strong")
    yield Note(label=words.friend_line(view, view.call, contract.trump, look))
    yield Note(label=_("Trick {number}/{tricks}").format(number=shown.number, tricks=view.tricks))
    yield _points(view, contract)
    yield Note(label=f"{_('The mighty')} {look.card(MIGHTY[contract.trump])}", tone="muted")
    caller = f"{_('Joker call')} {look.card(JOKER_CALL[contract.trump])}"
    yield Note(label=caller, tone="muted", optional=True)


def _looking_back(won: Won, look: Look) -> Iterator[Zone]:
    line = _("Last trick: led by {leader}, won by {name}")
    names = {"leader": look.names[won.trick.leader], "name": look.names[won.seat]}
    yield Banner(label=line.format(**names), tone="urgent")
    yield from _trick(won.trick)


def _trick(trick: Trick) -> Iterator[Row]:
    """Each seat's card, in the order of play. The one that is winning is marked."""
    winner = laws.trick_winner(trick) if trick.cards else None
    for place in range(PLAYERS):
        seat, played = trick.seat_of(place), trick.cards[place : place + 1]
        cards = tuple(face_up(face, "marked" if seat == winner else "plain") for face in played)
        yield Row(id=f"trick {seat}", cards=cards, owner=seat)


def _needs(view: MightyView, contract: Contract, look: Look) -> Banner:
    assert view.declarer is not None
    line = _("{name} needs {contract}.")
    line = line.format(name=look.names[view.declarer], contract=words.contract(contract))
    return Banner(label=line, tone="strong")


def _points(view: MightyView, contract: Contract) -> Meter:
    """What the declarer's side has, as far as the viewer knows who is on it."""
    won = sum(view.points[seat] for seat in {view.declarer, view.friend} if seat is not None)
    ours = won + laws.points_in(view.put_away)
    label = _("Points {points}/{bid}").format(points=ours, bid=contract.points)
    theirs = sum(view.points) - won
    return Meter(label=label, value=ours, against=theirs, goal=contract.points, total=ALL_POINTS)


def _misdeal(misdeal: Misdealt, look: Look) -> Iterator[Zone]:
    yield Banner(label=_("MISDEAL"), tone="urgent")
    yield fan("misdeal", misdeal.cards, look.names[misdeal.seat])


def _result(view: MightyView, result: Scored, look: Look) -> Iterator[Zone]:
    if result.made:
        yield Banner(label=_("CONTRACT MADE"), tone="good")
    else:
        yield Banner(label=_("DEFEATED"), tone="bad")
    for seat, gain in enumerate(result.gains):
        tone: Tone = "good" if gain > 0 else "bad" if gain else "plain"
        yield Banner(label=words.signed(gain), owner=seat, tone=tone)
    if result.put_away:
        yield replace(fan("put away", result.put_away, _("Put away")), optional=True)
    points = _("Points {points}/{bid}").format(points=result.points, bid=result.contract.points)
    yield Note(label=points, tone="strong")
    if not any(result.gains):
        yield Note(label=words.why_unpaid(), optional=True)
    if view.deals > 1:
        yield _standing(view, look)


def _standing(view: MightyView, look: Look) -> Note:
    line = _("Deal {deal} of {deals}. Totals: {scores}.")
    scores = words.by_player(view.scores, look)
    return Note(label=line.format(deal=view.deal, deals=view.deals, scores=scores))
