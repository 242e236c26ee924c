"""All that the model needs from a front end, besides being drawn."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from client.core.actions import Action
from client.core.plans import FrontEndOptions, Plan
from client.core.ports import Network, Storage
from client.core.session import Show
from client.core.tasks import Job, Pending, Scheduler
from client.errors import Failure

if TYPE_CHECKING:
    from client.core.room.host_link import HostLink

Medium = Literal["screen", "page", "prompts", "pipe"]
"""A terminal's full screen, a browser, a person at plain prompts, or a program."""
Send = Callable[[Action], object]
Ended = Callable[[Failure | None], object]


class Listed(NamedTuple):
    """A room that is announced nearby."""

    name: str
    game: str
    host: str
    url: str


class Device(ABC):
    """Every callback comes on the thread that runs the Scheduler's jobs."""

    medium: Medium
    scheduler: Scheduler
    storage: Storage
    languages: list[str]
    usual_name = ""
    """A guess at the player's name, for when they have given none."""
    program = "python3 cheat.py"
    """How Cheat is started in a terminal, for the commands that the model suggests."""

    @abstractmethod
    def start(self, plan: Plan, options: FrontEndOptions, show: Show, ended: Ended) -> Send:
        """Begin a session. Neither callback is called before this returns."""

    @abstractmethod
    def changed(self) -> None:
        """There is something new to draw."""

    @abstractmethod
    def speak(self, language: str) -> None:
        """Load a language's catalogues. An empty code is the language of the machine."""

    @abstractmethod
    def local_time(self, date: float) -> str:
        """A date from the Storage, as the player's own clock showed it."""

    @abstractmethod
    def open_network(self) -> Pending[Network]:
        """For a look at the player's rooms. Loading it must not hold up the menu."""

    def host_link(self) -> "HostLink | None":
        """What lets a browser open rooms. A terminal needs none."""
        return None

    def keep_host_link(self, link: "HostLink") -> None:  # noqa: B027
        """In place of any other."""

    def rooms_are_private(self) -> bool:
        """Whether a new room would be on the internet, where a name is no secret."""
        return False

    def browse(self, found: Callable[[list[Listed]], object]) -> Job:
        """Report the rooms nearby whenever they change. Gives the way to stop."""
        return lambda: None

    def download(self, name: str, text: str) -> None:  # noqa: B027
        """Give the player a file. Only a page needs to, since its Storage is out of their reach."""

    def quit(self) -> None:  # noqa: B027
        """The player has left the menu."""
