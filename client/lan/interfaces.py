"""This machine's addresses, and which of them the neighbours can reach."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface, ip_address

LOOPBACK = "127.0.0.1"
EVERYWHERE = ("", "0.0.0.0", "::")
MDNS_GROUP = ("224.0.0.251", 5353)

BRIDGES = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "lx", "podman", "cni")
TUNNELS = ("tun", "tap", "utun", "wg", "tailscale", "zt", "ppp")


def lan_address(bind: str) -> str:
    """The address for an invite, when the database listens on `bind`."""
    if bind not in EVERYWHERE:
        return bind
    return next((str(interface.ip) for interface in interfaces()), LOOPBACK)


def is_loopback(bind: str) -> bool:
    try:
        return ip_address(bind).is_loopback
    except ValueError:
        return bind.lower() == "localhost"


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def interfaces() -> list[IPv4Interface]:
    """All but loopback, the likeliest to be on the players' own network first."""
    import ifaddr

    routed = _routed_address()
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if ip.is_IPv4 and not is_loopback(str(ip.ip)):
                interface = IPv4Interface((ip.ip, ip.network_prefix))
                rank = (
                    adapter.nice_name.startswith(BRIDGES),
                    adapter.nice_name.startswith(TUNNELS),
                    ip.ip != routed,
                    interface.is_link_local,
                )
                ranked.append((rank, interface))
    return [interface for _rank, interface in sorted(ranked, key=lambda pair: pair[0])]


def nearest(addresses: list[str]) -> str | None:
    """Of a neighbour's addresses, the one on the best network that this machine shares."""
    ours = interfaces()

    def distance(address: IPv4Address) -> tuple[bool, int]:
        # Any two machines with Docker have an address in common, and it leads to neither.
        also_ours = any(address == interface.ip for interface in ours)
        shared = (rank for rank, interface in enumerate(ours) if address in interface.network)
        return also_ours, next(shared, len(ours))

    usable = [
        address
        for address in map(IPv4Address, addresses)
        if not (address.is_loopback or address.is_multicast or address.is_unspecified)
    ]
    return str(min(usable, key=distance)) if usable else None


def _routed_address() -> str | None:
    """Where a multicast would leave from. Connecting a UDP socket only looks up the route."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(MDNS_GROUP)
        return str(probe.getsockname()[0])
    return None
