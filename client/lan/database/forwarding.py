"""Whose address a request counts against, when a proxy stands in front of the database.

A proxy that adds no X-Forwarded-For passes on any that a client makes up, and nothing tells the two
apart. So a request that the proxy gives no address for is held to no address's limits, only to its
user's and to those for all. To make one up can then only cost a client, and only that client.
"""

from asyncio import BaseTransport
from ipaddress import IPv6Address, ip_address, ip_network

from aiohttp import web

UNKNOWN = ""
HOUSEHOLD_BITS = 64
"""One home has a whole network of IPv6 addresses."""


def peer_address(transport: BaseTransport, *, public: bool) -> str:
    """UNKNOWN for the proxy of a public database, which is whatever connects from this machine."""
    peer, own = (
        (transport.get_extra_info(end) or [UNKNOWN])[0] for end in ("peername", "sockname")
    )
    return UNKNOWN if public and peer == own else str(peer)


def forwarded_address(request: web.Request) -> str:
    """The last in the list is the proxy's own word. The others are the client's."""
    listed = ",".join(request.headers.getall("X-Forwarded-For", []))
    try:
        address = ip_address(listed.rpartition(",")[2].strip())
    except ValueError:
        return UNKNOWN
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, HOUSEHOLD_BITS), strict=False))
    return str(address)
