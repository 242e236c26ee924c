"""How many sit at a table that is set up from the command line."""

from client.core.plans import Setup
from client.errors import Failure
from client.i18n import _
from client.present.presenter import find_presenter
from client.present.refusals import explain
from engine.engine import require_seats
from engine.refusal import Refusal


def count_seats(setup: Setup, wanted: int | None) -> int:
    """As many as are wanted, or else as near to the usual number as the options allow."""
    game, options = setup.rules()
    seats = game.seats(options)
    if wanted is None:
        return min(max(game.usual_seats, seats[0]), seats[-1])
    try:
        require_seats(game, options, wanted)
    except Refusal as refusal:
        raise Failure(f"{explain(refusal, None)} {_way_out(setup.game, wanted)}".strip()) from None
    return wanted


def _way_out(name: str, wanted: int) -> str:
    """Points to a form of the game that does seat so many, if there is one."""
    for key, preset in find_presenter(name).presets.items():
        game, options = Setup(name, dict(preset.options)).rules()
        if wanted in game.seats(options):
            return _("With that many, try --preset {name}.").format(name=key)
    return ""
