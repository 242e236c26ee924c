"""Printing lines round an open prompt, and taking back those that show a fleeting card."""

from rich.console import RenderableType
from rich.text import Text

from client.terminal import stdio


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
        """Behind the curtain, a private line is shown and later wiped; any other waits."""
        if self._held_back is not None and not private:
            self._held_back.append(line)
            return
        self._end_prompt()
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

    def curtain(self) -> None:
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
