"""What the screen shows at one time."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from client.errors import Failure
from client.terminal.screen.keys import Key
from client.terminal.text import Picture

if TYPE_CHECKING:
    from client.terminal.screen.app import CardRoom


class Page(ABC):
    floating = False
    """It is drawn small, over the page before it."""

    def __init__(self, app: "CardRoom") -> None:
        self.app = app
        self.complaint = ""

    @abstractmethod
    def draw(self, width: int, height: int) -> Picture: ...

    @abstractmethod
    def press(self, key: Key) -> None:
        """A Failure raised here is passed to `complain`."""

    def complain(self, failure: Failure) -> None:
        self.complaint = str(failure)

    def opened(self) -> None:  # noqa: B027
        """Start whatever runs behind the page."""

    def uncovered(self) -> None:  # noqa: B027
        """The page that was over this one has closed."""

    def closed(self) -> None:  # noqa: B027
        """Stop what `opened` started. Runs on every exit."""
