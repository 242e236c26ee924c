"""The page behind `?`: the keys, the rules, and who can be trusted with what."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from client.core import wording
from client.i18n import _
from client.present.reactions import REACTIONS
from client.terminal import pages
from client.terminal.screen import paint
from client.terminal.screen.board import Board
from client.terminal.screen.keys import REACTION_KEYS
from client.terminal.text import steady


def table_help(board: Board, words: str) -> RenderableType:
    """`words` is the line with the table's words, if it has any."""
    begun = board.begun
    trust = [Text(steady(line)) for line in wording.trust_lines(begun)]
    return Group(
        *[Text(words, "bold"), Text()] * bool(words),
        pages.rules(begun.setup.game),
        Text(),
        _keys(board),
        Text(),
        Text(wording.setup_line(begun.setup), "bold"),
        *trust,
    )


def _keys(board: Board) -> Table:
    begun, presenter, look = board.begun, board.presenter, board.look
    keys = [(verb.key, _(verb.help)) for verb in presenter.verbs.values() if verb.key]
    keys += board.dealt * [
        ("sideways", _("Choose a card. Down goes to the next row of a large hand.")),
        ("space", _("Mark a card, to play several. Up or a click does the same.")),
        ("enter", _("Play the marked cards, or the chosen one. A double click does the same.")),
    ]
    keys += [
        ("/", _("Type a move. Only needed if its first letter is one of the keys above.")),
        *[("tab", _("Chat, until Tab is pressed again."))] * bool(begun.room),
        *[("!", _("Ask the best bot for a move."))] * (not begun.room and not presenter.brisk),
        *[(">", _("Fast-forward, on or off."))] * presenter.fast_forward,
        *[("*", _("Sort your hand by rank or by suit."))] * board.can_sort,
        *[("<", _("Look at the last trick again."))] * board.has_last_trick,
        *[
            (key, _("React: {words}").format(words=_(REACTIONS[name])))
            for key, name in REACTION_KEYS.items()
        ],
        ("+ -", _("Make the bots faster or slower.")),
        ("pageup", _("Scroll the log.")),
        ("escape", _("Take back a choice, or leave.")),
    ]
    table = pages.grid(_("Key"), "")
    for key, meaning in keys:
        table.add_row(Text(paint.key_name(key, look), "bold"), Text(meaning))
    return table
