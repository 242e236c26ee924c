"""What matters in each phase of Egyptian Rat Slap, and what speaks for a move."""

from collections.abc import Iterator

from client.i18n import _
from client.present.games.ers.words import named, sketched
from client.present.look import Look
from engine.games.ers import ErsOptions, ErsView, Flip, Slap, patterns_in
from engine.moves import Move


def facts(view: ErsView, options: ErsOptions, look: Look) -> Iterator[str]:
    if view.patterns:
        yield _("Slap on: {patterns}.").format(patterns=", ".join(map(sketched, view.patterns)))
        line = _("The quickest slap takes the pile. Cards that a wrong one costs: {count}.")
        yield line.format(count=options.burn)
    yield _(
        "After a J, Q, K or A, the next player has 1, 2, 3 or 4 tries for "
        "such a card, or else loses the pile."
    )
    yield _("Whoever gets all the cards wins.")


def reason(view: ErsView, options: ErsOptions, move: Move) -> str:
    if isinstance(move, Flip):
        return _("there is nothing else to do")
    if patterns := patterns_in(view.top, view.first, view.patterns):
        if isinstance(move, Slap):
            return _("the pile shows {patterns}").format(patterns=named(patterns))
        return _("even the best bot misses a pattern now and then")
    if isinstance(move, Slap):
        return _("there is no pattern, so this burns a card")
    return _("there is no pattern")
