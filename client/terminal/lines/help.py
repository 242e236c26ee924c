"""The answer to `help`: what can be typed just now."""

from rich.table import Table

from client.core.plans import Setup
from client.core.updates import Begun, Lobby
from client.i18n import _
from client.present.presenter import find_presenter
from client.terminal.lines.orders import ORDERS


def help_table(setup: Setup, lobby: Lobby | None, begun: Begun | None) -> Table:
    presenter = find_presenter(setup.game)
    places = {"anywhere", "solo" if begun and not begun.room else "room"}
    if lobby and lobby.hosting:
        places.add("host")
    rows = [(verb.example, _(verb.help)) for verb in presenter.verbs.values()] if begun else []
    offered = {"ff": presenter.fast_forward, "bluffs": presenter.bluffs}
    if begun and begun.lesson:
        offered |= dict.fromkeys(("ff", "undo", "resign"), False)
    rows += [
        (order.example, _(order.help))
        for word, order in ORDERS.items()
        if order.place in places and offered.get(word, True)
    ]
    rows += [
        *[("?", _("See what you can do now, and what wins."))] * bool(begun),
        ("table", _("Show the table again.")),
        ("rules", _("Read the rules and options.")),
        ("quit", _("Leave.")),
    ]
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    for row in rows:
        table.add_row(*row)
    return table
