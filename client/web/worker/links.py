"""The links that a page holds: the host link in its storage, and a room's in its address bar."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

import msgspec

from client.core.address import Address
from client.core.plans import Joining, Plan
from client.core.room.host_link import HostLink
from client.core.room.invite import OWN_PAGE, Invite, read_invite
from client.errors import Failure
from client.model.screen import Screen, WaitingBody
from client.model.visit import Visit
from client.web.worker.bridge import Bridge
from client.web.worker.store import BrowserNetwork


class StoredHostLink(msgspec.Struct, frozen=True):
    format: Literal[1]
    link: HostLink


def stored_host_link(stored: object) -> HostLink | None:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(stored, StoredHostLink).link
    return None


class AddressBar:
    """In a room it has the guests' link, for a reload and for the browser's own Share.

    Anywhere else it has the bare page, so a host key is gone from it as soon as it has been read.
    """

    def __init__(self, bridge: Bridge, network: BrowserNetwork, url: str) -> None:
        self._bridge, self._network = bridge, network
        self._link, self._how = url, "join"
        self._database: Address | None = None

    def enter(self, plan: Plan) -> None:
        """A session begins. Only a room that is joined has a link as yet."""
        self._how = "watch" if isinstance(plan, Joining) and plan.watch else "join"
        self._database = self._network.project()
        if isinstance(plan, Joining):
            with suppress(Failure):  # The session says what is wrong with it.
                invite = read_invite(plan.room)
                self._database = invite.address or self._database
                self._show_room(invite)

    def follow(self, screen: Screen, visit: Visit | None) -> None:
        """A report of what went wrong leaves it as it is, for another try."""
        if visit and visit.room:
            self._show_room(Invite.parse(visit.room.invite))
        elif not (visit and visit.in_room) and not isinstance(screen.body, WaitingBody):
            self._show(self._network.page, None)

    def _show_room(self, invite: Invite) -> None:
        """A lobby's invite may have an address of the host's that this page cannot reach."""
        page, database = self._network.page, self._database
        if database:
            own = page == f"{database.url}/"
            self._show(replace(invite, address=database).link(OWN_PAGE if own else page), self._how)

    def _show(self, link: str, how: str | None) -> None:
        if link != self._link:
            self._link = link
            self._bridge.tell("address", {"link": link, "how": how})
