"""What matters in each phase of Durak, and what speaks for a move."""

from collections.abc import Iterator

from client.i18n import _
from client.present.look import Look
from engine.games.durak.moves import Attack, Beat, Take, Throw, Transfer
from engine.games.durak.state import DurakOptions, DurakView, beats, ranks_in, uncovered, worth
from engine.moves import Move
from models.card import rank_name


def facts(view: DurakView, options: DurakOptions, look: Look) -> Iterator[str]:
    if view.trump:
        line = _("A card is beaten by a higher one of its suit, or else by a trump: {suit}.")
        yield line.format(suit=look.suit_name(view.trump))
    if view.pairs:
        line = _("Ranks that can be thrown in: {ranks}. Room for more: {room}.")
        yield line.format(ranks=" ".join(map(rank_name, ranks_in(view.pairs))), room=view.room)
    yield _("A defender who beats everything leads next. One who takes loses that lead.")
    if view.stock:
        yield _("After each bout, all draw up to six cards.")
    if view.teams:
        yield _("Partners sit opposite. The side that is left with cards loses.")
    else:
        yield _("Whoever is left with cards is the fool.")


def reason(view: DurakView, options: DurakOptions, move: Move) -> str:
    match move:
        case Attack(cards) | Throw(cards) if len(cards) == len(view.hand) and not view.stock:
            return _("it empties your hand")
        case Attack(cards):
            if len(cards) > 1:
                return _("several cards go at once")
            if worth(cards[0], view.trump)[:2] == worth(view.hand[0], view.trump)[:2]:
                return _("you have no weaker card to lose")
            return _("it should be awkward to beat")
        case Throw():
            return _("one card fewer for you, and one more to beat")
        case Transfer():
            return _("the next player has to defend instead")
        case Beat((defence,)):
            if defence.suit != view.trump:
                return _("it does the job without a trump")
            return _("a trump is worth spending, to win the lead")
        case Take():
            waiting = uncovered(view.pairs)
            if all(any(beats(own, card, view.trump) for own in view.hand) for card in waiting):
                return _("beating it all would cost too much")
            return _("you cannot beat it all")
    if {card.rank for card in view.hand}.isdisjoint(ranks_in(view.pairs)):
        return _("you have nothing to throw in")
    return _("what you could throw is worth keeping")
