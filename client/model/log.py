"""Lines that are put into words when they are drawn, so that they follow a change of language."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from client.i18n import again
from client.model.screen import Line, LineKind

KEPT_LINES = 200

_numbers = count(1)


@dataclass
class LogEntry:
    kind: LineKind
    say: Callable[[], str | None]
    speaker: str = ""
    number: int = field(default_factory=lambda: next(_numbers))
    _said: tuple[str, Line] | None = None

    @classmethod
    def of(cls, kind: LineKind, text: str, speaker: str = "") -> "LogEntry":
        return cls(kind, partial(again, text), speaker)

    def line(self, language: str) -> Line:
        if not self._said or self._said[0] != language:
            line = Line(self.number, self.kind, self.say() or "", again(self.speaker))
            self._said = language, line
        return self._said[1]


class Log(deque[LogEntry]):
    def __init__(self) -> None:
        super().__init__(maxlen=KEPT_LINES)

    def lines(self, language: str) -> list[Line]:
        """Some events need no words, and are left out."""
        return [line for entry in self if (line := entry.line(language)).text]
