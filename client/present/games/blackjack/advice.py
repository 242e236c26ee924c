"""What matters in each phase of Blackjack, and what speaks for a move."""

from collections.abc import Iterator

from client.i18n import _
from client.present.look import Look
from engine.games.blackjack.state import BlackjackOptions
from engine.games.blackjack.totals import BEST, count
from engine.games.blackjack.view import BlackjackView
from engine.moves import Move

SAFE = 11
"""No card can bust a total as low as this."""
GOOD = 17


def facts(view: BlackjackView, options: BlackjackOptions, look: Look) -> Iterator[str]:
    yield _("Get close to 21, but not over. J, Q and K count 10, and an ace 11 or 1.")
    if options.mode == "casino":
        yield _(
            "The house draws until it has 17. Beating it pays 1 to 1, and a tie returns the bet."
        )
        yield _("21 on your first two cards pays {payout}.").format(payout=options.payout)
        return
    yield _("After the betting, each draws in turn. The best total takes the pot.")
    if options.ties == "dealer":
        yield _("If the best is tied, or all are bust, the dealer takes it.")
    else:
        yield _("Those who tie for the best share it.")


def reason(view: BlackjackView, options: BlackjackOptions, move: Move) -> str:
    total, soft = count(filter(None, view.hand))
    match move.verb:
        case "hit" if total <= SAFE or soft:
            return _("no card can bust you")
        case "hit":
            return _("this total is likelier to lose than a card is to hurt")
        case "stand" if total >= BEST:
            return _("at 21 or more you can only stand")
        case "stand" if total >= GOOD:
            return _("few cards would improve this total")
        case "stand":
            return _("let the other side run the risk of a bust")
        case "bet" if view.house:
            return _("a bet to suit your chips and the rounds that are left")
        case "bet":
            return _("a higher stake should pay off")
        case "call":
            return _("staying in is worth what it costs")
        case "fold" | "surrender":
            return _("this hand loses too often to pay for")
        case "double":
            return _("one more card is likely to be enough")
        case "split":
            return _("they do better as two hands")
        case "insure":
            return _("a ten for the house is likely enough")
    return _("insurance loses chips in the long run")
