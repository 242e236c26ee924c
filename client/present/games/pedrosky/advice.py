"""What matters in each phase of Pedrosky, and what speaks for a move."""

from collections.abc import Iterator

from client.i18n import _
from client.present.look import Look
from engine.games.pedrosky import moves
from engine.games.pedrosky.judge import FREE_CARD, value
from engine.games.pedrosky.state import PedroskyOptions, PedroskyView
from engine.moves import Move

LOW = 4
"""A card that counts no more than this is better than most."""


def facts(view: PedroskyView, options: PedroskyOptions, look: Look) -> Iterator[str]:
    line = _("The lowest sum wins. Cards count their number, a joker 20, and {card} nothing.")
    yield line.format(card=look.card(FREE_CARD))
    if not view.turn:
        yield _("You see a card only once, and it keeps its slot.")
        return
    yield _("A wrong burn or match costs you a card.")
    if view.drawn and options.powers:
        yield _("A drawn 7 looks, an 8 spies, a 9 trades, and a joker matches any card.")
    elif options.mode == "points":
        line = _("All add their sums, but a good call subtracts. A bad one adds {penalty} more.")
        yield line.format(penalty=options.penalty)


def reason(view: PedroskyView, options: PedroskyOptions, move: Move) -> str:
    match move:
        case moves.Peek():
            return _("any slots are as good as the others")
        case moves.Draw():
            return _("the stock may have better than the table")
        case moves.Swap():
            card = view.drawn or view.table
            if card and value(card) <= LOW:
                return _("the card that you take is a low one")
            return _("it should serve you better than what lies there")
        case moves.Burn():
            return _("fewer cards make a lower sum")
        case moves.Drop():
            return _("it is unlikely to help your hand")
        case moves.Look():
            return _("you can only shed a card well if you know it")
        case moves.Spy():
            return _("knowing their cards tells you when to call")
        case moves.Trade():
            return _("their card is likely to be the lower")
        case moves.Call():
            return _("your sum is likely to be the lowest")
    return _("it is only a matter of how long you like to play")
