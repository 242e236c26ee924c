"""The widgets of a table, and how the window's lines are shared out among them."""

from collections.abc import Sequence

from rich.text import Text
from textual import getters
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from client.i18n import _
from client.model.screen import Line, TableBody, Talk
from client.present.look import Look
from client.present.story import Story
from client.terminal.screen.app import CardRoom
from client.terminal.screen.board import Board
from client.terminal.screen.canvas import Canvas
from client.terminal.screen.captions import sentence
from client.terminal.screen.chooser import ChooserList
from client.terminal.screen.result import ResultPanel
from client.terminal.screen.widgets import LogPanel, PromptLine, StoryPanel, entitle
from client.terminal.text import URGENT, Picture, fit, styled, wrap
from engine.moves import LONGEST_MOVE

NARROW_LINES = 3
"""In a narrow window the question, the message and the end of the log share this many lines."""
SIDE_WIDTH = 27
"""The least room for words in the panels beside the table."""


class TableView(Vertical):
    app = getters.app(CardRoom)

    def __init__(self) -> None:
        super().__init__()
        self.log_panel, self.chat = LogPanel("log"), LogPanel("chat")
        self.menu, self.result, self.line = ChooserList(), ResultPanel(), PromptLine(LONGEST_MOVE)
        self._felt, self._lower = Canvas("felt"), Canvas()
        self.story, self._hands = StoryPanel(), Canvas("hands")
        self.board = Board()
        self._side = Vertical(self._hands, self.log_panel, self.chat, id="side")

    def compose(self) -> ComposeResult:
        yield Container(self._felt, self.story, self._side, self.menu, id="upper")
        yield from (self.result, self._lower, self.line)

    def lay(self, table: TableBody) -> Look:
        self.board.show(table, self.app.look, self.app.settings.theme)
        entitle(self.log_panel, _("Log"))
        entitle(self._hands, _("Hands"))
        return self.board.look

    def show(
        self,
        log: list[Line],
        question: Picture,
        message: Text,
        *,
        pointer: bool = False,
        taken: int = 0,
        hands: Sequence[Text] = (),
    ) -> None:
        """`taken` counts the lines that other widgets have borrowed, such as the chat's own.

        Words that need more lines take them from the log and the hand before the table.
        A replay's `hands` lie over the log, or in a narrow window, in the place of the hand.
        """
        (width, height), narrow, board = self.app.size, self.app.narrow, self.board
        said = sentence(message, width, most=3 if narrow else 2)
        if self.result.display:
            lower, log_lines = said, NARROW_LINES if self.story.display and self.chat.display else 0
        elif self.story.display:
            lower, log_lines = [*question, *said], 0
        else:
            said = [*self._news(), *said] or ([] if narrow or taken else [Text()])
            spare = (NARROW_LINES if narrow else 2) - len(question) - len(said) - taken
            asked = narrow and board.table.prompt.ask and log and self.log_panel.display
            least = len(wrap(Text(log[-1].text), width - 3)) if asked else 1
            log_lines = max(least, spare)
            room = board.hand_height(height) - narrow + min(0, spare - least + 1)
            hand = board.draw_hand(width, room, pointer=pointer) if room > 0 else []
            if hands and narrow:
                hand = [fit(line, width, "left") for line in _hanging(hands, width)]
                hand += [Text()] * (room - len(hand))
            lower = [*question, *hand, *said]
        self._side.styles.height = log_lines if narrow else "100%"
        self._hands.display = bool(hands) and not narrow
        self._hands.show(_hanging(hands, self._hands.size.width or SIDE_WIDTH))
        self._lower.show(lower)
        self._felt.fill(self._paint)
        self.log_panel.show(log, board.look)

    def _news(self) -> Picture:
        """A mishap has lines of its own, and so has the latest event while the log is hidden."""
        table, look = self.board.table, self.board.look
        hidden = table.log and (self.menu.display or not self.log_panel.display)
        news = {table.log[-1].text if hidden else "": "bold", table.mishap: URGENT}
        texts = (styled(words, look, style) for words, style in news.items())
        return [line for text in texts for line in sentence(text, self.app.size.width)]

    def _paint(self, width: int, height: int) -> Picture:
        picture = self.board.draw_table(width, height)
        if self.board.moving:
            self.app.redraw()
        return picture

    def show_panels(self, story: Story | None, talk: Talk | None = None) -> None:
        """A story takes the place of the table and the log. A narrow window has one side panel."""
        narrow, chatting = self.app.narrow, self.app.chatting
        chat = talk.lines if talk and talk.say else []
        entitle(self.chat, talk.title if talk else "")
        self.chat.display = chatting or (bool(chat) and not narrow)
        self.log_panel.display = not (story or (chatting and narrow))
        self._felt.display, self._side.display = not story, not story or self.chat.display
        self.chat.show(chat, self.board.look)
        self.story.show(story, self.board.look)


def _hanging(entries: Sequence[Text], width: int) -> Picture:
    """Wrap each entry, and indent all but its first line."""
    wrapped = (enumerate(wrap(entry, width - 1)) for entry in entries)
    return [Text(" " if at else "") + line for lines in wrapped for at, line in lines]
