"""A session in a room."""

from threading import Thread
from typing import TYPE_CHECKING

from client.core.actions import Action, Leave
from client.core.plans import FrontEndOptions, Hosting, Joining
from client.core.session import Session
from client.core.updates import Notice, Progress
from client.errors import Failure
from client.i18n import _

if TYPE_CHECKING:
    from client.room.stay import Stay
    from client.room.visit import Visit


class RoomSession(Session):
    """Finds the room on another thread, so that the player can leave while that takes time."""

    def __init__(self, plan: Hosting | Joining, manner: FrontEndOptions) -> None:
        super().__init__(manner)
        self._plan = plan
        self.watching = isinstance(plan, Joining) and plan.watch
        self._stay: Stay | None = None
        self._arrival: Visit | None = None
        self._waited = False

    def open(self) -> None:
        hosting = isinstance(self._plan, Hosting)
        self.show(Progress(_("Opening the room...") if hosting else _("Looking for the room...")))
        Thread(target=self._arrive, name="arrival", daemon=True).start()

    def act(self, action: Action) -> None:
        if self._stay:
            self._stay.act(action)
        elif isinstance(action, Leave):
            self.loop.stop()
        else:
            raise Failure(_("That cannot be done now."))

    def close(self) -> None:
        self.loop.stop()
        if self._stay:
            self._stay.close()
        elif self._arrival:
            self._arrival.close()

    def _arrive(self) -> None:
        try:
            from client.room import hosting, joining

            plan = self._plan
            visit = (
                hosting.host(plan) if isinstance(plan, Hosting) else joining.join(plan, self._wait)
            )
        except Exception as error:
            self.loop.posting(_throw)(error)
            return
        self._arrival = visit
        self.loop.post(lambda: self._settle(visit))
        if self.loop.stopped:
            visit.close()

    def _wait(self) -> bool:
        if not self._waited:
            self._waited = True
            waiting = Progress(_("The room cannot be reached. Waiting for it to come back..."))
            self.loop.post(lambda: self.show(waiting))
        return not self.loop.stopped

    def _settle(self, visit: "Visit") -> None:
        from client.room.stay import Stay

        self.show(Progress(""))
        for notice in visit.notices:
            self.show(Notice(notice))
        self._stay = Stay(self, visit)


def _throw(error: Exception) -> None:
    raise error
