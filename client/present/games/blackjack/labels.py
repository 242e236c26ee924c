"""Totals, chips and headings, as both the table and the plain prompts word them."""

from client.i18n import N_, _, ngettext
from client.present.look import Look
from engine.games.blackjack.totals import ACE_BONUS, BEST
from engine.games.blackjack.view import BlackjackView, HandView, Place

STATUSES = {
    "blackjack": N_("blackjack"),
    "bust": N_("bust"),
    "doubled": N_("doubled"),
    "folded": N_("folded"),
    "surrendered": N_("surrendered"),
}


def status(hand: HandView) -> str:
    return _(STATUSES[hand.status]) if hand.status else ""


def total(hand: HandView) -> str:
    """`17`; `7/17` when soft; `9+?` beside a hole card."""
    hidden = None in hand.cards
    both = hand.soft and (hidden or hand.total < BEST)
    figure = f"{hand.total - ACE_BONUS}/{hand.total}" if both else str(hand.total)
    return f"{figure}+?" if hidden else figure


def spoken_total(points: int, soft: bool) -> str:
    return _("soft {total}").format(total=points) if soft and points < BEST else str(points)


def chips(count: int) -> str:
    return ngettext("{count} chip", "{count} chips", count).format(count=count)


def brief(count: int) -> str:
    """A count of chips in at most five cells."""
    for unit in ("", "k", "M"):
        if count < 10_000 or (not unit and count < 100_000):
            return f"{count}{unit}"
        count //= 1000
    return f"{count}G"


def signed(gain: int) -> str:
    return f"{gain:+}" if gain else "0"


def at_stake(view: BlackjackView, place: Place) -> int:
    """In the pot game this leaves out the ante, so that it compares with the stake."""
    return place.spent if view.house else place.bet


def heading(view: BlackjackView, look: Look) -> str:
    parts = [_("Round {number} of {rounds}").format(number=view.round or 1, rounds=view.rounds)]
    if view.house:
        parts.append(_("Shoe: {count}").format(count=view.stock))
    elif view.pot:
        parts.append(_("Pot: {count}").format(count=view.pot))
        parts += [_("Stake: {count}").format(count=view.stake)] if view.stake else []
    return look.glyph(" · ", ", ").join(parts)
