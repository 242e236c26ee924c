"""Contracts, calls and events of Mighty, as people say them."""

from collections.abc import Sequence

from client.i18n import N_, _, ngettext
from client.present.look import Look
from engine.game import Event, Outcome
from engine.games.mighty import events, laws
from engine.games.mighty.laws import (
    ALL_POINTS,
    MIGHTY,
    NO_TRUMP,
    Contract,
    FriendCall,
    Trick,
    lowest_bid,
)
from engine.games.mighty.state import MightyView
from models.card import JOKER, Card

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


def question(view: MightyView, verbs: Sequence[str], look: Look) -> str:
    if view.trick:
        return _turn_to_play(view, view.trick, look)
    if "misdeal" in verbs:
        return _("Your hand is weak. Keep it, or claim a misdeal?")
    if view.phase == "misdeal":
        return _("Your hand is too good for a misdeal: say keep.")
    if view.phase == "bidding" or not view.contract:
        return _turn_to_bid(view)
    if view.phase == "kitty":
        line = ngettext("Put {count} card away.", "Put {count} cards away.", view.kitty)
        return f"{line.format(count=view.kitty)} {_('Points put away count for you.')}"
    if view.phase == "trump":
        line = _("Name the trump: {trump} keeps your bid, a change raises it.")
        return line.format(trump=view.contract.trump)
    return _("Call a friend: the holder of a card, the winner of the first trick, or none.")


def tell(event: Event, look: Look) -> str | None:
    return _before_play(event, look) or _in_play(event, look)


def verdict(outcome: Outcome, view: MightyView, look: Look) -> str:
    if outcome.is_draw(len(look.names)):
        return _("Everyone is level: a draw.")
    count = len(outcome.winners)
    if not count:
        return _("Too many redeals: nobody wins.")
    if outcome.reason == "made":
        line = ngettext("{names} makes the contract alone!", "{names} make the contract!", count)
    elif outcome.reason == "defeated":
        line = _("{names} defeat the contract!")
    else:
        line = ngettext(
            "{names} has the highest total, and wins!",
            "{names} have the highest total, and win!",
            count,
        )
    line = line.format(names=look.players(outcome.winners))
    unpaid = outcome.reason == "made" and not any(view.scores)
    return f"{line} {why_unpaid()}" if unpaid else line


def why_unpaid() -> str:
    """A deal scores 0 for everyone in this one case."""
    return _("Nobody pays: only points above the minimum bid score.")


def contract(bid: Contract) -> str:
    return _(_CONTRACTS[bid.trump]).format(points=bid.points)


def demand(suit: str) -> str:
    """What the leader of the joker wants."""
    return _(_DEMANDS[suit])


def short_contract(bid: Contract, look: Look) -> str:
    """Suit first, so that it cannot be taken for a card."""
    sign = _("NT") if bid.trump == NO_TRUMP else look.suit(bid.trump)
    return f"{sign} {bid.points}"


def friend_call(call: FriendCall, trump: str, look: Look) -> str:
    if not isinstance(call, Card):
        return _("first trick") if call == "first" else _("no friend")
    mighty = call is MIGHTY[trump]
    return _("{card} (mighty)").format(card=look.card(call)) if mighty else look.card(call)


def friend_line(view: MightyView, call: FriendCall, trump: str, look: Look) -> str:
    if view.friend is None:
        return _("Friend: {friend}.").format(friend=friend_call(call, trump, look))
    if view.friend == view.declarer:
        return _("The declarer is alone.") if view.friend_known else _("You are secretly alone.")
    if view.friend_known:
        return _("Friend: {friend}.").format(friend=look.names[view.friend])
    return _("You are the secret friend: {card}.").format(card=friend_call(call, trump, look))


def signed(score: int) -> str:
    return f"{score:+}" if score else "0"


def _turn_to_bid(view: MightyView) -> str:
    suit, no_trump = (lowest_bid(trump, view.contract, view.minimum) for trump in ("S", NO_TRUMP))
    if view.contract and view.contract.points == ALL_POINTS:
        return _("Bid N {no_trump}, or pass.").format(no_trump=no_trump)
    line = _("Bid from {suit} in a suit, or from {no_trump} at no trump (N), or pass.")
    return line.format(suit=suit, no_trump=no_trump)


def _turn_to_play(view: MightyView, trick: Trick, look: Look) -> str:
    if not trick.cards:
        barred = not laws.permitted(view.hand, trick).issuperset(view.hand)
        return _("Your lead. The first cannot be a trump.") if barred else _("Your lead.")
    if trick.called and JOKER in view.hand:
        return _("Your turn: the joker is called.")
    if not any(face.suit == trick.suit for face in view.hand):
        return _("Your turn: play any card.")
    return _("Your turn: follow {suit}.").format(suit=look.suit(trick.suit))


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
            return " ".join(_result_lines(event, look))
    return None


def _result_lines(result: events.Scored, look: Look) -> list[str]:
    outcome = (
        _("The contract is made, with {points} for a bid of {bid}.")
        if result.made
        else _("The contract fails, with {points} for a bid of {bid}.")
    )
    lines = [outcome.format(points=result.points, bid=result.contract.points)]
    if result.put_away:
        lines.append(_("Put away: {cards}.").format(cards=look.cards(result.put_away)))
    if not any(result.gains):
        return [*lines, why_unpaid()]
    return [*lines, _("This deal: {scores}.").format(scores=by_player(result.gains, look))]


def by_player(scores: tuple[int, ...], look: Look) -> str:
    pairs = zip(look.names, scores, strict=True)
    return ", ".join(f"{name} {signed(score)}" for name, score in pairs)
