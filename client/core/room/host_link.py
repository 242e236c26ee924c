"""A link that lets whoever opens it start new rooms. A guest's link has no host key."""

from dataclasses import dataclass

from client.core.address import Address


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
