"""Talk in the room. Each line is stored with the game during which it was said."""

from collections.abc import Iterator
from itertools import count
from secrets import token_hex

from client.core.plans import LONGEST_CHAT
from client.core.room import protocol
from client.core.room.connection import Connection
from client.core.room.protocol import ChatLine
from client.core.tree import TIMESTAMP
from client.core.updates import Said
from client.errors import Failure
from client.i18n import _
from models.player import tidy

RECAP = 20
"""The most lines that one connection brings to the screen."""


class Chat:
    def __init__(self, connection: Connection, me: str) -> None:
        self._connection, self._me = connection, me
        self._heard: set[str] = set()
        self._unheard: dict[str, str] = {}
        """This player's lines that have not come back in the stream, by key."""
        self._sent_from: object = None
        self._numbers = count()

    def news(self, lines: object) -> Iterator[Said]:
        """Of a game's lines, those that are new, in the order that the database took them."""
        stored = lines if isinstance(lines, dict) else {}
        parsed = {
            key: protocol.shaped(stored[key], ChatLine) for key in stored.keys() - self._heard
        }
        self._heard.update(parsed)
        self._unheard = {key: text for key, text in self._unheard.items() if key not in parsed}
        new = sorted((line.at, key, line) for key, line in parsed.items() if line)
        for _at, _key, line in new[-RECAP:]:
            yield Said(self._speaker(line), tidy(line.text)[:LONGEST_CHAT], line.seat is None)

    def say(self, text: str) -> None:
        text = tidy(text)
        if len(text) > LONGEST_CHAT:
            raise Failure(_("A message has at most {most} characters.").format(most=LONGEST_CHAT))
        if text:
            # The number orders one person's lines that the database takes within a millisecond.
            key = f"c{next(self._numbers):013}{token_hex(4)}"
            self._unheard[key] = text
            self._send(key, text)

    def resend(self) -> None:
        """A line is denied if the room moves on, or its speaker sits down, while it travels."""
        state = self._connection.state
        place = state.game, state.heartbeat_path(self._me)
        if place != self._sent_from:
            self._sent_from = place
            for key, text in self._unheard.items():
                self._send(key, text)

    def _send(self, key: str, text: str) -> None:
        state = self._connection.state
        if name := state.names.get(self._me):
            line = {"name": name, "text": text, "at": TIMESTAMP, "seat": state.chairs.get(self._me)}
            uid = {} if state.old else {"uid": self._me}
            self._connection.put(self._connection.path("chat", key), line | uid)

    def _speaker(self, line: ChatLine) -> str:
        """The rules vouch for the user or the chair. The line's own name is for one who left."""
        state = self._connection.state
        if line.uid:
            return state.names.get(line.uid) or protocol.printable(line.name)
        return protocol.printable(state.occupants.get(line.seat or "", line).name)
