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

LINES: dict[type[Event], str] = {
    events.Dealt: N_("Deal {deal} of {deals}."),
    events.Passed: N_("{name} passes."),
    events.Lowered: N_("All pass. The minimum falls to {minimum}."),
    events.PassedOut: N_("All pass again, and the cards are thrown in."),
    events.Abandoned: N_("The limit on redeals is reached: this deal has no score."),
    events.Misdealt: N_("{name} claims a misdeal: {cards}."),
    events.FriendCalled: N_("{name} calls no friend, and plays alone."),
    events.Played: N_("{name} plays {card}."),
    events.FriendFound: N_("{name} is the friend!"),
    events.Won: N_("{name} takes the trick."),
}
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
        return _("Your hand is too good for a misdeal, so keep it.")
    if view.phase == "bidding" or not view.contract:
        line = _turn_to_bid(view)
        return line + " " + _("Type N for no trump.") if look.typed else line
    if view.phase == "kitty":
        line = ngettext("Put {count} card away.", "Put {count} cards away.", view.kitty)
        return f"{line.format(count=view.kitty)} {_('Points put away count for you.')}"
    if view.phase == "trump":
        line = _("Name the trump: {trump} keeps your bid, a change raises it.")
        trump = view.contract.trump
        return line.format(trump=trump if look.typed else sign(trump, look))
    return _("Call a friend: the holder of a card, the winner of the first trick, or none.")


def tell(event: Event, look: Look) -> str | None:
    match event:
        case events.Dealt(deals=1):
            return _("The cards are dealt.")
        case events.Offered(contract=bid):
            return look.tell(event, _("{name} bids {contract}."), contract=contract(bid))
        case events.Declared(contract=bid):
            line = _("{name} is the declarer with {contract}, and takes the kitty.")
            return look.tell(event, line, contract=contract(bid))
        case events.PutAway(count=n):
            line = ngettext("{name} puts {count} card away.", "{name} puts {count} cards away.", n)
            return look.tell(event, line)
        case events.TrumpNamed(contract=bid, changed=changed):
            line = _("{name} changes to {contract}.") if changed else _("{name} keeps {contract}.")
            return look.tell(event, line, contract=contract(bid))
        case events.FriendCalled(call=Card() as face):
            return look.tell(event, _("{name} calls a friend: whoever holds {card}."), card=face)
        case events.FriendCalled(call="first"):
            return look.tell(event, _("{name} calls a friend: whoever wins the first trick."))
        case events.Played(suit=str(suit)):
            return look.tell(event, _("{name} leads the joker, {demand}."), demand=demand(suit))
        case events.Played(call=True):
            return look.tell(event, _("{name} leads {card} and calls the joker!"))
        case events.FriendFound(alone=True):
            return look.tell(event, _("{name} turns out to be alone!"))
        case events.Won(points=points) if points:
            line = ngettext(
                "{name} takes the trick, with {count} point.",
                "{name} takes the trick, with {count} points.",
                points,
            )
            return look.tell(event, line, count=points)
        case events.Scored():
            return " ".join(_result_lines(event, look))
    return look.tell(event, _(LINES[type(event)])) if type(event) in LINES else None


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
    return f"{sign(bid.trump, look)} {bid.points}"


def sign(trump: str, look: Look) -> str:
    return _("NT") if trump == NO_TRUMP else look.suit(trump)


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
        return _("Bid {no_trump} at no trump, or pass.").format(no_trump=no_trump)
    line = _("Bid from {suit} in a suit, or from {no_trump} at no trump, or pass.")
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
