"""Contracts, calls and events as people say them."""

from client.i18n import N_, _, ngettext
from client.present.look import Look
from engine.game import Event
from engine.games.mighty import events
from engine.games.mighty.laws import MIGHTY, NO_TRUMP, Contract, FriendCall, points_in
from engine.games.mighty.state import MightyView
from models.card import Card
from models.player import Seat

_CONTRACTS = {
    "S": N_("{points} in spades"),
    "H": N_("{points} in hearts"),
    "D": N_("{points} in diamonds"),
    "C": N_("{points} in clubs"),
    "N": N_("{points} at no trump"),
}
_DEMANDS = {
    "S": N_("asking for spades"),
    "H": N_("asking for hearts"),
    "D": N_("asking for diamonds"),
    "C": N_("asking for clubs"),
    "N": N_("asking for no suit"),
}


def contract(bid: Contract) -> str:
    return _(_CONTRACTS[bid.trump]).format(points=bid.points)


def demand(suit: str) -> str:
    """What the leader of the joker wants."""
    return _(_DEMANDS[suit])


def trump_sign(trump: str, look: Look) -> str:
    return _("NT") if trump == NO_TRUMP else look.suit(trump)


def short_contract(bid: Contract, look: Look) -> str:
    """Suit first, so that it cannot be taken for a card."""
    return f"{trump_sign(bid.trump, look)} {bid.points}"


def friend_call(call: FriendCall, trump: str, look: Look) -> str:
    if not isinstance(call, Card):
        return _("first trick") if call == "first" else _("no friend")
    mighty = call is MIGHTY[trump]
    return _("{card} (mighty)").format(card=look.card(call)) if mighty else look.card(call)


def role(view: MightyView, seat: Seat) -> str:
    if seat == view.declarer:
        return _("declarer")
    return _("friend") if seat == view.friend else ""


def side_points(view: MightyView) -> int:
    """What the declarer's side has, as far as the viewer knows."""
    side = (view.declarer, view.friend)
    won = sum(points for seat, points in enumerate(view.points) if seat in side)
    return won + points_in(view.put_away)


def tell(event: Event, look: Look) -> str | None:
    return _before_play(event, look) or _in_play(event, look)


def _before_play(event: Event, look: Look) -> str | None:
    names = look.names
    match event:
        case events.Dealt(deals=1):
            return _("The cards are dealt.")
        case events.Dealt(deal, deals):
            return _("Deal {deal} of {deals}.").format(deal=deal, deals=deals)
        case events.Offered(seat, bid):
            return _("{name} bids {contract}.").format(name=names[seat], contract=contract(bid))
        case events.Passed(seat):
            return _("{name} passes.").format(name=names[seat])
        case events.Lowered(minimum):
            return _("All pass. The minimum falls to {minimum}.").format(minimum=minimum)
        case events.PassedOut():
            return _("All pass again, and the cards are thrown in.")
        case events.Abandoned():
            return _("The limit on redeals is reached: this deal has no score.")
        case events.Declared(seat, bid):
            line = _("{name} is the declarer with {contract}, and takes the kitty.")
            return line.format(name=names[seat], contract=contract(bid))
        case events.PutAway(seat, count):
            line = ngettext(
                "{name} puts {count} card away.", "{name} puts {count} cards away.", count
            )
            return line.format(name=names[seat], count=count)
        case events.TrumpNamed(seat, bid, changed):
            line = _("{name} changes to {contract}.") if changed else _("{name} keeps {contract}.")
            return line.format(name=names[seat], contract=contract(bid))
        case events.Misdealt(seat, cards):
            line = _("{name} claims a misdeal: {cards}.")
            return line.format(name=names[seat], cards=look.cards(cards))
        case events.FriendCalled(seat, Card() as face):
            line = _("{name} calls a friend: whoever holds {card}.")
            return line.format(name=names[seat], card=look.card(face))
        case events.FriendCalled(seat, "first"):
            return _("{name} calls a friend: whoever wins the first trick.").format(
                name=names[seat]
            )
        case events.FriendCalled(seat):
            return _("{name} calls no friend, and plays alone.").format(name=names[seat])
    return None


def _in_play(event: Event, look: Look) -> str | None:
    names = look.names
    match event:
        case events.Played(seat, suit=str(suit)):
            line = _("{name} leads the joker, {demand}.")
            return line.format(name=names[seat], demand=demand(suit))
        case events.Played(seat, face, call=True):
            line = _("{name} leads {card} and calls the joker!")
            return line.format(name=names[seat], card=look.card(face))
        case events.Played(seat, face):
            return _("{name} plays {card}.").format(name=names[seat], card=look.card(face))
        case events.FriendFound(seat, alone):
            line = _("{name} turns out to be alone!") if alone else _("{name} is the friend!")
            return line.format(name=names[seat])
        case events.Won(seat, points=0):
            return _("{name} takes the trick.").format(name=names[seat])
        case events.Won(seat, points=points):
            line = ngettext(
                "{name} takes the trick, with {count} point.",
                "{name} takes the trick, with {count} points.",
                points,
            )
            return line.format(name=names[seat], count=points)
        case events.Scored():
            return " ".join(result_lines(event, look))
    return None


def result_lines(result: events.Scored, look: Look) -> list[str]:
    outcome = (
        _("The contract is made, with {points} for a bid of {bid}.")
        if result.made
        else _("The contract fails, with {points} for a bid of {bid}.")
    )
    lines = [outcome.format(points=result.points, bid=result.contract.points)]
    if result.put_away:
        lines.append(_("Put away: {cards}.").format(cards=look.cards(result.put_away)))
    return [*lines, _("This deal: {scores}.").format(scores=by_player(result.gains, look))]


def by_player(scores: tuple[int, ...], look: Look) -> str:
    pairs = zip(look.names, scores, strict=True)
    return ", ".join(f"{name} {signed(score)}" for name, score in pairs)


def signed(score: int) -> str:
    return f"{score:+}" if score else "0"


def summary(view: MightyView, look: Look) -> list[str]:
    lines = []
    if view.deals > 1:
        line = _("Deal {deal} of {deals}. Totals: {scores}.")
        lines += [
            line.format(deal=view.deal, deals=view.deals, scores=by_player(view.scores, look))
        ]
    if view.result:
        return lines + result_lines(view.result, look)
    if view.declarer is None or not view.contract:
        return [*lines, bidding_line(view, look)]
    line = _("{name} needs {contract}. The mighty is {mighty}.")
    mighty = look.card(MIGHTY[view.contract.trump])
    name = look.names[view.declarer]
    lines.append(line.format(name=name, contract=contract(view.contract), mighty=mighty))
    if view.call:
        lines.append(friend_line(view, view.call, view.contract.trump, look))
    if view.picked_up:
        lines.append(_("From the kitty: {cards}.").format(cards=look.cards(view.picked_up)))
    if view.put_away:
        lines.append(_("Put away: {cards}.").format(cards=look.cards(view.put_away)))
    return lines + _trick_lines(view, look)


def bidding_line(view: MightyView, look: Look) -> str:
    if not view.contract:
        return _("No bid yet. The minimum is {minimum}.").format(minimum=view.minimum)
    name = look.names[view.bids.index(view.contract)]
    return _("Top bid: {contract}, by {name}.").format(contract=contract(view.contract), name=name)


def friend_line(view: MightyView, call: FriendCall, trump: str, look: Look) -> str:
    if view.friend is None:
        return _("Friend: {friend}.").format(friend=friend_call(call, trump, look))
    if view.friend == view.declarer:
        return _("The declarer is alone.") if view.friend_known else _("You are secretly alone.")
    if view.friend_known:
        return _("Friend: {friend}.").format(friend=look.names[view.friend])
    return _("You are the secret friend: {card}.").format(card=friend_call(call, trump, look))


def _trick_lines(view: MightyView, look: Look) -> list[str]:
    if not (trick := view.trick):
        return []
    line = _("Trick {number} of {tricks}. Known points for the declarer's side: {points}.")
    lines = [line.format(number=trick.number, tricks=view.tricks, points=side_points(view))]
    plays = [
        f"{look.names[trick.seat_of(place)]} {look.card(face)}"
        for place, face in enumerate(trick.cards)
    ]
    if plays and trick.called:
        plays[0] += f" ({_('calling the joker')})"
    elif plays and not trick.cards[0].suit:
        plays[0] += f" ({demand(trick.suit)})"
    if plays:
        lines.append(_("In this trick: {plays}.").format(plays=", ".join(plays)))
    return lines
