"""Announcing and finding rooms, on this machine and on the LAN.

Multicast is a convenience that many networks block, so its failures are never errors.
"""

import atexit
import os
import queue
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from client.lan import board
from client.lan.advert import Advert, Nearby, nearby
from client.lan.board import NameInUse
from client.lan.interfaces import EVERYWHERE, LOOPBACK, is_loopback, url_of

if TYPE_CHECKING:
    from client.lan.multicast import Listener

__all__ = ["Announcement", "Browser", "NameInUse", "Nearby", "announce", "find"]

POLL_SECONDS = 0.5
ANSWER_SECONDS = 1.5
"""A host that has just spoken keeps quiet for a second, as mDNS asks."""
STRAGGLER_SECONDS = 0.2
GOODBYE_SECONDS = 0.3


def multicast_allowed() -> bool:
    return os.environ.get("CHEAT_DISCOVERY", "").strip().lower() != "off"


class Announcement:
    """Keeps a room findable until it is closed."""

    def __init__(self, advert: Advert, bind: str, port: int, *, private: bool) -> None:
        self._advert = advert
        self._pin = None if private else board.Pin(advert)
        self._news: queue.SimpleQueue[Advert | None] = queue.SimpleQueue()
        self._speaker = threading.Thread(target=self._speak, args=(bind, port), daemon=True)
        if not private and multicast_allowed() and not is_loopback(bind):
            self._news.put(advert)
            self._speaker.start()

    def update(self, game: str) -> None:
        room = self._advert.room
        advert = replace(self._advert, room=nearby(room.name, room.url, game, room.host))
        if self._pin and advert != self._advert:
            self._advert = advert
            self._pin.update(advert)
            self._news.put(advert)

    def close(self) -> None:
        pin, self._pin = self._pin, None
        if pin:
            pin.close()
            self._news.put(None)
            if self._speaker.is_alive():
                atexit.register(self._speaker.join, GOODBYE_SECONDS)

    def _speak(self, bind: str, port: int) -> None:
        from client.lan.multicast import TROUBLE, Speaker

        with suppress(*TROUBLE), closing(Speaker(bind, port)) as speaker:
            while advert := self._news.get():
                speaker.say(advert)


def announce(
    name: str, key: str, port: int, bind: str, game: str, host: str, *, private: bool
) -> Announcement:
    """`key` is what `find` will be asked for. Raises NameInUse if it is taken on this machine."""
    if not re.fullmatch(r"(?a)[\w-]{1,128}", key):
        raise ValueError(f"not a room key: {key!r}")
    url = url_of(LOOPBACK if bind in EVERYWHERE else bind, port)
    advert = Advert(secrets.token_hex(8), key, nearby(name, url, game, host))
    return Announcement(advert, bind, port, private=private)


def find(key: str, timeout: float = 3.0) -> list[Nearby]:
    """The room with this key on this machine or, failing that, all such rooms on the LAN."""
    if here := _rooms(board.adverts(), key):
        return here
    deadline = time.monotonic() + timeout
    news = threading.Event()
    with _listening(news.set) as lan:
        while lan and (left := deadline - time.monotonic()) > 0 and news.wait(left):
            news.clear()
            if _rooms(lan.adverts(min(ANSWER_SECONDS, deadline - time.monotonic())), key):
                time.sleep(STRAGGLER_SECONDS)  # Another machine may have a room of this name.
                return _rooms(lan.adverts(0), key)
    return []


class Browser:
    """Calls `on_change` from its own thread with all rooms: at once, and when they change."""

    def __init__(self, on_change: Callable[[list[Nearby]], None]) -> None:
        self._on_change = on_change
        self._shown: list[Nearby] | None = None
        self._news = threading.Event()
        self._closed = False
        threading.Thread(target=self._run, name="browser", daemon=True).start()

    def close(self) -> None:
        self._closed = True
        self._news.set()

    def _run(self) -> None:
        self._show([])
        with _listening(self._news.set) as lan:
            while not self._closed:
                self._show(lan.adverts(ANSWER_SECONDS) if lan else [])
                self._news.wait(POLL_SECONDS)
                self._news.clear()

    def _show(self, heard: list[Advert]) -> None:
        rooms = _rooms([*heard, *board.adverts()])
        if rooms != self._shown and not self._closed:
            self._shown = rooms
            self._on_change(list(rooms))


def _rooms(adverts: list[Advert], key: str | None = None) -> list[Nearby]:
    """Each room once, as its last advert has it."""
    rooms = {advert.id: advert.room for advert in adverts if key in (None, advert.key)}
    return sorted(set(rooms.values()), key=lambda room: (room.name.casefold(), room))


@contextmanager
def _listening(on_news: Callable[[], None]) -> Iterator["Listener | None"]:
    listener = None
    with ExitStack() as stack:
        if multicast_allowed():
            from client.lan.multicast import TROUBLE, Listener

            with suppress(*TROUBLE):
                listener = stack.enter_context(closing(Listener(on_news)))
        yield listener
