"""Keeps a key that was meant for one question from answering the next."""

from math import inf

from client.terminal.screen.keys import Key

SETTLE = 0.3
"""Seconds that nobody could have read a new question in."""
BURST = 0.35
"""A key this soon after a spent one is the rest of the same word: the `ass` of `pass`."""
REPEAT = 0.12
"""The same key this soon is being held down. Any slower, and it is meant."""
BOUNCE = 0.15
"""Where keys are hammered, a double press is quicker than this."""


class Guard:
    def __init__(self) -> None:
        self.drawn_at = inf
        self._spent: Key | None = None

    def arm(self) -> None:
        """There is something new to answer, which has not been drawn yet."""
        self.drawn_at = inf

    def drawn(self, now: float) -> None:
        self.drawn_at = min(self.drawn_at, now)

    def spend(self, key: Key) -> None:
        """The key answered a question, or found none to answer."""
        self._spent = key

    def admits(self, key: Key, *, rapid: bool = False) -> bool:
        last = self._spent
        if rapid:
            return key.time >= self.drawn_at and not (last and is_echo(key, last, BOUNCE))
        trailing = last and key.time - last.time < (REPEAT if key.name == last.name else BURST)
        self._spent = key if trailing or key.time < self.drawn_at + SETTLE else None
        return self._spent is None


def is_echo(key: Key, first: Key, within: float = SETTLE) -> bool:
    """Whether `key` is the second half of a double press."""
    return key.name == first.name and key.time - first.time < within
