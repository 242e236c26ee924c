"""Notices on the LAN, as DNS-SD services. Everything here blocks, and is slow to import."""

import asyncio
import socket
from collections.abc import Callable

import zeroconf
from zeroconf import DNSQuestionType, IPVersion, ServiceInfo, ServiceStateChange, Zeroconf

from client.lan.advert import Advert, nearby
from client.lan.interfaces import EVERYWHERE, interfaces, nearest, url_of

SERVICE = "_cheat-cards._tcp.local."
FORMAT = "1"
MAX_ROOMS = 100
ADDRESS_TTL = 20
"""Seconds for which a host that vanished without a goodbye stays on the lists."""

# Only one program on a machine would hear an answer sent straight to the shared port.
TO_ALL = DNSQuestionType.QM

# zeroconf raises RuntimeError when the machine has no interface to use.
TROUBLE = (OSError, RuntimeError, zeroconf.Error)


class Speaker:
    def __init__(self, bind: str, port: int) -> None:
        self._port = port
        self._addresses = (
            [str(interface.ip) for interface in interfaces()]
            if bind in EVERYWHERE
            else [socket.gethostbyname(bind)]
        )
        self._zeroconf = Zeroconf(self._addresses, ip_version=IPVersion.V4Only)

    def say(self, advert: Advert) -> None:
        """Announce a room or its new details. Its id is random, so no probe for a clash is sent."""
        room = advert.room
        details = {"name": room.name, "game": room.game, "host": room.host}
        service = ServiceInfo(
            SERVICE,
            f"{advert.id}.{SERVICE}",
            port=self._port,
            properties={"format": FORMAT, "key": advert.key, **details},
            server=f"cheat-{advert.id}.local.",
            parsed_addresses=self._addresses,
            host_ttl=ADDRESS_TTL,
        )
        self._zeroconf.update_service(service)

    def close(self) -> None:
        self._zeroconf.close()


class Listener:
    def __init__(self, on_news: Callable[[], None]) -> None:
        self._on_news = on_news
        self._names: set[str] = set()
        self._zeroconf = Zeroconf(ip_version=IPVersion.V4Only)
        self._browser = zeroconf.ServiceBrowser(
            self._zeroconf, SERVICE, handlers=[self._heard], question_type=TO_ALL
        )

    def adverts(self, patience: float) -> list[Advert]:
        """The rooms heard of. Those whose details have lapsed get `patience` seconds to answer."""
        assert self._zeroconf.loop
        asking = self._resolve(self._names.copy(), patience)
        services = asyncio.run_coroutine_threadsafe(asking, self._zeroconf.loop).result()
        return [advert for advert in map(advert_of, services) if advert]

    def close(self) -> None:
        self._browser.cancel()
        self._zeroconf.close()

    def _heard(self, name: str, state_change: ServiceStateChange, **_others: object) -> None:
        if state_change is ServiceStateChange.Removed:
            self._names.discard(name)
        elif len(self._names) < MAX_ROOMS:
            self._names.add(name)
        self._on_news()

    async def _resolve(self, names: set[str], patience: float) -> list[ServiceInfo]:
        async def resolve(name: str) -> ServiceInfo | None:
            try:
                service = ServiceInfo(SERVICE, name)
                known = await service.async_request(self._zeroconf, patience * 1000, TO_ALL)
            except TROUBLE:  # One malformed name must not hide the other rooms.
                return None
            return service if known else None

        return [service for service in await asyncio.gather(*map(resolve, names)) if service]


def advert_of(service: ServiceInfo) -> Advert | None:
    def text(field: bytes) -> str:
        return (service.properties.get(field) or b"").decode(errors="replace")

    address = nearest(service.parsed_addresses(IPVersion.V4Only))
    if text(b"format") != FORMAT or not address or not service.port:
        return None
    room = nearby(text(b"name"), url_of(address, service.port), text(b"game"), text(b"host"))
    return Advert(service.name.partition(".")[0], text(b"key"), room) if room.name else None
