"""What the model's Device is on a desktop, whichever front end draws it."""

import time
from collections.abc import Callable

from client.core.ports import Network
from client.core.tasks import Job, Pending
from client.desktop.network import DesktopNetwork
from client.files import settings
from client.files.languages import languages, locale_language, use_language
from client.files.storage import FileStorage
from client.model.device import Device, Listed


class DesktopDevice(Device):
    def __init__(self, post: Callable[[Job], None]) -> None:
        """`post` runs a job on the model's thread. Any thread may call it."""
        self.post, self.storage = post, FileStorage()
        self.languages, self.usual_name = languages(), settings.login_name()

    def speak(self, language: str) -> None:
        use_language(language or locale_language())

    def local_time(self, date: float) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(date))

    def open_network(self) -> Pending[Network]:
        return DesktopNetwork(self.post).loaded()

    def rooms_are_private(self) -> bool:
        return settings.load().firebase is not None

    def browse(self, found: Callable[[list[Listed]], object]) -> Job:
        from client.lan.discovery import Browser, Nearby

        def heard(rooms: list[Nearby]) -> None:
            self.post(lambda: found([Listed(r.name, r.game, r.host, r.url) for r in rooms]))

        return Browser(heard).close
