"""What matters in each phase of Cheat, and what speaks for a move."""

from collections.abc import Iterator

from client.i18n import _
from client.present.look import Look
from engine.games.cheat import CheatOptions, CheatView, Discard, Play, Skip, is_lie, is_true
from engine.moves import Move, Pass
from models.card import rank_name

SMALL_PILE = 3


def facts(view: CheatView, options: CheatOptions, look: Look) -> Iterator[str]:
    yield _("A play is a lie unless every card in it has the rank claimed.")
    if options.jokers:
        yield _("A joker is true for any claim.")
    yield _("A liar who is called takes the pile. After a true play, the callers share it.")
    if view.played and view.hand and view.played.seat == view.player != look.seat:
        line = _("Of the {copies} cards of rank {rank}, you hold {held}.")
        yield line.format(copies=options.copies, rank=view.played.claim, held=_held(view))
    if options.ranks == "same":
        yield _("A call ends the round, and whoever was right leads the next.")
    if options.places:
        yield _("Whoever is left with cards loses.")
    else:
        yield _("The first to have no cards wins, once their last play has stood.")


def reason(view: CheatView, options: CheatOptions, move: Move) -> str:
    match move:
        case Play(cards):
            if not is_lie(cards, rank_name(move.claim) if move.claim else view.claims[0]):
                return _("it is the truth, so no call can hurt you")
            if any(is_true(card, claim) for card in view.hand for claim in view.claims):
                return _("a lie sheds what is harder to get rid of")
            return _("you have nothing true to lay")
        case Skip():
            return _("nobody can call a skip")
        case Discard():
            return _("those cards go at no risk")
        case Pass():
            return _("a wrong call would cost you the pile")
    assert view.played
    if _held(view) + view.played.count > options.copies + options.jokers:
        return _("you hold too many of that rank for it to be true")
    if not view.counts[view.played.seat]:
        return _("they have no cards left, unless it was a lie")
    if view.pile <= SMALL_PILE:
        return _("the pile is small, so a wrong call costs little")
    return _("a lie is likely enough to risk it")


def _held(view: CheatView) -> int:
    """How many of the viewer's cards have the rank that was just claimed."""
    return sum(card.index == view.played.claim for card in view.hand) if view.played else 0
