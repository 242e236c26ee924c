"""The page behind `?`: the keys, the rules, and who can be trusted with what."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from client.core import wording
from client.core.updates import Begun
from client.i18n import _
from client.present.look import Look
from client.present.presenter import find_presenter
from client.terminal import pages
from client.terminal.screen import paint


def table_help(begun: Begun, look: Look, *, hand: bool) -> RenderableType:
    trust = [Text(paint.steady(line)) for line in wording.trust_lines(begun)]
    return Group(
        pages.rules(begun.setup.game),
        Text(),
        _keys(begun, look, hand),
        Text(),
        Text(wording.setup_line(begun.setup), "bold"),
        *trust,
    )


def _keys(begun: Begun, look: Look, hand: bool) -> Table:
    presenter = find_presenter(begun.setup.game)
    keys = [(verb.key, _(verb.help)) for verb in presenter.verbs.values() if verb.key]
    keys += hand * [
        ("sideways", _("Choose a card. Down goes to the next row of a large hand.")),
        ("space", _("Mark a card, to play several. Up or a click does the same.")),
        ("enter", _("Play the marked cards, or the chosen one. A double click does the same.")),
    ]
    keys += [
        ("/", _("Type a move. Only needed if its first letter is one of the keys above.")),
        *[("tab", _("Chat."))] * bool(begun.room),
        *[("!", _("Ask the best bot for a move."))] * (not begun.room and not presenter.brisk),
        *[(">", _("Fast-forward, on or off."))] * presenter.fast_forward,
        ("+ -", _("Make the bots faster or slower.")),
        ("pageup", _("Scroll the log.")),
        ("escape", _("Take back a choice, or leave.")),
    ]
    table = pages.grid(_("Key"), "")
    for key, meaning in keys:
        table.add_row(Text(paint.key_name(key, look), "bold"), Text(meaning))
    return table
