"""Talk at the table."""

from collections.abc import Iterator
from secrets import token_hex
from time import time

from client.core.plans import LONGEST_CHAT
from client.core.tree import TIMESTAMP, Path
from client.core.updates import Said
from client.errors import Failure
from client.i18n import _
from client.room import protocol
from client.room.mirror import Mirror
from client.room.wire import Wire
from models.player import tidy

RECAP = 20
"""The most lines that one connection brings to the screen."""


class Chat:
    def __init__(self, mirror: Mirror, wire: Wire) -> None:
        self._mirror, self._wire = mirror, wire
        self._heard: set[str] = set()

    def news(self, path: Path) -> Iterator[Said]:
        lines = [(key, line) for key, line in self._mirror.chat(path) if key not in self._heard]
        self._heard.update(key for key, _line in lines)
        for _key, line in lines[-RECAP:]:
            # The rules vouch for the chair, and the name in the line only for one who has left.
            name = self._mirror.sitters.get(line.seat, line).name
            yield Said(protocol.shown(name), tidy(line.text)[:LONGEST_CHAT])

    def say(self, text: str) -> None:
        chair, text = self._wire.chair, tidy(text)
        if chair not in self._mirror.sitters:
            raise Failure(_("Only those with a seat can chat."))
        if len(text) > LONGEST_CHAT:
            raise Failure(_("A message has at most {most} characters.").format(most=LONGEST_CHAT))
        if text:
            key = f"chat/c{int(time() * 1000):013}{token_hex(4)}"
            name = self._mirror.sitters[chair].name
            self._wire.patch({key: {"seat": chair, "name": name, "text": text, "at": TIMESTAMP}})
