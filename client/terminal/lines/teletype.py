"""Printing lines round an open prompt, and taking back those that show a fleeting card."""

import re

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from client.terminal import stdio

_UNBROKEN = re.compile(r"python3 cheat\.py .*|/.*\.\w\S*|\S+")
"""A command to copy, the path of a file, or a word. The first two may have spaces in them."""


class Teletype:
    def __init__(self) -> None:
        self._console = stdio.console()
        self.wipes = stdio.is_interactive()
        self._prompting = False
        self._held_back: list[RenderableType] | None = None

    @property
    def width(self) -> int:
        return self._console.width

    def print(self, line: RenderableType, *, private: bool = False) -> None:
        """After `hide`, a private line is shown and later wiped; any other waits."""
        if self._held_back is not None and not private:
            self._held_back.append(line)
            return
        self._end_prompt()
        if isinstance(line, Text) and self._console.is_terminal:
            line = _wrapped(line, self.width)
        self._console.print(line, soft_wrap=isinstance(line, Text))

    def prompt(self, question: Text) -> None:
        self.print(question, private=True)
        if self.wipes:
            self._console.print("> ", end="")
            self._prompting = True

    def entered(self) -> None:
        """The terminal has echoed the player's Enter."""
        self._prompting = False

    def bell(self) -> None:
        self._console.bell()

    def hide(self) -> None:
        """Switch to the terminal's other screen, which leaves nothing in the scrollback."""
        if self.wipes and self._held_back is None:
            self._end_prompt()
            self._held_back = []
            self._console.set_alt_screen(True)

    def wipe(self) -> None:
        if (lines := self._held_back) is not None:
            self._held_back, self._prompting = None, False
            self._console.clear()
            self._console.set_alt_screen(False)
            for line in lines:
                self.print(line)

    def close(self) -> None:
        self.wipe()
        self._end_prompt()

    def _end_prompt(self) -> None:
        if self._prompting:
            self._prompting = False
            self._console.line()


def _wrapped(line: Text, width: int) -> Text:
    """Break a line between words. Rich would also break an invite that is wider than the window."""
    starts, words = [0], line.plain
    for word in _UNBROKEN.finditer(words):
        begun = words[starts[-1] : word.start()].strip()
        if begun and cell_len(words[starts[-1] : word.end()]) > width:
            starts.append(word.start())
    pieces = line.divide(starts[1:])
    for piece in pieces:
        piece.rstrip()
    return Text("\n").join(pieces)
