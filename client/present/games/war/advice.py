"""What matters in each phase of War, and what speaks for a move."""

from collections.abc import Iterator

from client.i18n import _
from client.present.look import Look
from engine.games.war import WarOptions, WarView
from engine.moves import Move


def facts(view: WarView, options: WarOptions, look: Look) -> Iterator[str]:
    yield _(
        "The highest card takes the battle. The 2 is low, the A is high, and suits do not matter."
    )
    line = _("A tie means war: cards go face down ({count} each), and the next one up decides.")
    yield line.format(count=options.down)
    yield _("Whoever gets all the cards wins.")


def reason(view: WarView, options: WarOptions, move: Move) -> str:
    return _("there is nothing else to do")
