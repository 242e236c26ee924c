"""Running a session on this machine's ports."""

from contextlib import suppress

from client.core.actions import Action, StepAway
from client.core.opening import session_for
from client.core.plans import FrontEndOptions, Plan
from client.core.ports import Ports
from client.core.session import Session, Show
from client.core.updates import Update
from client.desktop.loop import Loop
from client.desktop.network import DesktopNetwork
from client.errors import Failure
from client.files.storage import FileStorage


class Runner:
    """`run` blocks the thread that calls it. `send` may be called from any thread."""

    def __init__(self, plan: Plan, options: FrontEndOptions, loop: Loop) -> None:
        self.plan, self.options, self.loop = plan, options, loop
        self._show: Show | None = None
        self._session: Session

    def run(self, show: Show) -> None:
        """Give each update to `show` until the player leaves. Raises Failure if it cannot go on."""
        ports = Ports(self.loop, FileStorage(), DesktopNetwork(self.loop.post))
        self._show, self._session = show, session_for(self.plan, self.options, ports, self._tell)
        ended = self._session.ended
        try:
            self._session.open()
            self.loop.run(until=lambda: ended.done)
        finally:
            # Ctrl-C, a closed terminal or a bug all mean that the player is away.
            self._show = None
            if not ended.done:
                self._session.take(StepAway())
                with suppress(KeyboardInterrupt):
                    self.loop.run(until=lambda: ended.done)
        ended.then(_raise_failure)

    def send(self, action: Action) -> None:
        self.loop.post(lambda: self._session.take(action))

    def _tell(self, update: Update) -> None:
        if self._show:
            self._show(update)


def _raise_failure(outcome: Failure | None) -> None:
    if outcome:
        raise outcome
