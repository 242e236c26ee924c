"""A link that lets whoever opens it start new rooms. A guest's link has no host key."""

from contextlib import suppress
from dataclasses import dataclass

from client.core.address import Address
from client.core.room.invite import HOST_KEY, read_invite
from client.errors import Failure
from client.i18n import _

KEY_DIGITS = 32


@dataclass(frozen=True)
class HostLink:
    key: str
    address: Address

    def link(self, page: str) -> str:
        """No invite looks like this, since `=` in a room's name is percent-encoded."""
        if page == f"{self.address.url}/":
            return f"{page}#host={self.key}"
        place = self.address.url.removeprefix("https://")
        return f"{page}#host={self.key}@{place}/{self.address.api_key}"


def read_host_link(text: str) -> HostLink | None:
    """None for any other link. It takes whatever a messenger does to an invite."""
    if not (found := HOST_KEY.search(text)):
        return None
    address, key = None, found["key"].lower()
    with suppress(Failure):
        address = read_invite(HOST_KEY.sub("host", text)).address
    if not address or len(key) != KEY_DIGITS:
        raise Failure(_("This host link is not whole. Ask whoever sent it for it again."))
    return HostLink(key, address)
