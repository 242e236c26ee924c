"""This machine's addresses, and which of them the neighbours can reach."""

import fcntl
import socket
import struct
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface, ip_address
from pathlib import Path

LOOPBACK = "127.0.0.1"
EVERYWHERE = ("", "0.0.0.0", "::")
MDNS_GROUP = ("224.0.0.251", 5353)

SIOCGIFFLAGS = 0x8913 if sys.platform == "linux" else 0xC0206911
IFF_BROADCAST, IFF_RUNNING = 0x2, 0x40
IFREQ = struct.Struct("16sH22x")
"""An interface's name, and room for the system to fill in its flags."""


def lan_addresses(bind: str) -> list[str]:
    """The addresses that an invite may name when the database listens on `bind`, the best first."""
    if bind not in EVERYWHERE:
        return [bind]
    return [str(interface.ip) for interface in interfaces()] or [LOOPBACK]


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
    names = {
        IPv4Interface((ip.ip, ip.network_prefix)): adapter.name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 and not is_loopback(str(ip.ip))
    }

    def drawbacks(interface: IPv4Interface) -> tuple[bool, ...]:
        flags, linux = _flags(names[interface]), Path("/sys/class/net", names[interface])
        # A VPN has no neighbours to broadcast to, unless it is a tap, which imitates Ethernet.
        tunnel = not flags & IFF_BROADCAST or (linux / "tun_flags").exists()
        # A machine takes the first address of a network that it makes for containers or VMs.
        home_made = int(interface.ip) == int(interface.network.network_address) + 1
        return (
            not flags & IFF_RUNNING,
            tunnel,
            str(interface.ip) != routed,
            interface.is_link_local,
            home_made,
        )

    return sorted(names, key=drawbacks)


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


def _flags(name: str) -> int:
    """An interface that has just gone has no flags set."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        answer = fcntl.ioctl(probe, SIOCGIFFLAGS, IFREQ.pack(name.encode(), 0))
        return int(IFREQ.unpack(answer)[1])
    return 0


def _routed_address() -> str | None:
    """Where a multicast would leave from. Connecting a UDP socket only looks up the route."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(MDNS_GROUP)
        return str(probe.getsockname()[0])
    return None
