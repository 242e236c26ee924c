"""What matters in each phase of Mighty, and what speaks for a move."""

from collections.abc import Iterator

from client.i18n import _
from client.present.look import Look
from engine.games.mighty import laws, moves
from engine.games.mighty.laws import JOKER_CALL, MIGHTY, NO_TRUMP, Trick
from engine.games.mighty.state import MightyOptions, MightyView
from engine.moves import Move, Pass
from models.card import JOKER


def facts(view: MightyView, options: MightyOptions, look: Look) -> Iterator[str]:
    yield _("Each 10, J, Q, K and A is a point: 20 in all.")
    if view.trick:
        yield from _trick_facts(view.trick, look)
    elif view.phase == "bidding" or not view.contract:
        yield _("The highest bidder takes the kitty, and must win their bid with a secret friend.")
        line = _(
            "The best card is the mighty: {usual}, or {other} if spades are "
            "trump. Then the joker, then trumps."
        )
        yield line.format(usual=look.card(MIGHTY[NO_TRUMP]), other=look.card(MIGHTY["S"]))
    else:
        yield _order(view.contract.trump, look)
        yield _("The friend's points count for the declarer, and so do those put away.")
        yield _("Whoever holds the called card is the friend, in secret until it is played.")
    if view.contract and view.declarer is not None:
        line = _("The side of {name} needs {points} points.")
        yield line.format(name=look.names[view.declarer], points=view.contract.points)


def _trick_facts(trick: Trick, look: Look) -> Iterator[str]:
    yield _order(trick.trump, look)
    yield _("Follow suit if you can. The mighty and the joker may be played at any time.")
    line = _("The joker is powerless in the first and last tricks, and when {card} calls it.")
    yield line.format(card=look.card(JOKER_CALL[trick.trump]))


def _order(trump: str, look: Look) -> str:
    mighty = look.card(MIGHTY[trump])
    if trump == NO_TRUMP:
        return _("Best first: the mighty {card}, the joker, the suit led.").format(card=mighty)
    line = _("Best first: the mighty {card}, the joker, {trump}, the suit led.")
    return line.format(card=mighty, trump=look.suit_name(trump))


def reason(view: MightyView, options: MightyOptions, move: Move) -> str:
    match move:
        case moves.Play() if view.trick:
            return _play_reason(view, view.trick, move)
        case moves.Bid():
            return _("with the kitty and a friend, it should beat a pass")
        case Pass():
            return _("your hand does not promise enough points")
        case moves.Discard(cards) if laws.points_in(cards):
            return _("points that you put away count for you")
        case moves.Discard():
            return _("they are unlikely to win a trick")
        case moves.Trump(trump) if view.contract and trump == view.contract.trump:
            return _("a change would raise your bid")
        case moves.Trump():
            return _("the better trump is worth the higher bid")
        case moves.Friend(call) if call == "none" or call in (*view.hand, *view.put_away):
            return _("your hand is strong enough alone")
        case moves.Friend("first"):
            return _("whoever wins that trick has strong cards")
        case moves.Friend():
            return _("it is a strong card that you lack")
        case moves.Misdeal():
            return _("your hand is too weak to play")
    return _("a new deal would gain you nothing")


def _play_reason(view: MightyView, trick: Trick, play: moves.Play) -> str:
    (card,) = play.cards
    if play.call:
        return _("it forces the joker out, powerless")
    if len(laws.playable(view.hand, trick)) == 1:
        return _("it is the only card that you may play")
    if not trick.cards:
        if card is MIGHTY[trick.trump] or (card is JOKER and trick.joker_wins):
            return _("it should keep you the lead")
        if card.suit == trick.trump:
            return _("it draws out the others' trumps")
        if card in laws.POINT_CARDS:
            return _("it has a fair chance of winning for your side")
        return _("it risks no point of yours")
    if laws.trick_winner(trick.followed(card)) == trick.seat_of(len(trick.cards)):
        return _("it beats all that has been played")
    if card in laws.POINT_CARDS and not laws.POINT_CARDS.issuperset(
        laws.playable(view.hand, trick)
    ):
        return _("the point may well go to your side")
    return _("it saves your better cards")
