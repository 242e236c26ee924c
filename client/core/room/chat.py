"""Talk in the room. Each line is stored with the game during which it was said."""

from itertools import count
from secrets import token_hex

from client.core.plans import LONGEST_CHAT
from client.core.room import protocol
from client.core.room.context import Context, Part
from client.core.room.protocol import Changes, ChatLine
from client.core.tree import TIMESTAMP
from client.core.updates import Remark, Said
from client.errors import Failure
from client.i18n import _, phrase
from client.present.reactions import REACTIONS
from models.player import tidy

RECAP = 20
"""The most lines that one connection brings to the screen."""
REACTION_SECONDS = 1.0


class Chat(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._heard: set[str] = set()
        self._unheard: dict[str, str] = {}
        """This player's lines that have not come back in the stream, by key."""
        self._sent_from: object = None
        self._numbers = count()
        self._reacted_at = -REACTION_SECONDS

    def hear(self, lines: object, *, live: bool) -> None:
        """Show a game's new lines, in the order that the database took them."""
        stored = lines if isinstance(lines, dict) else {}
        parsed = {
            key: protocol.shaped(stored[key], ChatLine) for key in stored.keys() - self._heard
        }
        self._heard.update(parsed)
        self._unheard = {key: text for key, text in self._unheard.items() if key not in parsed}
        new = sorted((line.at, key, line) for key, line in parsed.items() if line)
        for line in [line for _at, _key, line in new if not line.reaction][-RECAP:]:
            text = tidy(line.text)[:LONGEST_CHAT]
            self._display.show(Said(self._speaker(line), text, line.seat is None))
        for _at, _key, line in new[-RECAP:]:
            if live and line.reaction and line.text in REACTIONS:
                self._display.show(Remark(self._speaker(line), phrase(REACTIONS[line.text])))

    def say(self, text: str) -> None:
        text = tidy(text)
        if len(text) > LONGEST_CHAT:
            raise Failure(_("A message has at most {most} characters.").format(most=LONGEST_CHAT))
        if text:
            self._unheard[key := self._new_key()] = text
            self._send(key, {"text": text})

    def react(self, reaction: str) -> None:
        """A key that is held down sends no more than one a second."""
        if (now := self._tasks.now()) - self._reacted_at >= REACTION_SECONDS:
            self._reacted_at = now
            self._send(self._new_key(), {"text": reaction, "reaction": True})

    def resend(self) -> None:
        """A line is denied if the room moves on, or its speaker's place changes, on its way."""
        state = self._state
        place = state.game, state.heartbeat_path(self._me), self._own_name()
        if place != self._sent_from:
            self._sent_from = place
            for key, text in self._unheard.items():
                self._send(key, {"text": text})

    def _new_key(self) -> str:
        """The number orders one person's lines that the database takes within a millisecond."""
        return f"c{next(self._numbers):013}{token_hex(4)}"

    def _own_name(self) -> object:
        """As the database has it. The rules let a line carry no other."""
        state = self._state
        chair = state.chairs.get(self._me)
        return state.get(*(("seats", chair) if chair else ("visitors", self._me)), "name")

    def _send(self, key: str, content: Changes) -> None:
        if name := self._own_name():
            chair = self._state.chairs.get(self._me)
            line = {"uid": self._me, "name": name, "at": TIMESTAMP, "seat": chair}
            self._connection.put(self._connection.path("chat", key), line | content)

    def _speaker(self, line: ChatLine) -> str:
        """The rules vouch for the user. One who has gone cannot borrow a name that is in use."""
        state = self._state
        gone = state.distinct(protocol.printable(line.name), state.names.values())
        return state.names.get(line.uid or "", gone)
