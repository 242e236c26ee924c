"""The pages behind `?`: the present phase, and then the rules, the keys and whom to trust."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from client.core import wording
from client.i18n import _
from client.present.guide import guide
from client.present.reactions import REACTIONS
from client.terminal import pages
from client.terminal.screen import paint
from client.terminal.screen.board import Board
from client.terminal.screen.frames import Reader
from client.terminal.screen.keys import REACTION_KEYS, Key
from client.terminal.screen.paint import Cap
from client.terminal.text import steady


class GuidePage(Reader):
    def __init__(self, board: Board, verbs: Sequence[str], words: str) -> None:
        """`words` is the line with the table's words, if it has any."""
        assert board.scene
        look, (_game, options) = board.look, board.begun.setup.rules()
        page = guide(board.presenter, options, board.scene.view, verbs, look)
        text = pages.guide(page, look, lambda move: paint.key_name(move.key or "enter", look))
        super().__init__(board.title, text)
        self._board, self._words = board, words

    def caps(self) -> list[Cap]:
        return [Cap("?", _("full rules and keys"), urgent=True), Cap("enter", _("back"))]

    def press(self, key: Key) -> bool:
        if key.name != "?":
            return super().press(key)
        self.app.swap(self, Reader(self._board.title, _everything(self._board, self._words)))
        return True


def _everything(board: Board, words: str) -> RenderableType:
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
        *[("ctrl+u", _("Take back your last move."))] * board.can_undo,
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
