"""What the parts of a room share."""

from dataclasses import dataclass

from client.core.room.connection import Connection
from client.core.room.membership import Membership
from client.core.room.presence import Presence
from client.core.room.state import RoomState
from client.core.session import Show
from client.core.tasks import Tasks
from client.core.updates import Absent, Link, Missing, Notice, Onlookers, Progress, Update


class Display:
    """Passes updates to a front end, and remembers the latest of each kind."""

    def __init__(self, show: Show) -> None:
        self._show = show
        at_first = Progress(""), Link(True), Onlookers(), Absent(()), Missing(())
        self.latest: dict[type[Update], Update] = {type(each): each for each in at_first}
        self._troubles: dict[str, str] = {}

    def show(self, update: Update) -> None:
        self.latest[type(update)] = update
        self._show(update)

    def show_if_new(self, update: Update) -> None:
        if update != self.latest.get(type(update)):
            self.show(update)

    def forget(self, *kinds: type[Update]) -> None:
        """The next of each kind is shown even if it looks like the last."""
        self.latest = {kind: each for kind, each in self.latest.items() if kind not in kinds}

    def progress(self, text: str) -> None:
        self.show_if_new(Progress(text))

    def notice(self, text: str) -> None:
        self.show(Notice(text))

    def trouble(self, topic: str, text: str) -> None:
        """Tell of something that lasts, when it begins. An empty text says that it is over."""
        if text and not self._troubles.get(topic):
            self.notice(text)
        self._troubles[topic] = text


@dataclass(frozen=True)
class Context:
    member: Membership
    connection: Connection
    presence: Presence
    display: Display
    tasks: Tasks
    attended: bool


class Part:
    """One job in a room that has been found."""

    def __init__(self, context: Context) -> None:
        self.context, self._member, self._me = context, context.member, context.member.uid
        self._connection, self._presence = context.connection, context.presence
        self._display, self._tasks = context.display, context.tasks

    @property
    def _state(self) -> RoomState:
        return self._connection.state
